"""A browser page that shows a notebook, in any host."""

from hosts.chromium import PATIENCE_SECONDS

# Room for a widget of 1,400 px beside a host's own margins.
VIEWPORT = {"width": 1700, "height": 1400}


class View:
    """`page` is Playwright's, `folder` the kernel's working folder, `errors` uncaught in JS."""

    def __init__(self, browser, url, folder, **page_options):
        self.folder = folder
        self.errors = []
        self.page = browser.new_page(**{"viewport": VIEWPORT} | page_options)
        self.page.set_default_timeout(PATIENCE_SECONDS * 1000)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        self.page.goto(url, wait_until="domcontentloaded")

    @property
    def widgets(self):
        return self.page.locator(".wilddie")

    @property
    def widget(self):
        return self.widgets.first

    def screenshot(self, path, of=None):
        """Save a picture of a locator, by default the first widget, with animations finished."""
        (of or self.widget).screenshot(path=path, animations="disabled")

    def close(self):
        self.page.close()

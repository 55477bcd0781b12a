"""Finds the widget's controls in a browser the way a user does: by role and name."""

from playwright.sync_api import expect

IMPORTS = "from wilddie_widget import *"


class Controls:
    def __init__(self, root):
        self.root = root
        self.status = root.get_by_role("status")
        self.alert = root.get_by_role("alert")
        self.roll = self.button("Roll")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def choice(self, start):
        """A button whose name goes on to say what it gives."""
        return self.root.get_by_role("button", name=start)

    def field(self, label):
        return self.root.get_by_label(label, exact=True)

    def lines(self, name="Recent rolls"):
        return self.root.get_by_role("list", name=name).get_by_role("button")

    def open_tab(self, name):
        self.root.get_by_role("tab", name=name).click()

    def pick(self, field, option):
        self.field(field).click()
        self.root.get_by_role("option", name=option).click()

    def save_chart(self, title, kind):
        """Return the name and the bytes of the file that a chart's button downloads."""
        chart = self.root.get_by_role("figure", name=title)
        with self.root.page.expect_download() as download:
            chart.get_by_role("button", name=kind).click()
        return download.value.suggested_filename, download.value.path().read_bytes()

    def switch_to(self, title):
        self.field("Variant").select_option(label=title)
        expect(self.button("Undo")).to_have_attribute("title", f"Undo switching to {title}")

    def click_faces(self, *steps):
        """Click each face once its prompt shows."""
        pad = self.root.get_by_role("group", name="Enter dice")
        for prompt, face in steps:
            expect(pad).to_contain_text(prompt)
            self.button(f"Face {face}").click()

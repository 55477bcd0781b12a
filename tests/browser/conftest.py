"""A fixture for each host. A test's pages and kernels end with it; Jupyter servers are reused."""

import pytest
from hosts import JupyterLab, JupyterLite, Marimo, Notebook7, Voila, launch_chromium


@pytest.fixture(scope="session")
def browser():
    with launch_chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def lab_server(browser):
    with JupyterLab(browser) as lab:
        yield lab


@pytest.fixture
def lab(lab_server):
    yield lab_server
    lab_server.close_pages()


@pytest.fixture
def notebook7(browser):
    with Notebook7(browser) as host:
        yield host


@pytest.fixture
def voila(browser):
    with Voila(browser) as host:
        yield host


@pytest.fixture
def marimo(browser):
    with Marimo(browser) as host:
        yield host


@pytest.fixture(scope="session")
def lite_site(browser):
    with JupyterLite(browser) as lite:
        yield lite


@pytest.fixture
def lite(lite_site):
    lite_site.fetched.clear()
    lite_site.outside.clear()
    yield lite_site
    lite_site.close_pages()
    assert lite_site.outside == []

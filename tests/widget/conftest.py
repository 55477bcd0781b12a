import ipywidgets
import pytest
from widget_page import Page


@pytest.fixture(autouse=True)
def close_widgets():
    yield
    ipywidgets.Widget.close_all()


@pytest.fixture
def page():
    return Page()


@pytest.fixture
def table(page):
    return page.widget.table

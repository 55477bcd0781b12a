import math

import pytest
from widget_page import Page

from wilddie_widget import Table, WildDieWidget
from wilddie_widget.widget.history import browser


@pytest.fixture(autouse=True)
def _no_deadline(monkeypatch):
    """Whether a summary comes unasked must not depend on the speed of the machine here."""
    monkeypatch.setattr(browser, "ODDS_SECONDS", math.inf)


@pytest.fixture
def played():
    """Five rolls of real dice in two game sessions, whose results follow from the rules."""
    table = Table("d20_wild", seed=7)
    table.add_character("Mira", {"Blaster": "2D"})
    table.add_character("Oswin")
    table.roll("Blaster", 10, character="Mira", label="Straße", faces=[5, 6], wild=7)
    table.roll("2D", 10, character="Oswin", label="100% <b>", faces=[1, 2], wild=20)
    table.new_session()
    table.variant = "hero_points"
    table.roll("2D", 5, character="Mira", faces=[3], wild=6)
    table.roll("2D", 10, character="Oswin", faces=[3], wild=2)
    table.amend(table.roll("2D", faces=[4], wild=4), note="the vault")
    yield table
    table.close()


@pytest.fixture(params=["table", "log"])
def page(request, played):
    """Those rolls in a widget, as a table and as a log: the tab must treat the two alike."""
    return Page(WildDieWidget(played if request.param == "table" else played.history))

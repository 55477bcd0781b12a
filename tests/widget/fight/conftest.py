import pytest
from widget_page import Page

from wilddie_widget import WildDieWidget

TRAITS = {"Wits": "2D", "Blaster": "2D", "Dodge": "1D", "Strength": "1D", "Parry": "5"}


@pytest.fixture
def page(path):
    """A fight in which Ana is the quickest, and Bo the next."""
    page = Page(WildDieWidget(path=path, seed=7))
    table = page.widget.table
    table.add_character("Ana", TRAITS | {"Wits": "2D+200"}, character_points=3)
    table.add_character("Bo", TRAITS | {"Wits": "2D+100"}, character_points=3)
    table.add_character("Imp", TRAITS | {"Sting": "7D"}, npc=True, character_points=77)
    table.start_fight("Wits", characters={"Ana": 1, "Bo": 1, "Imp": 3})
    return page

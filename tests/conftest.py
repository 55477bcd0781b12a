import pytest

from wilddie_widget import Table


@pytest.fixture
def path(tmp_path):
    return tmp_path / "campaign.wilddie"


@pytest.fixture
def seat():
    """Return a function that seats Mira and Oswin at a table of some variant."""

    def seated(variant="d20_wild", path=None, **points):
        table = Table(variant, path=path, seed=7)
        traits = {"Dexterity": "3D", "Blaster": "3D+2", "Dodge": "Dexterity"}
        table.add_character("Mira", traits, **points)
        table.add_character("Oswin", {"Dexterity": "2D"})
        return table

    return seated

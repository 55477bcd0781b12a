"""Sheets whose traits are other dice than d6s."""

import pytest

from wilddie_widget import Table, WildDieError

RED = {"Agility": "d8", "Smarts": "d6", "Fighting": "d10+1", "Notice": "d4-2"}
LAYOUTS = {
    "wide": "Name,Agility,Smarts,Fighting,Notice,Bennies\nRed,D8,d6,1d10 + 1,d4-2,3",
    "turned": "Name;Red\nAgility;d8\nSmarts;d6\nFighting;d10+1\nNotice;d4−2\nBennies;3",
    "long": "Name,Trait,Die,Modifier\nRed,Agility,d8,\nRed,Smarts,d6,\nRed,Fighting,d10,1\n"
    "Red,Notice,d4,-2\nRed,Bennies,3,",
    "block": "Red\nAttributes: Agility d8, Smarts d6\nSkills: Fighting d10+1, Notice d4-2\n"
    "Pace: 6; Parry: 7\nGear: sword (Str+d8)\nBennies: 3",
    "lines": "## Red\n- Agility: d8\n- Smarts: d6\n- Fighting: d10+1\n- Notice: d4-2\n- Bennies: 3",
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_savage_worlds_sheet(layout):
    table = Table("savage_worlds")
    assert table.import_party(LAYOUTS[layout]).added == ("Red",)
    red = table.characters["Red"]
    assert (red.traits, red.points["bennies"]) == (RED, 3)
    assert table.roll("Fighting - 2", character="Red").code == "d10-1"


def test_notation_is_kept_as_it_is_written():
    table = Table("dice")
    table.import_party("Oak\nAttack d20+5, Stat 4d6dl1, Swing 2d6-1d6, Luck d%")
    table.set_traits("Oak", {"Heal": "2D6 + 1"})
    assert [*table.characters["Oak"].traits.values()] == [
        *("d20+5", "4d6dl1", "2d6-d6", "d100", "2d6+1")
    ]


def test_a_d6_variant_says_why_it_leaves_other_dice():
    table = Table("d6_classic")
    (note,) = table.import_party("Name,Dodge,Hit die\nAnn,3D,d8").unused
    assert "switch and import again" in note
    with pytest.raises(WildDieError, match=r"'d8' cannot be rolled.*switch"):
        table.import_party("Name,Agility\nRed,d8\nBlue,d6")


def test_a_d6_variant_takes_what_looks_like_another_die_for_a_name():
    table = Table("d6_classic")
    assert table.import_party("Artoo D2\nDodge 3D").added == ("Artoo D2",)
    table.add_character("Bo", {"Dodge": "d6", "Table": "1D100"})
    assert table.characters["Bo"].traits == {"Dodge": "1D", "Table": "1D100"}


def test_a_die_that_the_variant_lacks_is_a_name_or_a_slip():
    table = Table("savage_worlds")
    assert table.import_party("Bob\nRepair d6\n\nArtoo D2\nPilot d8").added == ("Bob", "Artoo D2")
    with pytest.raises(WildDieError, match="'d9' cannot be rolled"):
        table.import_party("Name,Fighting\nRed,d9")

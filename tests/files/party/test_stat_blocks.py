import pytest

from wilddie_widget.errors import WildDieError
from wilddie_widget.files import read_party

ANN = {"Dexterity": "3D+2", "Blaster": "5D", "character_points": 5}


def sheets(text):
    return {m.name: m.traits | m.points for m in read_party(text.encode()).characters}


@pytest.mark.parametrize(
    "text",
    [
        "Ann\nDexterity 3D+2\nBlaster 5D\nCharacter Points 5",
        "**Ann**\n- **Dexterity:** 3D+2\n  * _blaster_ 5d6\n• Character Points: 5",
        "Ann\nDEXTERITY\xa03D\xa0+\xa02 Blaster 5D Char. Pts 5",
        (
            "# Fridays\n\n## Ann\n\nHuman smuggler\n\n### Skills\n\n1. Dexterity 3D+2\n"
            "### Combat\nBlaster (5D)\n\nCP 5"
        ),
        "Our party\n\nAnn\nHuman smuggler\nDexterity....3D+2\n\nBlaster - 5D\nCP = 5,0",
        "Name: Ann\nPlayer: Sam\nDexterity: 3D+2, blaster 5D. Character Points: 5.",
        "Ann: Dexterity 3D+2, Blaster 5D, Character Points 5",
        "Ann. Dexterity 3D+2; Blaster 5D; Character Points 5",
        "Ann:\rDexterity:\r3D+2\rBlaster\r\r5D\rCharacter Points\r5",
        "## Ann\n| Skill | Dice |\n|---|---|\n| Dexterity | 3D+2 |\n| Blaster | 5D |\n| CP | 5 |",
        (
            "Ann\nDexterity 3D+2\nBlaster 5D (blaster rifle 6D)\nMove: 10\nEquipment:\n"
            "- blaster pistol 4D\n- comlink\nCharacter Points: 5\nShe gets +1D to search at night."
        ),
        "```\nAnn\nDexterity\t3D+2\nBlaster\t5D\nCharacter Points\t5\n```",
    ],
)
def test_layouts(text):
    assert sheets(text) == {"Ann": ANN}


@pytest.mark.parametrize("name", ["R2-D2", "IG-88", "4-LOM", "Trooper 2", "TK 421", "李", "Dr. No"])
def test_a_name_may_look_like_a_trait(name):
    assert list(sheets(f"{name}\nDodge 3D\n\nAnn\nDodge 4D")) == [name, "Ann"]
    assert list(sheets(f"Ann\nDodge 3D\n\n{name}\nDodge 4D")) == ["Ann", name]


def test_a_repeated_trait_shows_that_a_new_block_has_begun():
    assert sheets("Ann\nDodge 3D\nBob\nDodge 4D") == {
        "Ann": {"Dodge": "3D"},
        "Bob": {"Dodge": "4D"},
    }


@pytest.mark.parametrize(
    "text",
    [
        "- Ann\n  - Dodge 3D\n- Bob\n  - Blaster 4D, Dexterity 2D",
        "**Ann**\nDodge 3D\n**Bob**\nBlaster 4D\nDexterity 2D",
        "Ann\nDodge 3D\n\nBob. All stats are 1D, but: 2 lives, blaster 4D, Dexterity 2D.",
        "Ann\nDodge 3D\n\nEquipment\n\n- rifle 5D\n- Knife\n\nBob\nBlaster 4D\nDexterity 2D",
        "Ann\nDodge 3D\nGear: rope,\nrifle 5D\n\nBob\nDexterity 2D, blaster\n4D, brave",
    ],
)
def test_where_one_block_ends_and_the_next_begins(text):
    assert sheets(text) == {"Ann": {"Dodge": "3D"}, "Bob": {"Blaster": "4D", "Dexterity": "2D"}}


def test_one_line_with_die_codes_is_text_and_not_a_path():
    assert read_party("Trooper: Dodge 4D").characters[0].traits == {"Dodge": "4D"}


def test_a_trait_may_be_broken_across_lines():
    assert sheets("Ann\nDodge 3D, brawling\nparry 4D")["Ann"]["Brawling Parry"] == "4D"


def test_trait_names_and_references():
    text = (
        "Ann\nStrength 2D\nclimbing/jumping 3D\nAnti-Grav 1D\nBlaster: Blaster Pistol 5D\n"
        "Lifting = Strength\nVibroblade: Strength+3D\nClub Strength +1D"
    )
    assert sheets(text)["Ann"] == {
        "Strength": "2D",
        "Climbing/Jumping": "3D",
        "Anti-Grav": "1D",
        "Blaster: Blaster Pistol": "5D",
        "Lifting": "Strength",
        "Vibroblade": "Strength+3D",
        "Club": "Strength+1D",
    }


def test_fading_suns_blocks():
    text = "Erian\nBody: Strength 4, Dexterity 6\n\nShoot 5\nWyrd: 3\n\nJulia\nWits 7\nAge: 30"
    assert sheets(text) == {
        "Erian": {"Strength": "4", "Dexterity": "6", "Shoot": "5", "wyrd_points": 3},
        "Julia": {"Wits": "7"},
    }


def test_every_line_that_is_not_used_is_reported():
    party = read_party("# Fridays\n\nAnn\nDodge 3D, lucky\nMove: 10\nHome: Hoth\nNotes: owes 5D")
    assert [note.split(":")[0] for note in party.unused] == [f"Line {n}" for n in (1, 4, 5, 6, 7)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Dodge 3D\nBlaster 4D", r"Line 1.*before any name"),
        ("Ann\nDodge 3D\nDodge 4D", r"Line 3.*4D.*3D"),
        ("Ann\nDodge 3D\nBob\nBlaster 4D", r"Line 3.*new character or a remark"),
        ("Ann\nDodge 3D\nGear:\nrope\nBob\nBlaster 4D", r"Line 5.*new character or a remark"),
        ("Ann\nDodge 3D+x", r"Line 2.*Dodge"),
        ("Ann\nBlaster 5D/4D/2D", r"Line 2.*Blaster"),
        ("Ann\nDodge 3D\nForce Points: lots", r"Line 3.*not a number"),
        ("Once upon a time there was no party at all.\n", r"no characters"),
    ],
)
def test_what_is_ambiguous_is_refused_with_line_and_cause(text, cause):
    with pytest.raises(WildDieError, match=cause):
        read_party(text)


@pytest.mark.parametrize(
    ("lines", "traits"),
    [
        ("All stats are 2D except: blaster 4D, dodge 4D", {"Blaster": "4D", "Dodge": "4D"}),
        ("All stats are 2D, except for blaster 4D", {"Blaster": "4D"}),
        ("Strength 2D\nVibroblade STR+3D", {"Strength": "2D", "Vibroblade": "Strength+3D"}),
        ("Strength 2D\nVibroblade: STR +3D", {"Strength": "2D", "Vibroblade": "Strength+3D"}),
        ("Strength 2D\nKnife Strength+1D", {"Strength": "2D", "Knife": "Strength+1D"}),
        ("Wits 5\nPassion/Calm 3/1\nWyrd 4/4", {"Wits": "5", "Passion": "3", "Calm": "1"}),
    ],
)
def test_forms_from_the_rule_books(lines, traits):
    assert sheets(f"Ann\n{lines}") == {"Ann": traits}

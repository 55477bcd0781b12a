import pandas as pd
import polars as pl
import pytest
from untidy import FORMS, INPUTS, as_csv, as_workbook

from wilddie_widget import Table, WildDieError
from wilddie_widget.files import PartyMember, read_party

PARTY = [
    PartyMember(
        "Zoë Marr",
        {"Dexterity": "3D+2", "Blaster": "5D+1", "Dodge": "4D", "Strength": "2D"},
        {"character_points": 5, "force_points": 1},
    ),
    PartyMember(
        "Oren Tal",
        {"Dexterity": "2D+1", "Dodge": "3D", "Strength": "4D"},
        {"character_points": 7, "force_points": 2},
    ),
]


def rows_of(name):
    return [line.split(",") for line in (INPUTS / name).read_text("utf-8-sig").splitlines()]


WIDE, LONG = rows_of("party.csv"), rows_of("party-long.csv")
TURNED = [list(column) for column in zip(*WIDE, strict=True)]


@pytest.mark.parametrize("name", ["party.csv", "party-excel.csv", "party-long.csv"])
@pytest.mark.parametrize("give", [str, lambda path: path, lambda path: path.read_bytes()])
def test_each_sample_is_the_same_party(name, give):
    party = read_party(give(INPUTS / name))
    assert party.characters == PARTY
    assert ["not Unicode" in note for note in party.unused] == [True] * ("excel" in name)


def test_the_stat_block_sample_reports_its_equipment():
    party = read_party(INPUTS / "party-stat-blocks.txt")
    assert party.characters == PARTY
    [unused] = party.unused
    assert unused.startswith("Line 14")
    assert "Equipment" in unused


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("rows", [WIDE, LONG], ids=["wide", "long"])
def test_untidy_forms_give_the_same_party(rows, form):
    party = read_party(FORMS[form](rows))
    assert party.characters == PARTY
    assert ["not Unicode" in note for note in party.unused] == [True] * (form == "Windows-1252")


@pytest.mark.parametrize("corner", ["Name", "Skill", ""])
def test_characters_may_run_across(corner):
    assert read_party(as_csv([[corner, *TURNED[0][1:]], *TURNED[1:]])).characters == PARTY


def test_a_long_table_may_name_each_character_once():
    rows = [["" if row[1] not in ("Dexterity", "Skill") else row[0], *row[1:]] for row in LONG]
    assert read_party(as_csv(rows)).characters == PARTY


@pytest.mark.parametrize(
    "text",
    [
        "Name,Attribute,Skill,Dice\nAnn,Dexterity,,3D\nAnn,Dexterity,Blaster,5D+1",
        "Name,Skill,Dice,Pips\nAnn,Dexterity,3,0\nAnn,Ｂｌａｓｔｅｒ.,5D,+1",
        "Name,Level,Skills,Dexterity,Blaster\nAnn,3,many,3D,5D+1\nUpdated Friday\n,,none yet,,",
    ],
)
def test_columns_that_could_mislead(text):
    assert read_party(text).characters == [
        PartyMember("Ann", {"Dexterity": "3D", "Blaster": "5D+1"}, {})
    ]


def test_tables_below_each_other_keep_their_own_headings():
    party = read_party("Name,Dodge\nAnn,3D\n\nName,Blaster,Skill,Dice\nBob,4D\n")
    assert [member.traits for member in party.characters] == [{"Dodge": "3D"}, {"Blaster": "4D"}]


def test_the_names_need_no_heading():
    assert read_party(as_csv([["", *WIDE[0][1:]], *WIDE[1:]])).characters == PARTY


def test_columns_may_be_lined_up_with_spaces():
    text = "\n".join("".join(cell.ljust(20) for cell in row) for row in LONG)
    assert read_party(text).characters == PARTY


@pytest.mark.parametrize(
    "load",
    [pd.read_csv, pl.read_csv, pl.scan_csv, lambda path: pd.read_csv(path, index_col="Name")],
)
def test_frames(load):
    assert read_party(load(INPUTS / "party.csv")).characters == PARTY


def test_sheets_of_a_workbook_add_up():
    party = read_party(as_workbook(Zoë=WIDE[:2], Plot=[["They meet"]], Oren=[WIDE[0], WIDE[2]]))
    assert party.characters == PARTY
    assert party.unused == ["Sheet 'Plot' was not used: it has no Name column."]


def test_a_workbook_may_have_a_sheet_for_each_character():
    zoe, oren = ([row[1:] for row in LONG if row[0] == member.name] for member in PARTY)
    assert read_party(as_workbook(Zoë_Marr=zoe, Oren_Tal=oren)).characters == PARTY


def test_fading_suns_traits_are_plain_numbers():
    party = read_party("Name,Age,Dexterity,Shoot,Wyrd\nErian,31,6,4.0,3\n")
    assert party.characters == [
        PartyMember("Erian", {"Dexterity": "6", "Shoot": "4"}, {"wyrd_points": 3})
    ]


def test_traits_may_name_other_traits():
    [member] = read_party("Name,Vibroblade,Strength,Armor\nAnn,Strength+3D,2D,+2\n").characters
    assert member.traits == {"Vibroblade": "Strength+3D", "Strength": "2D", "Armor": "2"}


@pytest.mark.parametrize("name", ["007", "NA", "=1+1", "'quoted", "李", "R2-D2", "None"])
def test_names_stay_as_typed(name):
    assert read_party(f"Name,Dodge\n{name},3D\n").characters[0].name == name


def test_what_is_no_trait_is_reported_once_a_column():
    party = read_party(
        "Player,Character,Home,Move,Dodge,CP\nSam,Ann,Hoth,10,3D,1\nKim,Bob,Endor,9,2D,2\n"
        ",Total,,,,3\n"
    )
    assert [member.traits for member in party.characters] == [{"Dodge": "3D"}, {"Dodge": "2D"}]
    assert len(party.unused) == 4
    for word in ("Player", "Home", "Move", "Total"):
        assert any(word in note for note in party.unused)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Name,Dodge\nAnn,3D\nBob,3D+x\n", r"Line 3.*Dodge"),
        ("Name,Dodge\nAnn,3D\nBob,good\n", r"Line 3.*'good'"),
        ("Name,Dodge,Brawl\nAnn,3D,2D\nBob,3,2D\n", r"Line 3.*3D"),
        ("Name,Blaster\nAnn,5D/4D/2D\n", r"Line 2.*5D/4D/2D"),
        ("Name,Dodge\nAnn,3D\nann,4D\n", r"Line 3.*4D.*3D.*ine 2"),
        ("Name,Dodge,Force Points\nAnn,3D,1.5\n", r"Line 2.*not a whole number"),
        ("Name,Dodge,Force Points\nAnn,3D,-1\n", r"Line 2.*below 0"),
        ("Name;Dodge;CP\nAnn;3D;1,000\n", r"Line 2.*two ways"),
        ("Name,Dodge,FP\nAnn,3D,1\n", r"Line 2.*Force Points or Fate Points"),
        ("Name,Dodge,CP\nAnn,3D,7,0\n", r"Line 2.*no heading"),
        ("Name,Dodge\nAnn,3D\n,4D\n", r"Line 3.*no name"),
        ("Name,Dodge,Run\nAnn,Run+1D,Dodge+1D\n", r"Line 2"),
        ('Name,Dodge\n"Ann,3D\nBob,4D\n', r"Line 2.*quote"),
        ("Name,Name,Dodge\nAnn,Bob,3D\n", r"Two columns"),
        (f"Name,Dodge\n{'A' * 101},3D\n", r"Line 2.*100"),
        ("Name  Dodge  Brawl\nAnn          3D\n", r"Line 2.*line up"),
        ("Dexterity,Dodge\n3D,4D\n", r"Name"),
        ("Name,Dodge\n", r"no characters"),
        ("\n", r"no characters"),
    ],
)
def test_what_is_ambiguous_is_refused_with_line_and_cause(text, cause):
    with pytest.raises(WildDieError, match=cause):
        read_party(text)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([("Dodge", "Lore"), ("Lore", "2D"), ("4D", "2D")], "Line 4.*cannot name a trait"),
        ([("Aim", "Dodge"), ("Dodge", "Aim"), ("Lore", "2D")], "Line 3.*circle"),
        ([("Dodge", "2D"), ("x" * 101, "2D"), ("Lore", "2D")], "Line 3.*limit is 100"),
    ],
)
def test_an_unsound_sheet_is_refused_at_the_line_that_makes_it_so(rows, message):
    with pytest.raises(WildDieError, match=message):
        read_party("Character,Skill,Dice\n" + "".join(f"Ana,{a},{b}\n" for a, b in rows))


def test_one_name_is_one_character_as_at_a_table():
    party = read_party("Character,Skill,Dice\nZoe\u0308 Marr,Aim,2D\nZOË  marr,Lore,1D\n")
    assert [(each.name, len(each.traits)) for each in party.characters] == [("Zoë Marr", 2)]


@pytest.mark.parametrize(("cell", "cause"), [("+1D", "Dexterity+1D"), ("=B2", "saved value")])
def test_a_value_that_depends_on_something_unknown_is_reported(cell, cause):
    party = read_party(as_workbook(Party=[["Name", "Dexterity", "Dodge"], ["Ann", "3D", cell]]))
    assert party.characters[0].traits == {"Dexterity": "3D"}
    assert cause in party.unused[0]


def test_a_trait_may_build_on_one_that_is_at_the_table():
    with Table() as table:
        table.add_character("Oren Tal", {"Dexterity": "3D"})
        assert table.import_party("Name,Stealth\noren tal,Dexterity+1D").unused == ()
        assert table.roll("Stealth", character="Oren Tal").code == "4D"


def test_a_ditto_mark_repeats_a_name():
    party = read_party('Name,Skill,Dice\nAnn,Dodge,3D\n",Blaster,4D\n')
    assert party.characters == [PartyMember("Ann", {"Dodge": "3D", "Blaster": "4D"}, {})]

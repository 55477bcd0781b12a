"""The order of a fight, numbered troopers, NPCs and hidden rolls."""

import pickle

import pytest
from tables import refused

from wilddie_widget import Roll, Table, read_log, write_log
from wilddie_widget.results import LATER_COLUMNS

SIDES = {"Mira": 1, "Oswin": 1, "Imp": 3}


@pytest.fixture
def table(seat, path):
    table = seat(path=path, character_points=2)
    table.add_character("Imp", {"Dexterity": "2D"}, npc=True)
    return table


def by_total(rows):
    return [row["character"] for row in sorted(rows, key=lambda row: -row["total"])]


def test_the_order_outlasts_a_volley_a_reopening_and_an_undo(table):
    assert table.fight is None
    fight = table.start_fight("Dexterity", characters=SIDES)
    assert (fight.order, fight.round, fight.turn) == (by_total(table.history), 1, fight.order[0])
    table.roll_group("Dexterity", characters={"Imp": 3})
    assert table.next_turn().turn == fight.order[1]
    with Table(path=table.path) as reopened:
        assert reopened.fight == table.fight
        reopened.end_fight()
    assert table.fight is None
    table.undo()
    table.undo()
    assert table.fight == fight


def test_turns_pass_over_those_who_are_out_who_then_roll_no_more(table):
    first, second, third, *others = table.start_fight("Dexterity", characters=SIDES).order
    table.wound(second, "killed")
    assert table.next_turn().turn == third
    table.wound(third, "incapacitated")
    assert table.fight.turn == others[0]
    assert [table.next_turn().turn for _ in others] == [others[1], first]
    assert (table.fight.round, len(table.fight.order)) == (2, 5)
    assert table.next_round("Dexterity").order == by_total(table.history[5:])
    assert {*table.fight.order} == {first, *others}
    table.set_conditions(third, {"Incapacitated": None})
    assert table.fight.order[-1] == third


def test_the_order_follows_a_spend_a_void_and_a_new_name(table):
    table.set_conditions("Mira", {"Slow": "-100"})
    table.start_fight("Dexterity", characters=SIDES)
    for _ in range(2):
        table.choose("character_point", roll=1)
        assert table.fight.order == by_total(table.history)
    table.void(3)
    table.rename_character("Imp", "Goblin")
    table.retire_character("Oswin")
    assert table.fight.order[-2:] == ["Mira", "Goblin 1"]
    assert "Oswin" not in table.fight.order


def test_everyone_has_one_turn_however_the_order_changes(table):
    table.start_fight("Dexterity", characters=SIDES)
    turns = [table.fight.turn, table.next_turn().turn, table.next_turn().turn]
    table.void(next(row["id"] for row in table.history if row["character"] == turns[-1]))
    assert table.fight.turn == table.fight.order[-1] == turns[-1]
    turns += [table.next_turn().turn, table.next_turn().turn]
    assert (sorted(turns), table.next_turn().round) == (sorted(table.fight.order), 2)


def test_no_character_takes_the_name_of_a_trooper_in_the_fight(table):
    table.add_character("Orc 1", {"Dexterity": "1D"})
    table.start_fight("Dexterity", characters=SIDES)
    for call, *names in [
        (table.add_character, "imp 2"),
        (table.rename_character, "Mira", "Imp 2"),
        (table.rename_character, "Imp", "Orc"),
    ]:
        with refused(table, "both a character and a numbered trooper"):
            call(*names)


def test_timed_conditions_end_with_their_rounds_or_the_fight(table):
    table.start_fight("Dexterity", characters=SIDES)
    table.set_conditions("Mira", {"2 actions": "-1D"}, rounds=1)
    table.wound("Oswin", "stunned")
    table.next_round("Dexterity")
    assert [row["code"] for row in table.history[5:7]] == ["3D", "1D"]
    assert table.conditions == {"Oswin": {"Stunned": "-1D"}}
    table.wound("Oswin", "stunned")
    table.next_round()
    assert "Oswin" in table.conditions
    table.next_round()
    assert table.conditions == {}
    for name, level in [("Mira", "wounded"), ("Mira", "stunned"), ("Imp 2", "killed")]:
        table.wound(name, level)
    table.end_fight()
    assert table.conditions == {"Mira": {"Wounded": "-1D"}}


def test_a_fight_is_started_once_and_must_be_under_way(table):
    for call in (table.next_turn, table.next_round, table.end_fight):
        with refused(table, "No fight is under way"):
            call()
    with refused(table, "Oswin: There is no trait 'Blaster'"):
        table.start_fight("Blaster")
    with refused(table, "200 fighters at most"):
        table.start_fight("Dexterity", characters={"Imp": 201})
    table.start_fight("Dexterity")
    with refused(table, "End it first"):
        table.start_fight("Dexterity")
    with refused(table, "no trait"):
        table.next_round("Blaster")


def test_troopers_are_individuals(table):
    table.set_conditions("Imp 1", {"Prone": "-1D"})
    table.set_conditions("Imp 2", {"Pinned": "-2D"})
    table.set_conditions("Imp 3", {"Fled": "out"})
    rows = table.roll_group("Dexterity", characters={"Imp": 4})
    assert {row["character"]: row["code"] for row in rows} == {"Imp 1": "1D", "Imp 4": "2D"}
    assert rows.notes == ("Imp 2 is left out: Pinned −2D.", "Imp 3 is left out: Fled.")
    rows = table.roll_group("Dexterity", characters=["imp 4", "Mira"])
    assert {row["character"] for row in rows} == {"Imp 4", "Mira"}
    for characters, words in [({"Imp": 2, "Imp 1": 1}, "named twice"), ({"Imp 1": 2}, "only one")]:
        with refused(table, words):
            table.roll_group("Dexterity", characters=characters)
    table.start_fight("Dexterity", characters={"Imp": 4})
    with refused(table, "no character 'Imp 44'"):
        table.wound("Imp 44", "wounded")


@pytest.mark.parametrize(
    ("npc", "roller", "value"),
    [(True, "Imp 2", "2D"), (True, "Imp", "2D+1"), (False, "Imp 2", "2D+1")],
)
def test_one_goblin_does_not_improve_the_species(table, npc, roller, value):
    table.roll_group("Dexterity", characters={"Imp": 2})
    table.variant = "card_chart"
    table.set_npc("Imp", npc)
    roll = table.roll("Dexterity", 1, character=roller, faces=[4], wild=6, card="KH")
    roll = table.amend(roll, difficulty=2)
    assert (roll.effect, table.characters["Imp"].traits["Dexterity"]) == ("skill_pip", value)
    assert ("not kept" in roll._repr_html_()) == (value == "2D")
    table.void(roll)
    assert table.characters["Imp"].traits["Dexterity"] == "2D"


def test_the_npc_column_is_as_the_sheet_is_now(table):
    table.roll_group("Dexterity")
    assert table.import_party("Name,Dexterity\nOswin,2D", npc=True).updated == ("Oswin",)
    table.set_npc("Imp", False)
    table.add_character("Imp", npc=True)  # as when the cell is run again
    assert [row["npc"] for row in table.history] == [False, True, False]
    assert [each.npc for each in table.characters.values()] == [False, True, False]
    for call in (lambda: table.set_npc("Imp", "yes"), lambda: table.roll("1D", hidden=1)):
        with refused(table, "must be True or False"):
            call()


@pytest.fixture
def duel(table):
    dodge = table.roll("1D", character="Imp 1", faces=[2], wild=9, hidden=True)
    table.roll("1D", dodge, character="Mira", faces=[5], wild=9)
    return table


def later(rows):
    return [tuple(row[name] for name in LATER_COLUMNS) for row in rows]


def test_the_later_columns_follow_amendments(duel):
    assert later(duel.history) == [
        (None, None, True, True, "2."),
        (3, 1, False, False, "5 against 2."),
    ]
    assert duel.choose("character_point", wild=1).opposes == 1
    assert duel.amend(2, difficulty=2).opposes == 1
    assert duel.amend(2, difficulty=3).opposes is None
    assert duel.amend(2, difficulty=duel.amend(1, hidden=False)).opposes == 1
    assert [row["hidden"] for row in duel.history] == [False, False]


@pytest.mark.parametrize("ending", ["csv", "xlsx", "jsonl", "parquet"])
def test_they_are_read_back(duel, tmp_path, ending):
    assert read_log(duel.export(tmp_path / f"duel.{ending}")) == duel.history


def test_rows_of_the_first_release_get_them(duel, tmp_path):
    frame = duel.history.to_pandas().drop(columns=[*LATER_COLUMNS])
    expected = [(None, None, False, False, ""), (3, None, False, False, "")]
    assert later(read_log(frame.assign(npc="a guard").to_csv(index=False))) == expected
    rows = [{name: row[name] for name in frame} for row in duel.history]
    assert later(read_log(write_log(rows, tmp_path / "old.csv"))) == expected
    roll = pickle.loads(pickle.dumps(Roll(rows[1], (), "5 against 2.", ())))
    assert (roll.margin, roll.working) == (3, "5 against 2.")


@pytest.mark.parametrize(
    ("text", "number"),
    [("Moderate + 5", 20), ("2 + very_easy – 1", 6), ("15+5", 20), ("15 - 2", 13), ("Easy+-2", 8)],
)
def test_a_difficulty_may_be_a_sum(table, text, number):
    assert table.roll("1D", text).difficulty == number
    log = read_log(f"Dice,Difficulty,Total\n4D,{text},12", variant="d20_wild")
    assert log[0]["difficulty"] == number


@pytest.mark.parametrize("text", ["Easy + Easy", "5 - Easy", "Easy + 1D", "Easy +", "11-15", "1 2"])
def test_but_not_any_sum(table, text):
    with refused(table, "no difficulty|may be a range"):
        table.roll("1D", text)


def test_a_retired_sheets_troopers_keep_no_name_from_a_character():
    table = Table()
    table.add_character("Imp", npc=True)
    table.wound("Imp 2", "wounded")
    table.retire_character("Imp")
    table.add_character("Imp 2")
    assert ([*table.characters], table.conditions) == (["Imp 2"], {})

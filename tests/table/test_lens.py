import pytest

from wilddie_widget import Table
from wilddie_widget.table.filters import HistoryFilter
from wilddie_widget.table.lens import Lens
from wilddie_widget.table.table import edit_character


def ids(rolls):
    return [roll.id for roll in rolls]


def test_subscribers_hear_each_step_once_and_can_read(seat, path):
    table = seat(path=path)
    lens, heard = Lens(table), []
    unsubscribe = lens.subscribe(lambda: heard.append((lens.count(), lens.revision)))
    table.roll_many(3, "1D")
    table.award("Mira")
    table.undo()
    Table(path=path).roll("1D")
    assert lens.undo_label == "roll 1"
    table.save_as(path.with_name("copy"))
    unsubscribe()
    table.roll("1D")
    counts, revisions = zip(*heard, strict=True)
    assert counts == (3, 0, 1, 1)
    assert list(revisions) == sorted(set(revisions))


def test_open_rolls_are_each_rollers_latest(seat):
    table = seat(character_points=1)
    table.add_character("Trooper", character_points=1)
    lens, real = Lens(table), {"faces": [5], "wild": 9}
    for character in ("Mira", "Mira", "Oswin", None):
        table.roll("1D", character=character, **real)
    order = table.roll_group("9D", characters={"Trooper": 3})
    assert ids(lens.open_rolls()) == [7, 6, 5, 4, 2]
    assert ids(lens.open_rolls(2)) == ids(lens.recent(2)) == [7, 6]
    assert lens.last_group() == [row["id"] for row in order]
    assert [lens.can_amend(roll_id) for roll_id in (1, 2)] == [False, True]
    table.new_session()
    assert lens.open_rolls() == lens.last_group() == []


def test_previews_are_of_the_choices_that_can_be_made(seat):
    table = seat("fading_suns_2d20", wyrd_points=1)
    lens = Lens(table)
    table.roll(12, character="Mira", faces=[11, 5])
    table.roll(12, character="Oswin", faces=[11, 5])
    assert lens.previews(1)["first_up"].result.outcome == "critical"
    assert (lens.previews(2), lens.can_amend(1)) == ({}, False)


def test_the_closing_draw_and_the_file_say_whether_they_can_be_used(seat, path):
    table = seat("card_chart", path)
    lens = Lens(table)
    table.closing_draw("Mira")
    assert [lens.can_draw_closing(name) for name in ("Mira", "Oswin", "")] == [False, True, False]
    assert lens.save_trouble == ""
    path.chmod(0o444)
    assert "read-only" in lens.save_trouble


@pytest.mark.parametrize(
    ("wanted", "matches"),
    [
        (HistoryFilter(), lambda row: True),
        (HistoryFilter("mira"), lambda row: row["character"] in {"Mira", "Vera"}),
        (HistoryFilter("Oswin"), lambda row: row["character"].startswith("Oswin")),
        (HistoryFilter("Oswin 2"), lambda row: row["character"] == "Oswin 2"),
        (HistoryFilter("Nobody"), lambda row: False),
        (HistoryFilter(session=2), lambda row: row["session"] == 2),
        (HistoryFilter(variant="d6_plain"), lambda row: row["variant"] == "d6_plain"),
        (HistoryFilter(outcome="failure"), lambda row: row["outcome"] == "failure"),
        (HistoryFilter(text="ÉPÉE"), lambda row: row["label"] == "épée 100% Straße"),
        (HistoryFilter(text="STRASSE"), lambda row: "Straße" in row["label"]),
        (HistoryFilter(text="%"), lambda row: row["label"] == "épée 100% Straße"),
        (HistoryFilter(text="severe pen"), lambda row: row["event"] == "severe_penalty"),
        (HistoryFilter(text="MIR"), lambda row: row["character"] == "Mira"),
        (HistoryFilter(text="DEXT"), lambda row: row["check"] == "Dexterity"),
    ],
)
def test_pages_counts_and_rows_agree_with_the_history_as_it_changes(seat, wanted, matches):
    table = seat()
    lens = Lens(table)
    for step in (
        lambda: table.roll_many(70, "2D", 7, character="Mira", label="épée 100% Straße"),
        lambda: table.roll_group("Dexterity", 7, characters={"Oswin": 3}),
        table.new_session,
        lambda: setattr(table, "variant", "d6_plain"),
        lambda: table.roll_group("Dexterity", 7),
        lambda: table.void(2),
        lambda: table.amend(3, label="Other"),
        table.undo,
        table.undo,
        lambda: table.rename_character("Mira", "Vera"),
        table.undo,
        lambda: table.add_character("Al"),
        lambda: table.roll_many(70, "2D", 7, character="Mira"),
        table.undo,
        table.redo,
    ):
        step()
        expected = [row for row in table.history if matches(row)]
        assert [roll.to_dict() for roll in lens.page(wanted, None, 999)] == expected[::-1]
        assert (lens.rows(wanted), lens.count(wanted)) == (expected, len(expected))
        paged = lens.page(wanted, None, 4)
        paged += lens.page(wanted, paged[-1].id, 999) if paged else []
        assert [roll.to_dict() for roll in paged] == expected[::-1]


def test_filter_values_are_those_that_some_roll_has(seat):
    table = seat("d6_plain")
    lens = Lens(table)
    table.roll("1D", 7, character="Oswin")
    table.new_session()
    table.roll_many(70, "1D", 1)
    table.roll("1D", character="Mira")
    table.retire_character("Mira")
    assert lens.filter_values() == {
        "character": ["Mira", "Oswin"],
        "session": [1, 2],
        "variant": ["d6_plain"],
        "outcome": ["failure", "success", "unjudged"],
    }
    table.void(1)
    assert lens.filter_values()["outcome"] == ["success", "unjudged"]


def test_an_edit_of_a_whole_sheet_is_one_step(seat):
    table = seat(hero_points=2)
    lens, before = Lens(table), table.characters
    edit_character(table, "mira", "Myra", {"Blaster": None}, {"hero_points": 1})
    myra = table.characters["Myra"]
    assert (list(myra.traits), myra.points["hero_points"]) == (["Dexterity", "Dodge"], 1)
    assert (lens.knows("MIRA"), lens.knows("Al")) == (True, False)
    assert (table.undo(), table.characters) == ("editing Myra", before)


def count_instructions(table):
    """Return a list that grows as SQLite works."""
    ticks = []
    table._store.read(lambda db, _: db.set_progress_handler(lambda: ticks.append(1), 10))
    return ticks


@pytest.mark.parametrize("on_disk", [False, True])
def test_a_page_of_something_rare_takes_no_more_work_in_a_long_history(seat, tmp_path, on_disk):
    def instructions(rolls):
        table = seat("d6_plain", tmp_path / str(rolls) if on_disk else None)
        table.roll_group("1D", 7, characters={"Mira": 1, "Oswin": 2})
        table.variant = "d20_wild"
        table.roll_many(rolls, "2D", character="Mira")
        lens = Lens(table)
        lens.page(HistoryFilter(variant="d20_wild"), None, 10)
        ticks = count_instructions(table)
        for wanted, found in {
            HistoryFilter(variant="d6_plain"): [3, 2, 1],
            HistoryFilter(outcome="failure"): [3, 2, 1],
            HistoryFilter("Oswin"): [3, 2],
            HistoryFilter("Mira", 1, outcome="failure"): [1],
            HistoryFilter(variant="d6_plain", outcome="unjudged"): [],
        }.items():
            assert ids(lens.page(wanted, None, 10)) == found
        return len(ticks)

    assert instructions(4_000) < 1.2 * instructions(600)


def test_a_search_that_finds_nothing_reads_old_rolls_once(seat):
    table = seat()
    table.roll_many(4_000, "2D")
    lens, wanted, ticks = Lens(table), HistoryFilter(text="dragon"), count_instructions(table)
    assert lens.page(wanted, None, 10) == []
    first = len(ticks)
    for step, found in (
        (lambda: table.roll("2D"), []),
        (lambda: table.roll("2D", label="Dragon"), [4_002]),
        (table.undo, []),
    ):
        step()
        assert (ids(lens.page(wanted, None, 10)), lens.count(wanted)) == (found, len(found))
    assert len(ticks) < 1.2 * first


def test_the_work_of_a_click_does_not_grow_with_the_history(seat):
    def instructions(rolls):
        table = seat("hero_points", hero_points=1)
        lens = Lens(table)
        table.roll("1D")
        table.new_session()
        for _ in range(rolls // 20):
            table.roll_many(10, "Blaster", 10, character="Mira")
            table.roll_group("Dexterity", characters={"Oswin": 10})
        filters = [HistoryFilter(), HistoryFilter("Mira"), HistoryFilter("Oswin")]
        filters += [HistoryFilter(session=1), HistoryFilter(session=2)]
        for wanted in filters:
            lens.count(wanted)
        lens.filter_values()
        ticks = count_instructions(table)
        roll = table.roll("2D", 8, character="Mira", faces=[3], wild=6)
        for wanted in filters:
            lens.count(wanted)
            lens.page(wanted, None, 10)
        lens.filter_values()
        assert lens.open_rolls()
        assert lens.last_group()
        table.choose("ordinary")
        lens.count(HistoryFilter("Mira"))
        table.void(roll)
        table.undo()
        table.redo()
        return len(ticks)

    assert instructions(4_000) < 1.2 * instructions(100)


def test_reads_made_at_once_are_one_transaction(seat, path):
    table = seat(path=path)
    table.roll("2D")
    lens, statements = Lens(table), []
    table._store._db.set_trace_callback(statements.append)
    assert lens.at_once(lambda: (lens.count(), table.session, lens.undo_label)) == (1, 1, "roll 1")
    assert statements.count("BEGIN") == 1
    assert table.roll("2D").id == 2

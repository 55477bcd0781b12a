from unittest.mock import Mock

import pytest
from tables import now, open_rolls

from wilddie_widget.storage.filters import HistoryFilter
from wilddie_widget.table.table import store_of
from wilddie_widget.widget.history import text
from wilddie_widget.widget.history.archives import TableArchive


def page(archive, wanted, before, limit):
    return [roll for _, roll in archive.page(wanted, before, limit)]


def ids(rolls):
    return [roll.id for roll in rolls]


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
    archive = TableArchive(store_of(table))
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
        assert [roll.to_dict() for roll in page(archive, wanted, None, 999)] == expected[::-1]
        assert (archive.rows(wanted), archive.count(wanted)) == (expected, len(expected))
        paged = page(archive, wanted, None, 4)
        paged += page(archive, wanted, paged[-1].id, 999) if paged else []
        assert [roll.to_dict() for roll in paged] == expected[::-1]


def test_filter_values_are_those_that_some_roll_has(seat):
    table = seat("d6_plain")
    archive = TableArchive(store_of(table))
    table.roll("1D", 7, character="Oswin")
    table.new_session()
    table.roll_many(70, "1D", 1)
    table.roll("1D", character="Mira")
    table.retire_character("Mira")
    assert archive.filter_values() == {
        "character": [" ", "Mira", "Oswin"],
        "session": [1, 2],
        "variant": ["d6_plain"],
        "outcome": ["failure", "success", "unjudged"],
    }
    table.void(1)
    assert archive.filter_values()["outcome"] == ["success", "unjudged"]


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
        archive = TableArchive(store_of(table))
        page(archive, HistoryFilter(variant="d20_wild"), None, 10)
        ticks = count_instructions(table)
        for wanted, found in {
            HistoryFilter(variant="d6_plain"): [3, 2, 1],
            HistoryFilter(outcome="failure"): [3, 2, 1],
            HistoryFilter("Oswin"): [3, 2],
            HistoryFilter("Mira", 1, outcome="failure"): [1],
            HistoryFilter(variant="d6_plain", outcome="unjudged"): [],
        }.items():
            assert ids(page(archive, wanted, None, 10)) == found
        return len(ticks)

    assert instructions(4_000) < 1.2 * instructions(600)


def test_a_search_that_finds_nothing_reads_old_rolls_once(seat):
    table = seat()
    table.roll_many(4_000, "2D")
    archive, wanted, ticks = (
        TableArchive(store_of(table)),
        HistoryFilter(text="dragon"),
        count_instructions(table),
    )
    assert page(archive, wanted, None, 10) == []
    first = len(ticks)
    for step, found in (
        (lambda: table.roll("2D"), []),
        (lambda: table.roll("2D", label="Dragon"), [4_002]),
        (table.undo, []),
    ):
        step()
        assert (ids(page(archive, wanted, None, 10)), archive.count(wanted)) == (found, len(found))
    assert len(ticks) < 1.2 * first


def test_the_work_of_a_click_does_not_grow_with_the_history(seat):
    def instructions(rolls):
        table = seat("hero_points", hero_points=1)
        archive = TableArchive(store_of(table))
        table.roll("1D")
        table.new_session()
        for _ in range(rolls // 20):
            table.roll_many(10, "Blaster", 10, character="Mira")
            table.roll_group("Dexterity", characters={"Oswin": 10})
        filters = [HistoryFilter(), HistoryFilter("Mira"), HistoryFilter("Oswin")]
        filters += [HistoryFilter(session=1), HistoryFilter(session=2)]
        for wanted in filters:
            archive.count(wanted)
        archive.filter_values()
        ticks = count_instructions(table)
        roll = table.roll("2D", 8, character="Mira", faces=[3], wild=6)
        for wanted in filters:
            archive.count(wanted)
            page(archive, wanted, None, 10)
        archive.filter_values()
        assert open_rolls(table)
        assert now(table).group
        table.choose("ordinary")
        archive.count(HistoryFilter("Mira"))
        table.void(roll)
        table.undo()
        table.redo()
        return len(ticks)

    assert instructions(4_000) < 1.2 * instructions(100)


def test_an_interrupt_during_a_search_is_not_blamed_on_the_file(seat, monkeypatch):
    table = seat()
    table.roll("1D")
    archive = TableArchive(store_of(table))
    with monkeypatch.context() as patch:
        patch.setattr(text, "asked_text", Mock(side_effect=KeyboardInterrupt))
        with pytest.raises(KeyboardInterrupt):
            archive.count(HistoryFilter(text="1d"))
    assert archive.count(HistoryFilter(text="1d")) == 1

from types import SimpleNamespace

import pytest
from tables import now, open_rolls, standing

from wilddie_widget import Table, WildDieError
from wilddie_widget.table import party
from wilddie_widget.table.table import store_of


def ids(rolls):
    return [roll.id for roll in rolls]


def watch(table, after_change):
    watcher = SimpleNamespace(after_change=after_change, before_closing=list, followed_rolls=list)
    store_of(table).watchers.append(watcher)


def test_watchers_hear_each_step_once_and_can_read(seat, path):
    table = seat(path=path)
    store, heard = store_of(table), []
    watch(table, lambda: heard.append((len(table.history), store.latest.revision)))
    table.roll_many(3, "1D")
    table.award("Mira")
    table.undo()
    Table(path=path).roll("1D")
    assert now(table).undo == "roll 1"
    table.save_as(path.with_name("copy"))
    store.watchers.clear()
    table.roll("1D")
    counts, revisions = zip(*heard, strict=True)
    assert counts == (3, 0, 1, 1)
    assert list(revisions) == sorted(set(revisions))


def test_a_revision_has_one_snapshot_which_takes_one_transaction(seat, path):
    table = seat(path=path)
    table.roll("2D")
    statements = []
    table._store._db.set_trace_callback(statements.append)
    first = now(table)
    assert (len(first.recent), first.state.session, first.undo) == (1, 1, "roll 1")
    assert statements.count("BEGIN") == 1
    assert now(table) is first
    assert table.roll("2D").id == 2


def test_no_later_step_changes_a_snapshot(seat):
    table = seat(character_points=1)
    table.roll("1D", 9, character="Mira", faces=[2], wild=9)
    before = now(table)
    table.award("Mira", character_points=-1)
    table.set_traits("Mira", {"Blaster": "9D"})
    table.rename_character("Mira", "Vera")
    table.new_session()
    mira = before.state.active()[0]
    assert (mira.name, mira.traits["Blaster"], before.state.session) == ("Mira", "3D+2", 1)
    assert [(roll.character, roll.choices) for roll in before.open_rolls()] == [
        ("Mira", ("character_point",))
    ]


def test_a_step_that_is_not_saved_is_never_shown(seat, path, monkeypatch):
    table, heard = seat(path=path), []
    watch(table, lambda: heard.append(len(store_of(table).latest.rolls)))

    def fail(_):
        raise WildDieError("The disk is gone.")

    with monkeypatch.context() as patch:
        patch.setattr(type(table._store._db), "commit", fail)
        with pytest.raises(WildDieError, match="disk"):
            table.roll("1D")
    assert now(table).rolls == {}
    assert heard == [0]


def test_open_rolls_are_each_rollers_latest(seat):
    table = seat(character_points=1)
    table.add_character("Trooper", character_points=1)
    for character in ("Mira", "Mira", "Oswin", None):
        table.roll("1D", character=character, faces=[5], wild=9)
    order = table.roll_group("9D", characters={"Trooper": 3})
    assert ids(open_rolls(table)) == [7, 6, 5, 4, 2]
    assert ids(each.roll for each in now(table).recent) == [7, 6, 5, 4, 3, 2]
    assert ids(each.roll for each in now(table).order) == [row["id"] for row in order]
    assert [standing(table, roll_id).can_amend for roll_id in (1, 2)] == [False, True]
    table.new_session()
    assert (open_rolls(table), now(table).order, now(table).group) == ([], [], None)


def test_an_order_follows_its_rolls(seat):
    table = seat("d6_plain")
    order = [row["id"] for row in table.roll_group("9D", characters={"Mira": 4})]
    assert [*now(table).group.order] == order
    table.void(order[1])
    assert [*now(table).group.order] == order[:1] + order[2:]
    table.undo()
    assert [*now(table).group.order] == order
    table.undo()
    order = [row["id"] for row in table.roll_group("2D", characters={"Mira": 4})]
    assert [*now(table).group.order] == order


def test_previews_are_of_the_choices_that_can_be_made(seat):
    table = seat("fading_suns_2d20", wyrd_points=1)
    table.roll(12, character="Mira", faces=[11, 5])
    table.roll(12, character="Oswin", faces=[11, 5])
    mira = standing(table, 1)
    assert mira.replay.previews(*mira.roll.questions)["first_up"].result.outcome == "critical"
    assert (standing(table, 2).roll.questions, mira.can_amend) == ((), False)


def test_the_closing_draw_and_the_file_say_whether_they_can_be_used(seat, path):
    table = seat("card_chart", path)
    table.closing_draw("Mira")
    sheets = now(table).state.active()
    assert [sheet.id in now(table).closing_drawers for sheet in sheets] == [True, False]
    assert now(table).save_trouble == ""
    path.chmod(0o444)
    assert "read-only" in now(table).save_trouble
    path.unlink()
    assert "deleted or moved" in now(table).save_trouble


def test_an_edit_of_a_whole_sheet_is_one_step(seat):
    table = seat(hero_points=2)
    before = table.characters
    store_of(table).step(
        party.edit, table._rulebook, "mira", "Myra", {"Blaster": None}, {"hero_points": 1}, None
    )
    myra = table.characters["Myra"]
    assert (list(myra.traits), myra.points["hero_points"]) == (["Dexterity", "Dodge"], 1)
    assert now(table).state.names.keys() == {"mira", "myra", "oswin"}
    assert (table.undo(), table.characters) == ("editing Myra", before)


def test_changing_the_rows_of_a_roll_changes_nothing_that_is_remembered():
    table = Table(seed=1)
    table.roll_many(1, "3D", 25)[0]["difficulty"] = 24
    table.amend(1, difficulty=24)
    assert standing(table, 1).replay.call.difficulty == 24

"""What one click costs, in transactions and in plays of the rule."""

import pytest
from widget_page import Page, draft

from wilddie_widget import WildDieWidget
from wilddie_widget.rules import Turn
from wilddie_widget.variants.registry import BUILT_IN

PARTY = ("Inez", "Rafael", "Mira", "Oswin")
POINTS = ("hero_points", "luck_points", "wyrd_points", "character_points")
MOST_PLAYS = 5


class Meter:
    def __init__(self, variant, path, points, monkeypatch):
        self.page = Page(WildDieWidget(variant, path=path, seed=7))
        self.table = self.page.widget.table
        rule = self.table.variant
        value = 12 if rule.uses_goal else {"savage_worlds": "d8"}.get(rule.name, "2D")
        for name in PARTY:
            self.table.add_character(
                name, {"Skill": value}, **dict.fromkeys(POINTS + rule.points, points)
            )
        self.page.widget._sync.stand_in.show()
        self.page.ask("catch_up")
        self._statements, self._plays = [], []
        self.table._store._db.set_trace_callback(self._statements.append)
        play = Turn._play
        monkeypatch.setattr(Turn, "_play", lambda turn: self._plays.append(turn) or play(turn))

    def draft(self, name):
        return draft("Skill", self.page.widget.difficulty, name)

    def click(self, name, /, **args):
        """Return the writes, reads and plays that a request takes, with all that is drawn of it."""
        self._statements.clear()
        self._plays.clear()
        revision = self.page.widget._play["revision"]
        self.page.ask(name, **args)
        assert self.page.widget._play["revision"] > revision
        self.page.write(_drawn=self.page.widget._play["revision"])
        plays, count = len(self._plays), self._statements.count
        if args.get("draft"):
            self._ask_for_the_odds(args["draft"])
        return count("BEGIN IMMEDIATE"), count("BEGIN"), plays

    def _ask_for_the_odds(self, form):
        """Follow a roll with every query that the page may follow it with."""
        roll = self.page.widget._play["latest"]["id"]
        self.page.ask("choice_odds", roll=roll)
        self.page.ask("pair_grid", subject=roll)
        self.page.ask("deck_odds")
        self.page.ask("forecast", draft=form, hidden=False)


@pytest.fixture(params=[0, 99], ids=["penniless", "with points"])
def meter(request, variant, tmp_path, monkeypatch):
    return Meter(variant, tmp_path / "game.wilddie", request.param, monkeypatch)


@pytest.mark.parametrize("variant", BUILT_IN)
def test_a_click_takes_one_write_no_read_and_few_plays(meter):
    rolls, others = [], []
    for turn in range(48):
        latest = meter.page.widget._play["latest"]
        opposing = latest["seen"] if turn % 4 == 1 and latest["goal"] is None else None
        rolls.append(meter.click("roll", draft=meter.draft(PARTY[turn % 4]), opposing=opposing))
        latest = meter.page.widget._play["latest"]
        if latest["questions"] and turn % 3 == 0:
            choice = latest["questions"][-1]["choices"][0]["id"]
            others.append(meter.click("choose", choice=choice, thrown=[], roll=latest["seen"]))
        if turn % 7 == 0:
            others += [meter.click("undo"), meter.click("redo")]
    assert {(writes, reads) for writes, reads, _ in rolls + others} == {(1, 0)}
    assert min(plays for _, _, plays in rolls) >= 1
    assert max(plays for _, _, plays in rolls + others) <= MOST_PLAYS


@pytest.mark.parametrize("variant", ["d20_wild"])
@pytest.mark.parametrize("under", ["hero_points", "card_chart"])
def test_a_roll_under_another_rule_costs_no_more(meter, under):
    for name in PARTY * 3:
        assert meter.click("roll", draft=meter.draft(name) | {"under": under})[:2] == (1, 0)


@pytest.mark.parametrize("variant", ["d20_wild"])
def test_a_roll_that_is_shown_again_is_not_played_again(meter):
    for name in PARTY:
        meter.click("roll", draft=meter.draft(name))
    assert meter.click("award", name="Inez", kind="character_points", change=1) == (1, 0, 0)
    assert meter.page.play["recent"][-1]["open"]

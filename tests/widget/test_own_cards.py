"""A user's rule declares its outcomes, chart, deck and closing draw, and the widget follows."""

from dataclasses import dataclass, replace
from fractions import Fraction

import pytest
from widget_page import Page, draft

from wilddie_widget import Table, WildDieError, WildDieWidget, luck, odds, read_log
from wilddie_widget.rules import Chart, Deck, Die, Effect, Event, Outcome, Result, Variant
from wilddie_widget.variants import CardChart

WILD = Die(role="wild")


@dataclass(frozen=True)
class Omens(Variant):
    """The Wild Die's 4 draws a king or a two."""

    name = "omens"
    deck = Deck("KS KH 2S 2H")
    chart = Chart(
        columns=[(4, "H"), (4, "S")],
        rows={"K": ["boon", "luck"], "2": ["calm", "calm"]},
        effects=[
            Effect("boon", "+5", "fortune smiles", adds=5),
            Effect("luck", "Luck", points="luck_points"),
            Effect("calm"),
        ],
        closing_face=4,
    )
    outcomes = (Outcome("triumph", 3, "A triumph!"),)
    events = (Event("omen", "under an omen"),)

    def play(self, turn):
        turn.add_dice(turn.dice - 1)
        turn.add(wild := turn.throw(WILD))
        result = self.play_closing_draw(turn) if wild == 4 else Result(None)
        outcome = "triumph" if turn.succeeds(5) else ""
        return Result(turn.succeeds(), outcome, "omen" * (wild == 4), result.effect)

    def play_closing_draw(self, turn):
        effect = self.chart.read(turn.draw_card(), 4)
        turn.apply(effect)
        return Result(None, effect=effect.name)


class KindKings(CardChart):
    name = "kind_kings"
    chart = replace(CardChart.chart, rows={**CardChart.chart.rows, "K": ["add_success"] * 4})


def omens(**changes):
    return type("Changed", (Omens,), changes)()


def labels(page):
    rows = page.widget._rules["chart"]["rows"]
    return {row["rank"]: [cell["label"] for cell in row["cells"]] for row in rows}


def test_its_chart_deck_and_words_are_shown():
    page = Page(WildDieWidget(Omens()))
    assert labels(page) == {"K": ["+5", "Luck"], "2": ["–", "–"]}
    cards = page.ask("roll", draft=draft("1D", 3), thrown=[4])["need"]["cards"]
    assert dict(cards) == dict.fromkeys(["KS", "2S", "KH", "2H"], True)
    page.ask("roll", draft=draft("1D", 3), thrown=[4, "KH"])
    latest = page.play["latest"]
    assert (latest["total"], latest["column"]) == (9, 0)
    assert latest["headline"] == "A triumph! (margin +6), under an omen"
    assert latest["working"].endswith("King of hearts: fortune smiles.")
    assert page.play["deck"] == {"left": 3, "discarded": 1, "removed": ()}
    [column] = page.ask("deck_odds")
    assert [each["cards"] for each in column["effects"]] == [f"{n} of 3 cards" for n in range(3)]
    assert page.ask("history_overview", wanted={})["menus"]["outcome"] == [
        ["triumph", "A triumph!"]
    ]


def test_its_closing_draw_is_offered_and_pays():
    page = Page(WildDieWidget(Omens()))
    page.widget.table.add_character("Ana")
    assert page.widget._rules["has_closing_draw"]
    assert page.ask("closing_drawers") == ["Ana"]
    page.ask("closing_draw", character="Ana", skill=None, thrown=["KS"])
    assert (page.play["latest"]["column"], page.play["latest"]["points"]) == (1, "+1 Luck Point")
    assert page.widget.last_roll["outcome"] == "unjudged"
    assert page.ask("closing_drawers") == []


def test_a_rewards_own_words_are_kept_and_a_lone_event_needs_no_list():
    boon, _, calm = Omens.chart.effects
    gift = Effect("luck", "Luck", "the sea favours you", points="luck_points")
    rule = omens(chart=replace(Omens.chart, effects=[boon, gift, calm]), events=Omens.events[0])
    page = Page(WildDieWidget(rule))
    page.widget.table.add_character("Ana")
    page.widget.roll("1D", character="Ana", wild=4, card="KS")
    latest = page.play["latest"]
    assert (latest["headline"], latest["points"]) == ("Total, under an omen", "+1 Luck Point")
    assert latest["working"].endswith("King of spades: the sea favours you.")


def test_a_deck_without_a_chart_is_shown_too():
    class Bare(Variant):
        name = "bare"
        deck = Omens.deck

        def play(self, turn):
            turn.draw_card()
            return Result(None)

    page = Page(WildDieWidget(Bare()))
    page.widget.roll("1D")
    assert (page.play["deck"]["left"], page.play["latest"]["column"]) == (3, None)
    assert (page.widget._rules["chart"], page.widget._rules["has_closing_draw"]) == (None, False)


def test_a_subclass_of_the_card_chart_plays_and_shows_its_own_chart():
    page = Page(WildDieWidget(KindKings()))
    assert labels(page)["K"] == ["+1 success"] * 4
    assert page.widget.roll("1D", wild=1, card="KS").total == 1
    assert page.play["latest"]["column"] == 3
    page.ask("set_variant", name="card_chart")
    assert (labels(page)["K"][3], page.play["latest"]["column"]) == ("–", None)


def test_odds_draw_from_its_deck_as_it_stands(tmp_path):
    assert odds(Omens(), "1D").effects["boon"] == Fraction(1, 6) * Fraction(1, 4)
    with Table(Omens(), path=tmp_path / "game") as table:
        table.roll("1D", wild=4, card="2S")
    with Table(Omens(), path=tmp_path / "game") as table:
        assert (table.deck.cards, table.deck.discards) == (("2H", "KH", "KS"), ("2S",))
        assert table.odds("1D").effects["boon"] == Fraction(1, 6) * Fraction(1, 3)
        with pytest.raises(WildDieError, match="no card 'QH'"):
            table.roll("1D", wild=4, card="QH")


def test_its_deck_is_dealt_out_and_then_shuffled_without_touching_other_cards():
    table = Table("card_chart", seed=1)
    table.roll("1D", wild=1, card="QH")
    table.variant = Omens()
    dealt = [table.roll("1D", wild=4).card for _ in range(5)]
    assert sorted(dealt[:4]) == ["2H", "2S", "KH", "KS"]
    assert table.deck.discards == (dealt[4],)
    table.variant = "card_chart"
    assert "QH" in table.deck.discards


def test_luck_leaves_its_cards_out():
    def luck_with(card):
        table = Table(Omens())
        table.roll("1D", wild=4, card=card)
        return luck(table)[0]["luck"]

    # A 4 has the mid-rank 3.5 / 6, whose variance on a d6 is 35 / 432.
    assert luck_with("KH") == luck_with("2H") == pytest.approx((3.5 / 6 - 0.5) / (35 / 432) ** 0.5)


def test_a_log_kept_by_hand_may_name_its_cards():
    [row] = read_log("Dice,Wild,Card,Total\n1D,4,2♥,4\n", variant=Omens())
    assert (row["card"], row["total"]) == ("2H", 4)


def test_its_ranks_colour_the_grid():
    class Under(Variant):
        name = "under"
        uses_goal = True
        outcomes = (Outcome("perfect", 3), Outcome("close", 0, "So close"))

        def play(self, turn):
            face = turn.throw(Die(10))
            return Result(face <= turn.goal, {1: "perfect", turn.goal + 1: "close"}.get(face, ""))

    grid = Page(WildDieWidget(Under())).ask("pair_grid", subject=draft("4", None))
    assert [(each["title"], each["tone"], each["count"]) for each in grid["outcomes"]] == [
        ("Perfect", "great", 1),
        ("Success", "good", 3),
        ("So close", "mixed", 1),
        ("Failure", "neutral", 5),
    ]


@pytest.mark.parametrize(
    ("declare", "words"),
    [
        (lambda: Deck([]), "at least one card"),
        (lambda: Deck("AS as"), "none twice"),
        (lambda: Deck("1S"), "no card '1S'"),
        (lambda: Deck("AS", reshuffle_on="AH"), "no card 'AH'"),
        (lambda: replace(Omens.chart, columns=[(4, "red"), (4, "S")]), "face and its suits"),
        (lambda: replace(Omens.chart, rows={"K": ["boon"]}), "needs 2 effects"),
        (lambda: replace(Omens.chart, rows={"K": ["boon", "bone"]}), "Did you mean 'boon'"),
        (lambda: replace(Omens.chart, rows={10: ["boon", "boon"]}), "rows are named"),
        (lambda: Table(omens(deck=Deck("KS QS"))), "no cell for QS on a 4"),
        (lambda: Table(omens(deck=["KS", "KH"], chart=Omens.chart)), r"is a Deck\(cards\)"),
        (lambda: Table(omens(outcomes=(*Omens.outcomes, "doom"))), "list of Outcome"),
        (lambda: replace(Omens.chart, columns=[]), "needs a column"),
        (lambda: replace(Omens.chart, columns=[(4, "HS"), (4, "S")]), "hides cells"),
        (lambda: replace(Omens.chart, columns=[(None, "HS"), (4, "S")]), "hides cells"),
        (lambda: replace(Omens.chart, closing_face=6), r"faces are \[4\]"),
        (lambda: replace(Omens.chart, effects=[*Omens.chart.effects] * 2), "2 effects named"),
        (lambda: Omens.chart.read("KS"), r"chart.read\(card, 4\)"),
        (lambda: odds(omens(play=lambda _, turn: turn.apply("boon")), "1D"), "not 'boon'"),
        (lambda: Effect("gift", "+5", 5), "as in adds=5"),
        (lambda: Effect("gift", dice="1D"), "dice must be a whole number"),
        (
            lambda: odds(
                omens(
                    chart=replace(
                        Omens.chart, effects=[*Omens.chart.effects, Effect("charm", points="luck")]
                    )
                ),
                "1D",
            ),
            "no points called",
        ),
        (lambda: Outcome("epic", 4), "from -3 to 3"),
    ],
)
def test_a_declaration_that_cannot_work_is_refused(declare, words):
    with pytest.raises(WildDieError, match=words):
        declare()


def test_a_rule_may_use_these_names_for_things_of_its_own():
    @dataclass(frozen=True)
    class Earlier(Variant):
        bonus: int = 0
        deck: str = "tarot"
        events: bool = True

        name = "earlier"
        chart = (1, 2, 3)
        outcomes = ("hit", "miss")

        def play(self, turn):
            turn.add(self.bonus + self.chart[len(turn.draw_card()) - 1])
            return Result(True, self.outcomes[0], effect=self.deck)

    page = Page(WildDieWidget(Earlier(5, "runes")))
    roll = page.widget.roll("1D", card="AS")
    assert (roll.total, roll.outcome, roll.effect) == (7, "hit", "runes")
    assert (page.play["deck"], len(page.widget.table.deck.cards)) == (None, 39)


def test_a_subclass_of_the_card_chart_may_too():
    @dataclass(frozen=True)
    class Earlier(CardChart):
        bonus: int = 0
        chart: str = "northern"

        name = "earlier"

    page = Page(WildDieWidget(Earlier(3, True, 1, "southern")))
    assert page.widget.roll("1D", wild=6, card="9H").effect == "add_success"
    assert (labels(page)["9"][0], page.widget.table.variant.chart) == ("+1 success", "southern")


def test_a_rule_that_declares_nothing_shares_the_built_in_ranks_and_words():
    class Under(Variant):
        name = "under"
        uses_goal = True

        def play(self, turn):
            face = turn.throw(Die(10))
            event = "complication" if face == 2 else ""
            if event:
                turn.choose("GM", "keep", "no_complication")
            return Result(face <= turn.goal, {1: "critical", 10: "botch"}.get(face, ""), event)

    page = Page(WildDieWidget(Under()))
    outcomes = page.ask("pair_grid", subject=draft("4", None))["outcomes"]
    assert [each["title"] for each in outcomes] == ["Critical", "Success", "Failure", "Botch"]
    page.widget.roll(4, faces=2)
    assert page.play["latest"]["headline"] == "Success, with a Complication"
    page.widget.choose("no_complication")
    assert page.play["latest"]["headline"] == "Success"

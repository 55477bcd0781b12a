"""The card chart with edited cells and two jokers, from the odds to the widget and the files."""

from dataclasses import replace
from fractions import Fraction

import icepool
import pytest
from checkout import example_rule
from icepool import d6
from widget_page import Page, draft

from wilddie_widget import Table, WildDieError, WildDieWidget, luck, odds, read_log, simulate
from wilddie_widget.rules import Deck

WildJokers = example_rule("wild_jokers.py", "WildJokers")
SUCCESS = d6.map(lambda face: int(face >= 3))


def totals(dice):
    chain = SUCCESS
    for _ in range(40):
        chain = icepool.Die([0, 0, 1, 1, 1, 1 + chain])
    # Of the 42 cards, how many change the total on each face, and by what.
    on_six = icepool.Die([0, 1, chain, 3], times=[17, 14, 10, 1])
    on_one = icepool.Die([1, 0, -1, -2, -3], times=[2, 19, 16, 4, 1])
    special = icepool.Die([on_one, 0, 1, 1, 1, 1 + on_six])
    return ((dice - 1) @ SUCCESS + special).map(lambda total: max(total, 0))


@pytest.mark.parametrize("dice", [1, 4, 9])
def test_the_odds_are_icepools(dice):
    theirs = totals(dice)
    for difficulty in (1, 3, 5, 12):
        ours = odds(WildJokers(), f"{dice}D", difficulty)
        assert ours.p_success == theirs.probability(">=", difficulty)
    assert ours.effects["jackpot"] == ours.effects["disaster"] == Fraction(1, 6 * 42)


def test_a_simulation_deals_jokers():
    trials = simulate(WildJokers(), "4D", 3, n=200_000, seed=1)
    assert (trials["effect"] == "jackpot").mean() == pytest.approx(1 / 252, rel=0.15)


@pytest.mark.parametrize(
    ("wild", "typed", "card", "effect"),
    [
        (6, "xr", "XR", "jackpot"),
        (6, "Black Joker", "XB", "fate_point"),
        (1, "joker red", "XR", "luck_point"),
        (1, "XB", "XB", "disaster"),
    ],
)
def test_a_joker_is_read_by_its_colour_and_discarded(wild, typed, card, effect):
    table = Table(WildJokers())
    roll = table.roll("1D", wild=wild, card=typed)
    assert (roll.card, roll.effect) == (card, effect)
    assert (len(table.deck.cards), table.deck.discards) == (41, (card,))
    assert f"{'Red' if card == 'XR' else 'Black'} joker" in roll._repr_html_()


def test_a_joker_needs_its_colour_a_deck_and_a_row():
    with pytest.raises(WildDieError, match="as in QS, or XR for the red joker, or XB for"):
        Table(WildJokers()).roll("1D", wild=6, card="joker")
    with pytest.raises(WildDieError, match=r"no card 'XR'.*as in QS\.$"):
        Table("card_chart").roll("1D", wild=6, card="XR")
    with pytest.raises(WildDieError, match="Give XR for the red joker"):
        Deck("XR", reshuffle_on="XB")
    rows = {rank: row for rank, row in WildJokers.chart.rows.items() if rank != "Joker"}
    rowless = type("Rowless", (WildJokers,), {"chart": replace(WildJokers.chart, rows=rows)})
    with pytest.raises(WildDieError, match="Add the row 'Joker'"):
        Table(rowless())


def test_the_discards_return_only_once_the_jokers_are_drawn_too():
    table = Table(WildJokers())
    for card in WildJokers.deck.cards:
        if card[0] not in "AX":
            table.roll("1D", wild=1, card=card)
    table.roll("1D", wild=1, card="XR")
    assert table.deck.cards == ("AC", "AD", "AH", "AS", "XB")
    with pytest.raises(WildDieError, match="drawn already"):
        table.roll("1D", wild=1, card="XR")
    table.roll("1D", wild=1, card="XB")
    table.roll("1D", wild=1, card="XR")
    assert table.deck.discards == ("XR",)


def test_a_choice_keeps_the_card_that_was_drawn():
    table = Table(WildJokers(), seed=1)
    for card in ("XR", "XB", "QH", "JS", "10H"):
        first = table.roll("1D", wild=6, card=card)
        assert table.choose("use_luck").card == card
        assert table.history[-1]["total"] == first.total + 1


def test_luck_leaves_a_joker_out_of_the_rank_like_any_card():
    def ranks(card):
        table = Table(WildJokers())
        table.roll("3D", faces=[4, 2], wild=6, card=card)
        return [(row["rolls"], row["luck"]) for row in luck(table.history)]

    assert ranks("XR") == ranks("KH") != []


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "jsonl"])
def test_jokers_survive_an_export(tmp_path, suffix):
    table = Table(WildJokers())
    table.roll("1D", wild=6, card="XR")
    table.export(path := tmp_path / f"log.{suffix}")
    assert [row["card"] for row in read_log(path)] == ["XR"]


def test_a_hand_kept_log_may_name_them_in_words(tmp_path):
    path = tmp_path / "log.csv"
    path.write_text("who,check,faces,wild,card,total\nAna,2D,4,6,Red Joker,5\nBo,2D,4,1,xb,0\n")
    assert [row["card"] for row in read_log(path, variant=WildJokers())] == ["XR", "XB"]


def test_the_widget_shows_the_chart_the_deck_and_the_closing_draw():
    page = Page(WildDieWidget(WildJokers()))
    page.widget.table.add_character("Ana")
    assert page.widget._rules["chart"]["rows"][0]["rank"] == "Joker"
    assert page.play["deck"]["left"] == 42
    cards = page.ask("roll", draft=draft("1D", 3), thrown=[1])["need"]["cards"]
    assert cards[-2:] == [["XR", True], ["XB", True]]

    page.ask("closing_draw", character="Ana", skill=None, thrown=["XB"])
    assert (page.play["latest"]["column"], page.play["latest"]["points"]) == (1, "+1 Fate Point")
    on_six, on_one = (
        {each["title"]: each["cards"] for each in column["effects"]}
        for column in page.ask("deck_odds")
    )
    assert (on_six["+3 successes"], on_one["−3 successes"]) == ("1 of 41 cards", "0 of 41 cards")
    page.widget.close()

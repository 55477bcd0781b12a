import math
from dataclasses import dataclass
from fractions import Fraction

import icepool
import pytest
from icepool import d6
from widget_page import Page, draft

from wilddie_widget import WildDieWidget, variants
from wilddie_widget.rules import Die, Result, Variant
from wilddie_widget.variants.registry import BUILT_IN

D20_SWING = icepool.Die({-10: 1, 0: 18, 10: 1})
VIEWS = ("odds_totals", "odds_by_skill", "odds_table")


@dataclass(frozen=True)
class LuckyFour(Variant):
    name = "lucky_four"

    def play(self, turn):
        turn.add_dice(turn.dice)
        is_lucky = turn.throw(Die(4, role="wild")) == 4
        return Result(is_lucky or turn.succeeds(), event="luck" if is_lucky else "")


def page_of(variant):
    return Page(WildDieWidget(variant, seed=7))


def fractions(totals, heading):
    (group,) = (each for each in totals["groups"] if each["heading"] == heading)
    return {
        row["title"]: [each and each["fraction"] for each in row["cells"]] for row in group["rows"]
    }


def test_the_sliders_read_traits_and_named_difficulties():
    page = Page()
    page.widget.table.add_character("Zoë", {"Blaster": "13D+1"}, force_points=1)
    view = page.ask("odds_sliders", draft=draft("Blaster + 1D", "Easy", "Zoë", double=True))
    (dice,) = view["checks"]
    assert dice["stops"][dice["place"] - dice["first"]] == ["14D+1", "14D+1"]
    assert [dice[key] for key in ("place", "rolled", "sweep")] == [14, 27, "25D+2"]
    assert view["difficulty"] == {"value": 10, "lowest": 1, "highest": 40}
    assert [name for name, _ in view["rivals"]] == ["d6_classic", "hero_points", "d6_plain"]


def test_the_marked_skill_agrees_with_the_headline_when_only_a_trait_is_doubled():
    page = Page()
    page.widget.table.add_character("Zoë", {"Dodge": "3D"}, force_points=1)
    asked = draft("Dodge + 2D", 30, "Zoë", double=True)
    (places,) = page.ask("odds_sliders", draft=asked)["checks"]
    headline = page.ask("odds_totals", draft=asked, rival="")["variants"][0]["success"]
    rows = page.ask("odds_by_skill", draft=draft(places["sweep"], 30, double=True), rival="")[
        "rows"
    ]
    [marked] = [row for row in rows if row["skill"] == places["rolled"]]
    assert (marked["check"], marked["cells"][0]) == ("8D", headline)


def test_the_sliders_outlive_a_check_that_cannot_be_read():
    view = Page().ask("odds_sliders", draft=draft("4D +", "Tricky"))
    (dice,) = view["checks"]
    assert (dice["place"], dice["stops"][0][0], view["difficulty"]["value"]) == (None, "1D", None)


def test_the_distribution_beside_a_second_variant():
    totals = Page().ask("odds_totals", draft=draft("2D+1", 10), rival="d6_plain")
    expected = [2 @ d6 + 1 + D20_SWING, 2 @ d6 + 1]
    for view, die in zip(totals["variants"], expected, strict=True):
        bars = dict(enumerate(view["totals"], totals["first_total"]))
        assert {total: Fraction(bar["fraction"]) for total, bar in bars.items() if bar["p"]} == {
            total: die.probability(total) for total in die.outcomes()
        }
        assert all(bar["failing"] == (total < 10) * bar["p"] for total, bar in bars.items())
        assert view["exactly"] == f"exactly {die.probability('>=', 10)}"
    assert fractions(totals, "Event") == {"Bonus": ["1/20", None], "Severe penalty": ["1/20", None]}


def test_a_rival_rolls_the_same_doubled_dice():
    totals = Page().ask("odds_totals", draft=draft("2D", 15, double=True), rival="d6_plain")
    assert totals["variants"][1]["exactly"] == f"exactly {(4 @ d6).probability('>=', 15)}"


def test_a_rival_shares_the_options_and_a_variant_meets_itself_without_them():
    page = page_of(variants.FadingSuns2d20(nineteen_fails=False))
    found = {
        rival: page.ask("odds_totals", draft=draft("19", None), rival=rival)["variants"][1]
        for rival in ("fading_suns_1d20", "fading_suns_2d20")
    }
    assert [(each["title"], each["exactly"]) for each in found.values()] == [
        ("Fading Suns 1d20", "exactly 19/20"),
        ("Fading Suns 2d20, no options", "exactly 99/100"),
    ]
    assert (
        page.refusal("odds_totals", draft=draft("19", None), rival="d6_plain")["field"] == "rival"
    )


def test_card_effects_follow_the_cards_that_are_left():
    page = page_of("card_chart")
    page.widget.roll("1D", faces=[], wild=6, card="AS")
    totals = page.ask("odds_totals", draft=draft("3D", 2), rival="")
    assert fractions(totals, "Effect")["Fate Point"] == [str(Fraction(3 + 2, 6 * 39))]
    assert "+1 success" in fractions(totals, "Effect")
    assert "Cards come from the 39 that are left." in totals["notes"]


def test_a_house_rule_whose_success_does_not_follow_from_the_total():
    totals = page_of(LuckyFour()).ask("odds_totals", draft=draft("1D", 5), rival="d6_plain")
    own = totals["variants"][0]
    assert own["exactly"] == "exactly 1/2"
    assert [bar["failing"] for bar in own["totals"]] == [1 / 8] * 4 + [0] * 2
    assert fractions(totals, "Event") == {"Luck": ["1/4", None]}


def test_success_by_goal_matches_the_published_figures():
    view = page_of("fading_suns_2d20").ask("odds_by_skill", draft=draft("1", None), rival="")
    percent = {row["skill"]: row["cells"][0]["percent"] for row in view["rows"]}
    published = {1: "9.8%", 5: "43.8%", 10: "75.0%", 15: "93.8%", 18: "99.0%"}
    assert published.items() <= percent.items()


@pytest.mark.parametrize(("rival", "titles"), [("", []), ("hero_points", ["Hero Points"])])
def test_by_skill_draws_what_it_is_compared_with_and_no_more(rival, titles):
    view = Page().ask("odds_by_skill", draft=draft("1D"), rival=rival)
    assert view["titles"] == ["d20 Wild Die", *titles]


def test_the_table_has_the_outcomes_that_only_the_rival_has():
    page = page_of("fading_suns_2d20")
    view = page.ask("odds_table", draft=draft("1", None), rival="fading_suns_1d20")
    botch = [column["heading"] for column in view["columns"]].index("Botch")
    for row in view["rows"]:
        own, rival = row["cells"][botch]
        assert (own, rival["fraction"]) == (None, "1/20")


def test_pools_too_small_for_a_declaration_are_left_blank():
    view = page_of("d6_legend").ask("odds_by_skill", draft=draft("1D", 2, wild_dice=3), rival="")
    assert [row["cells"][0] is None for row in view["rows"][:4]] == [True, True, False, False]


def test_the_table_has_the_ladder_and_the_present_difficulty():
    view = Page().ask("odds_table", draft=draft("1D+2", 17), rival="d6_plain")
    difficulties = [int(column["heading"]) for column in view["columns"]]
    assert difficulties == [5, 10, 15, 17, 20, 25, 35]
    assert [row["check"] for row in view["rows"]] == [f"{dice}D+2" for dice in range(1, 13)]
    for row in view["rows"]:
        plain = row["skill"] @ d6 + 2
        assert [[each["p"] for each in cell] for cell in row["cells"]] == [
            [float(die.probability(">=", difficulty)) for die in (plain + D20_SWING, plain)]
            for difficulty in difficulties
        ]


def test_the_table_of_a_goal_variant_lists_outcomes():
    view = page_of("fading_suns_1d20").ask("odds_table", draft=draft("1", None), rival="")
    headings = [column["heading"] for column in view["columns"]]
    chances = [cell["fraction"] for (cell,) in view["rows"][9]["cells"]]
    assert [*zip(headings, chances, strict=True)] == [
        ("Any success", "1/2"),
        ("Critical", "1/20"),
        ("Success", "9/20"),
        ("Failure", "9/20"),
        ("Botch", "1/20"),
    ]


@pytest.mark.parametrize("variant", [*BUILT_IN.values(), LuckyFour])
def test_an_everyday_check_needs_no_calculate_button(variant):
    page = page_of(variant())
    asked = draft("20", None) if variant.uses_goal else draft("20D", 7)
    if variant.takes:
        asked = draft(page.widget.check, 7)
    rival, _ = [*page.ask("odds_sliders", draft=asked)["rivals"], ("", "")][0]
    for view in VIEWS:
        assert "error" not in page.send(view, draft=asked, rival=rival)
    assert not page.ask("forecast", draft=asked, hidden=False)["unfinished"]


def test_past_the_budget_a_view_waits_to_be_asked_for():
    page, asked = page_of("d6_classic"), {"draft": draft("190D", 650), "rival": ""}
    assert page.refusal("odds_by_skill", **asked)["field"] == "calculate"
    assert page.ask("odds_by_skill", **asked, calculate=True)["rows"][0]["check"] == "181D"


def test_trials_agree_with_the_exact_odds_and_leave_the_table_alone():
    page = Page()
    revision = page.play["revision"]
    batch = page.ask("more_trials", draft=draft("5D", 15), n=10_000, done=0)
    chance = float((5 @ d6 + D20_SWING).probability(">=", 15))
    assert abs(batch["wins"] / 10_000 - chance) < 6 * math.sqrt(chance * (1 - chance) / 10_000)
    assert all(failures == (total < 15) * count for total, count, failures in batch["counts"])
    assert sum(count for _, count, _ in batch["counts"]) == 10_000
    assert batch["sum"] == sum(total * count for total, count, _ in batch["counts"])
    assert batch["run"][-1] == [10_000, batch["wins"], batch["sum"]]
    assert (page.widget.history, page.play["revision"]) == ([], revision)


def test_a_later_batch_reports_the_milestones_that_it_passes():
    page = page_of("d6_plain")
    [[trials, wins, added]] = page.ask("more_trials", draft=draft("1D", 1), n=10, done=95)["run"]
    assert (trials, wins) == (100, 5)
    assert 5 <= added <= 30
    assert not page.ask("more_trials", draft=draft("1D", None), n=1, done=0)["judged"]
    assert "Reset" in page.refusal("more_trials", draft=draft(), n=1, done=20_000_000)["message"]


def test_the_totals_have_their_table_and_their_spread():
    found = page_of("dice").ask("odds_totals", draft=draft("2d6", None), rival="")
    assert found["table"][8] == ["10", "8.3%", "3/36", "16.7%", "6/36"]
    [own] = found["variants"]
    assert own["mean"] == {"value": 7, "words": "7.00"}
    assert own["deviation"] == {"value": pytest.approx(math.sqrt(35 / 6)), "words": "2.42"}


def test_why_gives_the_working_or_asks_for_a_difficulty():
    page = Page()
    why = page.ask("odds_why", draft=draft("5D", 15))
    assert why["notes"] == ["1/20 × 252/7776 + 18/20 × 6054/7776 + 1/20 × 1 = 325/432"]
    assert "Wild Die shows 20" in why["tree"]
    assert "Set a difficulty" in page.refusal("odds_why", draft=draft("5D", None))["message"]
    assert page_of("dice").refusal("odds_why", draft=draft("200d100", 900))["field"] == "calculate"


def test_the_band_is_the_binomials_own():
    band = {n: limits for n, *limits in Page().ask("rate_band", chance=0.5, trials=37, until=100)}
    for n in (1, 10, 37, 100):
        wins = n @ icepool.Die([0, 1])
        assert band[n] == [wins.quantile_low(part, 40) / n for part in (1, 39)]

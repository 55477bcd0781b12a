"""The form and the Odds tab of rules that take other checks than pools of d6s."""

from fractions import Fraction
from itertools import chain

import icepool
import pytest
from checkout import example_rule
from icepool import d, d6
from widget_page import Page, draft

from wilddie_widget import WildDieWidget, variants
from wilddie_widget.results.markup import percent
from wilddie_widget.rules import Checks, Declaration, Die, Result, Variant

Blades = example_rule("blades.py", "Blades")
YearZero = example_rule("year_zero.py", "YearZero")
Daggerheart = example_rule("daggerheart.py", "Daggerheart")
TRAIT_DICE = (4, 6, 8, 10, 12)


class OneD20(Variant):
    name = "one_d20"
    compare_with = "dice"
    takes = Checks(most=1, sides=(20,))

    def play(self, turn):
        turn.add_dice(1, Die(20, explodes=True))
        return Result(turn.succeeds())


class Savager(variants.SavageWorlds):
    name = "savager"


class OpposedAtTimes(Variant):
    name = "opposed_at_times"
    declarations = (Declaration("opposed", "Opposed"),)

    def play(self, turn, *, opposed):
        turn.add_dice(turn.dice)
        return Result(turn.succeeds() if opposed else turn.at_least(10))


def page_of(variant):
    return Page(WildDieWidget(variant, seed=7))


def acing(sides):
    return d(sides).explode(depth=8)


def savage(sides):
    return icepool.highest(acing(sides), acing(6))


def sliders(variant, check):
    return page_of(variant).ask("odds_sliders", draft=draft(check, None))


def totals(variant, check, difficulty=None):
    return page_of(variant).ask("odds_totals", draft=draft(check, difficulty), rival="")


def groups(view):
    return {
        group["heading"]: {row["title"]: row["cells"][0]["fraction"] for row in group["rows"]}
        for group in view["groups"]
    }


@pytest.mark.parametrize(
    ("variant", "form", "ends", "has_difficulty"),
    [
        ("dice", ("d20", None), ("d4", "8d10>=7"), True),
        ("savage_worlds", ("d8", 4), ("d4", "d12"), True),
        (Blades(), ("4D", None), ("0D", "10D"), False),
        (YearZero(), ("4D", 1), ("1D", "12D"), True),
        (Daggerheart(), ("+0", None), ("-2", "+6"), True),
        (OpposedAtTimes(), ("4D", None), ("1D", "12D"), True),
    ],
)
def test_the_form_starts_from_the_checks_that_a_rule_takes(variant, form, ends, has_difficulty):
    widget = WildDieWidget(variant)
    checks = widget._rules["checks"]
    assert (widget.check, widget.difficulty) == form
    assert (checks[0], checks[-1]) == ends
    assert widget._rules["has_difficulty"] == has_difficulty


@pytest.mark.parametrize(
    ("old", "before", "new", "after"),
    [
        ("d20_wild", ("4D", 15), "savage_worlds", ("d8", 4)),
        ("d20_wild", ("6D", "Moderate"), "dice", ("6D", None)),
        ("d20_wild", ("6D", 15), Blades(), ("6D", None)),
        ("d20_wild", ("11D", 15), Blades(), ("4D", None)),
        ("card_chart", ("6D", 3), YearZero(), ("6D", 1)),
        ("savage_worlds", ("d10+1", 8), "d20_wild", ("4D", 15)),
        ("savage_worlds", ("d10+1", 8), "dice", ("d10+1", None)),
        ("savage_worlds", ("d10+1", 8), Savager(), ("d10+1", 8)),
        ("dice", ("3d6", 12), "d6_plain", ("3d6", 12)),
        ("dice", ("d100", 60), "d6_plain", ("4D", 15)),
        ("fading_suns_2d20", ("12", None), Daggerheart(), ("+0", None)),
        (Daggerheart(), ("+4", 13), "d6_legend", ("4D", 3)),
        (Daggerheart(), ("+4", None), "fading_suns_2d20", ("12", None)),
    ],
)
def test_a_switch_carries_only_what_means_the_same(old, before, new, after):
    widget = WildDieWidget(old, check=before[0], difficulty=before[1])
    widget.variant = new
    assert (widget.check, widget.difficulty) == after


@pytest.mark.parametrize(
    ("variant", "check", "skill", "ends"),
    [
        ("savage_worlds", "d8+1", "Die", {"Die": "d4+1 d12+1", "Modifier": "d8-5 d8+10"}),
        (Blades(), "2D", "Dice", {"Dice": "0D 10D"}),
        (Daggerheart(), "+2", "Modifier", {"Modifier": "-5 +10"}),
        ("dice", "d20+15", "Modifier", {"Dice": "d20+15 20d20+15", "Modifier": "d20-5 d20+15"}),
        (
            "dice",
            "5d6kh3",
            "Modifier",
            {"Dice": "3d6kh3 22d6kh3", "Modifier": "5d6kh3-5 5d6kh3+10"},
        ),
        ("dice", "8d10>=7", "Dice", {"Dice": "d10>=7 20d10>=7"}),
        ("dice", "d4-d8", "Modifier", {"Modifier": "d4-d8-5 d4-d8+10"}),
    ],
)
def test_the_sliders_offer_checks_that_can_be_rolled(variant, check, skill, ends):
    page, view = page_of(variant), sliders(variant, check)
    stops = {each["label"]: [text for text, _ in each["stops"]] for each in view["checks"]}
    assert {label: f"{texts[0]} {texts[-1]}" for label, texts in stops.items()} == ends
    assert view["skill"] == skill
    for each in view["checks"]:
        assert stops[each["label"]][each["place"] - each["first"]] == check
        for text in stops[each["label"]]:
            assert page.ask("forecast", draft=draft(text, None), hidden=True)["code"] == text


@pytest.mark.parametrize(
    ("limits", "check", "ends"),
    [
        ({"fewest": 2, "most": 5}, "3d6", ["2d6 5d6", "3d6-5 3d6+10"]),
        ({"fewest": 9, "pips": False}, "9d6", ["9d6 28d6"]),
        ({"pips": False}, "d4+d8", []),
        ({"fewest": 0}, "+2", ["-5 10"]),
        ({"most": 0}, "+2", ["-5 10"]),
    ],
)
def test_a_rule_of_any_dice_is_offered_only_checks_within_its_limits(limits, check, ends):
    class Limited(variants.Dice):
        name = "limited"
        takes = Checks(notation=True, **limits)

    widget = WildDieWidget(Limited())
    stops = [[text for text, _ in each["stops"]] for each in sliders(Limited(), check)["checks"]]
    assert [f"{texts[0]} {texts[-1]}" for texts in stops] == ends
    for offered in chain([widget.check], widget._rules["checks"], *stops):
        assert widget.roll(offered).check == offered


@pytest.mark.parametrize(
    ("check", "ends"), [("d100", (1, 100)), ("d6-d20", (-19, 5)), ("8d10>=7", (0, 8))]
)
def test_the_difficulty_slider_spans_the_totals(check, ends):
    slider = sliders("dice", check)["difficulty"]
    assert (slider["lowest"], slider["highest"]) == ends


def test_the_difficulties_of_a_large_pool_lie_about_its_mean():
    slider = sliders("dice", "100d20")["difficulty"]
    assert 700 < slider["lowest"] < 900 < 1200 < slider["highest"] < 1400
    view = page_of("dice").ask("odds_table", draft=draft("100d20", None), rival="")
    chances = [cell["p"] for (cell,) in view["rows"][0]["cells"]]
    assert len(chances) >= 4
    assert chances[0] > 0.9 > 0.1 > chances[-1]


def test_savage_worlds_by_die_and_by_modifier():
    page, asked = page_of("savage_worlds"), {"draft": draft("d8", None), "rival": ""}
    rows = page.ask("odds_by_skill", **asked)["rows"]
    assert {row["word"]: Fraction(row["cells"][0]["fraction"]) for row in rows} == {
        f"d{sides}": savage(sides).probability(">=", 4) for sides in TRAIT_DICE
    }
    rows = page.ask("odds_by_skill", **asked, across="Modifier")["rows"]
    chances = {row["check"]: row["cells"][0]["p"] for row in rows}
    assert chances["d8-2"] == float(savage(8).probability(">=", 6))
    assert chances["d8+10"] == float(1 - Fraction(1, 8 * 6))


def test_a_rule_with_no_difficulty_gets_a_table_of_outcomes():
    page, asked = page_of(Blades()), {"draft": draft("2D", None), "rival": ""}
    assert page.ask("odds_sliders", draft=asked["draft"])["difficulty"] is None
    view = page.ask("odds_table", **asked)
    cells = zip(view["columns"], view["rows"][2]["cells"], strict=True)
    assert {column["heading"]: cell["fraction"] for column, (cell,) in cells} == {
        "Any success": "3/4",
        "Critical": "1/36",
        "Success": "5/18",
        "Partial success": "4/9",
        "Failure": "1/4",
    }
    chances = [row["cells"][0]["p"] for row in page.ask("odds_by_skill", **asked)["rows"]]
    assert chances == [1 / 4, *(1 - 2**-dice for dice in range(1, 11))]


@pytest.mark.parametrize(
    ("variant", "check", "rivals"),
    [
        *((each, "4D", []) for each in ("dice", Blades(), YearZero())),
        ("savage_worlds", "d8", []),
        (Daggerheart(), "+0", []),
        (Savager(), "d8", ["savage_worlds"]),
        (OneD20(), "d20", ["dice"]),
        ("d6_plain", "4D", ["d6_classic", "d20_wild", "hero_points"]),
        ("card_chart", "4D", ["d6_legend"]),
    ],
)
def test_rivals_take_the_same_checks_on_the_same_scale(variant, check, rivals):
    names = [name for name, _ in sliders(variant, check)["rivals"]]
    assert (names[:1], sorted(names)) == (rivals[:1], sorted(rivals))


def test_a_wide_distribution_has_several_totals_to_a_bar():
    view, die = totals("dice", "10d100-600", -93), 10 @ d(100) - 600
    bars, width = view["variants"][0]["totals"], view["width"]
    assert width > 1
    assert f"Each bar holds {width} totals." in view["notes"]
    for place, bar in enumerate(bars):
        held = range(low := view["first_total"] + place * width, low + width)
        assert bar["p"] == float(sum(map(die.probability, held)))
        assert bar["failing"] == float(sum(die.probability(each) for each in held if each < -93))


def test_criticals_alone_are_no_chance_of_success():
    page, asked = page_of(Daggerheart()), draft("+1", None)
    assert page.ask("forecast", draft=asked, hidden=False)["chance"] == "total 14.0 on average"
    assert totals(Daggerheart(), "+1")["variants"][0]["success"] is None
    assert not page.ask("more_trials", draft=asked, n=1000, done=0)["judged"]


def test_a_rules_own_points_have_their_chances():
    assert groups(totals(Daggerheart(), "+0", 13))["Change in Hope"] == {
        "None": "11/24",
        "+1": "13/24",
    }


def promise(page, choice):
    return page.ask("choice_odds", roll=1)["chances"][choice]


@pytest.mark.parametrize("sides", TRAIT_DICE)
@pytest.mark.parametrize("second", [False, True])
def test_either_benny_shows_its_promise_unasked(sides, second):
    page, chance = page_of("savage_worlds"), savage(sides).probability(">=", 4)
    forecast = page.ask("forecast", draft=draft(f"d{sides}", 4), hidden=False)
    assert (forecast["chance"], forecast["unfinished"]) == (f"{percent(chance)} to succeed", False)
    page.widget.roll(f"d{sides}", faces=[2], wild=3)
    if second:
        page.widget.choose("benny", wild=[1, 2])
    assert promise(page, "benny") == f"{percent(chance)} to succeed"


def test_a_trait_has_the_sliders_of_its_die_and_the_promise_of_its_last_benny():
    page = page_of("savage_worlds")
    page.widget.table.add_character("Red", {"Shooting": "d10"}, bennies=1)
    view = page.ask("odds_sliders", draft=draft("Shooting - 2", 4, "Red"))
    words = [each["stops"][each["place"] - each["first"]][1] for each in view["checks"]]
    assert words == ["d10", "−2"]
    page.widget.roll("Shooting - 2", character="Red", faces=[2], wild=3)
    assert promise(page, "benny") == f"{percent(savage(10).probability('>=', 6))} to succeed"


def test_a_benny_after_a_success_shows_its_risk_and_its_gain():
    page = page_of("savage_worlds")
    page.widget.roll("d8", faces=[5], wild=3)
    mean = savage(8).map(lambda total: total if total == 1 else max(total, 5)).mean()
    assert promise(page, "benny") == f"97.9% to succeed, total {float(mean):.1f} on average"


@pytest.mark.parametrize("dice", range(11))
def test_blades_shows_its_chance_unasked(dice):
    pool = d6.highest(dice, 1) if dice else d6.lowest(2, 1)
    view = page_of(Blades()).ask("forecast", draft=draft(f"{dice}D", None), hidden=False)
    assert view["chance"] == f"{percent(pool.probability('>=', 4))} to succeed"


def test_a_push_of_twelve_dice_shows_its_promise_unasked():
    page = page_of(YearZero())
    page.widget.roll("12D", faces=[2] * 12)
    assert promise(page, "push") == f"{percent(1 - Fraction(5, 6) ** 12)} to succeed"

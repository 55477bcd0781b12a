from fractions import Fraction

import icepool
import pytest
from icepool import d6
from widget_page import Page, draft

from wilddie_widget import WildDieWidget, variants
from wilddie_widget.chance import odds_of
from wilddie_widget.chance.resumed import resumed
from wilddie_widget.results.replay import Recall
from wilddie_widget.variants.registry import BUILT_IN

D20_SWING = icepool.Die({-10: 1, 0: 18, 10: 1})


def page_of(variant):
    return Page(WildDieWidget(variant, seed=7))


def forecast(page, *check, **declarations):
    return page.ask("forecast", draft=draft(*check, **declarations), hidden=False)


def test_the_chance_and_what_doubling_would_make_of_it():
    once, twice = ((dice @ d6 + D20_SWING).probability(">=", 20) for dice in (4, 8))
    assert forecast(Page(), "4D", "Difficult") == {
        "against": "",
        "code": "4D",
        "chance": f"{float(once):.1%} to succeed",
        "exactly": f"exactly {once}",
        "changes": [["Double the dice", f"{float(twice):.1%}"]],
        "unfinished": False,
    }
    doubled = forecast(Page(), "4D", 20, double=True)
    assert doubled["code"] == "8D"
    assert doubled["changes"] == [["Without “Double the dice”", f"{float(once):.1%}"]]


def test_a_declaration_that_cannot_be_paid_for_is_not_weighed():
    page = Page()
    page.widget.table.add_character("Oren", {"Dodge": "3D"})
    assert forecast(page, "Dodge", 10, "Oren")["changes"] == []
    page.widget.table.award("Oren", force_points=1)
    assert len(forecast(page, "Dodge", 10, "Oren")["changes"]) == 1


def test_accents_are_weighed_in_victory_points():
    page = page_of("fading_suns_2d20")
    view = forecast(page, "10", None)
    assert (view["code"], view["chance"]) == ("Goal 10", "75.0% to succeed, 1.52 VP on average")
    assert [(label, text[-7:]) for label, text in view["changes"]] == [
        ("Accent up", "1.43 VP"),
        ("Accent down", "1.88 VP"),
    ]
    assert forecast(page, "10", None, reactive=True)["changes"] == []


def test_with_no_difficulty_there_is_only_an_average():
    assert forecast(Page(), "3D+1", None)["chance"] == "total 11.5 on average"


def test_a_hidden_chance_never_reaches_the_page():
    view = Page().ask("forecast", draft=draft("4D+2 + 1D"), hidden=True)
    assert {key: value for key, value in view.items() if value} == {"code": "5D+2"}


def test_past_the_budget_the_chance_waits_to_be_asked_for():
    page, huge = page_of("d6_classic"), draft("200D", 700)
    unasked = page.ask("forecast", draft=huge, hidden=False)
    assert (unasked["code"], unasked["chance"], unasked["unfinished"]) == ("200D", "", True)
    asked = page.ask("forecast", draft=huge, hidden=False, calculate=True)
    assert asked["chance"].endswith("% to succeed")
    assert asked["exactly"].startswith("≈")
    assert not asked["unfinished"]


@pytest.mark.parametrize(
    ("variant", "faces", "wild", "chosen", "chance"),
    [
        ("d20_wild", [4, 4, 3], 7, {}, Fraction(1, 2)),  # 11, so a 4 or more
        ("d20_wild", [6, 6, 4], 1, {}, Fraction(1, 6) * Fraction(4, 6)),  # 6: a 6, then 3 or more
        ("d20_wild", [1, 1, 1], 7, {"character_point": [6, 1]}, Fraction(2, 6)),  # 10
        ("d6_classic", [2, 2], [6, 2], {}, Fraction(4, 6)),  # 12
        ("d6_classic", [6, 5], 1, {}, Fraction(1, 6) * Fraction(3, 6)),  # 5, with the 6 dropped
        ("d6_classic", [6, 5], 1, {"add": None}, Fraction(4, 6)),  # 12
    ],
)
def test_a_character_point_is_weighed_from_the_dice_that_fell(variant, faces, wild, chosen, chance):
    page = page_of(variant)
    roll = page.widget.roll("3D", 15, faces=faces, wild=wild)
    for choice, thrown in chosen.items():
        roll = page.widget.choose(choice, wild=thrown)
    assert (
        odds_of(resumed(Recall(BUILT_IN).call(roll.to_dict()), roll, "character_point")).p_success
        == chance
    )
    assert page.ask("choice_odds", roll=roll.id) == {
        "chances": {"character_point": f"{float(chance):.1%} to succeed"},
    }


def test_a_resumed_roll_keeps_its_card():
    roll = WildDieWidget("card_chart").roll("3D", 4, faces=[3, 1], wild=6, card="10H")
    assert odds_of(resumed(Recall(BUILT_IN).call(roll.to_dict()), roll, "use_luck")).totals == {
        3: 1
    }


@pytest.mark.parametrize(
    ("faces", "best"),
    [
        ([11, 5], ["first_up"]),  # to the goal: a critical
        ([15, 13], ["second_down"]),  # a failure to a success
        ([4, 20], ["second_down"]),  # the same victory point, without the taint
        ([2, 8], ["second_up"]),  # a 9 is worth one more
        ([13, 13], ["first_down", "second_down"]),
        ([9, 3], []),  # nothing beats keeping the point
    ],
)
def test_the_best_nudge_at_goal_12(faces, best):
    page = page_of("fading_suns_2d20")
    page.widget.roll(12, faces=faces)
    nudges = page.play["latest"]["questions"][0]["choices"]
    assert [each["id"] for each in nudges if each["best"]] == best
    assert [each["id"] for each in nudges if not each["quiet"]] == best


def test_the_grid_holds_all_400_pairs():
    grid = page_of("fading_suns_2d20").ask("pair_grid", subject=draft("12", None))
    # 11 faces are lesser successes, one is the goal, 7 fail, and one is the 20.
    assert [(each["title"], each["count"]) for each in grid["outcomes"]] == [
        ("Blessed critical", 1),
        ("Critical", 2 * 11),
        ("Success", 11 * 11 + 2 * 12 * 7),
        ("Tainted success", 2 * 12),
        ("Failure", 7 * 7),
        ("Embarrassing botch", 2 * 7),
        ("Terrible botch", 1),
    ]
    assert grid["cells"][11 * 20 + 4] == [1, 8]
    assert (grid["sides"], grid["marks"]) == ([20, 20], [])


def test_the_grid_marks_the_roll_and_its_nudge():
    page = page_of(variants.FadingSuns2d20(nudge_after_accent=True))
    roll = page.widget.roll(12, faces=[11, 5], accent="down")
    page.widget.choose("first_up")
    grid = page.ask("pair_grid", subject=roll.id)
    assert grid["title"] == "goal 12, accent down"
    assert grid["marks"] == [10 * 20 + 4, 11 * 20 + 4]


def test_one_die_gives_one_row_and_a_pool_gives_no_grid():
    assert page_of("fading_suns_1d20").ask("pair_grid", subject=draft("12", None))["sides"] == [20]
    assert page_of("d6_plain").ask("pair_grid", subject=draft("3D")) is None


def test_any_two_dice_have_a_grid_of_totals():
    grid = page_of("dice").ask("pair_grid", subject=draft("d4+d6", 9))
    assert (grid["names"], grid["numbers"]) == (["d4", "d6"], "totals")
    assert grid["cells"] == [[a + b < 9, a + b] for a in range(1, 5) for b in range(1, 7)]
    exploding = page_of("dice").ask("pair_grid", subject=draft("2d6!", 9))
    assert [each["count"] for each in exploding["outcomes"] if each["sign"] == "…"] == [11]


def test_the_present_deck_against_a_full_one():
    page = page_of("card_chart")
    assert page.ask("deck_odds") == []
    page.widget.roll("1D", faces=[], wild=6, card="AS")
    six, one = page.ask("deck_odds")
    assert (six["heading"], one["heading"]) == ("On a 6", "On a 1")
    # Any ace gives a Fate Point on a 6, and only a red one on a 1.
    fate_points = [[*column["effects"][0].values()] for column in (six, one)]
    assert fate_points == [
        ["Fate Point", "3 of 39 cards", "7.7%", "10.0%", -1],
        ["Fate Point", "2 of 39 cards", "5.1%", "5.0%", 1],
    ]

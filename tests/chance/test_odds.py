from fractions import Fraction
from xml.etree import ElementTree as ET

import pandas as pd
import pytest

from wilddie_widget import Table, WildDieError, compare, odds, variants
from wilddie_widget.chance import TooMuchWork, odds_of
from wilddie_widget.rules.call import make_call


def best_nudge(roll):
    previews = roll.previews
    best = max(previews, key=lambda choice: previews[choice].victory_points)
    return best if previews[best].victory_points > roll.victory_points else None


@pytest.mark.parametrize(
    ("goal", "percent"), [(1, 9.8), (5, 43.8), (10, 75.0), (15, 93.8), (18, 99.0)]
)
def test_the_figures_that_samhaine_published(goal, percent):
    assert round(odds("fading_suns_2d20", goal).p_success * 100, 1) == Fraction(str(percent))


@pytest.mark.parametrize(("total", "chance"), [(7, 0.166667), (10, 0.083333), (15, 0.018519)])
def test_the_figures_that_dmdavis_published(total, chance):
    found = odds("d6_classic", "1D", total, policy=["add"]).p_success
    assert float(found) == pytest.approx(chance, abs=5e-7)


def test_what_a_wyrd_point_buys_at_goal_ten():
    means = [
        odds("fading_suns_2d20", 10, **keywords).expected("victory_points")
        for keywords in ({}, {"accent": "up"}, {"accent": "down"}, {"policy": best_nudge})
    ]
    assert means == pytest.approx([1.52, 1.43, 1.88, 2.155], abs=0.005)


def test_no_explosion_is_cut_off():
    # 333 sixes make 1998, and five faces of the next throw add the other two.
    assert odds("d6_classic", "1D", 2000).p_success == Fraction(5, 6**334)
    assert odds("hero_points", "1D", 2000).p_success == Fraction(5, 6**334)
    assert odds("d6_legend", "1D", 500).p_success == Fraction(4, 6**500)


def test_the_largest_pool_is_exact():
    assert odds("d6_plain", "200D", 1199).p_success == Fraction(201, 6**200)
    assert odds("d6_classic", "200D", policy=["add", "character_point"]).mean == pytest.approx(
        199 * 3.5 + 3 * 4.2
    )


def test_an_unjudged_roll_has_no_chance_of_success():
    found = odds("hero_points", "3D")
    assert (found.p_success, found.outcomes, found.tail) == (None, {"unjudged": 1}, 0)
    assert found.events == {"advantage": Fraction(1, 6), "complication": Fraction(1, 6)}
    assert found.effects == found.victory_points == {}


def test_an_impossible_roll_has_a_chance_of_zero():
    assert odds("d6_plain", "1D", 7).p_success == 0


def test_rows_answer_conditional_questions():
    found = odds("d20_wild", "8D", 15)
    frame = pd.DataFrame(found.rows)
    ones = frame[frame.event.str.endswith("penalty")]
    expected = odds("d6_plain", "8D", 25).p_success
    assert ones[ones.success].p.sum() / ones.p.sum() == pytest.approx(float(expected))
    assert sum(map(Fraction, frame.fraction)) == 1
    assert found.given(event="bonus").p_success == 1


def test_given_keeps_the_tail():
    assert odds("d6_classic", "1D", 13).given(event="wild_six").p_success == Fraction(1, 6)
    with pytest.raises(WildDieError, match="No roll has event='bonus'"):
        odds("d6_classic", "1D").given(event="bonus")
    with pytest.raises(WildDieError, match="Did you mean 'event'"):
        odds("d6_classic", "1D").given(events="bonus")


def test_a_policy_sees_the_roll_as_it_stands_and_as_each_choice_would_leave_it():
    seen = set()

    def look(roll):
        previews = {choice: preview.total for choice, preview in roll.previews.items()}
        seen.add((roll.event, roll.total, roll.success, roll.choices, str(previews)))

    odds("d6_classic", "2D", 5, policy=look)
    ruling = {"drop": 0, "add": 7, "complication": 7}
    assert ("wild_one", 0, False, tuple(ruling), str(ruling)) in seen
    assert ("", 5, True, ("character_point",), "{}") in seen


def test_a_policy_sees_the_difficulty():
    def if_close(roll):
        return "character_point" if roll.total == roll.difficulty - 1 else None

    assert odds("d6_classic", "1D", 6, policy=if_close).p_success == Fraction(2, 6)


def test_a_function_and_a_list_agree():
    def function(roll):
        return "add" if "add" in roll.choices else "character_point"

    by_list = odds("d6_classic", "3D", 20, policy=["character_point", "add"])
    assert odds("d6_classic", "3D", 20, policy=function).p_success == by_list.p_success


@pytest.mark.parametrize("policy", [["charcter_point"], lambda roll: "charcter_point", 5])
def test_a_misspelled_policy_is_refused(policy):
    with pytest.raises(WildDieError, match="is not a choice"):
        odds("d20_wild", "3D", 10, policy=policy)


def test_work_that_would_take_too_long_points_to_simulate():
    def call(check):
        return make_call(variants.D6Plain(), check, 7)

    assert odds_of(call("2D"), budget=1000).p_success == Fraction(21, 36)
    with pytest.raises(TooMuchWork, match="simulate"):
        odds_of(call("200D"), budget=1000)


def test_a_table_counts_its_cards_and_points():
    with Table("card_chart") as table:
        table.add_character("Mira")
        table.roll("1D", wild=1, card="AS")
        assert table.odds("1D").effects["fate_point"] == Fraction(3 + 2, 6 * 39)
        # With no point in hand, only a Luck Point that the card gives can be used.
        spending = table.odds("1D", character="Mira", policy=["use_luck"])
        assert spending.mean - table.odds("1D").mean == pytest.approx(6 / (6 * 39))


@pytest.mark.parametrize("policy", [None, ["character_point", "fail"], lambda roll: "add"])
def test_compare_agrees_with_odds(policy):
    rules = ["d20_wild", variants.HeroPoints(must_beat=True), "d6_classic", "card_chart"]
    checks, difficulties = ["1D", "4D+1"], [-3, 2, "Easy", 17, 40]
    expected = [
        float(odds(rule, check, difficulty, policy=policy).p_success)
        for rule in rules
        for check in checks
        for difficulty in difficulties
    ]
    frame = compare(rules, checks, difficulties, policy=policy).to_pandas()
    assert list(frame.p_success) == expected
    assert set(frame.variant_options) == {"", '{"must_beat": true}'}


def test_compare_takes_single_values_and_goals():
    assert compare("fading_suns_2d20", 10) == [
        {
            "variant": "fading_suns_2d20",
            "variant_options": "",
            "check": "10",
            "difficulty": None,
            "p_success": 0.75,
        }
    ]
    assert compare("d6_plain", "1D")[0]["p_success"] is None


def test_compare_has_a_limit():
    with pytest.raises(WildDieError, match="100,000"):
        compare("d6_plain", "1D", range(10**12))


def test_a_history_gains_each_rolls_odds():
    with Table("d6_plain") as table:
        table.roll("2D", 12)
        table.roll("2D")
        table.variant = "fading_suns_2d20"
        table.roll(10)
        table.variant = variants.D20Wild(automatic=True)
        table.roll("1D", 13, double=True)
        history = table.history
    assert [row["p_success"] for row in history.with_odds()] == [1 / 36, None, 0.75, 1 / 20]
    assert "p_success" not in history[0]


@pytest.mark.parametrize(
    ("result", "words"),
    [
        (lambda: odds("d20_wild", "5D", 15), "325/432"),
        (lambda: odds("d6_classic", "1D", 2000), "&lt;0.1% to succeed"),
        (lambda: odds("fading_suns_2d20", 10), "victory points 1.520"),
        (lambda: compare(["d20_wild", "d6_plain"], ["1D", "2D"], 5), "check, at difficulty 5"),
        (lambda: compare("d20_wild", ["1D", "2D"], range(9)), "d20_wild, check 2D"),
    ],
)
def test_a_result_draws_itself_as_plain_svg(result, words):
    html = result()._repr_html_()
    assert words in html
    assert ET.fromstring(html).find(".//{http://www.w3.org/2000/svg}svg") is not None

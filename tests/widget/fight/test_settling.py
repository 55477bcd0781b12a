"""No hit or wound is lost, and none counts twice. Ana's first hit is roll 7."""

import pytest
from attacks import aimed, damage, forecast, hit
from widget_page import Page

from wilddie_widget import WildDieError, WildDieWidget

WOUNDING = (2, 9, 6, 9)


def due(page):
    return [(each["id"], each["stage"]) for each in page.play["due"]]


def sequel(page, roll):
    return page.ask("show_roll", roll=roll)["sequel"]


def test_they_outlast_the_round_the_session_and_the_kernel(page, table):
    hit(page)
    damage(page, WOUNDING)
    hit(page, character="Bo", target="Imp 2")
    table.next_round("Wits")
    table.new_session()
    page = Page(WildDieWidget(path=table.path))
    assert due(page) == [(9, "wound"), (11, "damage")]
    page.ask("apply_wound", roll=page.seen(9))
    assert (table.conditions, due(page)) == ({"Imp 1": {"Wounded": "-1D"}}, [(11, "damage")])


def test_a_round_that_goes_on_into_a_new_session_keeps_its_defences_and_appeals(page, table):
    hit(page)
    table.choose("character_point", roll=6, wild=1)
    table.new_session()
    assert forecast(page)["against"] == "against Imp 1’s Dodge of 4 from this round"
    assert page.play["appeal"]["roll"]["id"] == 7


def judge_again(page):
    appeal = page.play["appeal"]
    page.ask("judge_again", roll=appeal["roll"], opponent=appeal["opponent"], thrown=[])


def test_an_attackers_earlier_hit_is_judged_again_with_the_later(page, table):
    page.ask("roll", draft=aimed(), thrown=[3, 9, 2, 2, 9])
    page.ask("roll", draft=aimed(), thrown=[3, 3, 9])
    page.ask("roll", draft=aimed(character="Bo", check="1D"), thrown=[1, 9])
    table.choose("character_point", roll=6, wild=2)
    assert page.play["appeal"]["words"] == "Imp 1 now has 5, but Ana was judged against 3."
    assert sequel(page, 7) is None
    judge_again(page)
    assert [row["margin"] for row in table.history[6:]] == [-1, 1, -4]
    assert (due(page), page.play["appeal"]) == ([(8, "damage")], None)


def test_a_wound_is_judged_again_after_its_attacker_has_gone_on(page, table):
    hit(page)
    damage(page, WOUNDING)
    table.roll("Wits", character="Ana")
    table.choose("character_point", roll=8, wild=1)
    judge_again(page)
    assert (table.history[8]["margin"], sequel(page, 9)["title"]) == (3, "Stunned")


def test_no_point_is_offered_against_a_wound_that_will_not_come(page, table):
    hit(page)
    damage(page, WOUNDING)
    table.void(7)
    assert "wound" not in page.ask("choice_odds", roll=8)["chances"]["character_point"]


def test_empty_damage_is_refused_by_its_name(page):
    asked = {"hit": hit(page)["seen"], "resistance": {"target": None, "check": "Strength"}}
    assert page.refusal("roll_damage", check=" ", **asked)["message"].startswith("Pick the damage")


def test_who_has_attacked_holds_for_the_round(page, table):
    def attackers():
        return [name for name, each in page.ask("habits").items() if each["has_attacked"]]

    hit(page, character="Bo")
    assert attackers() == ["Bo"]
    table.next_round()
    assert attackers() == []


@pytest.mark.parametrize("roll", [7, 9])
def test_skipping_is_a_step(page, table, roll):
    hit(page)
    if roll == 9:
        damage(page, WOUNDING)
    before = due(page)
    page.ask("skip_sequel", roll=page.seen(roll))
    assert (due(page), sequel(page, roll), table.conditions) == ([], None, {})
    assert "settled already" in page.refusal("skip_sequel", roll=page.seen(roll))["message"]
    assert "no wound left" in page.refusal("apply_wound", roll=page.seen(roll))["message"]
    table.undo()
    assert due(page) == before != []


def test_hits_on_the_fallen_end_with_the_round(page, table):
    hit(page)
    hit(page, target="Imp 2")
    table.wound("Imp 1", "killed")
    assert due(page) == [(7, "damage"), (9, "damage")]
    table.next_round()
    assert due(page) == [(9, "damage")]


def test_a_troopers_wound_does_not_wait_for_the_next_to_have_his_number(page, table):
    hit(page)
    damage(page, WOUNDING)
    hit(page, character="Imp 2", target="Bo")
    damage(page, WOUNDING)
    table.end_fight()
    assert (sequel(page, 9), sequel(page, 13)["stage"]) == (None, "wound")
    table.start_fight("Wits", characters={"Bo": 1, "Imp": 3})
    assert due(page) == []


def test_voided_damage_reopens_its_own_hit(page, table):
    hit(page)
    page.ask("roll", draft=aimed(), thrown=[6, 6, 9])
    for roll in (7, 8):
        damage(page, [6, 9, 1, 9], seen=page.seen(roll))
    table.void(10)
    assert due(page) == [(7, "damage")]


def test_a_hit_wounds_once_though_its_damage_is_voided(page, table):
    hit(page)
    damage(page, WOUNDING)
    page.ask("apply_wound", roll=page.seen(9))
    table.void(9)
    assert (table.conditions, due(page)) == ({"Imp 1": {"Wounded": "-1D"}}, [])
    with pytest.raises(WildDieError, match="its damage has been rolled"):
        table.amend(7, difficulty=30)


def test_a_voided_hit_wounds_nobody(page, table):
    hit(page)
    damage(page, WOUNDING)
    table.void(7)
    assert (due(page), sequel(page, 9)) == ([], None)


def test_a_wound_picked_in_the_order_is_a_further_one(page):
    hit(page)
    damage(page, WOUNDING)
    page.ask("wound", name="Imp 1", level="wounded")
    assert sequel(page, 9)["gives"] == "now wounded twice, −2D"

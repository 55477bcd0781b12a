"""An attack's stages, their chances, and volleys."""

from operator import itemgetter

import pytest
from attacks import aimed, damage, forecast, hit, rolled
from icepool import d6, d20
from widget_page import Page, draft

from wilddie_widget import WildDieWidget


def test_each_stage_is_one_step(page, table):
    latest = hit(page)
    assert (latest["headline"], latest["against"]["total"]) == ("Success by 9", 3)
    damage(page, [2, 9, 6, 9])
    latest = page.play["latest"]
    assert latest["headline"] == "Wounded (margin +4)"
    assert latest["sequel"] == {"stage": "wound", "title": "Wounded", "gives": "−1D"}
    page.ask("apply_wound", roll=latest["seen"])
    assert "no wound left" in page.refusal("apply_wound", roll=latest["seen"])["message"]
    assert table.conditions == {"Imp 1": {"Wounded": "-1D"}}
    assert rolled(table, "character", "check", "opposes") == [
        ("Imp 1", "Dodge", None),
        ("Ana", "Blaster", 6),
        ("Imp 1", "Strength", None),
        ("Ana", "1D", 8),
    ]
    for stage in ("applied", "wound", "damage"):
        assert page.play["latest"]["sequel"]["stage"] == stage
        table.undo()
    assert (len(table.history), table.conditions) == (5, {})


def test_a_defence_stands_for_the_round(page, table):
    swing = d20.map(lambda face: {1: -10, 20: 10}.get(face, 0))
    chance = (2 @ d6 + swing >= d6 + swing).probability(True)
    before = forecast(page)
    assert (before["against"], before["exactly"]) == (
        "against Imp 1’s Dodge (1D)",
        f"exactly {chance}",
    )
    hit(page)
    damage(page, resistance="Dodge")
    assert forecast(page, character="Bo")["against"] == "against Imp 1’s Dodge of 3 from this round"
    page.ask("roll", draft=aimed(character="Bo", defence="dodge"))
    page.ask("roll", draft=aimed(character="Bo", defence="Dodge + 1D"))
    table.next_round()
    page.ask("roll", draft=aimed())
    assert [each for (each,) in rolled(table, "opposes")[4:]] == [6, None, 11, None, 13]


def test_neither_initiative_nor_an_attack_is_a_defence(page, table):
    hit(page, character="Imp 1", target="Bo")
    for defence in ("Wits", "Blaster"):
        assert "this round" not in forecast(page, defence=defence)["against"]


def test_a_target_who_does_not_roll(page, table):
    table.wound("Imp 2", "wounded")
    assert "Imp 2 cannot defend (Wounded −1D)" in forecast(page, target="Imp 2")["against"]
    for aim in {"target": "Imp 2"}, {"defence": ""}, {"defence": "Parry + 2"}:
        page.ask("roll", draft=aimed(**aim), thrown=[6, 6, 9])
        assert page.play["latest"]["sequel"]["stage"] == "damage"
    assert rolled(table, "difficulty", "opposes") == [(6, None), (6, None), (7, None)]
    assert page.refusal("roll", draft=aimed(defence="Doge"))["field"] == "defence"


def test_real_dice_are_asked_for_a_roll_at_a_time(page, table):
    def need(*thrown):
        asked = page.ask("roll", draft=aimed(), thrown=[*thrown])["need"]
        return asked["whose"], asked["sides"], asked["can_throw"]

    assert page.ask("first_need", draft=aimed())["whose"] == "Imp 1 · Dodge"
    assert need(3) == ("Imp 1 · Dodge", 20, False)
    assert need(3, 9) == need("deal") == ("Ana · Blaster", 6, True)
    assert len(table.history) == 5
    page.ask("roll", draft=aimed(), thrown=["deal", 1, 2, 9])
    assert rolled(table, "physical") == [(False,), (True,)]


def test_a_late_spend_holds_up_the_next_stage_also_after_a_restart(page, table):
    hit(page)
    table.choose("character_point", roll=6, wild=[6, 6, 1])
    page = Page(WildDieWidget(path=table.path))
    appeal = page.play["appeal"]
    assert appeal["words"] == "Imp 1 now has 16, but Ana was judged against 3."
    assert page.play["latest"]["sequel"] is None
    page.ask("judge_again", roll=appeal["roll"], opponent=appeal["opponent"], thrown=[])
    assert (page.play["latest"]["headline"], page.play["latest"]["sequel"]) == (
        "Failure by 4",
        None,
    )


def test_each_hit_has_its_damage_once_unless_that_is_voided(page, table):
    first, second = (hit(page, target=name)["seen"] for name in ("Imp 1", "Imp 2"))
    assert ["error" in damage(page, seen=each) for each in (first, second, first)] == [
        False,
        False,
        True,
    ]
    table.void(11)
    assert ["error" in damage(page, seen=each) for each in (second, first)] == [True, False]


def test_only_an_attack_has_damage_and_a_wound_is_given_once(page, table):
    table.roll("1D+50", table.roll("Blaster", character="Imp 1"), character="Ana")
    assert (page.play["latest"]["sequel"], page.ask("habits")["Ana"]["attack"]) == (None, "")
    blow = table.roll("1D+50", table.roll("1D", character="Imp 1"), character="Ana", damage=True)
    table.roll("1D", character="Bo")
    table.wound("Imp 1", blow.effect)
    assert page.ask("show_roll", roll=blow.id)["sequel"]["stage"] == "applied"


def test_who_is_out_has_no_defence_of_any_kind(page, table):
    hit(page)
    table.wound("Imp 1", "incapacitated")
    for defence in ("Dodge", "Parry"):
        assert "cannot defend (Incapacitated)" in forecast(page, defence=defence)["against"]


def test_habits_are_shared_by_troopers_but_for_cover(page):
    hit(page, character="Imp 2", target="Bo")
    page.ask("roll", draft=aimed(defence="Dodge + 1D"), thrown=[1, 1, 9, 6, 6, 9])
    damage(page, [1, 1, 9, 4, 9], resistance="Strength + 1D")
    stages = itemgetter("attack", "defence", "damage", "resistance", "hides")
    habits = page.ask("habits")
    assert stages(habits["Imp 1"]) == ("Blaster", "Dodge + 1D", "", "Strength + 1D", False)
    assert stages(habits["Imp 3"]) == ("Blaster", "Dodge", "", "Strength + 1D", False)
    assert stages(habits["Ana"]) == ("Blaster", "Dodge", "1D", "Strength", False)


def test_a_fixed_or_hidden_defence_is_a_habit_too(page):
    page.ask("roll", draft=aimed("Bo", "Parry"))
    page.ask("roll", draft=aimed(hidden=True))
    habits = page.ask("habits")
    assert [(habits[name]["defence"], habits[name]["hides"]) for name in ("Bo", "Imp 3")] == [
        ("Parry", False),
        ("Dodge", True),
    ]


def test_a_volley_is_judged_again_at_once_and_its_hits_wait_their_turn(page, table):
    table.roll("Dodge", character="Bo", faces=[1], wild=9)
    volley = aimed("Bo", character=None, check="1D+30")
    page.ask("roll_group", draft=volley, label="", counts={"Imp": "3"})
    assert [each["has_acted"] for each in page.widget._fight["order"]] == [
        False,
        False,
        True,
        True,
        True,
    ]
    table.choose("character_point", roll=6, wild=2)
    appeal = page.play["appeal"]
    page.ask("judge_again", roll=appeal["roll"], opponent=appeal["opponent"], thrown=[])
    assert (rolled(table, "difficulty")[1:], page.play["appeal"]) == ([(3,)] * 3, None)
    damage(page, seen=page.seen(7))
    due = [each["words"] for each in page.play["due"]]
    assert due == ["Imp 2 hits Bo", "Imp 3 hits Bo", "Stunned for Bo"]
    assert page.play["latest"]["against"]["questions"]
    page.ask("apply_wound", roll=page.play["latest"]["seen"])
    assert (len(page.play["due"]), page.play["latest"]["against"]["questions"]) == (2, [])


def test_a_spend_on_damage_says_what_it_may_do_to_the_wound(page):
    hit(page)
    damage(page, [2, 9, 3, 9])  # A margin of 1 needs 3 more.
    chances = page.ask("choice_odds", roll=9)["chances"]
    assert chances == {"character_point": "66.7% to change the wound"}


def test_a_volley_meets_one_defence_without_those_who_are_out(page, table):
    table.wound("Imp 2", "killed")
    volley = {"draft": aimed("Bo", character=None), "label": "", "counts": {"Imp": "3", "Bo": "0"}}
    assert page.ask("roll_group", **volley) == ["Imp 2 is left out: Killed."]
    assert rolled(table, "character", "opposes") == [("Bo", None), ("Imp 1", 6), ("Imp 3", 6)]
    assert page.ask("lacking_the_check", draft=draft("Sting"), names=["Ana", "Imp"]) == ["Ana"]
    assert page.ask("lacking_the_check", draft=draft("Stnig"), names=["Ana", "Imp"]) == []


def test_the_odds_tab_sets_a_check_against_another(page):
    asked = aimed(None, "4D", None, "5D")
    own, rival = page.ask("odds_totals", draft=asked, rival="d6_classic")["variants"]
    assert (own["success"]["percent"], rival["success"]["percent"][0]) == ("73.9%", "≈")
    rows = page.ask("odds_by_skill", draft=asked, rival="")["rows"]
    assert rows[4]["cells"] == [own["success"]]
    assert 7_200 < page.ask("more_trials", draft=asked, n=10_000, done=0)["wins"] < 7_600


def test_the_party_tab_gives_everyones_chance(page, table):
    table.set_traits("Ana", {"Sting": "6D"})
    table.wound("Ana", "wounded")
    ana, bo, _ = page.ask("party_chances", draft=draft("Sting", "Moderate"))
    assert (ana["code"], ana["words"], bo["code"]) == ("5D", "75.2% to succeed", "")


def test_a_hit_still_counts_as_unsettled_while_it_waits_to_be_judged_again(page, table):
    hit(page)
    table.choose("character_point", roll=6, wild=1)
    assert page.play["latest"]["sequel"] is None
    assert [each["words"] for each in page.play["due"]] == ["Ana hits Imp 1"]


def test_the_damage_of_an_open_attack_can_be_hidden(page, table):
    asked = {"hit": hit(page)["seen"], "check": "1D", "hidden": True}
    page.ask("roll_damage", resistance={"target": None, "check": "Strength"}, **asked)
    assert rolled(table, "hidden") == [(False,), (False,), (False,), (True,)]


def test_the_odds_tab_lists_wounds_from_the_least_to_the_worst(page):
    asked = aimed(None, "2D", None, "5D") | {"declarations": {"damage": True}}
    groups = page.ask("odds_totals", draft=asked, rival="")["groups"]
    (rows,) = (each["rows"] for each in groups if each["heading"] == "Effect")
    assert ", ".join(row["title"] for row in rows) == (
        "No wound, Stunned, Wounded, Incapacitated, Mortally wounded, Killed"
    )


def test_a_defenders_spend_says_what_it_may_do_to_the_attack(page):
    page.ask("roll", draft=aimed(), thrown=[3, 9, 2, 3, 9])  # To beat 5, a 3 needs 3 more.
    assert page.ask("choice_odds", roll=6)["chances"] == {"character_point": "66.7% to beat the 5"}
    damage(page, [1, 9, 6, 9])  # Wounded begins at 4, so a margin of 5 must lose 2.
    chances = page.ask("choice_odds", roll=8)["chances"]
    assert chances == {"character_point": "83.3% to lessen the wound"}


def test_of_several_hits_a_defenders_spend_looks_to_the_one_in_the_tray(page):
    page.ask("roll", draft=aimed(), thrown=[3, 9, 2, 3, 9])
    page.ask("roll", draft=aimed(character="Bo", check="1D"), thrown=[4, 9])
    chances = [page.ask("choice_odds", roll=6, shown=shown)["chances"] for shown in (7, 8, None)]
    assert [each["character_point"] for each in chances] == [
        "66.7% to beat the 5",
        "83.3% to beat the 4",
        "83.3% to beat the 4",
    ]


def test_nobody_attacks_themselves(page):
    volley = {"draft": aimed(character=None), "label": "", "counts": {"Imp": "3"}}
    for refusal in page.refusal("roll_group", **volley), page.refusal("roll", draft=aimed("Ana")):
        assert "would be both attacker and target" in refusal["message"]


@pytest.mark.parametrize(("check", "cause"), [("300D", "200D"), ("Stnig", "no trait 'Stnig'")])
def test_the_party_tab_names_the_fault_of_a_check_that_nobody_can_make(page, check, cause):
    assert cause in page.refusal("party_chances", draft=draft(check, 15))["message"]

"""The clicks that move a fight on."""

from wilddie_widget import Table, WildDieWidget


def fight(page):
    page.ask("catch_up")
    return page.widget._fight


def test_a_turn_is_passed_once_however_many_pages_click(page, table):
    with Table(path=table.path) as other:
        other.next_turn()
    assert "had passed already" in page.refusal("next_turn", number=1, turn="Ana")["message"]
    assert WildDieWidget(table).character == fight(page)["turn"] == "Bo"
    page.ask("next_round", number=1, anew=False, real_dice=False)
    for name, args in ("next_round", {"anew": True, "real_dice": False}), ("end_fight", {}):
        assert "moved to round 2" in page.refusal(name, number=1, **args)["message"]


def test_players_enter_their_own_initiative(page, table):
    page.ask("next_round", number=1, anew=True, real_dice=True)
    assert [each["roll"] for each in fight(page)["order"][3:]] == [None, None]
    assert page.ask("roll_initiative", name="Bo", thrown=[])["need"]["whose"] == "Bo · Wits"
    page.ask("roll_initiative", name="Bo", thrown=[1, 2, 9])
    assert fight(page)["order"][0].items() >= {"name": "Bo", "roll": 9, "initiative": 103}.items()
    page.ask("roll_initiative", name="Ana")
    assert (table.fight.turn, table.fight.order[:2]) == ("Ana", ["Ana", "Bo"])
    assert "not waiting" in page.refusal("roll_initiative", name="Ana")["message"]


def test_newcomers_take_the_next_numbers_and_not_the_turn(page, table):
    page.ask("join_fight", check="Wits + 999", counts={"Imp": "2", "Bo": ""}, real_dice=False)
    assert ({*table.fight.order[:2]}, table.fight.turn) == ({"Imp 4", "Imp 5"}, "Ana")
    assert page.widget._party[2]["troopers"] == 5
    refusal = page.refusal("join_fight", check="Wits", counts={"Bo": "1"}, real_dice=False)
    assert "Bo is in the fight already" in refusal["message"]


def test_who_lacks_the_trait_for_initiative_keeps_their_place(page, table):
    table.add_character("Droid")
    page.ask("join_fight", check="1D+999", counts={"Droid": "1"}, real_dice=False)
    table.set_conditions("Imp 1", {"Pinned": "-2D"})
    page.ask("next_round", number=1, anew=True, real_dice=False)
    droid, *_, pinned = fight(page)["order"]
    assert (droid["roll"], pinned["name"], pinned["is_waiting"]) == (6, "Imp 1", False)
    assert fight(page)["is_anew"]


def test_actions_are_one_condition_of_this_round(page, table):
    page.ask("set_condition", name="Ana", condition="Burning", value="", rounds="")
    for count, held in (3, {"3 actions": "-2D"}), (1, {}), (2, {"2 actions": "-1D"}):
        page.ask("set_actions", name="Ana", count=count)
        assert table.conditions == {"Ana": {"Burning": "0"} | held}
        assert page.widget._party[0]["held"][0]["actions"] == count
    table.next_round()
    assert table.conditions == {"Ana": {"Burning": "0"}}


def test_a_roll_does_not_send_the_order_again(page):
    page.ask("catch_up")
    page.received.clear()
    page.ask("roll", draft={"check": "2D", "difficulty": 5, "character": "Ana", "declarations": {}})
    sent = {name for each in page.received for name in each.get("state", ())}
    assert "_play" in sent
    assert not sent & {"_fight", "_party", "_screen"}

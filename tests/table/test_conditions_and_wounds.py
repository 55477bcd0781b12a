"""Conditions, damage and wounds. What is expected follows from docs/rules.md."""

from dataclasses import dataclass

import pytest
from tables import refused

from wilddie_widget import Table, WildDieError, odds, variants
from wilddie_widget.rules import Declaration, Result, Variant, Wound, WoundTrack


@pytest.fixture
def table(seat):
    return seat(character_points=2, force_points=1)


def test_conditions_are_added_after_doubling_and_named_in_the_working(table):
    table.set_conditions("mira", {"Prone": "-1D", "Aiming": 2, "Burning": 0})
    assert table.conditions == {"Mira": {"Prone": "-1D", "Aiming": "2", "Burning": "0"}}
    assert table.odds("Dodge", character="Mira").totals == odds("d20_wild", "2D+2").totals
    roll = table.roll("Dodge", character="Mira", double=True)
    assert (roll.check, roll.code) == ("Dodge", "5D+2")
    assert roll.working.endswith("Conditions: Prone −1D, Aiming +2.")
    assert table.roll("Dodge", character="Mira", conditions=False).code == "3D"
    assert table.roll("Dexterity", character="Oswin").code == "2D"


def test_a_roll_keeps_the_conditions_that_it_was_made_under(table):
    table.set_conditions("Mira", {"Prone": "-1D"})
    table.roll("Dodge", character="Mira", faces=[3, 4], wild=9)
    table.set_conditions("Mira", {"PRONE": None})
    assert table.conditions == {}
    roll = table.amend(table.choose("character_point", wild=2), difficulty="Easy - 2")
    assert (roll.total, roll.margin) == (9, 1)
    assert roll.working.endswith("against 8. Conditions: Prone −1D.")


@pytest.mark.parametrize(
    ("variant", "check", "value", "code"),
    [
        ("card_chart", "3D", "-1", "2D+2"),
        ("d20_wild", "Dodge - 3D", "+2d", "2D"),
        ("fading_suns_2d20", "12", "-2", "10"),
        ("savage_worlds", "d8", "-2", "d8-2"),
        ("dice", "d20", "+d4", "d20+d4"),
    ],
)
def test_a_condition_that_fits_counts(seat, variant, check, value, code):
    table = seat(variant)
    table.set_conditions("Mira", {"Odd": value})
    assert table.roll(check, character="Mira").code == code


@pytest.mark.parametrize(
    ("variant", "check", "value"),
    [
        ("fading_suns_2d20", "12", "-1D"),
        ("savage_worlds", "d6", "-1D"),
        ("d20_wild", "3D", "+d4"),
        ("dice", "d20", "-d6!"),
        ("dice", "d100", "-1D"),
        ("dice", "5d20<=13", "-2"),
    ],
)
def test_one_that_does_not_is_left_out_in_so_many_words(seat, variant, check, value):
    table = seat(variant)
    table.set_conditions("Mira", {"Odd": value})
    roll = table.roll(check, character="Mira")
    assert roll.code == check
    assert f"Left out, as not fitting {table.variant.title}: Odd" in roll.working


def test_conditions_that_keep_someone_from_rolling_are_named(table):
    table.set_conditions("Oswin", {"Prone": "-1D", "Dazed": "-1D"})
    table.set_conditions("Mira", {"Asleep": "OUT"})
    with refused(table, "Prone −1D, Dazed −1D, 'Dexterity' .2D. comes to too little"):
        table.roll("Dexterity", character="Oswin")
    with refused(table, "out of action: Asleep"):
        table.roll("Dodge", character="Mira")
    with refused(table, "Nobody is able to roll"):
        table.roll_group("Dexterity")
    assert table.roll("Dodge", character="Mira", conditions=False).code == "3D"


@pytest.mark.parametrize(
    ("name", "conditions", "rounds", "words"),
    [
        ("Mira", {"Prone": "lots"}, None, "'Prone': 'lots' is no modifier"),
        ("Mira", {"Prone": ""}, None, "no modifier"),
        ("Mira", {"Prone": True}, None, "must be text"),
        ("Mira", {"Prone": "-201D"}, None, "past the limit"),
        ("Mira", {" ": "-1D"}, None, "needs a name"),
        ("Mira", {"a": 1, "A": 2}, None, "given twice"),
        ("Mira", {"Dazde": None}, None, "Did you mean 'Dazed'"),
        ("Mira", {f"c{n}": 1 for n in range(20)}, None, "20 conditions at most"),
        ("Mira", ["Prone"], None, "are a dict"),
        ("Mira", {"Prone": "-1D"}, 0, "rounds must be"),
        ("Myra", {"Prone": "-1D"}, None, "Did you mean 'Mira'"),
        ("Mira 2", {"Prone": "-1D"}, None, "no character 'Mira 2'"),
        (None, {"Prone": "-1D"}, None, "name is empty"),
    ],
)
def test_bad_conditions_change_nothing(table, name, conditions, rounds, words):
    table.set_conditions("Mira", {"Dazed": "-1"})
    with refused(table, words):
        table.set_conditions(name, conditions, rounds=rounds)


@pytest.mark.parametrize("variant", ["d20_wild", "d6_classic"])
@pytest.mark.parametrize(
    ("margins", "effect"),
    [
        ([-1], ""),
        ([0, 3], "stunned"),
        ([4, 8], "wounded"),
        ([9, 12], "incapacitated"),
        ([13, 15], "mortally_wounded"),
        ([16, 40], "killed"),
    ],
)
def test_damage_reads_its_margin_and_ignores_conditions(seat, variant, margins, effect):
    table = seat(variant)
    table.set_conditions("Mira", {"Prone": "-1D"})
    dice = {"faces": [4] * (2 if variant == "d20_wild" else 1), "wild": 4}
    for margin in margins:
        roll = table.roll("2D", 8 - margin, character="Mira", damage=True, **dice)
        assert (roll.total, roll.margin, roll.effect) == (8, margin, effect)
    assert table.roll("2D", damage=True).effect == ""


def test_a_spend_moves_the_wound_until_it_is_applied(table):
    soak = table.roll("1D", character="Oswin", faces=[3], wild=9)
    hit = table.roll("1D", soak, character="Mira", damage=True, faces=[5], wild=9)
    assert (hit.effect, hit.opposes) == ("stunned", soak.id)
    assert table.wound("Oswin", table.choose("character_point", wild=2).effect) == "wounded"
    with refused(table, "its wound has been applied"):
        table.choose("character_point", wild=2)
    with refused(table, "has been applied"):
        table.amend(hit, difficulty=1)
    table.undo()
    assert table.choose("character_point", wild=5).effect == "incapacitated"


@pytest.mark.parametrize(
    ("dealt", "level", "conditions"),
    [
        ("stunned stunned", "stunned", {"Stunned": "-1D"}),
        ("wounded stunned", "wounded", {"Wounded": "-1D", "Stunned": "-1D"}),
        ("stunned wounded wounded", "wounded_twice", {"Stunned": "-1D", "Wounded twice": "-2D"}),
        ("wounded wounded wounded", "incapacitated", {"Incapacitated": "out"}),
        ("incapacitated wounded", "mortally_wounded", {"Mortally wounded": "out"}),
        ("incapacitated incapacitated", "mortally_wounded", {"Mortally wounded": "out"}),
        ("wounded incapacitated", "incapacitated", {"Incapacitated": "out"}),
        ("mortally_wounded wounded", "mortally_wounded", {"Mortally wounded": "out"}),
        ("killed incapacitated", "killed", {"Killed": "out"}),
    ],
)
def test_wounds_stack(table, dealt, level, conditions):
    assert [table.wound("Mira", each) for each in dealt.split()][-1] == level
    assert table.conditions == {"Mira": conditions}
    assert table.wound("Mira", "") == level
    table.set_conditions("Mira", {name.lower().replace(" ", "_"): None for name in conditions})
    assert table.wound("Mira", "") == ""


def test_a_wound_needs_a_level_of_the_track(table):
    with refused(table, "Did you mean 'wounded'"):
        table.wound("Mira", "wonded")
    table.variant = "hero_points"
    with refused(table, "has no wound track"):
        table.wound("Mira", "wounded")
    with refused(table, "no declaration 'damage'"):
        table.roll("2D", damage=True)


class Gritty(variants.D6Plain):
    name = "gritty"
    wounds = WoundTrack(
        [Wound("hurt", "-2", margin=1, worsens={"hurt": "down"}), Wound("down", "out", margin=5)]
    )


def test_a_house_rule_has_its_own_track(seat):
    table = seat(Gritty())
    assert odds(Gritty(), "1D", 1, damage=True).effects == pytest.approx(
        {"hurt": 4 / 6, "down": 1 / 6}
    )
    assert [table.wound("Mira", "hurt") for _ in range(3)] == ["hurt", "down", "down"]


@pytest.mark.parametrize(
    ("build", "words"),
    [
        (lambda: WoundTrack(["hurt"]), "list of Wound"),
        (lambda: Wound("very hurt", "-1D"), "letters, digits"),
        (lambda: Wound("hurt", "bad"), "no modifier"),
        (lambda: WoundTrack([Wound("a", "-1"), Wound("A", "-2")]), "same name"),
        (lambda: WoundTrack([Wound("a", "-1", margin=3), Wound("b", "-2", margin=3)]), "must rise"),
        (lambda: WoundTrack([Wound("a", "-1", worsens={"a": "b"})]), "no wound 'b'"),
        (lambda: WoundTrack([Wound("a", "-1", rounds=1, worsens={"a": "a"})]), "cannot stack"),
    ],
)
def test_a_track_is_checked_as_it_is_written(build, words):
    with pytest.raises(WildDieError, match=words):
        build()


class OwnWords(variants.D20Wild):
    name = "own_words"
    declarations = (Declaration("damage", "Damage"), Declaration("conditions", "Weather", 0))

    def play(self, turn, damage, conditions):
        turn.add(100 * damage + conditions + turn.dice)
        return Result(turn.succeeds())


class OnlyDouble(variants.D20Wild):
    name = "only_double"

    def play(self, turn, *, double):
        return super().play(turn, double=double)


@dataclass(frozen=True)
class OwnOptions(Variant):
    wounds: int = 2
    extra_action: str = "shout"
    name = "own_options"

    def play(self, turn):
        turn.add(self.wounds)
        return Result(None)


def test_house_rules_that_had_these_names_first_keep_them(seat):
    table = seat(OwnWords())
    table.set_conditions("Mira", {"Prone": "-1D"})
    roll = table.roll("3D", 0, character="Mira", damage=True, conditions=10)
    assert (roll.total, roll.effect) == (112, "")
    assert Table(OnlyDouble()).roll("1D", 0, faces=[4], wild=9, damage=True).effect == "wounded"
    assert Table(OwnOptions()).roll("1D").total == 2

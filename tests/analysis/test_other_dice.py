"""Logs of other dice than d6s: ranked, counted, exported, and kept by hand."""

import random

import pytest
from checkout import example_rule

from wilddie_widget import Table, WildDieWarning, fairness, luck, read_log
from wilddie_widget.analysis.expected import against_expected
from wilddie_widget.rules import D6, Checks, Die, Outcome, Pool, Result, Variant

CHECKS = ["d20+5", "4d6dl1", "d4!+d8!", "8d10>=7", "2d20kl-d4", "d%"]


@pytest.fixture(scope="module")
def table():
    table = Table("savage_worlds", seed=11)
    table.add_character("Red", {"Shooting": "d8"}, bennies=500)
    for check in CHECKS:
        table.roll_many(150, check, 10, variant="dice")
    for _ in range(400):
        roll = table.roll("Shooting - 1", character="Red")
        while roll.choices and not roll.success:
            roll = table.choose("benny")
    return table


def test_fair_dice_are_ordinary_however_many_bennies_are_spent(table):
    found = luck(table)
    assert {(row["character"], row["rolls"], row["verdict"]) for row in found} == {
        ("", 900, "ordinary"),
        ("Red", 400, "ordinary"),
    }
    assert {row["sides"] for row in fairness(table)} == {4, 6, 8, 10, 20, 100}
    assert sum(row["throws"] for row in fairness(table)) == len(table.dice_history)


@pytest.mark.parametrize("ending", ["csv", "xlsx", "jsonl", "parquet"])
def test_an_export_reads_back_whole(table, tmp_path, ending):
    log = read_log(table.export(tmp_path / f"log.{ending}"))
    assert log == table.history
    assert fairness(log) == fairness(table)


def test_a_loaded_d8_is_found_among_other_dice():
    table, hand = Table("dice"), random.Random(1)
    for _ in range(400):
        loaded = max(hand.randint(1, 8), hand.randint(1, 8))
        table.roll("d12+d8", faces=[hand.randint(1, 12), loaded])
    assert {row["sides"]: row["p_value"] < 0.01 for row in fairness(table)} == {8: True, 12: False}
    assert luck(table)[0]["verdict"] == "lucky"


def test_notation_in_a_log_kept_by_hand():
    text = (
        "Name,Dice,DC,Faces,Total\nAl,4D6DL1,12,2 6 2 4,12\nAl,d4 + d8,12,3 8,11\nAl,Stealth,9,,9"
    )
    log = read_log(text, variant="dice")
    assert [(row["code"], row["success"]) for row in log] == [
        ("4d6dl1", True),
        ("d4+d8", False),
        ("", True),
    ]


def test_a_bare_number_is_not_taken_for_that_many_d6s():
    with pytest.warns(WildDieWarning, match="'20' comes to less than 1 die"):
        assert len(read_log("Name,Dice,Total\nAl,20,12\nAl,d20,3", variant="dice")) == 1


def test_only_the_kept_dice_are_no_sample_of_a_die():
    rows = "".join(f"Al,2d20kh1,{face},{face}\n" for face in [17, 19, 20, 14] * 50)
    with pytest.warns(WildDieWarning, match="do not fit"):
        found = fairness(read_log(f"Name,Dice,Faces,Total\n{rows}Al,d6,3,3", variant="dice"))
    assert [row["sides"] for row in found] == [6]


def test_a_savage_worlds_log_is_judged_against_4():
    log = read_log(
        "Name,Dice,Total\nRed,d8,4\nRed,d8,3\nRed,d6+3,4\nRed,d4,9", variant="savage_worlds"
    )
    assert [row["outcome"] for row in log] == ["success", "failure", "critical_failure", "raise"]


def test_a_total_is_not_judged_where_only_the_faces_could_tell():
    blades = example_rule("blades.py", "Blades")()
    (row,) = read_log("Name,Dice,Total\nAl,2,6", variant=blades)
    assert (row["code"], row["success"]) == ("2D", None)


def test_criticals_alone_are_not_held_against_the_odds():
    rule = example_rule("daggerheart.py", "Daggerheart")()
    history = Table(rule, seed=1).roll_many(100, "+1")
    assert any(row["success"] for row in history)
    assert against_expected(history).successes is None


class Challenged(Variant):
    """A d6 has to beat the lower of two d10s."""

    name = "challenged"
    takes = Checks(most=0)
    outcomes = (Outcome("strong_hit", 2), Outcome("weak_hit", 0, "Just a hit"))

    def play(self, turn):
        turn.add(turn.throw(D6) + turn.pips)
        (challenge,) = turn.throw_pool(Pool([Die(10)] * 2, lowest=1))
        return Result(turn.at_least(challenge + 1))


class Hit(Variant):
    name = "hit"

    def play(self, turn):
        return Result(6 in turn.throw_pool(Pool([D6] * turn.dice, highest=1)))


class Under(Variant):
    name = "under"

    def play(self, turn):
        turn.add_dice(turn.dice, Die(explodes=True))
        return Result(not turn.succeeds(1))


@pytest.mark.parametrize(
    ("rule", "asked", "faces", "verdict"),
    [
        (Challenged, ["+1"], [1, 1, 2], "lucky"),
        (Challenged, ["+1"], [6, 10, 9], "unlucky"),
        (Hit, ["3D"], [1, 6, 1], "lucky"),
        (Under, ["3D", 10], [1, 1, 1], "lucky"),
    ],
)
def test_luck_goes_by_the_outcome_where_a_lower_total_may_do_better(rule, asked, faces, verdict):
    table = Table(rule())
    for _ in range(30):
        table.roll(*asked, faces=faces)
    found = luck(table)
    assert found[0]["verdict"] == verdict
    assert "ranked by outcome" in found.notes[0]
    fair = Table(rule(), seed=1).roll_many(2000, *asked)
    assert [(row["rolls"], row["verdict"]) for row in luck(fair)] == [(2000, "ordinary")]


def test_a_log_kept_by_hand_is_judged_by_the_faces_that_its_rule_reads():
    text = "Player,Check,Faces,Total\nA,+1,6 10 9,7\nA,+1,2 1 1,3\nA,+1,,7"
    assert [row["success"] for row in read_log(text, variant=Challenged())] == [False, True, None]


@pytest.mark.parametrize("heading", ["Result", "Outcome"])
def test_a_log_may_give_a_rules_own_outcomes(heading):
    text = f"Player,Dice,Total,{heading}\nA,+2,4,Strong hit\nA,+2,5,just a hit\nA,+2,8,Miss"
    assert [(row["success"], row["outcome"]) for row in read_log(text, variant=Challenged())] == [
        (True, "strong_hit"),
        (True, "weak_hit"),
        (False, "failure"),
    ]

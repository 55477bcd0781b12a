import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wilddie_widget import WildDieError
from wilddie_widget.rules.checks import add_pips, parse_check, tidy_trait, validate_traits

SHEET = {
    "Dexterity": "3D",
    "Strength": "2D+2",
    "Blaster": "5D",
    "Blaster: Blaster Pistol": "6D+1",
    "Anti": "1D",
    "Grav": "1D",
    "Anti-Grav": "4D+1",
    "Climbing/Jumping": "2D",
    "Dodge": "Dexterity",
    "Vibroblade": "Strength+3D",
}
SEEDED = settings(derandomize=True, deadline=None, max_examples=300, database=None)


@pytest.mark.parametrize(
    ("check", "code", "skill"),
    [
        ("3d + 2", "3D+2", ""),
        ("1 D", "1D", ""),
        ("4D+0", "4D", ""),
        ("4d6", "4D", ""),
        ("10D – 4D", "6D", ""),
        ("4D\u00a0+\u00a01", "4D+1", ""),
        ("4D+2 + 1D+2", "5D+4", ""),
        ("3D-1", "3D-1", ""),
        ("4D+-2", "4D-2", ""),
        ("Blaster + -1D", "4D", "Blaster"),
        ("1D20 + 4 - D4", "d20-d4+4", ""),
        ("Dodge + 2d% KH", "3d6+2d100kh1", "Dodge"),
        (12, "12", ""),
        ("Blaster−1D", "4D", "Blaster"),
        ("blaster:blaster pistol + 1", "6D+2", "Blaster: Blaster Pistol"),
        ("anti-grav", "4D+1", "Anti-Grav"),
        ("Anti-Grav-Grav", "3D+1", "Anti-Grav"),
        ("1D + climbing/jumping + Dodge", "6D", "Climbing/Jumping"),
        ("Vibroblade", "5D+2", "Vibroblade"),
    ],
)
def test_a_check_adds_up(check, code, skill):
    parsed = parse_check(check, SHEET)
    assert (parsed.code, parsed.skill) == (code, skill)


@pytest.mark.parametrize(
    ("check", "code"), [("4D+2", "8D+4"), ("Dodge + 2D", "8D"), ("Vibroblade - 1", "10D+3")]
)
def test_doubling_takes_whole_traits_or_else_everything(check, code):
    assert parse_check(check, SHEET, double=True).code == code


@pytest.mark.parametrize(
    ("check", "cause"),
    [
        ("", "empty"),
        ("4D+", "nothing after it"),
        ("4d6kh5", "keeps more dice"),
        ("d20 + 4d6dl4", "'4d6dl4' keeps no dice"),
        ("2 + D101", "'D101' is no die"),
        ("8d10>7+1", "'8d10>7' needs >= or <="),
        ("8d10>=11", "a face that a d10 lacks"),
        ("8d10!>=7", "two ways"),
        ("d8 + 3d6r1 + 2", "'3d6r1' is not notation"),
        ("2d6²", "a power"),
        ("4dF", "'4dF' is not notation"),
        ("5D/4D/2D", "range bands"),
        ("1 2D", "not dice or a whole number"),
        ("2.5D", "not dice or a whole number"),
        ("Blastr + 1D", "no trait 'Blastr'. Did you mean 'Blaster'"),
        ("1D+" * 200, "limit is 500"),
        ("4D\x00", "not text"),
        (None, "A check is text"),
        (True, "A check is text"),
    ],
)
def test_a_bad_check_is_refused_with_its_cause(check, cause):
    with pytest.raises(WildDieError, match=cause) as refusal:
        parse_check(check, SHEET)
    assert refusal.value.field == "check"


def chain(depth, step="T{}"):
    return {"T0": "1D", **{f"T{n + 1}": step.format(n) for n in range(depth)}}


@pytest.mark.parametrize(
    ("traits", "cause"),
    [
        ({"A": "B", "B": "A+1"}, "A → B → A"),
        ({"A": "Nothing"}, "The trait 'A'"),
        ({"3D": "1D"}, "cannot name a trait"),
        ({"Dodge": "1D", "do dge": "2D"}, "the same trait"),
        (chain(21), "more than 20"),
        (dict(reversed(chain(3000).items())), "more than 20"),
    ],
)
def test_a_bad_sheet_is_refused(traits, cause):
    with pytest.raises(WildDieError, match=cause):
        validate_traits(traits)


def test_a_trait_is_worked_out_once_however_often_it_is_named():
    assert parse_check("T20", chain(20, "+".join(["T{0}"] * 50))).dice == 50**20


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("3D", "3D+1"),
        ("3D+2", "4D"),
        ("3D-1", "3D"),
        ("Dexterity", "Dexterity+1"),
        ("Dexterity-1", "Dexterity"),
        ("Dexterity+2", "Dexterity+1D"),
        ("Anti-Grav+1D+2", "Anti-Grav+2D"),
        ("8", "9"),
    ],
)
def test_a_permanent_pip_carries_and_can_be_taken_back(before, after):
    assert add_pips(before, 1, SHEET) == after
    taken_back = parse_check(add_pips(after, -1, SHEET), SHEET)
    assert taken_back.carried()[:2] == parse_check(before, SHEET).carried()[:2]


def test_a_value_is_tidied_as_a_sheet_would_write_it():
    values = ["5d + 1", "2D+0", "4d6", 7.0, " Strength  + 3D"]
    assert [*map(tidy_trait, values)] == ["5D+1", "2D", "4D", "7", "Strength + 3D"]
    values = ["1D8 + 1", "D6", "2d6 - 1d6"]
    assert [tidy_trait(each, as_die_code=False) for each in values] == ["d8+1", "d6", "2d6-d6"]


@pytest.mark.parametrize(
    ("before", "after"), [("d8+2", "d8+3"), ("d6+2", "d6+3"), ("Shoot+2", "Shoot+3")]
)
def test_pips_make_no_die_of_another_kind(before, after):
    assert add_pips(before, 1, {"Agility": "d6", "Shoot": "Agility"}) == after


@SEEDED
@given(st.lists(st.tuples(st.sampled_from([1, -1]), st.integers(0, 99), st.booleans()), min_size=1))
def test_terms_add_up_in_any_order(terms):
    text = " ".join(f"{'+' if sign > 0 else '−'} {n}{'d' * is_dice}" for sign, n, is_dice in terms)
    dice = sum(sign * n for sign, n, is_dice in terms if is_dice)
    pips = sum(sign * n for sign, n, is_dice in terms if not is_dice)
    assert parse_check(text)[:2] == (dice, pips)


@SEEDED
@given(st.text() | st.lists(st.sampled_from([*SHEET, *"+-–/dD 0169²٣"])).map("".join))
def test_any_text_is_refused_or_reads_back_from_its_code(text):
    parsed = None
    with contextlib.suppress(WildDieError):
        parsed = parse_check(text, SHEET)
    assert parsed is None or parse_check(parsed.code)[:2] == parsed[:2]

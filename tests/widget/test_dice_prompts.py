"""What the Roll tab asks for, when real dice are of several kinds or explode."""

import pytest
from checkout import example_rule
from widget_page import Page, draft

from wilddie_widget import WildDieWidget

YearZero = example_rule("year_zero.py", "YearZero")


def prompts(page, command, faces, **args):
    """Return what is asked before each face. The last one must finish the command."""
    needs = [page.ask(command, **args, thrown=faces[:n]) for n in range(len(faces) + 1)]
    assert needs.pop() == {}
    return [each["need"]["prompt"] for each in needs]


@pytest.mark.parametrize(
    ("variant", "check", "steps"),
    [
        ("dice", "d4+d8", [("Enter the d4, then the d8", 4), ("Enter the d8", 8)]),
        (
            "dice",
            "d6+2d8!",
            [
                ("Enter the d6, then the d8s", 6),
                ("Enter the d8s: 2 to go", 8),
                ("The d8 explodes: enter its next throw", 8),
                ("The d8 explodes: enter its next throw", 3),
                ("Enter the d8s: 1 to go", 1),
            ],
        ),
        ("dice", "d6+d6!", [("Enter the d6s: 2 to go", 6), ("Enter the d6s: 1 to go", 2)]),
        (
            "savage_worlds",
            "d6",
            [
                ("Enter the d6, then the Wild Die", 6),
                ("The d6 explodes: enter its next throw", 2),
                ("What does the Wild Die (d6) show?", 6),
                ("The d6 explodes: enter its next throw", 1),
            ],
        ),
        (
            "d6_classic",
            "2D",
            [
                ("What does the Wild Die (d6) show?", 6),
                ("Enter the d6", 6),
                ("The d6 explodes: enter its next throw", 1),
            ],
        ),
    ],
)
def test_a_prompt_says_that_a_die_explodes_only_if_it_does(variant, check, steps):
    words, faces = map(list, zip(*steps, strict=True))
    assert (
        prompts(Page(WildDieWidget(variant, seed=7)), "roll", faces, draft=draft(check, None))
        == words
    )


def test_a_benny_asks_for_the_trait_die_and_then_the_wild_die():
    page = Page(WildDieWidget("savage_worlds", seed=7))
    page.widget.roll("d8", faces=[2], wild=3)
    assert prompts(page, "choose", [8, 6, 2], roll=page.seen(1), choice="benny") == [
        "Enter one more d8",
        "The d8 explodes: enter its next throw",
        "What does the Wild Die (d6) show?",
    ]
    assert page.widget.last_roll["total"] == 14


def test_a_push_counts_its_dice_down():
    page = Page(WildDieWidget(YearZero(), seed=7))
    page.widget.roll("4D", faces=[1, 2, 3, 4])
    assert prompts(page, "choose", [6, 6, 1], roll=page.seen(1), choice="push") == [
        "Enter 3 more d6s",
        "Enter 2 more d6s",
        "Enter one more d6",
    ]

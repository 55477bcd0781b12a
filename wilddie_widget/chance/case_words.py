"""Words for a case of a roll: how it comes about, and what it then takes to succeed."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, takewhile

from wilddie_widget.results.wording import number_text
from wilddie_widget.rules.cards import SUITS, rank_of, suits_of
from wilddie_widget.rules.dice import Die, explodes_from
from wilddie_widget.rules.glossary import Glossary
from wilddie_widget.rules.outcomes import id_title

from .cases import Case
from .moves import Add, AddDice, AddKept, Count, Decide, Extreme, Pick, RaiseTo, Reaches, Step
from .spread import Path
from .trail import Topic

_MOST_LISTED = 4
_ORDINALS = ("first", "second", "third", "fourth", "fifth")
_KINDS_OF_CARD: tuple[Callable[[str], str], ...] = (
    lambda card: "red" if suits_of(card)[0] in "HD" else "black",
    lambda card: SUITS.get(suits_of(card), "joker"),
    rank_of,
    str,
)


def branch_words(branch: Case, parent: Case, glossary: Glossary, endless_from: float) -> str:
    """Say what sets a case apart from the others of its parent: "Wild Die shows 2–19"."""
    topic, answers = branch.topic, branch.answers
    assert topic
    match topic.ask:
        case Pick(of="card"):
            return f"card: {_cards(branch, parent, glossary)}"
        case Pick(faces, of):
            name = "Wild Die" if of == "wild" else f"d{len(faces)}"
            return f"{_ordinal(topic, parent)}{name} shows {_numbers(answers)}"
        case Extreme(count, highest):
            return f"{'highest' if highest else 'lowest'} of {count}d6 is {_numbers(answers)}"
        case Count(handful, groups):
            trail = branch.paths[0].trail
            after_wild = trail.first_pick("wild") in [*takewhile(topic.__ne__, trail.answers)]
            die = "kept die" if handful.kept < handful.size else "other " * after_wild + "die"
            many = f"{_numbers(answers)} {die.replace('die', 'dice')} show"
            counted = {(0,): f"no {die} shows", (1,): f"1 {die} shows"}.get((*answers,), many)
            throw = _throw_ordinal(topic, branch, parent)
            return f"{throw and f'{throw}throw: '}{counted} {_numbers(groups[topic.group])}"
        case Reaches(number, from_difficulty):
            mark = number_text(number)
            if from_difficulty:
                mark = "the difficulty" + (f" {number_text(number, '+')}" if number else "")
            return f"total so far {'reaches' if answers[0] else 'is below'} {mark}"
        case Decide():
            choices = _either(id_title(each).lower() if each else "none" for each in answers)
            return f"{_ordinal(topic, parent)}choice: {choices}"
        case name:
            # A total that cannot fall need not break a run.
            others = {n for each in parent.branches if each is not branch for n in each.answers}
            span = range(min(answers), max(answers) + 1)
            return f"{name} is {_numbers(answers if others & {*span} else span, endless_from)}"


def need_words(paths: Sequence[Path]) -> str:
    """Say what the dice that nobody looked at must do, if that is all: "5d6 makes 25 or more"."""
    steps = paths[0].trail.steps
    if any((path.trail.steps, path.difficulty) != (steps, paths[0].difficulty) for path in paths):
        return ""
    winning = [total for path in paths if path.ending.success for total in path.totals]
    losing = [total for path in paths if not path.ending.success for total in path.totals]
    if not winning or not losing or max(losing) >= (least := min(winning)):
        return ""
    # A floor matters only to totals that fail either way.
    if isinstance(last := steps[-1], RaiseTo) and last.floor < least:
        steps = steps[:-1]
    rest = least - sum(step.amount for step in steps if isinstance(step, Add))
    match [step for step in steps if not isinstance(step, Add)]:
        case [AddDice(Die(sides, success_on=int(face), explodes=False, first_one=None), count)]:
            return f"at least {rest} of {count}d{sides} show\u00a0{face}+"
        case thrown if thrown and all(dice := [*map(_notation, thrown)]):
            return f"{' + '.join(dice)} makes {number_text(rest)} or more"
    return ""


def _notation(step: Step | Extreme) -> str:
    match step:
        case AddDice(die, count):
            return _dice(die, count)
        case AddKept(handful) if len(handful.runs) == 1 and (dice := _dice(*handful.runs[0])):
            return f"the {'best' if handful.highest else 'worst'} {handful.kept} of {dice}"
    return ""


def _dice(die: Die, count: int) -> str:
    """Return dice in the usual notation, if they are plain enough."""
    if die.adds or die.success_on or die.first_one is not None or explodes_from(die) < die.sides:
        return ""
    return f"{count}d{die.sides}{'!' * bool(die.explodes)}"


def _ordinal(topic: Topic, parent: Case) -> str:
    """Return "second ", or nothing for a question that is asked just once."""
    again = topic._replace(nth=1)
    return _nth(topic.nth) if any(again in path.trail.answers for path in parent.paths) else ""


def _throw_ordinal(topic: Topic, branch: Case, parent: Case) -> str:
    """Return the same for a count among all those of its roll, whatever their dice."""

    def counts(path: Path) -> list[Topic]:
        return [t for t in path.trail.answers if isinstance(t.ask, Count) and not t.group]

    place = counts(branch.paths[0]).index(topic._replace(group=0))
    return _nth(place) if any(len(counts(path)) > 1 for path in parent.paths) else ""


def _nth(place: int) -> str:
    return f"{_ORDINALS[place]} " if place < len(_ORDINALS) else f"no. {place + 1} "


def _numbers(numbers: Iterable[int], endless_from: float = math.inf) -> str:
    """Return "1–3, 5 or 9". A number from `endless_from` on stands for all higher ones too."""
    ordered = sorted(numbers)
    runs: list[str] = []
    for _, run in groupby(enumerate(ordered), lambda entry: entry[1] - entry[0]):
        first, *others = (number for _, number in run)
        words = number_text(first)
        if max([first, *others]) >= endless_from:
            runs.append(f"{words} or more")
            break
        joint = " to " if first < 0 else "–"
        runs.append(f"{words}{joint}{number_text(others[-1])}" if others else words)
    if len(runs) > 2 * _MOST_LISTED:
        return f"{', '.join(runs[:_MOST_LISTED])} … {runs[-1]}"
    return _either(runs)


def _cards(branch: Case, parent: Case, glossary: Glossary) -> str:
    """Name some cards by their effects if no others have those, or else by what they share."""
    effects = [{path.ending.effect for path in each.paths} for each in parent.branches]
    if (
        all(all(each) for each in effects)
        and max(Counter(e for s in effects for e in s).values()) < 2
    ):
        names = dict.fromkeys(path.ending.effect for path in branch.paths)
        return _either(_effect_words(name, glossary) for name in names)
    others = [card for each in parent.branches if each is not branch for card in each.answers]
    for kind_of in _KINDS_OF_CARD:
        kinds = dict.fromkeys(map(kind_of, branch.answers))
        if len(kinds) <= _MOST_LISTED and not kinds.keys() & {*map(kind_of, others)}:
            return _either(kinds)
    return f"{', '.join(branch.answers[:2])} or {len(branch.answers) - 2} more"


def _effect_words(name: str, glossary: Glossary) -> str:
    effect = glossary.card_effect(name)
    return effect.label if effect and effect.label else id_title(name).lower()


def _either(words: Iterable[str]) -> str:
    *others, last = words
    return f"{', '.join(others)} or {last}" if others else last

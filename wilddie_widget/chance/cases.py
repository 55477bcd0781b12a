"""Sorting the paths of a roll into a few cases, by the questions that its rule asked."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import Any

from .moves import Pick
from .spread import Path, by_total
from .trail import NO_TRAIL, Topic

TOTAL, OTHER_SIDE = Topic("total"), Topic("the other side's total")

_MOST_CASES = 12
_MOST_BRANCHES = 7  # unless they all differ in their chance of success
_MOST_QUESTIONS = 3  # on the way to one case


@dataclass
class Case:
    """The rolls that gave some `answers` to a `topic`, among those of the case above it."""

    paths: list[Path]
    topic: Topic | None = None
    answers: Sequence[Any] = ()
    branches: list["Case"] = field(default_factory=list)

    @cached_property
    def mass(self) -> int:
        return sum(path.mass for path in self.paths)

    @cached_property
    def p_success(self) -> Fraction:
        return Fraction(sum(path.mass for path in self.paths if path.ending.success), self.mass)

    def leaves(self) -> list["Case"]:
        return [leaf for branch in self.branches for leaf in branch.leaves()] or [self]


def cases_of(paths: list[Path], *, is_opposed: bool) -> Case:
    """Return all the rolls as a tree of cases, with as many questions as there is room for."""
    root = Case(paths)
    root.branches = _branches(root, _MOST_BRANCHES)
    if not root.branches and 0 < root.p_success < 1:
        # The rule looks at nothing that matters, so the sum is over the totals themselves.
        topic, paths = (OTHER_SIDE, _by_other_side(paths)) if is_opposed else (TOTAL, _apart(paths))
        root.branches = _split(paths, topic, _groups(paths, topic, _MOST_BRANCHES))
        return root
    level, room = root.branches, _MOST_CASES - len(root.branches)
    for _ in range(_MOST_QUESTIONS - 1):
        for most in _MOST_BRANCHES, 0:
            splits = [_branches(case, most) for case in level]
            if (more := sum(len(branches) - 1 for branches in splits if branches)) <= room:
                break
        else:
            break
        for case, branches in zip(level, splits, strict=True):
            case.branches = branches
        level, room = [branch for branches in splits for branch in branches], room - more
    return root


def _branches(case: Case, most: int) -> list[Case]:
    """Split a case by the first question that all its rolls were asked, and that tells."""
    trails = [path.trail for path in case.paths]
    for topic in trails[0].answers if 0 < case.p_success < 1 else ():
        # A question that only gives the result its name would explain success by success.
        is_idle = all(topic in trail.idle for trail in trails)
        is_shared = all(topic in trail.answers for trail in trails)
        if is_shared and not is_idle and len(groups := _groups(case.paths, topic, most)) > 1:
            return _split(case.paths, topic, groups)
    return []


def _split(paths: list[Path], topic: Topic, groups: list[list[Any]]) -> list[Case]:
    place_of = {answer: place for place, group in enumerate(groups) for answer in group}
    cases = [Case([], topic, group) for group in groups]
    for path in paths:
        shares = defaultdict(list)
        for answer in path.trail.answers[topic]:
            shares[place_of[answer]].append(answer)
        for place, answers in shares.items():
            cases[place].paths.append(path.narrowed(topic, answers))
    return cases


def _groups(paths: list[Path], topic: Topic, most: int) -> list[list[Any]]:
    """Group the answers as the rule does, if that makes at `most` so many, or else by chance."""
    masses: defaultdict[Any, list[int]] = defaultdict(lambda: [0, 0])
    met: defaultdict[Any, list[int]] = defaultdict(list)
    for place, path in enumerate(paths):
        answers = path.trail.answers[topic]
        each = path.mass // len(answers)
        for answer in answers:
            masses[answer][bool(path.ending.success)] += each
            met[answer].append(place)
    chances = {answer: Fraction(won, lost + won) for answer, (lost, won) in masses.items()}
    are_numbers = all(isinstance(answer, int) for answer in chances)
    ordered = sorted(chances, key=lambda answer: answer if are_numbers else chances[answer])

    def grouped(key: Callable[[Any], Hashable]) -> list[list[Any]]:
        groups = defaultdict(list)
        for answer in ordered:
            groups[key(answer)].append(answer)
        return [*groups.values()]

    by_chance = grouped(chances.get)
    as_treated = grouped(lambda answer: (*met[answer],))
    but_failures = grouped(lambda answer: chances[answer] and (*met[answer],))
    # A class wants to see each face and card that the rule tells apart, but not each lost sum.
    for groups in [as_treated, but_failures] if isinstance(topic.ask, Pick) else [but_failures]:
        if len(by_chance) > 1 and len(groups) <= most:
            return groups
    return by_chance if len(by_chance) <= _MOST_CASES else _banded(by_chance, masses)


def _banded(groups: list[list[Any]], masses: Mapping[Any, list[int]]) -> list[list[Any]]:
    """Join neighbours into bands that are about as likely as each other."""
    weights = [sum(sum(masses[answer]) for answer in group) for group in groups]
    bands, whole = defaultdict(list), sum(weights)
    for group, weight, so_far in zip(groups, weights, accumulate(weights), strict=True):
        bands[(2 * so_far - weight) * _MOST_CASES // (2 * whole)].extend(group)
    return [*bands.values()]


def _by_other_side(paths: list[Path]) -> list[Path]:
    return [
        path._replace(trail=path.trail.with_answers(OTHER_SIDE, [path.difficulty]))
        for path in paths
    ]


def _apart(paths: list[Path]) -> list[Path]:
    """Return a path for each total that succeeds, and one for each that fails."""
    endings = {bool(path.ending.success): path.ending for path in paths}
    return [
        Path(ending, {total: weight}, trail=NO_TRAIL.with_answers(TOTAL, [total]))
        for wins, ending in endings.items()
        for total, weight in by_total(p for p in paths if bool(p.ending.success) == wins).items()
    ]

"""Why a chance of success is what it is: a sum over the cases that the rule tells apart."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from wilddie_widget.results import Row, Rows, markup
from wilddie_widget.results.drawing import Drawable, Drawing, caption

from .case_words import branch_words, need_words
from .cases import OTHER_SIDE, Case, cases_of
from .moves import Pick, Reaches
from .spread import Spread, by_total, first_lumped, inexact_notes
from .subject import Subject
from .tree_chart import Branch, Leaf, tree_chart

_COLUMNS = {"case": str, "p_case": Fraction, "p_success": Fraction, "contribution": Fraction}
_LARGEST_DENOMINATOR = 10**7


class Explanation(Drawable, Rows):
    """What `Odds.explain` returns: a row for each case. The first of its `notes` is their sum."""

    def __init__(self, rows: list[Row], notes: list[str], title: str, tree: Drawing) -> None:
        super().__init__(rows, _COLUMNS, notes)
        self._title, self._tree, self._cases = title, tree, len(rows)

    def _repr_html_(self) -> str:
        if len(self) != self._cases:
            return super()._repr_html_()
        return markup.panel(
            markup.heading(self._title), self._tree.html(), markup.notes(self.notes)
        )

    def _handout(self) -> tuple[str, Sequence[Drawing]]:
        return self._title, [self._tree, *map(caption, self.notes)]


def explain(subject: Subject, spread: Spread) -> Explanation:
    """Explain a detailed spread that is judged."""
    root = cases_of(spread.paths, is_opposed=subject.is_opposed)
    writer = _Writer(subject, spread, root)
    tree = [writer.branch(each, root, ()) for each in root.branches or [root]]
    leaves = [*_leaves(tree)]
    rows = [leaf.row for leaf in leaves]
    result = writer.fraction(root.p_success)
    about = "" if spread.is_exact else "≈ "
    percent = markup.percent(root.p_success)
    working = " + ".join(leaf.term for leaf in leaves)
    notes = [f"{working} {result if '≈' in result else f'= {result}'}", *inexact_notes(spread)]
    title = f"Why {subject.title} succeeds {about}{percent} of the time"
    aloud = ". ".join(f"{leaf.row['case']}: {leaf.term}" for leaf in leaves)
    drawing = tree_chart(tree, f"{result}, or {about}{percent}", f"{title}. {aloud}")
    return Explanation(rows, notes, title, drawing)


def titled_tree(explanation: Explanation) -> tuple[str, Drawing]:
    return explanation._title, explanation._tree


class _Step(NamedTuple):
    """A branch on the way to a case."""

    words: str
    chance: str
    ask: object


class _Writer:
    """Words the cases, with each chance over the number of ways that a class would count."""

    def __init__(self, subject: Subject, spread: Spread, root: Case) -> None:
        self._subject, self._spread, self._root = subject, spread, root
        wins = [int(each.mass * each.p_success) for each in root.leaves()]
        self._ways = root.mass // math.gcd(root.mass, *wins)

    def branch(self, case: Case, parent: Case, before: tuple[_Step, ...]) -> Branch:
        words, share = self._words(case, parent), Fraction(case.mass, parent.mass)
        ask = case.topic and case.topic.ask
        if isinstance(ask, Pick):
            is_exact = self._spread.is_exact or not self._subject.conditions
            chance = markup.fraction(share, over=len(ask.answers), is_exact=is_exact)
        else:
            chance = self.fraction(share, [each.mass for each in parent.branches])
        way = (*before, _Step(words, chance, ask))
        if case.branches:
            return Branch(words, chance, [self.branch(each, case, way) for each in case.branches])
        return Branch(words, chance, [], self._leaf(case, way))

    def fraction(self, chance: Fraction, among: Sequence[int] = ()) -> str:
        """Write a chance over the common denominator of the weights that it is `among`."""
        if chance in {0, 1}:
            return str(chance)
        ways = sum(among) // math.gcd(*among) if among else None
        return markup.fraction(chance, over=ways, is_exact=self._spread.is_exact)

    def _leaf(self, case: Case, way: Sequence[_Step]) -> Leaf:
        name = ", ".join(step.words for step in way)
        p_case = Fraction(case.mass, self._root.mass)
        row: Row = {
            "case": name if name[1].isdigit() else name[0].upper() + name[1:],
            "p_case": p_case,
            "p_success": case.p_success,
            "contribution": p_case * case.p_success,
        }
        verdicts = {Fraction(0): "never succeeds", Fraction(1): "always succeeds"}
        # What the dice need is not all there is to know, once some have been seen to fall short.
        is_partly_seen = any(isinstance(step.ask, Reaches) for step in way)
        need = verdicts.get(case.p_success) or ("" if is_partly_seen else need_words(case.paths))
        chance = self.fraction(case.p_success, [*by_total(case.paths).values()])
        factors = [*(step.chance for step in way), chance]
        term = " × ".join(f"({each})" if "−" in each else each for each in factors)
        return Leaf(need or "succeeds", chance, self._product(row["contribution"]), term, row)

    def _product(self, chance: Fraction) -> str:
        """Write a contribution so that it can be added to the others by hand, if they are short."""
        is_exact = self._spread.is_exact and self._ways < _LARGEST_DENOMINATOR
        return markup.fraction(chance, over=self._ways, is_exact=is_exact) if chance else "0"

    def _words(self, case: Case, parent: Case) -> str:
        if case is parent:
            return "every roll"
        endless_from = first_lumped(self._spread)
        if case.topic is OTHER_SIDE:
            highest = max(parent.branches[-1].answers)
            endless_from = math.inf if self._spread.is_exact else highest
        return branch_words(case, parent, self._subject.glossary, endless_from)


def _leaves(branches: Sequence[Branch]) -> Iterator[Leaf]:
    for branch in branches:
        yield from [branch.leaf] if branch.leaf else _leaves(branch.branches)

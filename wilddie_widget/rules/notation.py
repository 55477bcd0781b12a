"""One term of dice in the usual notation: 4D, d20, 4d6dl1, 3d6!, 8d10>=7."""

import re
from functools import lru_cache
from typing import NamedTuple

from wilddie_widget.errors import WildDieError, shown
from wilddie_widget.limits import MAX_SIDES

from .dice import D6, Die
from .pools import Pool

EXAMPLES = "d20, 2d6, 4d6dl1, 2d20kh1, 3d6!, 3d6!kh2, 8d10>=7 or 5d20<=13"

_TERM = re.compile(
    r"(?=[0-9]|d[0-9%])(?P<dice>[0-9]*)d(?P<sides>(?!0)[0-9]*|%)(?P<explodes>!?)"
    r"(?:(?P<how>[kd][hl]|[<>]=(?=[0-9]))(?P<number>[0-9]*))?"
)
_LOOKS_LIKE_DICE = re.compile(r"[0-9]*d[0-9%]|[0-9]+d[^a-z]|[0-9]+df$")
_SIGNS = str.maketrans({"≥": ">=", "≤": "<="})


class Term(NamedTuple):
    """Some like dice. `how` is "kh", "kl", "dh", "dl", ">=", "<=" or "", and takes `number`."""

    dice: int
    sides: int = D6.sides
    explodes: bool = False
    how: str = ""
    number: int = 0
    sign: int = 1

    @property
    def is_plain(self) -> bool:
        """Whether its dice are only added up, or taken away."""
        return not (self.explodes or self.how)

    @property
    def is_plain_d6(self) -> bool:
        return self.is_plain and self.sides == D6.sides

    @property
    def is_count(self) -> bool:
        """Whether its dice are counted by face, rather than added up."""
        return self.how in (">=", "<=")

    @property
    def text(self) -> str:
        """Its notation, without the sign."""
        how = f"{self.how}{self.number}" if self.how else ""
        return f"{'' if self.dice == 1 else self.dice}d{self.sides}{'!' * self.explodes}{how}"

    @property
    def kept(self) -> int:
        return {"k": self.number, "d": self.dice - self.number}.get(self.how[:1], self.dice)


def read_term(piece: str) -> Term | None:
    """Read a term in lower case without spaces, or return None. It may yet have a `fault`."""
    if (found := _TERM.fullmatch(piece.translate(_SIGNS))) is None:
        return None
    sides = 100 if found["sides"] == "%" else int(found["sides"] or D6.sides)
    how = found["how"] or ""
    number = int(found["number"] or 1) if how else 0
    return Term(int(found["dice"] or 1), sides, bool(found["explodes"]), how, number)


def fault(term: Term) -> str:
    """Say why a term cannot be rolled, in words that follow it, or return ""."""
    if not 2 <= term.sides <= MAX_SIDES:
        return f"is no die that can be rolled. A die has 2 to {MAX_SIDES} sides."
    if term.is_count and term.explodes:
        return "both explodes and counts faces, which dice tools read in two ways. Give one."
    if term.is_count and not 1 <= term.number <= term.sides:
        return f"counts from a face that a d{term.sides} lacks. Give 1 to {term.sides}."
    if term.kept > term.dice:
        return f"keeps more dice than it throws. Keep {term.dice} at most."
    if term.how and term.kept < 1:
        return "keeps no dice. Keep at least one."
    return ""


def why_no_term(piece: str, typed: str) -> str:
    """Say what is wrong with a piece that starts like dice, or return "" if it does not."""
    if not _LOOKS_LIKE_DICE.match(piece):
        return ""
    if re.search(r"[<>][0-9]", piece):
        return f"{shown(typed)} needs >= or <=, since dice tools read a bare > or < in two ways."
    return f"{shown(typed)} is not notation that can be read. Write dice like {EXAMPLES}."


@lru_cache(maxsize=1024)
def pool_of(term: Term) -> Pool:
    if term.explodes and term.sign < 0:
        raise WildDieError(
            f"{shown(term.text)} explodes, so it cannot be subtracted. Leave out its !, or roll it "
            "apart and use its total as the difficulty.",
            field="check",
        )
    faces = range(1, term.sides + 1)
    die = Die(
        term.sides,
        success_on=term.number if term.how == ">=" else None,
        explodes=term.explodes,
        adds=[int(face <= term.number) for face in faces] if term.how == "<=" else None,
    )
    return Pool(
        [die] * term.dice,
        highest=term.kept if term.how in ("kh", "dl") else None,
        lowest=term.kept if term.how in ("kl", "dh") else None,
        subtracted=term.sign < 0,
    )

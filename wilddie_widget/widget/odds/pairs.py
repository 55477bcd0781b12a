"""Every way that the one or two dice of a roll against a goal can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product

from wilddie_widget.errors import WildDieError
from wilddie_widget.results import markup
from wilddie_widget.results.replay import Recall
from wilddie_widget.rules.call import Call
from wilddie_widget.rules.glossary import glossary_of
from wilddie_widget.rules.outcomes import id_title
from wilddie_widget.rules.playing import play
from wilddie_widget.rules.sources import SeededSource, TypedSource
from wilddie_widget.widget.context import Context, Draft
from wilddie_widget.widget.protocol import Json, query

_MOST_DICE = 2
_MOST_SIDES = 20


@query
def pair_grid(context: Context, subject: int | Draft) -> Json | None:
    """Play every pair of faces for a roll's id or a draft. None if the rule has no such grid.

    Each of `cells` is a place in `outcomes` and the victory points; the first die picks the row.
    """
    if isinstance(subject, Draft):
        past, call = None, context.call(subject)[0]
    else:
        past = context.lens.roll(subject)
        call = Recall(context.lens.known_variants).call(past.to_dict())
    if call.goal is None or not (sides := _sides(call)):
        return None
    throws = [*product(*(range(1, each + 1) for each in sides))]
    try:
        played = [play(call, TypedSource(faces, None)) for faces in throws]
    except WildDieError:  # some faces call for more dice, or for fewer
        return None
    if any(each.card for each in played):
        return None

    outcome_rank = glossary_of(call.variant).rank
    trail = [past.faces, context.lens.count_as(past.id)] if past else []
    results = [each.result for each in played]
    counts = Counter((outcome_rank(each.outcome, each.success), each.outcome) for each in results)
    ranked = sorted(counts, reverse=True)
    places = {key: place for place, key in enumerate(ranked)}
    declared = [
        f"{name} {value}".removesuffix(" True") for name, value in call.declarations.items()
    ]
    return {
        "title": ", ".join([f"goal {call.code}", *declared]),
        "sides": sides,
        "outcomes": [
            {
                "title": id_title(outcome),
                "rank": rank + 3,
                "count": counts[rank, outcome],
                "percent": markup.percent(Fraction(counts[rank, outcome], len(throws))),
            }
            for rank, outcome in ranked
        ],
        "cells": [
            [places[outcome_rank(each.outcome, each.success), each.outcome], each.victory_points]
            for each in results
        ],
        "marks": [throws.index(faces) for faces in trail if faces in throws],
    }


def _sides(call: Call) -> list[int]:
    sides = [die.sides for die in play(call, SeededSource(0, 0)).dice]
    return sides if 0 < len(sides) <= _MOST_DICE and max(sides) <= _MOST_SIDES else []

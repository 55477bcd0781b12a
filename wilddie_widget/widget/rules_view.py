"""The variant in play, as the page shows it. All of it is read off the variant's class."""

from collections.abc import Mapping

from wilddie_widget.rules import Declaration, Variant
from wilddie_widget.rules.cards import SUITS, is_red
from wilddie_widget.rules.points import POINTS, point_title
from wilddie_widget.rules.settings import Setting, Value
from wilddie_widget.rules.turn import id_title
from wilddie_widget.rules.variant import option_settings
from wilddie_widget.variants import CardChart, card_chart

from .protocol import Json
from .starting_check import everyday_checks

_UNITS = {"character_points": "CP"}
_MARKS = {"rule": "House rule", "base": "Base", "ruling": "Ruling"}


def rules_view(variant: Variant, known: Mapping[str, type[Variant]]) -> Json:
    """Describe a variant, among the `known` ones that the menu offers."""
    titles = {name: kind.title for name, kind in known.items()} | {variant.name: variant.title}
    return {
        "name": variant.name,
        "title": variant.title,
        "variants": [*titles.items()],
        "uses_goal": variant.uses_goal,
        "checks": everyday_checks(variant),
        "ladder": [*variant.ladder.items()],
        "options": [
            _setting(option, getattr(variant, option.name)) for option in option_settings(variant)
        ],
        "declarations": [_setting(each, each.default) for each in variant.declarations],
        "points": [
            {
                "kind": kind,
                "title": point_title(kind, 2),
                "unit": _UNITS.get(kind) or point_title(kind).split()[0],
                "used": kind in variant.points,
            }
            for kind in POINTS
        ],
        "summary": [
            *({"mark": "Option", "text": text} for text in _options_set(variant)),
            *({"mark": _MARKS.get(mark, mark), "text": text} for mark, text in variant.summary),
        ],
        "chart": _chart() if isinstance(variant, CardChart) else None,
    }


def _options_set(variant: Variant) -> list[str]:
    """Word each option that is set, since the summary describes the defaults."""
    labels = {option.name: option.label for option in option_settings(variant)}
    return [
        f"{labels[name]}: {('no', 'yes')[value] if isinstance(value, bool) else value}. "
        "This overrides the lines below."
        for name, value in variant.options().items()
    ]


def _setting(setting: Setting, value: Value) -> Json:
    cost = setting.cost if isinstance(setting, Declaration) else ""
    values = dict.fromkeys([setting.default, *setting.values]) if setting.values else {}
    return {
        "name": setting.name,
        "label": setting.label,
        "value": value,
        "choices": [[each, id_title(str(each))] for each in values],
        "cost": f"1 {point_title(cost)}" if cost else "",
    }


def _chart() -> Json:
    return {
        "columns": [
            {
                "heading": f"Wild Die {face}",
                "suits": "".join(suit for suit in SUITS if is_red(suit) == (colour == "red")),
            }
            for face, colour in card_chart.COLUMNS
        ],
        "rows": [
            {"rank": rank, "cells": [_cell(card_chart.EFFECTS[name]) for name in effects]}
            for rank, effects in card_chart.CHART.items()
        ],
    }


def _cell(effect: card_chart.Effect) -> Json:
    worth = 2 if effect.lasts else effect.successes + effect.wild_dice
    tone = {2: "great", 1: "good", 0: "neutral", -1: "bad"}.get(worth, "awful")
    return {"label": effect.label, "tone": tone}

"""The variant in play, as the page shows it. All of it is read off the variant's class."""

from collections.abc import Mapping

from wilddie_widget.rules import Declaration, Variant
from wilddie_widget.rules.chart import Chart, Effect, effects_by_name
from wilddie_widget.rules.outcomes import id_title
from wilddie_widget.rules.points import POINTS, point_title, point_unit
from wilddie_widget.rules.settings import Setting, Value
from wilddie_widget.rules.variant import (
    chart_of,
    option_settings,
)

from .protocol import Json
from .starting_check import everyday_checks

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
                "unit": point_unit(kind),
                "used": kind in variant.points,
            }
            for kind in POINTS
        ],
        "summary": [
            *({"mark": "Option", "text": text} for text in _options_set(variant)),
            *({"mark": _MARKS.get(mark, mark), "text": text} for mark, text in variant.summary),
        ],
        "chart": _chart(chart) if (chart := chart_of(variant)) else None,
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


def _chart(chart: Chart) -> Json:
    return {
        "columns": [
            {
                "heading": f"Wild Die {face}",
                "suits": suits,
            }
            for face, suits in chart.columns
        ],
        "rows": [
            {"rank": rank, "cells": [_cell(effects_by_name(chart)[name]) for name in effects]}
            for rank, effects in chart.rows.items()
        ],
    }


def _cell(effect: Effect) -> Json:
    worth = 2 if effect.lasts else effect.adds + effect.dice
    tone = {2: "great", 1: "good", 0: "neutral", -1: "bad"}.get(worth, "awful")
    return {"label": effect.label or "–", "tone": tone}

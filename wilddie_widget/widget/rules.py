"""The variant in play, as the page shows it. All of it is read off the variant."""

from msgspec import Struct

from wilddie_widget.rules import Chart, Declaration, Effect, Variant
from wilddie_widget.rules.chart import effects_by_name
from wilddie_widget.rules.difficulties import read_difficulty
from wilddie_widget.rules.outcomes import id_title
from wilddie_widget.rules.points import point_title, point_unit
from wilddie_widget.rules.settings import Setting, Value
from wilddie_widget.rules.variant import (
    chart_of,
    damage_chart_of,
    extra_action_of,
    has_closing_draw,
    option_settings,
    points_used,
)
from wilddie_widget.table.snapshot import Snapshot
from wilddie_widget.variants.registry import resolve_variant
from wilddie_widget.widget.roll.everyday import everyday_checks
from wilddie_widget.widget.roll.form import has_difficulty, starting_check

from .context import Context
from .fight.conditions import ConditionView, usual_conditions
from .pieces import Tone
from .protocol import command
from .seen import same_variant

_MARKS = {"rule": "House rule", "base": "Base", "ruling": "Ruling"}


class SettingView(Struct):
    """An option or a declaration. Without `choices`, its value's type decides the control.

    `cost` is what declaring it spends, or empty.
    """

    name: str
    label: str
    value: Value
    choices: list[tuple[Value, str]]
    cost: str


class PointKind(Struct):
    """A kind of points, and whether it is `used`: by the variant in play, or by a GM.

    `units` are its short names beside 1, and beside any other count.
    """

    kind: str
    title: str
    units: tuple[str, str]
    used: bool


class SummaryLine(Struct):
    """A line of the rules, marked as the house rule, the base game, a ruling or an option."""

    mark: str
    text: str


class ChartColumn(Struct):
    """Neighbours that share a `heading` stand together under it."""

    heading: str
    suits: str


class ChartCell(Struct):
    """An effect, in the tone of how much it is worth."""

    label: str
    tone: Tone


class ChartRow(Struct):
    """The effects of one rank of card."""

    rank: str
    cells: list[ChartCell]


class ChartView(Struct):
    """The chart in which the variant reads cards."""

    columns: list[ChartColumn]
    rows: list[ChartRow]


class Rules(Struct):
    """The variant in play. `variants` has each name and title, and `checks` are everyday ones."""

    name: str
    title: str
    variants: list[tuple[str, str]]
    uses_goal: bool
    checks: list[str]
    usual_check: str
    has_difficulty: bool
    usual_difficulty: int | None
    ladder: list[tuple[str, int]]
    options: list[SettingView]
    declarations: list[SettingView]
    points: list[PointKind]
    summary: list[SummaryLine]
    chart: ChartView | None
    has_closing_draw: bool
    has_damage: bool
    counts_actions: bool
    conditions: list[ConditionView]


@command
def set_option(context: Context, variant: str, name: str, value: Value) -> None:
    """Change one option of the variant in play."""
    with same_variant(context, variant):
        present = context.now.variant
        context.table.variant = resolve_variant(type(present), {**present.options(), name: value})


def rules_view(variant: Variant, now: Snapshot) -> Rules:
    """Describe a variant, among those that the menu offers, and the campaign's kinds of points."""
    known, used = now.rulebook.known, {*points_used(variant), *now.state.tracked}
    titles = {name: kind.title for name, kind in known.items()} | {variant.name: variant.title}
    return Rules(
        name=variant.name,
        title=variant.title,
        variants=[*titles.items()],
        uses_goal=variant.uses_goal,
        checks=everyday_checks(variant),
        usual_check=starting_check(variant),
        has_difficulty=has_difficulty(variant),
        usual_difficulty=read_difficulty(variant, None),
        ladder=[*variant.ladder.items()],
        options=[_setting(each, getattr(variant, each.name)) for each in option_settings(variant)],
        declarations=[_setting(each, each.default) for each in variant.declarations],
        points=[
            PointKind(
                kind,
                point_title(kind, 2),
                (point_unit(kind, 1), point_unit(kind, 2)),
                used=kind in used,
            )
            for kind in now.state.kinds
        ],
        summary=[
            *(SummaryLine("Option", text) for text in _options_set(variant)),
            *(SummaryLine(_MARKS["rule"], text) for text in _docstring(variant)),
            *(SummaryLine(_MARKS.get(mark, mark), text) for mark, text in variant.summary),
            *(SummaryLine("Damage", text) for text in _damage_chart(variant)),
        ],
        chart=chart_view(chart) if (chart := chart_of(variant)) else None,
        has_closing_draw=has_closing_draw(variant),
        has_damage=bool(damage_chart_of(variant)),
        counts_actions=bool(extra_action_of(variant)),
        conditions=usual_conditions(variant),
    )


def _docstring(variant: Variant) -> list[str]:
    """Let a class that has no summary of its own speak by its docstring, unless that is made up."""
    kind = type(variant)
    text = " ".join((kind.__doc__ or "").split())
    is_telling = text and "summary" not in vars(kind) and not text.startswith(f"{kind.__name__}(")
    return [text] if is_telling else []


def _damage_chart(variant: Variant) -> list[str]:
    track = damage_chart_of(variant)
    levels = [each for each in (track.levels if track else ()) if each.margin is not None]
    listed = ", ".join(f"{id_title(each.name).lower()} from {each.margin}" for each in levels)
    return [f"By its margin over the resistance: {listed}."] if listed else []


def _options_set(variant: Variant) -> list[str]:
    """Word each option that is set, since the summary describes the defaults."""
    labels = {option.name: option.label for option in option_settings(variant)}
    return [
        f"{labels[name]}: {('no', 'yes')[value] if isinstance(value, bool) else value}. "
        "This overrides the lines below."
        for name, value in variant.options().items()
    ]


def _setting(setting: Setting, value: Value) -> SettingView:
    values = dict.fromkeys([setting.default, *setting.values]) if setting.values else {}
    return SettingView(
        name=setting.name,
        label=setting.label,
        value=value,
        choices=[(each, id_title(str(each))) for each in values],
        cost=_cost(setting) if isinstance(setting, Declaration) and setting.cost else "",
    )


def _cost(declaration: Declaration) -> str:
    count = int(declaration.per_unit) or 1
    return f"{count} {point_title(declaration.cost, count)}{' each' * bool(declaration.per_unit)}"


def chart_view(chart: Chart) -> ChartView:
    cells = {name: _cell(effect) for name, effect in effects_by_name(chart).items()}
    return ChartView(
        [
            ChartColumn("Any roll" if face is None else f"Wild Die {face}", suits)
            for face, suits in chart.columns
        ],
        [ChartRow(rank, [cells[name] for name in names]) for rank, names in chart.rows.items()],
    )


def _cell(effect: Effect) -> ChartCell:
    worth = 2 if effect.lasts else min(effect.adds + effect.dice, 2)
    tones: dict[int, Tone] = {2: "great", 1: "good", 0: "neutral", -1: "bad"}
    return ChartCell(effect.label or "–", tones.get(worth, "awful"))

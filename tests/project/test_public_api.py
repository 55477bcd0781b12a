"""Pins every public name, signature and column, so that a break of the first promise fails.

A line of public_api.txt is never changed or removed, except to add an optional argument. To pin
new names, add the lines that this test reports.
"""

import dataclasses
import inspect
import re
from pathlib import Path

import wilddie_widget as wd
from wilddie_widget.chance import RollSoFar
from wilddie_widget.rules.variant import option_settings
from wilddie_widget.variants.registry import BUILT_IN

PINNED = Path(__file__).with_name("public_api.txt")
MANUAL = Path(__file__).parents[2] / "docs"
NOT_BUILT_BY_USERS = {"History", "Odds", "Roll", "Simulation", "Turn", "Variant"}


def signature(function):
    """Return what a caller relies on: the arguments' names, kinds and defaults."""
    arguments = inspect.signature(function).parameters.values()
    return str(inspect.Signature([each.replace(annotation=each.empty) for each in arguments]))


def members(name, kind):
    ours = [base for base in kind.__mro__ if base.__module__.startswith("wilddie_widget")]
    fields = (
        [field.name for field in dataclasses.fields(kind)] if dataclasses.is_dataclass(kind) else []
    )
    inherited = set(dir(kind.__mro__[len(ours)]))
    for member in {*fields, *(member for base in ours for member in vars(base))} - inherited:
        if not member.startswith("_"):
            value = getattr(kind, member, None)
            yield f"{name}.{member}{signature(value) if inspect.isfunction(value) else ''}"


def exported_names():
    for module in wd, wd.rules:
        for name in module.__all__:
            value = getattr(module, name)
            if inspect.isclass(value):
                is_built_by_users = name not in NOT_BUILT_BY_USERS and not issubclass(
                    value, Exception
                )
                yield name + (signature(value) if is_built_by_users else "")
                yield from members(name, value)
            else:
                yield name + (signature(value) if inspect.isfunction(value) else "")


def variants():
    for name, kind in BUILT_IN.items():
        assert kind.__name__ in wd.variants.__all__
        options = ", ".join(f"{each.name}={each.default!r}" for each in option_settings(kind))
        yield f"variants.{kind.__name__}({options}) is {name}"
        yield from (f"{name} declares {each.name}={each.default!r}" for each in kind.declarations)
        yield from (f"{name} offers {choice}" for choice in kind.choices)


def a_turn():
    turns = []

    class Spy(wd.rules.Variant):
        name = "spy"

        def play(self, turn):
            turns.append(turn)
            return wd.rules.Result(None)

    wd.odds(Spy(), "1D")
    return turns[0]


def results():
    with wd.Table() as table:
        imported = table.import_party("Name,Dodge\nMira,3D")
        roll = table.roll("Dodge", 10, character="Mira")
        objects = {
            "character": table.characters["Mira"],
            "imported": imported,
            "fight": table.start_fight("Dodge"),
            "question": table.roll("1D").questions[0],
            "thrown": roll.thrown[0],
            "luck": wd.luck(table),
            "fairness": wd.fairness(table),
            "explain": wd.odds("d6_plain", "1D", 4).explain(),
            "policy_roll": RollSoFar(0),
        }
        yield from (f"deck.{field.name}" for field in dataclasses.fields(table.deck))
        rows = {
            "history": table.history.with_odds(),
            "dice_history": table.dice_history,
            "ledger": table.ledger,
            "odds.rows": table.odds("1D").rows,
            "explain": objects["explain"],
            "compare": wd.compare("d6_plain", "1D", 1),
            "luck": wd.luck(table),
            "fairness": wd.fairness(table),
        }
    for name, value in objects.items():
        yield from members(name, type(value))
    instances = {
        **{name: objects[name] for name in ("luck", "fairness")},
        "Rows": wd.Rows(),
        "WildDieError": wd.WildDieError(""),
        "FaceNeeded": wd.FaceNeeded(""),
        "Turn": a_turn(),
    }
    for name, value in instances.items():
        yield from (f"{name}.{key}" for key in vars(value) if not key.startswith("_"))
    for name, each in rows.items():
        yield from (f"{name}[{key!r}]: {kind.__name__}" for key, kind in each.columns.items())
    yield from (f"simulate[{key!r}]" for key in wd.simulate("d6_plain", "1D", n=1))


def surface():
    return sorted({*exported_names(), *variants(), *results()})


def test_the_public_surface_is_the_pinned_one():
    pinned, found = set(PINNED.read_text("utf-8").splitlines()), set(surface())
    assert sorted(pinned - found) == [], "programs that use these would break"
    assert sorted(found - pinned) == [], "these are public: pin them, or make them private"


def test_the_manual_names_all_of_it():
    manual = " ".join(page.read_text("utf-8") for page in MANUAL.glob("*.md"))
    names = {re.search(r"(\w+)(\(|'\]|=|$)", line)[1] for line in surface()}
    code = " ".join(re.findall(r"```.*?```|`[^`]+`", manual, re.DOTALL))
    assert sorted(names - set(re.findall(r"\w+", code))) == []

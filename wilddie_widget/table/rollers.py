"""Working out who rolls."""

from collections.abc import Iterable, Iterator, Mapping, Set

from wilddie_widget.errors import WildDieError, closest
from wilddie_widget.inputs import as_name, as_text, name_key, whole_number
from wilddie_widget.limits import MAX_ROLL_MANY
from wilddie_widget.storage import rolls
from wilddie_widget.storage.connection import Connection
from wilddie_widget.storage.state import NOBODY, Roller, Sheet, State


def find_sheet(state: State, given: object) -> Sheet:
    """Return the character in play under this name, whatever its case."""
    name = as_name(given)
    key = name_key(name)
    sheet = state.names.get(key)
    if sheet is None:
        hint = closest(name, [sheet.name for sheet in state.active()])
        problem = f"There is no character {name!r}.{hint or ' Add the character first.'}"
    elif sheet.retired:
        problem = f"{sheet.name} has retired. Pick a character who is in play."
    elif name_key(sheet.name) != key:
        problem = f"{name} is now called {sheet.name}. Use that name."
    else:
        return sheet
    raise WildDieError(problem, field="character")


def named_roller(state: State, character: object) -> Roller:
    """Return nobody, a character, or a numbered trooper of a character's sheet."""
    if character is None or not as_text(character, "character").strip():
        return NOBODY
    trooper = state.as_trooper(as_name(character))
    if trooper and trooper.sheet and not trooper.sheet.retired:
        return trooper
    return Roller(find_sheet(state, character))


def find_roller(db: Connection, state: State, character: object) -> Roller:
    """Return the roller named. A trooper is one only once a group roll has numbered them."""
    roller = named_roller(state, character)
    if roller.trooper and not rolls.has_rolled(db, roller):
        return Roller(find_sheet(state, character))
    return roller


def find_group(state: State, characters: object) -> list[Roller]:
    counts: dict[int, int] = {}
    for sheet, count in _members(state, characters):
        if sheet.id in counts:
            raise WildDieError(
                f"{sheet.name} is named twice. For several from one sheet, give a count: "
                f"{{{sheet.name!r}: 2}}.",
                field="characters",
            )
        counts[sheet.id] = count
    if not 1 <= (size := sum(counts.values())) <= MAX_ROLL_MANY:
        raise WildDieError(
            f"A group has 1 to {MAX_ROLL_MANY:,} rollers, and this one has {size:,}. "
            "Add characters, or name those who roll.",
            field="characters",
        )
    rollers = [
        state.roller(sheet_id, number)
        for sheet_id, count in counts.items()
        for number in (range(1, count + 1) if count > 1 else [0])
    ]
    for roller in rollers:
        if roller.trooper and name_key(roller.name) in state.names:
            raise WildDieError(
                f"A character has or had the name {roller.name}, so a numbered trooper cannot. "
                "Rename the sheet that the troopers share.",
                field="characters",
            )
    return rollers


def _members(state: State, characters: object) -> Iterator[tuple[Sheet, int]]:
    if characters is None:
        yield from ((sheet, 1) for sheet in state.active())
    elif isinstance(characters, Mapping):
        for name, count in characters.items():
            sheet = find_sheet(state, name)
            try:
                yield sheet, whole_number(count, f"The count of {sheet.name}", 1, MAX_ROLL_MANY)
            except WildDieError as error:
                raise WildDieError(str(error), field="characters") from None
    elif isinstance(characters, Iterable) and not _is_one_value(characters):
        # A set has no order of its own, and the dice follow from the order.
        names = sorted(characters, key=str) if isinstance(characters, Set) else characters
        yield from ((find_sheet(state, name), 1) for name in names)
    else:
        yield find_sheet(state, characters), 1


def _is_one_value(value: object) -> bool:
    return isinstance(value, str | bytes) or getattr(value, "ndim", 1) == 0

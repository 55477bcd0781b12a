"""Working out who rolls."""

from collections.abc import Iterable, Iterator, Mapping, Set

from wilddie_widget.errors import WildDieError
from wilddie_widget.inputs import as_name, as_text, name_key, whole_number
from wilddie_widget.limits import MAX_ROLL_MANY

from .connection import Connection
from .state import NOBODY, Roller, Sheet, State


def find_roller(db: Connection, state: State, character: object) -> Roller:
    """Return nobody, a character, or a trooper whom a group roll has numbered."""
    if character is None or not as_text(character, "character").strip():
        return NOBODY
    trooper = state.as_trooper(as_name(character))
    if trooper and trooper.sheet and not trooper.sheet.retired:
        query = "SELECT 1 FROM rolls WHERE character_id = ? AND trooper = ? LIMIT 1"
        if db.execute(query, (trooper.character_id, trooper.trooper)).fetchall():
            return trooper
    return Roller(state.find(character))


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
            sheet = state.find(name)
            try:
                yield sheet, whole_number(count, f"The count of {sheet.name}", 1, MAX_ROLL_MANY)
            except WildDieError as error:
                raise WildDieError(str(error), field="characters") from None
    elif isinstance(characters, Iterable) and not _is_one_value(characters):
        # A set has no order of its own, and the dice follow from the order.
        names = sorted(characters, key=str) if isinstance(characters, Set) else characters
        yield from ((state.find(name), 1) for name in names)
    else:
        yield state.find(characters), 1


def _is_one_value(value: object) -> bool:
    return isinstance(value, str | bytes) or getattr(value, "ndim", 1) == 0

"""Working out who rolls."""

from collections.abc import Iterable, Iterator, Mapping, Set

from wilddie_widget.errors import WildDieError, closest
from wilddie_widget.inputs import as_name, as_text, name_key, whole_number
from wilddie_widget.limits import MAX_ROLL_MANY
from wilddie_widget.storage import rolls
from wilddie_widget.storage.connection import Connection
from wilddie_widget.storage.fights import Who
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
    """Return the roller named. A number after a sheet's name must be a trooper's."""
    roller = named_roller(state, character)
    if roller.sheet and roller.trooper and not _is_numbered(db, state, roller):
        raise WildDieError(
            f"There is no character {roller.name!r}. Did you mean {roller.sheet.name!r}? A group "
            f"roll or a fight numbers troopers, as in characters={{{roller.sheet.name!r}: 6}}.",
            field="character",
        )
    return roller


def find_someone(db: Connection, state: State, name: object) -> Roller:
    """Return a character or a numbered trooper, and never nobody."""
    return find_roller(db, state, as_name(name))


def find_group(db: Connection, state: State, characters: object) -> list[Roller]:
    members: dict[Who, tuple[Roller, int]] = {}
    for member, count in _members(db, state, characters):
        if member.who in members:
            raise _named_twice(member)
        members[member.who] = member, count
    if not 1 <= (size := sum(count for _, count in members.values())) <= MAX_ROLL_MANY:
        raise WildDieError(
            f"A group has 1 to {MAX_ROLL_MANY:,} rollers, and this one has {size:,}. "
            "Add characters, or name those who roll.",
            field="characters",
        )
    rollers: dict[Who, Roller] = {}
    for member, count in members.values():
        for roller in troopers(state, member, range(1, count + 1)) if count > 1 else [member]:
            if roller.who in rollers:
                raise _named_twice(roller)
            rollers[roller.who] = roller
    return [*rollers.values()]


def troopers(state: State, member: Roller, numbers: range) -> list[Roller]:
    """Return some numbered troopers of a member's sheet."""
    if member.trooper:
        raise WildDieError(f"There is only one {member.name}. Give 1.", field="characters")
    rollers = [Roller(member.sheet, number) for number in numbers]
    for roller in rollers:
        if name_key(roller.name) in state.names:
            raise WildDieError(
                f"A character has or had the name {roller.name}, so a numbered trooper cannot. "
                "Rename the sheet that the troopers share.",
                field="characters",
            )
    return rollers


def _is_numbered(db: Connection, state: State, trooper: Roller) -> bool:
    if trooper.who in state.involved or rolls.has_rolled(db, trooper):
        return True
    # An NPC's sheet has as many as the GM likes, but in its fight any other number is a slip.
    return trooper.is_npc and all(sheet != trooper.character_id for sheet, _ in state.fighting)


def _named_twice(roller: Roller) -> WildDieError:
    advice = f"For several from one sheet, give a count: {{{roller.name!r}: 2}}."
    return WildDieError(
        f"{roller.name} is named twice. {'Name them once.' if roller.trooper else advice}",
        field="characters",
    )


def _members(db: Connection, state: State, characters: object) -> Iterator[tuple[Roller, int]]:
    if characters is None:
        yield from ((Roller(sheet), 1) for sheet in state.active())
    elif isinstance(characters, Mapping):
        for name, count in characters.items():
            member = find_someone(db, state, name)
            try:
                yield member, whole_number(count, f"The count of {member.name}", 1, MAX_ROLL_MANY)
            except WildDieError as error:
                raise WildDieError(str(error), field="characters") from None
    elif isinstance(characters, Iterable) and not _is_one_value(characters):
        # A set has no order of its own, and the dice follow from the order.
        names = sorted(characters, key=str) if isinstance(characters, Set) else characters
        yield from ((find_someone(db, state, name), 1) for name in names)
    else:
        yield find_someone(db, state, characters), 1


def _is_one_value(value: object) -> bool:
    return isinstance(value, str | bytes) or getattr(value, "ndim", 1) == 0

"""The formats of the campaign file. docs/campaign.md explains them.

Released files must keep opening, so a format is never edited: the next one adds to it. It adds
tables, not columns, so that stored undo steps stay valid and no row has to be rewritten.
Every table is keyed by an integer `id`, which is all that undo needs to know about it.
"""

import re
from functools import cache

APPLICATION_ID = int.from_bytes(b"WDie")

_FORMAT_1 = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = 1;

CREATE TABLE campaign (
    id INTEGER PRIMARY KEY,
    seed TEXT NOT NULL,
    session INTEGER NOT NULL,
    variant TEXT NOT NULL,
    variant_options TEXT NOT NULL
);

CREATE TABLE deck (
    id INTEGER PRIMARY KEY,
    discards TEXT NOT NULL,
    removed TEXT NOT NULL
);

CREATE TABLE characters (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    retired INTEGER NOT NULL,
    hero_points INTEGER NOT NULL,
    fate_points INTEGER NOT NULL,
    luck_points INTEGER NOT NULL,
    wyrd_points INTEGER NOT NULL,
    character_points INTEGER NOT NULL,
    force_points INTEGER NOT NULL
);

CREATE TABLE former_names (
    id INTEGER PRIMARY KEY,
    character_id INTEGER NOT NULL REFERENCES characters,
    name TEXT NOT NULL
);

CREATE TABLE traits (
    id INTEGER PRIMARY KEY,
    character_id INTEGER NOT NULL REFERENCES characters,
    name TEXT NOT NULL,
    value TEXT
);

CREATE TABLE rolls (
    id INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    session INTEGER NOT NULL,
    variant TEXT NOT NULL,
    character_id INTEGER NOT NULL,
    label TEXT NOT NULL,
    note TEXT NOT NULL,
    "check" TEXT NOT NULL,
    skill TEXT NOT NULL,
    code TEXT NOT NULL,
    dice INTEGER,
    difficulty INTEGER,
    goal INTEGER,
    faces TEXT NOT NULL,
    wild INTEGER,
    extra_faces TEXT NOT NULL,
    physical INTEGER NOT NULL,
    total INTEGER,
    success INTEGER,
    outcome TEXT NOT NULL,
    event TEXT NOT NULL,
    card TEXT NOT NULL,
    effect TEXT NOT NULL,
    chosen TEXT NOT NULL,
    victory_points INTEGER,
    initiative_modifier INTEGER,
    hero_points INTEGER NOT NULL,
    fate_points INTEGER NOT NULL,
    luck_points INTEGER NOT NULL,
    wyrd_points INTEGER NOT NULL,
    character_points INTEGER NOT NULL,
    force_points INTEGER NOT NULL,
    variant_options TEXT NOT NULL,
    declarations TEXT NOT NULL,
    first_total INTEGER,
    trooper INTEGER NOT NULL,
    thrown TEXT NOT NULL,
    working TEXT NOT NULL
);
CREATE INDEX rolls_by_roller ON rolls (character_id, trooper);
CREATE INDEX rolls_by_session ON rolls (session);
CREATE INDEX closing_draws ON rolls (session, character_id) WHERE code = '';

CREATE TABLE voided (
    id INTEGER PRIMARY KEY
);

CREATE TABLE groups (
    id INTEGER PRIMARY KEY,
    first_roll INTEGER NOT NULL,
    last_roll INTEGER NOT NULL
);

CREATE TABLE ledger (
    id INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    session INTEGER NOT NULL,
    character_id INTEGER NOT NULL REFERENCES characters,
    what TEXT NOT NULL,
    change INTEGER NOT NULL,
    balance INTEGER NOT NULL,
    roll_id INTEGER,
    value TEXT NOT NULL
);
CREATE INDEX ledger_by_roll ON ledger (roll_id);

CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    label TEXT NOT NULL,
    undone INTEGER NOT NULL,
    patches TEXT NOT NULL
);
CREATE INDEX steps_undone ON steps (id) WHERE undone;
"""

_FORMAT_2 = """
PRAGMA user_version = 2;

CREATE TABLE kinds (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    tracked INTEGER NOT NULL
);

CREATE TABLE claimed_names (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL
);

CREATE TABLE own_decks (
    id INTEGER PRIMARY KEY,
    cards TEXT NOT NULL,
    discards TEXT NOT NULL,
    removed TEXT NOT NULL
);

CREATE TABLE character_details (
    id INTEGER PRIMARY KEY REFERENCES characters,
    points TEXT NOT NULL,
    npc INTEGER
);

CREATE TABLE roll_details (
    id INTEGER PRIMARY KEY REFERENCES rolls,
    points TEXT NOT NULL,
    hidden INTEGER NOT NULL,
    opposes INTEGER,
    conditions TEXT NOT NULL,
    target_id INTEGER NOT NULL,
    target_trooper INTEGER NOT NULL,
    defence TEXT NOT NULL,
    stage TEXT NOT NULL,
    hit INTEGER,
    settled TEXT NOT NULL
);

CREATE TABLE conditions (
    id INTEGER PRIMARY KEY,
    character_id INTEGER NOT NULL REFERENCES characters,
    trooper INTEGER NOT NULL,
    name TEXT NOT NULL,
    value TEXT NOT NULL,
    rounds INTEGER
);

CREATE TABLE fight (
    id INTEGER PRIMARY KEY,
    "check" TEXT NOT NULL,
    round INTEGER NOT NULL,
    turn INTEGER NOT NULL,
    began INTEGER NOT NULL,
    first_roll INTEGER NOT NULL,
    anew INTEGER NOT NULL
);

CREATE TABLE fighters (
    id INTEGER PRIMARY KEY,
    character_id INTEGER NOT NULL REFERENCES characters,
    trooper INTEGER NOT NULL,
    roll_id INTEGER,
    has_acted INTEGER NOT NULL
);
"""

ADDITIONS = (_FORMAT_1, _FORMAT_2)
"""What each format adds to the one before."""
FORMAT = len(ADDITIONS)

# These would slow every roll in memory, so a game there gets them only once it is filtered.
FILTER_INDEXES = (
    "CREATE INDEX IF NOT EXISTS rolls_by_variant ON rolls (variant)",
    "CREATE INDEX IF NOT EXISTS rolls_by_outcome ON rolls (outcome)",
)

# No part of the file. SQLite copies a row without unpacking it only between twins, index and all.
STAGED_STEP = (
    """CREATE TEMP TABLE IF NOT EXISTS staged (
        id INTEGER PRIMARY KEY, label TEXT NOT NULL, undone INTEGER NOT NULL, patches TEXT NOT NULL
    )""",
    "CREATE INDEX IF NOT EXISTS temp.staged_undone ON staged (id) WHERE undone",
)


def schema_of(file_format: int) -> str:
    return "".join(ADDITIONS[:file_format])


@cache
def tables_of(file_format: int) -> frozenset[str]:
    return frozenset(re.findall(r"CREATE TABLE (\w+)", schema_of(file_format)))


TABLES = tables_of(FORMAT)

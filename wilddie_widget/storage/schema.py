"""Format 1 of the campaign file. docs/campaign.md explains it.

Released files must keep opening, so a change here needs a new `FORMAT` and a migration.
Every table is keyed by an integer `id`, which is all that undo needs to know about it.
"""

import re

APPLICATION_ID = int.from_bytes(b"WDie")
FORMAT = 1

SCHEMA = f"""
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};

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

TABLES = frozenset(re.findall(r"CREATE TABLE (\w+)", SCHEMA))

"""Bringing a campaign of an earlier format up to date."""

from .connection import Connection, claim_names
from .schema import ADDITIONS, FORMAT
from .state import State


def migrate(db: Connection, state: State) -> None:
    """Add what the file lacks, inside the transaction of a step that is sure to change it."""
    if state.file_format < FORMAT:
        # One by one, since executescript would commit.
        for statement in "".join(ADDITIONS[state.file_format :]).split(";"):
            db.execute(statement)
        claim_names(db, sorted(state.claimed_names))
        state.file_format = FORMAT

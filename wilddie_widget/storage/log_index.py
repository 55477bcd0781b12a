"""A log as a campaign in memory, so that it is searched just as a table's history is."""

from collections.abc import Iterator, Sequence
from functools import cache
from operator import itemgetter

from wilddie_widget.inputs import name_key
from wilddie_widget.results import Row

from .connection import Connection, new_campaign
from .filters import MENUS, SEARCHED
from .state import unnumbered

_TEXTS = [
    name for name in dict.fromkeys([*MENUS, *SEARCHED]) if name not in {"character", "session"}
]
_INDEXED = ["id", "character_id", "trooper", "session", *_TEXTS]


def index_log(rows: Sequence[Row]) -> Connection:
    """Store what filters look at. A row's id is its place, from 1, since joined logs repeat theirs.

    A log has no sheets, so a name that ends in a number is taken for a numbered trooper's.
    """
    sheets: dict[str, tuple[int, str]] = {}

    @cache
    def roller(name: str) -> tuple[int, int]:
        if not name:
            return 0, 0
        stem, trooper = unnumbered(_storable(name))
        return sheets.setdefault(name_key(stem), (len(sheets) + 1, stem))[0], trooper

    def indexed() -> Iterator[tuple[object, ...]]:
        texts, storable = itemgetter(*_TEXTS), cache(_storable)
        for place, row in enumerate(rows, 1):
            yield place, *roller(row["character"]), row["session"] or 0, *map(storable, texts(row))

    db = new_campaign(0, "", "")
    db.begin(writing=True)
    db.executemany(_insertion(db, "rolls", _INDEXED), indexed())
    db.executemany(_insertion(db, "characters", ["id", "name"]), sheets.values())
    db.commit()
    return db


def _storable(text: str) -> str:
    return str(text or "").encode(errors="replace").decode()


def _insertion(db: Connection, table: str, given: Sequence[str]) -> str:
    """Return a statement that takes the `given` columns in that order, and puts 0 in the rest."""
    columns = db.execute("SELECT name FROM pragma_table_info(?)", (table,))
    values = [f"?{given.index(name) + 1}" if name in given else "0" for (name,) in columns]
    return f"INSERT INTO {table} VALUES ({', '.join(values)})"

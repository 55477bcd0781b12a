"""One campaign in SQLite, in memory or in a file, with one transaction a call."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from threading import RLock, local
from typing import Concatenate, Generic, NamedTuple, ParamSpec, Protocol, TypeVar

from wilddie_widget.errors import WildDieError

from .audit import is_damaged
from .connection import Connection
from .failures import AMBIGUOUS, damaged, error_code, explain, explained
from .file import CampaignFile, campaign_file
from .migration import migrate
from .new_file import save_copy
from .state import State, load_state
from .step import Step
from .undo import flip, step_label

P = ParamSpec("P")
T = TypeVar("T")
Seen = TypeVar("Seen")

CLOSED = "This table is closed. Make a new Table to go on."
_NESTED = "A table cannot be used from inside its own step. Use it before or after the call."


class Status(NamedTuple):
    """What a look is told besides the campaign.

    `revision` rises with every change. `trouble` says why steps cannot be saved, or is empty.
    `followed` holds the ids of rolls that a watcher wants to see, however old they are.
    """

    revision: int
    path: Path | None
    trouble: str
    followed: list[int]


class Watcher(Protocol):
    """Whoever follows a store."""

    def followed_rolls(self) -> Iterable[int]:
        """Name the rolls that the next look should take in."""

    def after_change(self) -> None:
        """Hear that the store's `latest` is new. No transaction is open."""

    def before_closing(self) -> None:
        """Hear that the store is about to close, while it can still be read."""


class _Conditions(local):
    """What must hold for this thread's steps."""

    held: tuple[Callable[..., None], ...] = ()

    @contextmanager
    def set_to(self, conditions: tuple[Callable[..., None], ...]) -> Iterator[None]:
        before, self.held = self.held, conditions
        try:
            yield
        finally:
            self.held = before


class Store(Generic[Seen]):
    """Runs work against the campaign as it is now, whole or not at all.

    While it has `watchers`, the transaction that makes or notices a change also takes one `look` at
    the campaign, so that they need not read it again. `complete` adds to a state that was just
    loaded what the file cannot know.
    """

    def __init__(
        self,
        db: Connection | Path,
        look: Callable[[Connection, State, Status], Seen],
        complete: Callable[[State], None] = lambda _: None,
    ) -> None:
        self.lock = RLock()
        self.watchers: list[Watcher] = []
        self._look = look
        self._complete = complete
        self._step: Step | None = None
        self._conditions = _Conditions()
        self._file: CampaignFile | None = None
        if isinstance(db, Path):
            self._file, db = _open(db)
        self._db: Connection | None = db
        self._state: State | None = None
        self._is_state_unsaved = False
        self._data_version: int | None = None
        self._revision = 0
        self._seen_at = -1
        self._seen: Seen

    @property
    def is_closed(self) -> bool:
        return self._db is None

    @property
    def path(self) -> Path | None:
        return self._file.path if self._file else None

    @property
    def latest(self) -> Seen:
        """What the last look saw. Another process may have taken a step since."""
        return self.current() if self._seen_at < 0 else self._seen

    def current(self) -> Seen:
        """Return what a look sees now. If nothing has changed, that is the last one's."""
        self._transact(lambda _, __: None, writing=False, looking=True)
        return self._seen

    def glance(self) -> None:
        """Look again if the file seems to have changed, which takes no transaction to tell."""
        if self._seen_at != self._revision or (self._file and self._file.seems_changed()):
            self.current()

    def read(
        self, work: Callable[Concatenate[Connection, State, P], T], *args: P.args, **named: P.kwargs
    ) -> T:
        return self._transact(lambda db, state: work(db, state, *args, **named), writing=False)

    def step(self, work: Callable[Concatenate[Step, P], T], *args: P.args, **named: P.kwargs) -> T:
        def as_step(db: Connection, state: State) -> T:
            step = self._step = Step(db, state)
            result = work(step, *args, **named)
            if step.finish():
                self._revision += 1
            return result

        return self._write(as_step)

    def provided(
        self, condition: Callable[[Connection, Seen], None]
    ) -> AbstractContextManager[None]:
        """Let `condition` refuse the steps of a block, from within their own transactions."""
        return self._conditions.set_to((*self._conditions.held, condition))

    def travel(self, *, redo: bool) -> str:
        """Undo or redo one step, and return its label."""

        def swap(db: Connection, state: State) -> str:
            if not 1 <= (step_id := state.steps_done + redo) <= state.steps_kept:
                raise WildDieError(f"There is nothing to {'redo' if redo else 'undo'}.")
            self._state = None
            migrate(db, state)
            flip(db, step_id, state.tallies)
            self._load(db).tallies = state.tallies
            self._revision += 1
            return step_label(db, step_id)

        return self._write(swap)

    def copy_to(self, path: Path) -> None:
        """Copy the campaign to a new file, and read it back."""
        self.read(lambda db, _: save_copy(db, self.path, path))

    def move_to(self, path: Path) -> None:
        """Copy the campaign to a new file, and go on in that file."""
        with self.lock:
            self.copy_to(path)
            self._file, db = _open(path)
            self._switch(db)
        self.touch()

    def touch(self) -> None:
        """Report a change that is no step, such as a house rule supplied."""
        with self.lock:
            self._revision += 1
        if self.watchers:
            self.current()

    def close(self) -> None:
        watchers, self.watchers = self.watchers, []
        try:
            _call_each([watcher.before_closing for watcher in watchers])
        finally:
            with self.lock:
                if self._db is not None:
                    self._db.close()
                self._db = self._state = None

    def _write(self, work: Callable[[Connection, State], T]) -> T:
        def checked(db: Connection, state: State) -> T:
            for condition in self._conditions.held:
                is_seen = self._seen_at == self._revision
                condition(db, self._seen if is_seen else self._look(db, state, self._status()))
            return work(db, state)

        try:
            return self._transact(checked, writing=True)
        except WildDieError:
            # A refusal changes nothing, but it may have come upon another process's change.
            if self.watchers and self._seen_at != self._revision:
                with suppress(WildDieError):
                    self.current()
            raise

    def _transact(
        self, work: Callable[[Connection, State], T], *, writing: bool, looking: bool = False
    ) -> T:
        with self.lock:
            if self._db is not None and self._db.in_transaction:
                raise WildDieError(_NESTED)
            try:
                # This rolls back in C, where a second interrupt cannot leave the lock held.
                with self._connection(writing=writing) as db:
                    self._begin(db, writing=writing)
                    result = work(db, self._state or self._load(db))
                    if has_news := (looking or self.watchers) and self._seen_at != self._revision:
                        seen = self._look(db, self._state or self._load(db), self._status())
                    db.commit()
            except BaseException as error:
                if self._step and self._step.on_failure:
                    self._step.on_failure()
                self._recover(error)
                raise
            finally:
                self._step = None
            self._is_state_unsaved = False
            if writing and self._file:
                self._file.accept_own_write()
            if has_news:
                self._seen, self._seen_at = seen, self._revision
        if has_news:
            with self._conditions.set_to(()):  # They do not bind a step that an observer takes.
                _call_each([watcher.after_change for watcher in self.watchers])
        return result

    def _connection(self, *, writing: bool) -> Connection:
        if self._db is None:
            raise WildDieError(CLOSED)
        if self._file:
            trouble = self._file.trouble
            if reopened := self._file.reconnect_if_changed():
                self._switch(reopened)
            elif self._file.trouble != trouble:
                self._revision += 1
            if writing and self._file.trouble:
                raise WildDieError(self._file.trouble, field="path")
        return self._db

    def _begin(self, db: Connection, *, writing: bool) -> None:
        data_version = db.begin(writing=writing)
        if self._data_version not in (None, data_version):
            self._state = None
            self._revision += 1
        if self._is_state_unsaved:  # a step changed it, and then failed or was interrupted
            self._state = None
        self._data_version, self._is_state_unsaved = data_version, writing

    def _load(self, db: Connection) -> State:
        state = load_state(db)
        self._complete(state)
        self._state = state
        return state

    def _status(self) -> Status:
        trouble = self._file.trouble if self._file else ""
        followed = [roll_id for watcher in self.watchers for roll_id in watcher.followed_rolls()]
        return Status(self._revision, self.path, trouble, followed)

    def _recover(self, error: BaseException) -> None:
        """Let go of the file, and raise a refusal in place of an error that it has caused."""
        if self._db is None:
            return
        self._db.stop_reading()
        self._db.test.raise_what_it_raised()
        if isinstance(error, WildDieError) or not isinstance(error, Exception):
            return
        may_be_damage = not isinstance(error, sqlite3.Error) or error_code(error) in AMBIGUOUS
        if may_be_damage and self.path and is_damaged(self._db):
            raise damaged(self.path) from None
        if isinstance(error, sqlite3.Error):
            raise explain(error, self.path) from None

    def _switch(self, db: Connection) -> None:
        old, self._db, self._state, self._data_version = self._db, db, None, None
        self._revision += 1
        if old is not None:
            old.close()


def no_look(*_: object) -> None:
    """See nothing, for a store that nobody watches."""


def _open(path: Path) -> tuple[CampaignFile, Connection]:
    with explained(path):
        file = campaign_file(path)
        return file, file.connect()


def _call_each(callbacks: list[Callable[[], object]]) -> None:
    """Call them all, since one's fault is not the others', and then raise the first error."""
    errors = []
    for callback in callbacks:
        try:
            callback()
        except Exception as error:  # noqa: BLE001
            errors.append(error)
    if errors:
        raise errors[0]

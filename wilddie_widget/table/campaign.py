"""Starting and opening a campaign, and the steps that concern all of it."""

import secrets
from contextlib import closing
from functools import partial

from wilddie_widget.errors import warn
from wilddie_widget.history import History
from wilddie_widget.inputs import as_path, read_seed
from wilddie_widget.rules.call import settings_text
from wilddie_widget.storage import search
from wilddie_widget.storage.connection import Connection, new_campaign
from wilddie_widget.storage.filters import EVERYTHING, HistoryFilter
from wilddie_widget.storage.new_file import create_if_missing, has_other_names
from wilddie_widget.storage.state import State
from wilddie_widget.storage.step import Step
from wilddie_widget.storage.store import Store, no_look
from wilddie_widget.variants.registry import DEFAULT_VARIANT, has_a_later_name

from . import kinds
from .rulebook import Rulebook
from .snapshot import Snapshot, take_snapshot


def open_store(rulebook: Rulebook, given: object, path: object, seed: object) -> Store[Snapshot]:
    """Open the campaign at `path`, or start one there or in memory."""
    variant = rulebook.learn(DEFAULT_VARIANT if given is None else given)
    options = settings_text(variant.options())
    first_seed = secrets.randbits(128) if seed is None else read_seed(seed)
    claimed = [variant.name] * has_a_later_name(variant)
    start = partial(new_campaign, first_seed, variant.name, options, claimed)
    file = None if path is None else as_path(path)
    if file:
        create_if_missing(file, start)
    store = Store(
        file or start(),
        partial(take_snapshot, rulebook),
        partial(_complete, rulebook),
    )
    state = store.read(lambda _, state: state)
    if file and has_other_names(file):
        warn(
            f"{file} has another name, a hard link. After a crash, opening it by one name can "
            "damage what was played under the other. Delete that name, or use a symbolic link."
        )
    # A bare name says nothing about options, so it agrees with any.
    same_options = isinstance(given, str) or options == state.variant_options
    if given is not None and not (variant.name == state.variant and same_options):
        kept = f"{state.variant} {state.variant_options}".strip()
        warn(f"{store.path} keeps its own variant, {kept}. To switch, assign to .variant.")
    return store


def read_campaign(path: object) -> History:
    """Return a campaign's history, without taking a step in it."""
    rulebook = Rulebook()
    with closing(Store(as_path(path), no_look, rulebook.give_way)) as store:
        return store.read(history_of, rulebook)


def history_of(
    db: Connection, state: State, rulebook: Rulebook, wanted: HistoryFilter = EVERYTHING
) -> History:
    return rulebook.history(state, search.rows(db, state, wanted))


def switch_variant(step: Step, rulebook: Rulebook, given: object) -> None:
    variant = rulebook.meant_by(given)
    kinds.adopt(step, rulebook, variant)
    is_other = variant.name != step.state.variant
    step.set_variant(variant.name, settings_text(variant.options()))
    step.label = f"{'switching to' if is_other else 'changing the options of'} {variant.title}"


def new_session(step: Step) -> None:
    step.set_session(step.state.session + 1)
    step.restore_decks()
    step.label = f"starting game session {step.state.session}"


def _complete(rulebook: Rulebook, state: State) -> None:
    rulebook.give_way(state)
    kinds.add_those_in_play(rulebook, state)

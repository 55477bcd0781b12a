"""Starting and opening a campaign, and the steps that concern all of it."""

import secrets
from contextlib import closing

from wilddie_widget.errors import warn
from wilddie_widget.inputs import read_seed
from wilddie_widget.results import Row
from wilddie_widget.rules import Variant
from wilddie_widget.rules.call import settings_text
from wilddie_widget.rules.cards import NONE_DRAWN
from wilddie_widget.variants.registry import DEFAULT_VARIANT

from . import file, history
from .connection import Connection, MemoryConnection
from .rolling import set_deck
from .rulebook import Rulebook
from .schema import SCHEMA
from .step import Step
from .store import Store


def open_store(rulebook: Rulebook, given: object, path: object, seed: object) -> Store:
    """Open the campaign at `path`, or start one there or in memory."""
    variant = rulebook.learn(DEFAULT_VARIANT if given is None else given)
    options = settings_text(variant.options())
    first_seed = secrets.randbits(128) if seed is None else read_seed(seed)

    def start() -> Connection:
        db = MemoryConnection()
        db.executescript(SCHEMA)
        row = (str(first_seed), variant.name, options)
        db.execute("INSERT INTO campaign VALUES (1, ?, 1, ?, ?)", row)
        db.execute("INSERT INTO deck VALUES (1, '', '')")
        return db

    store = Store(start()) if path is None else Store.open(file.as_path(path), start)
    state = store.state()
    # A bare name says nothing about options, so it agrees with any.
    same_options = isinstance(given, str) or options == state.variant_options
    if given is not None and not (variant.name == state.variant and same_options):
        kept = f"{state.variant} {state.variant_options}".strip()
        warn(f"{store.path} keeps its own variant, {kept}. To switch, assign to .variant.")
    return store


def read_campaign(path: object) -> list[Row]:
    """Return a campaign's history, without taking a step in it."""
    with closing(Store.open(file.as_path(path))) as store:
        return store.read(history.rows)


def switch_variant(step: Step, variant: Variant) -> None:
    state = step.state
    is_other = variant.name != state.variant
    state.variant, state.variant_options = variant.name, settings_text(variant.options())
    step.replace("campaign", 1, state.campaign_row())
    step.label = f"{'switching to' if is_other else 'changing the options of'} {variant.title}"


def new_session(step: Step) -> None:
    step.state.session += 1
    step.replace("campaign", 1, step.state.campaign_row())
    set_deck(step, NONE_DRAWN)
    step.label = f"starting game session {step.state.session}"

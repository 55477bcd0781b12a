"""The words that character sheets use."""

import re

from wilddie_widget.files.cells import keyword, keywords
from wilddie_widget.rules.points import POINTS

NAME_HEADINGS = keywords(
    """character, character name, characters, char, pc, pc name, npc, hero, name, names, who,
    player, player name, nom, nombre, nome, personnage, personaje, charakter"""
)
TRAIT_HEADINGS = keywords(
    """trait, traits, skill, skills, skill name, attribute skill, skill attribute, attribute,
    attributes, stat, stats, ability, characteristic, variable"""
)
VALUE_HEADINGS = keywords(
    "dice, die code, dice code, code, value, rating, level, pool, dice pool, score, rank, die"
)
# Seeing these down the first column shows that the characters run across.
WELL_KNOWN_TRAITS = frozenset(
    keywords(
        """dexterity, knowledge, mechanical, perception, strength, technical, agility, brawn,
        charm, coordination, reflexes, physique, endurance, wits, tech, dodge, blaster"""
    )
)
PROSE_LABELS = frozenset(
    keywords(
        """equipment, gear, items, inventory, possessions, weapons, notes, note, comments, comment,
        remarks, description, physical description, background, personality, objectives, quote,
        a quote, capsule, special abilities, story factors, type, template, species, race, gender,
        sex, player, player name, age, height, weight, credits, firebirds, money, xp, id"""
    )
)
SECTION_WORDS = frozenset(
    keywords(
        """skill, skills, attribute, attributes, trait, traits, stat, stats, characteristics,
        points, and, natural, learned, dice, die, code, value, specializations, specialisations,
        body, mind, spirit"""
    )
)
SENTENCE_WORDS = frozenset(keywords("is, are, was, has, have, gets, get, can, may, adds, does"))
TOTALS = frozenset(keywords("total, totals, sum, grand total, average, party total"))

_POINT_STEMS = {kind.removesuffix("_points"): kind for kind in POINTS}
_POINT_STEMS["char"] = _POINT_STEMS["character"]
_POINTS_HEADING = re.compile(r"(\w+?) ?(?:points?|pts?)")
# "FP" and "HP" are left out: each stands for two things.
_POINT_NICKNAMES = {"cp": "character_points", "cps": "character_points", "wyrd": "wyrd_points"}


def point_kind(name: str) -> str | None:
    """Give the kind of points that a heading such as "Char. Pts" names."""
    words = keyword(name)
    if found := _POINTS_HEADING.fullmatch(words):
        return _POINT_STEMS.get(found[1])
    return _POINT_NICKNAMES.get(words)


def is_stat(name: str) -> bool:
    return keyword(name) in WELL_KNOWN_TRAITS or point_kind(name) is not None

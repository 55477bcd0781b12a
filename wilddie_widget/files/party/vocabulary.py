"""The words that character sheets use."""

import re
from collections.abc import Sequence

from wilddie_widget.files.cells import keyword, keywords
from wilddie_widget.rules.points import POINTS, point_title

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

_POINTS_HEADING = re.compile(r"(.+?) ?(?:points?|pts?)")
# "FP" and "HP" are left out: each stands for two things.
_POINT_NICKNAMES = {"cp": "character_points", "cps": "character_points", "wyrd": "wyrd_points"}


class Stats:
    """Recognises the names of stats, in a campaign that knows these `kinds` of points."""

    def __init__(self, kinds: Sequence[str] = POINTS) -> None:
        further = [kind for kind in kinds if kind not in POINTS]
        self._names = {
            **_POINT_NICKNAMES,
            **{keyword(point_title(kind)): kind for kind in further},
            **{keyword(kind): kind for kind in further},
        }
        self._stems = {"char": "character_points"} | {
            keyword(kind).removesuffix(" points"): kind for kind in reversed(kinds)
        }

    def point_kind(self, name: str) -> str | None:
        """Give the kind of points that a heading such as "Char. Pts" names."""
        words = keyword(name)
        if words not in self._names and (found := _POINTS_HEADING.fullmatch(words)):
            return self._stems.get(found[1])
        return self._names.get(words)

    def __contains__(self, name: str) -> bool:
        return keyword(name) in WELL_KNOWN_TRAITS or self.point_kind(name) is not None

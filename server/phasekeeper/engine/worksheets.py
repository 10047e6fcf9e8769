"""What a game says of the spreadsheets that can be its packs."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from phasekeeper.engine.values import Json


class Worksheet(NamedTuple):
    """One sort of entry, with one to a row. Each key, and each label in its `form`, is a heading too."""

    title: str
    section: str
    #: What the column of names can be headed. An export uses the first.
    nouns: Sequence[str]
    form: str | None = None
    #: By key, with dots for nesting. An export uses the first, and it wins where a table has several.
    headings: Mapping[str, Sequence[str]] = {}
    #: Keys whose own name often means something else, as `cost` can be a price.
    doubtful: Sequence[str] = ()
    #: What each of its entries has, unasked.
    fixed: Json = {}


PROFILES = Worksheet(
    "Profiles",
    "profiles",
    ("Profile", "Character", "NPC", "PC", "Creature", "Monster", "Enemy", "Combatant"),
    "profile",
    {"weapons": ("Weapons", "Weapon"), "extends": ("Extends", "Based on"), "notes": ("Notes", "Description")},
)
WEAPONS = Worksheet("Weapons", "weapons", ("Weapon",), "weapons", {"damage": ("Damage", "Dmg")})

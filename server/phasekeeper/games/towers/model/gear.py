"""A weapon as a combatant carries it."""

from phasekeeper.engine.records import Frozen


class Weapon(Frozen, frozen=True, cache_hash=True):
    name: str
    type: str
    attack: int
    damage: int
    #: None for a melee weapon.
    increment: int | None
    #: None if it needs no ammunition.
    shots: int | None
    keywords: tuple[str, ...]
    off_hand: bool

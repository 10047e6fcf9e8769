"""A weapon as a combatant carries it."""

from collections.abc import Collection

from phasekeeper.engine.records import Frozen

UNARMED = "unarmed"


class Weapon(Frozen, frozen=True, cache_hash=True):
    name: str
    type: str
    attack: int
    damage: int
    #: None for a melee weapon.
    increment: int | None
    #: None if it needs no ammunition. Of one that can be thrown, how many are at hand.
    shots: int | None
    keywords: tuple[str, ...]
    off_hand: bool
    reach: int = 1
    #: Its range increment when thrown, if it can be.
    thrown: int | None = None
    #: The rounds carried besides those in it. None for no limit.
    spare: int | None = None
    no_lethal: bool = False

    def is_any_of(self, words: Collection[str]) -> bool:
        return self.type in words or any(word in words for word in self.keywords)

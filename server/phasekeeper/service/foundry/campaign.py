"""What a world's other fights know of a character."""

from functools import cached_property
from typing import Any, NamedTuple

from cachetools import cachedmethod

from phasekeeper.engine.game import Game
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.values import Json
from phasekeeper.service.foundry.sheets import sheet_values, with_maxima
from phasekeeper.service.foundry.stamps import Stamp
from phasekeeper.store.encounters import DEPARTED_NOTE, Store


class Appearance(NamedTuple):
    """A character in one fight, as it is now or as it left."""

    values: Json
    defeated: bool
    #: Whether it is still in that fight, and the fight is still running.
    fighting: bool


class Campaign:
    """Reads the store, and so is made afresh for each request."""

    def __init__(self, store: Store, world: str, rules: Game[Any]) -> None:
        self._store, self._world, self._rules = store, world, rules
        self._fights: dict[str, tuple[int, dict[str, Appearance]]] = {}

    @cached_property
    def kept(self) -> dict[str, Json]:
        """By character, what it took from the last fight that it ended."""
        return self._store.carried(self._world, self._rules.name)

    def as_stamper_has(self, stamp: Stamp, character: str) -> Appearance | None:
        """The character in the fight that last stamped its sheet, if the service still has that much of it."""
        if stamp.encounter is None or not stamp.is_about(character):
            return None
        seq, cast = self._read(stamp.encounter)
        return cast.get(character) if seq >= stamp.seq else None

    @cachedmethod(lambda self: self._fights)
    def _read(self, encounter: str) -> tuple[int, dict[str, Appearance]]:
        try:
            log = self._store.in_campaign(encounter, self._world, self._rules.name)
            if log is None:
                return -1, {}
            state, departed = log.state(), self._store.note(encounter, DEPARTED_NOTE) or {}
        except Refusal as refusal:
            # One damaged fight mustn't hold up the others.
            if refusal.code != "damaged":
                raise
            return -1, {}
        cast = {
            character: Appearance(with_maxima(each["values"], each["maxima"]), each["defeated"], False)
            for character, each in departed.items()
        }
        for name, mirrored in self._rules.mirror(self._rules.context(state))["combatants"].items():
            present = Appearance(sheet_values(mirrored), mirrored["defeated"], not state["ended"])
            cast[state["combatants"][name]["character"]] = present
        return len(log) - 1, cast

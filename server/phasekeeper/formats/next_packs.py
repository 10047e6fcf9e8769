"""The packs of the fight after this one: its own, the GM's library as it is now, and optional ones it lacked."""

from collections.abc import Iterator, Sequence
from typing import Any

from phasekeeper.engine.values import Json, pick
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.game_format import GameFormat
from phasekeeper.formats.gathering import typed_key
from phasekeeper.formats.names import as_entry
from phasekeeper.formats.packs import builtin_pack, lacking_packs, merged_pack, optional_packs, sections


def _asking_for(names: Sequence[str]) -> list[Json]:
    return [{"builtin": name} for name in names]


def _names_in(packs: Sequence[Any], section: str) -> list[str]:
    listed = [own.get(typed_key(own, section)) for own in packs if isinstance(own, dict)]
    return [as_entry(str(name)) for entries in listed if isinstance(entries, dict) for name in entries]


def _homemade(specs: Sequence[Json]) -> Iterator[tuple[str, Json]]:
    """The weapons that have no type, only figures of their own."""
    for weapons in (spec["weapons"] for spec in specs if isinstance(spec.get("weapons"), dict)):
        for key, own in weapons.items():
            if isinstance(own, dict) and not own.get("type"):
                yield key, pick(own, "damage")


class NextPacks:
    """`cast` is what is said of those who go on to it."""

    def __init__(self, game: GameFormat, pack: Json, library: Sequence[Any], cast: Sequence[Json]) -> None:
        self._game, self._optional = game, optional_packs(game.rules.name)
        lacking = lacking_packs(game, pack)
        #: The optional packs that it could gain.
        self.offered = list(lacking)
        self.warnings: list[str] = []
        asked = [own.get("builtin") for own in library if isinstance(own, dict)]
        self._gained = [name for name in lacking if name in asked]
        self._pack = {"replace": True, **pack}
        # A homemade weapon would take its other figures from a gained one of the same name.
        gained = _names_in([self._optional[name] for name in self._gained], "weapons")
        if own := pick(dict(_homemade([*cast, *pack.get("profiles", {}).values()])), *gained):
            self._pack["weapons"] = own | pack["weapons"]
        if library:
            self._take_up(library)

    def _take_up(self, library: Sequence[Any]) -> None:
        """Each entry that the library names becomes as it is now, if the two fit together."""
        game, updated = self._game, dict(self._pack)
        try:
            fresh = merged_pack(game, [*library, *_asking_for(list(self._optional))])
            for section in sections(game):
                own = pick(fresh.get(section, {}), *_names_in(library, section))
                updated[section] = self._pack.get(section, {}) | own
            merged_pack(game, [updated, *_asking_for(self._gained)])
        except InvalidInput as error:
            first = error.faults[0]
            why = Fault(first.path[2:], first.message)
            self.warnings.append(f"Your own entries stay as the last fight had them. {why}")
        else:
            self._pack = updated

    def around(self, own: Sequence[Any] = ()) -> list[Any]:
        """With a scenario's `own`. Its entry wins whole over an optional pack's, as in a first fight."""
        pack, built_in = dict(self._pack), builtin_pack(self._game.rules.name)
        for name in self._optional if own else ():
            theirs = merged_pack(self._game, _asking_for([name]))
            for section in sections(self._game):
                replaced = pick(theirs[section], *_names_in(own, section))
                pack[section] = {
                    key: entry
                    for key, entry in pack.get(section, {}).items()
                    if key in built_in[section] or replaced.get(key) != entry
                }
        return [pack, *own, *_asking_for(self._gained)]

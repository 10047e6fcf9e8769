"""Weapons and ready-made profiles that a world has made since its fight began.

A fight keeps its pack, so such a weapon is carried with figures of its own. A power has to wait for the next fight.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import Phrase, say
from phasekeeper.engine.values import Json, pick
from phasekeeper.formats.faults import InvalidInput
from phasekeeper.formats.game_format import GameFormat
from phasekeeper.formats.packs import merged_pack, optional_packs
from phasekeeper.games.shared.packs import label, usual_name

#: By a profile's field, the section of the pack whose later entries a fight can't take.
_FIXED_AT_THE_START = {"class": "classes", "powers": "actions", "traits": "traits", "armor": "armor"}


def _by_key(weapons: Any) -> dict[str, Json]:
    """Each way that a checked combatant can give its weapons, as the fullest."""
    if not isinstance(weapons, dict):
        return {kind: {"type": kind} for kind in weapons}
    return {key: own if isinstance(own, dict) else {"type": own or key} for key, own in weapons.items()}


class LaterEntries:
    def __init__(self, game: GameFormat, pack: Json, world_packs: Sequence[Any] = ()) -> None:
        self._game, self._pack, self._world_packs = game, pack, world_packs

    def _new_in(self, section: str) -> Json:
        had = self._pack.get(section, {})
        optional = optional_packs(self._game.rules.name)
        packs = [own for own in self._world_packs if isinstance(own, dict)]
        listed = [optional.get(str(own.get("builtin")), own).get(section) for own in packs]
        # Merging is slow, and most syncs have nothing new.
        if any(isinstance(entries, dict) and entries.keys() - had.keys() for entries in listed):
            with suppress(InvalidInput):
                now = merged_pack(self._game, self._world_packs).get(section, {})
                return {key: entry for key, entry in now.items() if key not in had}
        return {}

    @cached_property
    def _weapons(self) -> Json:
        return self._new_in("weapons")

    @cached_property
    def pack(self) -> Json:
        """The fight's, with the later ready-made profiles. It is only for reading a token's profile by."""
        return self._pack | {"profiles": self._pack.get("profiles", {}) | self._new_in("profiles")}

    def _figures(self, key: str, own: Json) -> Json | None:
        """What the weapon's type gives it. None unless that is a later one."""
        kind = own.get("type") or key
        if (entry := self._weapons.get(kind)) is None:
            return None
        names = [each["name"] for each in self._game.rules.forms(self._pack)["weapons"]]
        named = entry | {"name": usual_name(label(kind, entry.get("name")), key, kind)}
        # No spare rounds is a figure, where none given is no limit.
        return {name: to for name, to in pick(named, *names).items() if to or (name, to) == ("spare", 0)}

    def _why_missing(self, section: str, name: str) -> Phrase | None:
        """None for a name that nobody knows, which the rules will say."""
        for pack in optional_packs(self._game.rules.name).values():
            if entry := pack.get(section, {}).get(name):
                return say(
                    '{name} is in the pack "{pack}", which this fight began without. Tick it for the next one.',
                    name=label(name, entry.get("name")),
                    pack=pack["title"],
                )
        if (entry := self._new_in(section).get(name)) is None:
            return None
        later = label(name, entry.get("name"))
        return say("This fight began without {name}. It can be used from the next fight on.", name=later)

    def _refuse_what_must_wait(self, spec: Json) -> None:
        for key, section in _FIXED_AT_THE_START.items():
            given = spec.get(key) if section in self._pack else None
            for name in [given] if isinstance(given, str) else given or ():
                if name not in self._pack[section] and (reason := self._why_missing(section, name)):
                    raise Refusal("invalid", reason, path=[key])

    def spelt_out(self, spec: Json) -> Json:
        """A checked combatant, `add` or `set`, as this fight can take it."""
        if spec.get("do", "add") in ("add", "set"):
            self._refuse_what_must_wait(spec)
        if not (spec.get("weapons") and self._weapons):
            return spec
        given, weapons = _by_key(spec["weapons"]), {}
        for key, own in given.items():
            if (figures := self._figures(key, own)) is None:
                weapons[key] = own
                continue
            spelt: Json = (
                {"damage": 0} | figures | {name: value for name, value in own.items() if name != "type"}
            )
            if "keywords" in figures:
                spelt["keywords"] = [*dict.fromkeys([*figures["keywords"], *spelt["keywords"]])]
            # With no type, one that is called "pistol" would take the rest of its figures from that.
            mistakable = key in self._pack["weapons"] and own["type"] not in given
            weapons[own["type"] if mistakable else key] = spelt
        return spec | {"weapons": weapons}

    def by_type(self, spec: Json) -> Json:
        """The reverse, for a profile to be saved, so that it follows later changes to the weapon."""
        if not (spec.get("weapons") and self._weapons):
            return spec
        weapons = _by_key(spec["weapons"])
        for key, own in weapons.items():
            if own.get("type") and (figures := self._figures(key, own)):
                # A 0 or an empty list is as good as no figure.
                weapons[key] = {name: to for name, to in own.items() if figures.get(name) != (to or None)}
        return spec | {"weapons": weapons}

"""A scenario with some of its values changed, each named like `smiley.stats.PD` or `packs.weapons.pistol.damage`."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

from phasekeeper.engine.refusal import unknown
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.formats.copies import stem_of
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.gathering import typed_key
from phasekeeper.formats.names import as_entry, as_id, folded
from phasekeeper.formats.packs import merged_pack, sections
from phasekeeper.formats.setup import open_encounter, outline, read_setup, scenario_shape
from phasekeeper.games.shared.packs import with_profile
from phasekeeper.preparation.families import members, with_count

COUNT = "count"
#: Each a name, and its new value.
Changes: TypeAlias = Sequence[tuple[str, Any]]


class Place(NamedTuple):
    part: Literal["packs", "options", "combatants"]
    keys: list[str]


def _fault(name: str, message: str) -> InvalidInput:
    return InvalidInput([Fault((name,), message)])


def _put(tree: Any, path: list[str], value: Any, name: str) -> Json:
    """A copy, since a YAML alias can have several combatants share one mapping. None removes the key."""
    if not isinstance(tree, dict):
        raise _fault(name, f'What comes before "{path[0]}" has no parts.')
    key = typed_key(tree, path[0])
    if len(path) > 1:
        value = _put(tree.get(key, {}), path[1:], value, name)
    return {each: inner for each, inner in (tree | {key: value}).items() if each != key or inner is not None}


def _spelt_out(pack: Json, combatant: Json) -> Json:
    """With its profile and each weapon in full, so that one figure of a weapon can be changed."""
    whole = {
        key: value for key, value in with_profile(pack["profiles"], combatant).items() if key != "profile"
    }
    weapons = whole.get("weapons", {})
    named = weapons if isinstance(weapons, dict) else {kind: kind for kind in weapons}
    return whole | {
        "weapons": {name: {"type": it} if isinstance(it, str) else it for name, it in named.items()}
    }


class Draft:
    """A sound scenario with no paths or steps, to try changes on. Its `decks` are dropped."""

    def __init__(self, inline: Json) -> None:
        self.game, parts = outline(inline)
        checked = (
            scenario_shape(self.game.rules.name).fields["combatants"].deserialize(parts.get("combatants", {}))
        )
        self.inline: Json = {key: part for key, part in parts.items() if key != "decks"} | {
            "combatants": checked
        }

    @cached_property
    def _begun(self) -> Json:
        return open_encounter(read_setup(self.inline)).state

    def _combatant(self, typed: str) -> str | None:
        name, written = as_id(typed), self.inline["combatants"]
        return name if members(written, name) or "count" in written.get(stem_of(name), ()) else None

    def find(self, name: str) -> Place | None:
        first, *rest = name.split(".")
        if combatant := self._combatant(first):
            return Place("combatants", [combatant, *rest])
        if folded(first) == "combatants" and rest:
            return Place("combatants", [self._combatant(rest[0]) or as_id(rest[0]), *rest[1:]])
        if folded(first) in ("pack", "packs"):
            return Place("packs", rest)
        if folded(first) == "options":
            return Place("options", rest)
        return Place("packs", [first, *rest]) if folded(first) in sections(self.game) else None

    def place_of(self, name: str) -> Place:
        if place := self.find(name):
            return place
        written = self.inline["combatants"]
        raise unknown(
            say("combatant"), name.split(".")[0], [*written, *map(stem_of, written), "options", "packs"]
        )

    def _in_pack(self, inline: Json, name: str, keys: list[str], value: Any) -> Json:
        packs = inline.get("packs", [])
        if len(keys) < 2:
            raise _fault(name, "Name a section and an entry, like packs.weapons.pistol.damage.")
        pack, section, entry = (
            merged_pack(self.game, packs, as_written=True),
            folded(keys[0]),
            as_entry(keys[1]),
        )
        if section not in pack:
            raise unknown(say("section"), keys[0], pack)
        if len(keys) > 2 and entry not in pack[section]:
            raise unknown(say("entry"), keys[1], pack[section])
        for key in reversed([section, entry, *keys[2:]]):
            value = {key: value}
        return inline | {"packs": [*packs, value]}

    def _in_combatant(self, inline: Json, name: str, keys: list[str], value: Any) -> Json:
        combatant, *rest = keys
        written = inline["combatants"]
        if not members(written, combatant) and "count" in written.get(stem_of(combatant), ()):
            # One copy alone.
            written = read_setup(inline)["combatants"]
            if combatant not in written:
                raise unknown(say("combatant"), combatant, written)
            inline = inline | {"combatants": written}
        family = members(written, combatant)
        if family and [*map(folded, rest)] == [COUNT] and value is not None:
            return with_count(inline, combatant, value)
        pack = merged_pack(self.game, inline.get("packs", ()))
        # A stat is laid over the profile as it is, so the combatant goes on following that.
        lies_over = not rest or (folded(rest[0]) in ("stats", "profile") and value is not None)
        for each in family or [combatant]:
            whole = {each: _spelt_out(pack, written[each])} if family and not lies_over else {}
            written = _put(written | whole, [each, *rest], value, name)
            if len(rest) == 2 and folded(rest[0]) == "stats":
                written[each] |= self._as_wounded(each, written[each], rest[1], value)
        return inline | {"combatants": written}

    def _as_wounded(self, name: str, spec: Json, stat: str, maximum: Any) -> Json:
        """A `stun` that is written out moves with its maximum, so that the wound stays the same."""
        left = typed_key(spec, stat)
        if type(maximum) is not int or type(spec.get(left)) is not int:
            return {}
        everyone = self._begun["combatants"]
        was: Json = next((everyone[each] for each in members(everyone, name)), {})
        before = was.get("stats", {}).get(stat.upper())
        if before is None or was.get(left) != spec[left]:
            return {}
        return {left: max(spec[left] + maximum - before, 0)}

    def changed(self, changes: Changes) -> Json:
        """The result is still to be checked, as a file is. Packs come first, since combatants draw on them."""
        inline = self.inline
        placed = [(self.place_of(name), name, value) for name, value in changes]
        for (part, keys), name, value in sorted(placed, key=lambda each: each[0].part != "packs"):
            if part == "packs":
                inline = self._in_pack(inline, name, keys, value)
            elif part == "combatants":
                inline = self._in_combatant(inline, name, keys, value)
            else:
                inline = _put(inline, [part, *keys], value, name)
        return inline

    def value_of(self, name: str) -> Any:
        """As the fight would begin. None if it has no such value."""
        part, keys = self.place_of(name)
        found: Any = read_setup(self.inline)["pack"] if part == "packs" else self._begun[part]
        if part == "combatants":
            family = members(found, keys[0])
            if [*map(folded, keys[1:])] == [COUNT]:
                return len(family)
            keys = [*family[:1], *keys[1:]]
        for key in keys:
            found = found.get(typed_key(found, key)) if isinstance(found, dict) else None
        return found

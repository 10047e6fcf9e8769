"""A scenario with some of its values changed, each named like `smiley.stats.PD` or `packs.weapons.pistol.damage`."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeAlias

from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json, pick
from phasekeeper.formats.copies import stem_of
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.gathering import typed_key
from phasekeeper.formats.names import as_entry, as_id, folded
from phasekeeper.formats.packs import merged_pack, sections
from phasekeeper.formats.setup import open_encounter, outline, read_setup, scenario_shape
from phasekeeper.games.shared.packs import with_profile
from phasekeeper.preparation.families import members, with_count

COUNT = "count"
#: The fields that say how much a combatant has left, and those that its maxima come from.
_LEFT = ("stun", "lethal", "mana", "ammo", "spare")
_BUILD = {*map(folded, ("profile", "stats", "weapons", "traits", "ranks", "class", "rank", "mana_pool"))}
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


def _at(tree: Any, path: Sequence[str]) -> Any:
    for key in path:
        tree = tree.get(typed_key(tree, key)) if isinstance(tree, dict) else None
    return tree


def _fresh_in(inline: Json) -> dict[str, dict[str, int]]:
    """For each combatant that says what it has left, what it has when full, under names like `ammo.pistol`."""
    builds = {
        name: {key: value for key, value in spec.items() if folded(key) in _BUILD}
        for name, spec in inline["combatants"].items()
        if isinstance(spec, dict) and not spec.keys().isdisjoint(_LEFT)
    }
    if not builds:
        return {}
    try:
        alone = open_encounter(read_setup(pick(inline, "rules", "options", "packs") | {"combatants": builds}))
    except Refusal:
        # The caller's own check will say what is wrong.
        return {}
    return {
        name: {key: track.fresh for key, track in each["tracks"].items()}
        for name, each in alone.mirror()["combatants"].items()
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

    @cached_property
    def _fresh(self) -> dict[str, dict[str, int]]:
        return _fresh_in(self.inline)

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
        return inline | {"combatants": written}

    def _as_wounded(self, inline: Json, given: Sequence[list[str]]) -> Json:
        """What a combatant has left moves with its maximum, whatever changed that, unless it is `given` too."""
        before, written = self._fresh, dict(inline["combatants"])
        for name, fresh in _fresh_in(inline).items() if before else ():
            # A new copy is as the first of its sort was.
            was = next(
                (before[each] for each in (name, *members(before, stem_of(name))) if each in before), {}
            )
            named = [[*map(folded, rest)] for whose, *rest in given if members([name], whose)]
            for track, full in fresh.items():
                path = track.split(".")
                left = _at(written[name], path)
                if type(left) is not int or any([*map(folded, path[: len(keys)])] == keys for keys in named):
                    continue
                # A wound stays as deep, short of felling anyone. A gun that isn't full keeps its shots.
                if track in was and (len(path) == 1 or left == was[track]):
                    least = min(left, full, 1) if track in ("stun", "lethal") else 0
                    written = _put(written, [name, *path], max(left + full - was[track], least), name)
        return inline | {"combatants": written}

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
        return self._as_wounded(inline, [keys for (part, keys), _, _ in placed if part == "combatants"])

    def value_of(self, name: str) -> Any:
        """As the fight would begin. None if it has no such value."""
        part, keys = self.place_of(name)
        found: Any = read_setup(self.inline)["pack"] if part == "packs" else self._begun[part]
        if part == "combatants":
            family = members(found, keys[0])
            if [*map(folded, keys[1:])] == [COUNT]:
                return len(family)
            keys = [*family[:1], *keys[1:]]
        return _at(found, keys)

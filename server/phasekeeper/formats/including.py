"""`include`: the files, such as a party's, whose combatants, packs and options a scenario takes in."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from phasekeeper.engine.values import Json
from phasekeeper.formats.document import Document, parse_document
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.fields import shown
from phasekeeper.formats.folders import Folder, Found
from phasekeeper.formats.gathering import gathering, typed_key
from phasekeeper.formats.setup import outline, scenario_shape

INCLUDED_FILES = 20
#: What is taken from an included file.
TAKEN = ("packs", "options", "combatants")


class Layer(NamedTuple):
    """A scenario, or a file that it includes."""

    document: Document
    folder: Folder | None
    #: Unchecked, under their proper keys.
    parts: Json


def _layer(found: Found, rules: str) -> Layer:
    document = parse_document(found.content, found.name)
    data, faults = document.data, list[Fault]()
    with gathering(faults):
        names_rules = not isinstance(data, dict) or typed_key(data, "rules") in data
        game, parts = outline(data if names_rules else data | {"rules": rules})
        if game.rules.name != rules:
            faults.append(Fault(("rules",), f"This is for {game.rules.name}, but the fight uses {rules}."))
        shape = scenario_shape(rules)
        shape.check({"rules": rules} | {key: part for key, part in parts.items() if key not in shape.fields})
    document.require_sound(faults)
    return Layer(document, found.folder, parts)


def _under(layer: Layer, rules: str, trail: Sequence[Found], seen: set[object]) -> Iterator[Layer]:
    """`trail` leads from the scenario to this one."""
    assert layer.folder
    for place, typed in enumerate(layer.parts.get("include", ())):
        key, faults = ("include", place), list[Fault]()
        with gathering(faults):
            if not isinstance(typed, str):
                raise InvalidInput(
                    [Fault(key, f"Expected a file's name, like party.yaml, not {shown(typed)}.")]
                )
            found = layer.folder.file(typed, key)
            above = [each.identity for each in trail]
            if found.identity in above:
                circle = " includes ".join(
                    each.name for each in (*trail[above.index(found.identity) :], found)
                )
                raise InvalidInput([Fault(key, f"These files go in a circle: {circle}. Remove one include.")])
            if found.identity in seen:
                continue
            seen.add(found.identity)
            if len(seen) > INCLUDED_FILES:
                raise InvalidInput(
                    [Fault(key, f"This is past the limit of {INCLUDED_FILES} included files.")]
                )
            inner = _layer(found, rules)
            yield from _under(inner, rules, [*trail, found], seen)
            yield inner
        if faults:
            raise InvalidInput([*map(layer.document.placed, faults)])


def layers_under(scenario: Layer, rules: str) -> list[Layer]:
    """Each file once, after those that it includes."""
    return list(_under(scenario, rules, (), set())) if scenario.folder else []

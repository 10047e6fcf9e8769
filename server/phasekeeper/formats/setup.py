"""How a fight begins: a scenario without its steps, and with nothing left in other files."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from marshmallow import fields

from phasekeeper.engine import limits
from phasekeeper.engine.encounter import Encounter
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import english
from phasekeeper.engine.values import Json, Setup, pick
from phasekeeper.formats.copies import with_copies
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.fields import Anything, Choice, Id, Named, Whole, Words, cards, shown
from phasekeeper.formats.game_format import GameFormat
from phasekeeper.formats.games import game_named
from phasekeeper.formats.gathering import gathering, typed_key
from phasekeeper.formats.maps import InlineMap
from phasekeeper.formats.packs import lacking_packs, merged_pack, needing
from phasekeeper.formats.schema import Part, Shape
from phasekeeper.games.shared.map_commands import apply_edit
from phasekeeper.geometry.battle_map import BattleMap

SEED = 2**63 - 1


@cache
def scenario_shape(rules: str) -> Shape:
    """What is `Anything` here is checked later, since it needs the rest."""
    game = game_named(rules)
    counted = type(
        type(game.combatant).__name__, (type(game.combatant),), {"count": Whole(0, limits.COMBATANTS)}
    )
    parts: dict[str, fields.Field[Any]] = {
        "rules": Choice(rules, required=True),
        "title": Words(),
        "seed": Whole(-SEED, SEED),
        "options": Part(type(game.options)),
        "packs": Anything(),
        "map": Part(InlineMap),
        "combatants": Named(Id(), Part(counted), most=limits.COMBATANTS),
        "decks": Named(Id(), cards(), most=limits.COMBATANTS + 1),
        "campaign": Words(),
        "carried": Named(Words(), Part(game.keepsake or Shape)),
        "steps": Anything(),
        "include": Anything(),
        "simulation": Anything(),
    }
    shape = Shape.from_dict(parts)()
    assert isinstance(shape, Shape)
    return shape


def outline(data: Any) -> tuple[GameFormat, Json]:
    """A scenario's game, and its parts, unchecked, under their proper keys. Empty parts are left out."""
    if not isinstance(data, dict):
        raise InvalidInput(
            [Fault((), f"Expected a scenario, with keys like rules and steps, not {shown(data)}.")]
        )
    rules = data.get(typed_key(data, "rules"))
    if rules is None and data.keys() & {"walls", "line_of_sight"}:
        fix = "To make a scenario from it, run: phasekeeper new --map FILE"
        raise InvalidInput([Fault((), f"This is a map, not a scenario. {fix}")])
    game = game_named(rules)
    proper = {typed_key(data, key): key for key in scenario_shape(game.rules.name).fields}
    parts: Json = {
        proper.get(typed) or typed: value
        for typed, value in data.items()
        if typed != "$schema" and not (value in (None, "") and typed in proper)
    }
    for key in ("packs", "include"):
        if not isinstance(parts.get(key, []), list):
            parts[key] = [parts[key]]
    return game, parts


def read_setup(data: Any) -> Setup:
    """Checks what `create` takes, merges its packs and makes its copies. It never reads a file by a path."""
    game, parts = outline(data)
    faults: list[Fault] = []
    if parts.pop("steps", None):
        faults.append(Fault(("steps",), "A new fight can't have steps. Send each as a command."))
    if parts.pop("include", None):
        faults.append(Fault(("include",), "A file can't be included here. Put its contents in its place."))
    parts.pop("simulation", None)
    if isinstance(given_map := parts.get("map"), str) or (
        isinstance(given_map, dict) and "file" in given_map
    ):
        del parts["map"]
        faults.append(Fault(("map",), "A map can't be read from a path here. Give the map itself."))
    with gathering(faults):
        pack = merged_pack(game, parts.pop("packs", ()))
    with gathering(faults):
        given = scenario_shape(game.rules.name).check(parts)
    if faults:
        raise InvalidInput(faults)
    defaults = {"rules": game.rules.name, "title": english(game.rules.title), "combatants": {}, "decks": {}}
    setup: Setup = (
        defaults | given | {"options": game.default_options | given.get("options", {}), "pack": pack}
    )
    if any("count" in spec for spec in setup["combatants"].values()):
        setup["combatants"] = with_copies(setup, ground_of(setup))
    return setup


def ground_of(setup: Setup, edits: Iterable[Json] = ()) -> object:
    """The map, after those `edit-map` commands."""
    ground: object = BattleMap.from_data(setup["map"]) if "map" in setup else None
    for edit in edits:
        ground = apply_edit(ground, edit)
    return ground


def _fault_of(refusal: Refusal) -> Fault:
    return Fault(tuple(refusal.details.get("path", ())), str(refusal))


def _further_faults(setup: Setup, ground: object, fault: Fault) -> Iterable[Fault]:
    """The rules stop at the first combatant that is wrong, so try again without each such one."""
    rules = game_named(setup["rules"]).rules
    left = dict(setup["combatants"])
    while len(fault.path) > 1 and fault.path[0] == "combatants" and fault.path[1] in left:
        del left[fault.path[1]]
        decks = {name: top for name, top in setup["decks"].items() if name in left}
        try:
            Encounter.begin(rules, setup | {"combatants": left, "decks": decks}, ground)
        except Refusal as refusal:
            yield (fault := _fault_of(refusal))
        else:
            return


def _explained(setup: Setup, ground: object, faults: list[Fault]) -> list[Fault]:
    """Names the optional pack that a combatant needs, where that is what is wrong with it."""
    game = game_named(setup["rules"])

    def is_mended(fault: Fault, pack: Json) -> bool:
        if len(fault.path) < 3 or fault.path[0] != "combatants":
            return False
        alone = {"pack": pack, "combatants": pick(setup["combatants"], str(fault.path[1])), "decks": {}}
        try:
            Encounter.begin(game.rules, setup | alone, ground)
        except Refusal as refusal:
            return _fault_of(refusal).path != fault.path
        return True

    for name, pack in lacking_packs(game, setup["pack"]).items():
        mended = [is_mended(fault, pack) and not is_mended(fault, setup["pack"]) for fault in faults]
        faults = [
            needing(game, fault, name) if needs else fault
            for fault, needs in zip(faults, mended, strict=True)
        ]
    return faults


def open_encounter(setup: Setup, ground: object = None) -> Encounter:
    """Raises `InvalidInput` for what only the rules can tell, such as a weapon that isn't in the pack.

    `ground` is its map, if that has been built already.
    """
    ground = ground or ground_of(setup)
    try:
        encounter = Encounter.begin(game_named(setup["rules"]).rules, setup, ground)
    except Refusal as refusal:
        first = _fault_of(refusal)
        faults = [first, *_further_faults(setup, ground, first)]
        raise InvalidInput(_explained(setup, ground, faults)) from None
    if setup["decks"] and "decks" not in encounter.state:
        raise InvalidInput([Fault(("decks",), f"{setup['rules']} uses no cards. Leave this out.")])
    return encounter

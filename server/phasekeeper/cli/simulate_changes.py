"""`--set`: a set-up with some of its values changed."""

from collections.abc import Sequence
from typing import Any

from phasekeeper.cli.odds_output import split_setting
from phasekeeper.engine.refusal import unknown
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json, Setup
from phasekeeper.formats.document import parse_document
from phasekeeper.formats.export import as_inline
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.names import as_id, folded
from phasekeeper.formats.setup import read_setup
from phasekeeper.games.shared.packs import with_profile


def _put(tree: Any, path: list[str], value: Any, typed: str) -> Json:
    """A copy, since a YAML alias can have several combatants share one mapping. None removes the key."""
    if not isinstance(tree, dict):
        raise InvalidInput([Fault(("--set",), f'In "{typed}", what comes before "{path[0]}" has no parts.')])
    key = next((key for key in tree if folded(key) == folded(path[0])), path[0])
    if len(path) > 1:
        value = _put(tree.get(key, {}), path[1:], value, typed)
    return {name: each for name, each in (tree | {key: value}).items() if name != key or each is not None}


def _spelt_out(pack: Json, combatant: Json) -> Json:
    """With its profile and each weapon in full, so that one figure of a weapon can be changed."""
    whole = {
        key: value
        for key, value in with_profile(pack.get("profiles", {}), combatant).items()
        if key != "profile"
    }
    weapons = whole.get("weapons", {})
    named = weapons if isinstance(weapons, dict) else {kind: kind for kind in weapons}
    return whole | {
        "weapons": {name: {"type": it} if isinstance(it, str) else it for name, it in named.items()}
    }


def changed(setup: Setup, settings: Sequence[str]) -> Setup:
    """Each setting is like `smiley.stats.PD=4` or `options.hearts=once`. The result is checked as a file is."""
    combatants = {name: _spelt_out(setup["pack"], each) for name, each in setup["combatants"].items()}
    inline = as_inline(setup) | {"combatants": combatants, "decks": {}}
    for typed in settings:
        name, text = split_setting(typed)
        path = name.split(".")
        if as_id(path[0]) in combatants:
            path.insert(0, "combatants")
        elif folded(path[0]) not in ("options", "combatants"):
            raise unknown(say("combatant"), path[0], [*combatants, "options"])
        document = parse_document(text, "--set")
        document.require_sound([])
        inline = _put(inline, path, document.data, typed)
    return read_setup(inline)

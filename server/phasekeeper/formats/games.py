"""The games on offer. Each is imported when first asked for."""

from functools import cache
from importlib import import_module

from phasekeeper.engine.text import suggestion
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.fields import shown
from phasekeeper.formats.game_format import GameFormat
from phasekeeper.formats.names import folded

_MODULES = {"99-towers": "towers", "tactics": "tactics", "battle-moves": "battle_moves"}
GAME_NAMES = tuple(_MODULES)


@cache
def _format_of(module: str) -> GameFormat:
    package = f"phasekeeper.games.{module}"
    return GameFormat(import_module(f"{package}.game").GAME, package)


def game_named(name: object) -> GameFormat:
    for known, module in _MODULES.items():
        if isinstance(name, str) and folded(name[:200]) == folded(known):
            return _format_of(module)
    if isinstance(name, str):
        message = f"There is no rule set {shown(name)}. {suggestion(name, GAME_NAMES)}"
    else:
        message = f"Name the rule set, like rules: {GAME_NAMES[0]}. Use one of: {', '.join(GAME_NAMES)}."
    raise InvalidInput([Fault(("rules",), message)])

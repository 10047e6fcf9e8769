"""The games on offer. Each is imported when first asked for."""

from importlib import import_module

from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.fields import shown, suggestion
from phasekeeper.formats.game import Game
from phasekeeper.formats.names import folded

_MODULES = {"99-towers": "towers", "tactics": "tactics", "battle-moves": "battle_moves"}
GAME_NAMES = tuple(_MODULES)


def game_named(name: object) -> Game:
    for known, module in _MODULES.items():
        if isinstance(name, str) and folded(name[:200]) == folded(known):
            game: Game = import_module(f"phasekeeper.formats.{module}").GAME
            return game
    if isinstance(name, str):
        message = f"There is no rule set {shown(name)}. {suggestion(name, GAME_NAMES)}"
    else:
        message = f"Name the rule set, like rules: {GAME_NAMES[0]}. Use one of: {', '.join(GAME_NAMES)}."
    raise InvalidInput([Fault(("rules",), message)])

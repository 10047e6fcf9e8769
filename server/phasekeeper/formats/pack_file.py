"""A pack file checked by itself, with no scenario to name its game."""

from phasekeeper.formats.document import Document
from phasekeeper.formats.faults import Fault
from phasekeeper.formats.game_format import GameFormat
from phasekeeper.formats.games import GAME_NAMES, game_named
from phasekeeper.formats.gathering import gathering, typed_key
from phasekeeper.formats.names import folded
from phasekeeper.formats.packs import merged_pack, sections

_SCENARIO_KEYS = {"steps", "combatants", "map", "packs"}


def game_of_pack(document: Document) -> GameFormat | None:
    """The game that it names, or else the one whose sections it has most of. None if it isn't a pack."""
    data = document.data
    keys = set(map(folded, data)) if isinstance(data, dict) else _SCENARIO_KEYS
    if keys & _SCENARIO_KEYS:
        return None
    named = folded(str(data.get(typed_key(data, "rules"))))
    names = [name for name in GAME_NAMES if folded(name) == named] or GAME_NAMES
    shared = {name: len(keys.intersection(map(folded, sections(game_named(name))))) for name in names}
    best = max(shared, key=shared.__getitem__)
    return game_named(best) if shared[best] else None


def check_pack_file(document: Document, game: GameFormat) -> None:
    """Lays it over the built-in pack alone. Raises `InvalidInput`."""
    faults: list[Fault] = []
    with gathering(faults):
        merged_pack(game, [document.data])
    document.require_sound(fault._replace(path=fault.path[2:]) for fault in faults)

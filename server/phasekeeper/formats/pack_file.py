"""A pack's file, in YAML, JSON or a spreadsheet, and checking one with no scenario to name its game."""

from phasekeeper.formats.document import Document, parse_document
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.game_format import GameFormat
from phasekeeper.formats.games import GAME_NAMES, game_named
from phasekeeper.formats.gathering import gathering, typed_key
from phasekeeper.formats.names import folded
from phasekeeper.formats.packs import merged_pack, sections
from phasekeeper.formats.placing import SourceFile
from phasekeeper.formats.spreadsheets.grids import is_spreadsheet
from phasekeeper.formats.spreadsheets.reading import read_spreadsheet

_SCENARIO_KEYS = {"steps", "combatants", "map", "packs", "include"}


def read_pack_file(content: bytes, name: str, game: GameFormat) -> SourceFile:
    return read_spreadsheet(content, name, game) if is_spreadsheet(name) else parse_document(content, name)


def has_scenario_keys(data: object) -> bool:
    return isinstance(data, dict) and not _SCENARIO_KEYS.isdisjoint(map(folded, data))


def game_of_pack(document: Document) -> GameFormat | None:
    """The game that it names, or else the one whose sections it has most of. None if it isn't a pack."""
    data = document.data
    if not isinstance(data, dict) or has_scenario_keys(data):
        return None
    keys, named = set(map(folded, data)), folded(str(data.get(typed_key(data, "rules"))))
    names = [name for name in GAME_NAMES if folded(name) == named] or GAME_NAMES
    shared = {name: len(keys.intersection(map(folded, sections(game_named(name))))) for name in names}
    best = max(shared, key=shared.__getitem__)
    return game_named(best) if shared[best] else None


def spreadsheet_alone(content: bytes, name: str) -> tuple[SourceFile, GameFormat]:
    """As read for the game that takes the most of its cells."""
    readings, refusals = [], []
    for game in map(game_named, GAME_NAMES):
        try:
            readings.append((read_spreadsheet(content, name, game), game))
        except InvalidInput as error:
            refusals.append(error)
    if not readings:
        raise refusals[0]
    return max(readings, key=lambda reading: len(reading[0].cells))


def check_pack_file(file: SourceFile, game: GameFormat) -> None:
    """Lays it over the built-in pack alone. Raises `InvalidInput`."""
    faults: list[Fault] = []
    with gathering(faults):
        merged_pack(game, [file.data])
    file.require_sound(fault._replace(path=fault.path[2:]) for fault in faults)

"""Reads an archive, which anybody may have written."""

import math
import re
from typing import Any, get_args

from phasekeeper.engine import limits
from phasekeeper.engine.encounter import Encounter
from phasekeeper.engine.events import ABSENT, with_value
from phasekeeper.engine.log import Entry, EntryKind
from phasekeeper.engine.values import ONLOOKER, Json
from phasekeeper.formats.export import as_battle_report
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.fields import Anything, Choice, Id, Many, Named, Whole, Words
from phasekeeper.formats.game_format import GameFormat
from phasekeeper.formats.games import game_named
from phasekeeper.formats.messages import seq_field
from phasekeeper.formats.schema import Part, Shape
from phasekeeper.formats.setup import ground_of, read_setup
from phasekeeper.formats.wire import read_json
from phasekeeper.store.encounters import StoredEncounter
from phasekeeper.store.records import entry_from

ARCHIVE_MARK = "phasekeeper"
ARCHIVE_FORMAT = 1
_ENTRIES = 100_000
#: A template with anything else in braces could have `format` reach into objects, or pad without end.
_PLAIN_TEMPLATE = re.compile(r"(?:[^{}]|\{\{|\}\}|\{[a-z_][a-z0-9_]*\})*")


def _mapping(**kwargs: Any) -> Named:
    return Named(Words(), Anything(allow_none=True), required=True, **kwargs)


class _Event(Shape):
    path = Many(Words(), 1, 16, required=True)
    before = Anything(allow_none=True)
    after = Anything(allow_none=True)


class _Entry(Shape):
    seq = seq_field(required=True)
    kind = Choice(*get_args(EntryKind), required=True)
    command = _mapping()
    by = Many(Id(), required=True, allow_none=True)
    events = Many(Part(_Event), most=_ENTRIES, required=True)
    result = _mapping()
    report = _mapping(allow_none=True)
    public = _mapping(allow_none=True)
    happened = _mapping()
    undoable = seq_field(required=True)
    redoable = seq_field(required=True)
    origin = seq_field(required=True)


class _Archive(Shape):
    archive = Choice(ARCHIVE_MARK, required=True)
    format = Whole(1, ARCHIVE_FORMAT, required=True)
    encounter = Id(required=True)
    scenario = Anything(required=True)
    entries = Many(Part(_Entry), 1, _ENTRIES, required=True)


_ARCHIVE = _Archive()


def _unusable(message: str, *path: str | int) -> InvalidInput:
    return InvalidInput([Fault(path, f"{message} Export the archive again.")])


def _is_sound(value: Any) -> bool:
    """Only numbers that JSON can store, and only templates that are safe to fill in."""
    if isinstance(value, dict):
        if isinstance(template := value.get("template"), str) and not _PLAIN_TEMPLATE.fullmatch(template):
            return False
        return all(map(_is_sound, value.values()))
    if isinstance(value, list):
        return all(map(_is_sound, value))
    return not isinstance(value, int | float) or (abs(value) < 2**63 and math.isfinite(value))


def _follows_on(entry: Entry, earlier: list[Entry]) -> bool:
    """Its links all lead backwards, so no walk along them can go round for ever."""
    if entry.seq != len(earlier) or (entry.kind == "create") != (not earlier):
        return False
    if max(entry.undoable, entry.redoable, entry.origin) > entry.seq:
        return False
    if entry.kind in ("undo", "redo"):
        return bool(earlier[-1].undoable if entry.kind == "undo" else earlier[-1].redoable)
    names = ("do", "actor") if entry.kind == "sealed" else ("do",)
    return all(isinstance(entry.command.get(name), str) for name in names)


def _folded(state: Json, entry: Entry) -> Json:
    for event in entry.events:
        found: Any = state
        for key in event.path:
            if not isinstance(found, dict):
                raise _unusable("This changes something that isn't there.", "entries", entry.seq)
            found = found.get(key, ABSENT)
        if found != event.before:
            raise _unusable("This doesn't follow from the entries before it.", "entries", entry.seq)
        state = with_value(state, event.path, event.after)
    return state


def _replayed(listed: list[Json]) -> tuple[list[Entry], Json]:
    entries: list[Entry] = []
    state: Json = {}
    for place, data in enumerate(listed):
        entry = entry_from(data)
        if not (_is_sound(data) and _follows_on(entry, entries)):
            raise _unusable("This entry is out of place, or has been altered.", "entries", place)
        state = _folded(state, entry)
        entries.append(entry)
    return entries, state


def _try_out(game: GameFormat, encounter: Encounter) -> None:
    """Only the rules know their state's shape, so have them read all that a client will ask for."""
    state = encounter.state
    if len(state["combatants"]) > limits.COMBATANTS:
        raise ValueError
    Words().deserialize(state["title"])
    game.pack.check(state["pack"])
    game.options.check(state["options"])
    for combatant in state["combatants"].values():
        game.combatant.check({key: combatant[key] for key in ("at", "span", "name") if key in combatant})
    for viewer in (None, ONLOOKER, frozenset(state["combatants"])):
        encounter.view(viewer)
    encounter.mirror()
    game.rules.keepsakes(encounter.context())
    as_battle_report(encounter)


def read_archive(text: str | bytes) -> StoredEncounter:
    data = read_json(text.removeprefix("\ufeff") if isinstance(text, str) else text)
    if not isinstance(data, dict) or data.get("archive") != ARCHIVE_MARK:
        raise InvalidInput([Fault((), "This isn't a Phasekeeper archive. Export the encounter as one.")])
    if isinstance(data.get("format"), int) and data["format"] > ARCHIVE_FORMAT:
        raise InvalidInput([Fault(("format",), "This archive is from a newer Phasekeeper. Update this one.")])
    archive = _ARCHIVE.check(data)
    setup = read_setup(archive["scenario"])
    game = game_named(setup["rules"])
    entries, state = _replayed(archive["entries"])
    try:
        edits = [game.read_command(entry.command, setup["pack"]) for entry in entries if entry.kind == "map"]
        encounter = Encounter(game.rules, state, ground_of(setup, edits), entries, setup.get("seed"))
        _try_out(game, encounter)
    except Exception as error:
        raise _unusable("These don't add up to a fight that the rules can play.", "entries") from error
    return StoredEncounter(archive["encounter"], setup, encounter)

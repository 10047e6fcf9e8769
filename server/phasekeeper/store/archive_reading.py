"""Reads an archive, which anybody may have written."""

import codecs
import math
import mmap
import re
from collections import deque
from operator import itemgetter
from typing import IO, Annotated, Any, TypeAlias

import msgspec

from phasekeeper.engine import limits
from phasekeeper.engine.encounter import Encounter
from phasekeeper.engine.events import ABSENT, with_value
from phasekeeper.engine.log import Entry, EntryKind
from phasekeeper.engine.report import Report
from phasekeeper.engine.text import english
from phasekeeper.engine.values import ONLOOKER, Json
from phasekeeper.formats.battle_report import account
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.fields import Anything, Choice, Id, Whole, Words
from phasekeeper.formats.game_format import GameFormat
from phasekeeper.formats.games import game_named
from phasekeeper.formats.report_text import report_lines
from phasekeeper.formats.schema import Shape
from phasekeeper.formats.setup import ground_of, read_setup
from phasekeeper.formats.wire import decode, read_json
from phasekeeper.store.encounters import StoredEncounter
from phasekeeper.store.records import entry_from

ARCHIVE_MARK = "phasekeeper"
ARCHIVE_FORMAT = 1
#: Of the set-up, or of one entry: the most that is ever parsed at once.
PART_BYTES = 128 * 2**20
#: A template with anything else in braces could have `format` reach into objects, or pad without end.
_PLAIN_TEMPLATE = re.compile(r"(?:[^{}]|\{\{|\}\}|\{[a-z_][a-z0-9_]*\})*")

#: Bytes are UTF-8.
Content: TypeAlias = str | bytes | mmap.mmap
_Seq = Annotated[int, msgspec.Meta(ge=0)]


# Not marshmallow shapes, which would take a long log ten times as long.
class _Event(msgspec.Struct, forbid_unknown_fields=True):
    path: Annotated[list[str], msgspec.Meta(min_length=1, max_length=16)]
    before: Any = None
    after: Any = None


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    seq: _Seq
    kind: EntryKind
    command: Json
    by: list[str] | None
    events: list[_Event]
    result: Json
    report: Json | None
    public: Json | None
    happened: Json
    undoable: _Seq
    redoable: _Seq
    origin: _Seq


class _Heading(Shape):
    archive = Choice(ARCHIVE_MARK, required=True)
    format = Whole(1, ARCHIVE_FORMAT, required=True)
    encounter = Id(required=True)
    scenario = Anything(required=True)


class _Outline(msgspec.Struct):
    """Where each part lies. None is parsed yet."""

    archive: msgspec.Raw = msgspec.Raw(b"null")
    format: msgspec.Raw = msgspec.Raw(b"null")
    encounter: msgspec.Raw = msgspec.Raw(b"null")
    scenario: msgspec.Raw = msgspec.Raw(b"null")
    entries: list[msgspec.Raw] = []


_HEADING = _Heading()


def mapped(file: IO[bytes]) -> mmap.mmap:
    """A file that isn't empty, to be read without holding it in memory."""
    return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


def _unusable(message: str, *path: str | int) -> InvalidInput:
    return InvalidInput([Fault(path, f"{message} Export the archive again.")])


def _no_archive() -> InvalidInput:
    message = "This isn't a Phasekeeper archive. If it is a scenario or a map, open it instead."
    return InvalidInput([Fault((), message)])


def _parsed(part: msgspec.Raw) -> Any:
    if len(part) > PART_BYTES:
        raise _unusable(f"A part of this is past the limit of {PART_BYTES >> 20} MB.")
    return read_json(bytes(part))


class _ArchivedLog:
    """Parses an entry each time that it is wanted."""

    def __init__(self, parts: list[msgspec.Raw]) -> None:
        self._parts = parts

    def __len__(self) -> int:
        return len(self._parts)

    def __getitem__(self, seq: int, /) -> Entry:
        return entry_from(decode(bytes(self._parts[seq])))

    def append(self, entry: Entry, /) -> None:
        raise TypeError("An archive is stored before it is played on.")


def _is_sound(value: Any) -> bool:
    """Only numbers that JSON can store, and only templates that are safe to fill in."""
    if isinstance(value, dict):
        if isinstance(template := value.get("template"), str) and not _PLAIN_TEMPLATE.fullmatch(template):
            return False
        return all(map(_is_sound, value.values()))
    if isinstance(value, list):
        return all(map(_is_sound, value))
    return not isinstance(value, int | float) or (abs(value) < 2**63 and math.isfinite(value))


def _follows_on(entry: Entry, last: Entry | None, origins: list[int]) -> bool:
    """Its links all lead backwards, so no walk along them can go round for ever."""
    if entry.seq != len(origins) or (entry.kind == "create") != (not last):
        return False
    if max(entry.undoable, entry.redoable, entry.origin) > entry.seq:
        return False
    if last and entry.kind in ("undo", "redo"):
        turned = last.undoable if entry.kind == "undo" else last.redoable
        return bool(turned) and entry.origin == origins[turned]
    do, actor = entry.command.get("do"), entry.command.get("actor")
    is_named = isinstance(actor, str) or (actor is None and entry.kind != "sealed" and do != "add")
    return entry.origin == entry.seq and isinstance(do, str) and is_named


def _can_be_told(report: Report | None) -> bool:
    try:
        if report is not None:
            english(report["title"])
            report_lines(report)
    except (LookupError, TypeError, ValueError, AttributeError):
        return False
    return True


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


def _checked(part: msgspec.Raw, last: Entry | None, origins: list[int]) -> Entry:
    """`origins` are those of the entries before it."""
    data, place = _parsed(part), len(origins)
    try:
        msgspec.convert(data, _Entry)
    except msgspec.ValidationError as error:
        raise _unusable(f"This entry has been altered: {error}.", "entries", place) from None
    entry = entry_from(data)
    is_whole = _is_sound(data) and _can_be_told(entry.report) and _can_be_told(entry.public)
    if not (is_whole and _follows_on(entry, last, origins)):
        raise _unusable("This entry is out of place, or has been altered.", "entries", place)
    return entry


def _replayed(parts: list[msgspec.Raw]) -> tuple[Json, list[Json]]:
    """The state at the end, and the commands that edited the map."""
    if not parts:
        raise _unusable("Expected at least 1 entry.", "entries")
    state: Json = {}
    origins: list[int] = []
    edits, entry = [], None
    for part in parts:
        entry = _checked(part, entry, origins)
        origins.append(entry.origin)
        state = _folded(state, entry)
        if entry.kind == "map":
            edits.append(entry.command)
    return state, edits


def _has_endless_names(value: Any) -> bool:
    """Rules go through a list of names once for each name in it."""
    if isinstance(value, dict):
        return any(map(_has_endless_names, value.values()))
    if isinstance(value, list):
        return (len(value) > limits.ENTRIES and isinstance(value[0], str)) or any(
            map(_has_endless_names, value)
        )
    return False


def _try_out(game: GameFormat, encounter: Encounter) -> None:
    """Only the rules know their state's shape, so have them read all that a client will ask for."""
    state = encounter.state
    if len(state["combatants"]) > limits.COMBATANTS or _has_endless_names(state):
        raise ValueError
    # The rules have defaults for these, but the store and the service look for them.
    itemgetter("ended", "sealed")(state)
    Words().deserialize(state["title"])
    game.pack.check(state["pack"])
    game.options.check(state["options"])
    for combatant in state["combatants"].values():
        itemgetter("span", "character")(combatant)
        game.combatant.check({key: combatant[key] for key in ("at", "span", "name") if key in combatant})
    for viewer in (None, ONLOOKER, frozenset(state["combatants"])):
        encounter.view(viewer)
    encounter.mirror()
    game.rules.keepsakes(encounter.context())
    deque(account(encounter), 0)


def _outline(content: Content) -> _Outline:
    whole = memoryview(content.encode(errors="replace") if isinstance(content, str) else content)
    try:
        return msgspec.json.decode(whole[3:] if bytes(whole[:3]) == codecs.BOM_UTF8 else whole, type=_Outline)
    except (msgspec.DecodeError, ValueError, RecursionError) as error:
        if b"{" not in bytes(whole[:8]):
            raise _no_archive() from None
        raise _unusable(f"This archive is cut short or damaged ({error}).") from None


def read_archive(content: Content) -> StoredEncounter:
    """Its log goes on reading from `content`."""
    outline = _outline(content)
    data = {key: _parsed(getattr(outline, key)) for key in _HEADING.fields}
    if data["archive"] != ARCHIVE_MARK:
        raise _no_archive()
    if isinstance(data["format"], int) and data["format"] > ARCHIVE_FORMAT:
        raise InvalidInput([Fault(("format",), "This archive is from a newer Phasekeeper. Update this one.")])
    archive = _HEADING.check(data)
    setup = read_setup(archive["scenario"])
    game = game_named(setup["rules"])
    state, edits = _replayed(outline.entries)
    try:
        ground = ground_of(setup, [game.read_command(edit, setup["pack"]) for edit in edits])
        encounter = Encounter(game.rules, state, ground, _ArchivedLog(outline.entries), setup.get("seed"))
        _try_out(game, encounter)
    except Exception as error:
        raise _unusable("These don't add up to a fight that the rules can play.", "entries") from error
    return StoredEncounter(archive["encounter"], setup, encounter)

"""An encounter as one file, to go on with on another machine."""

from collections.abc import Iterator
from dataclasses import replace

from phasekeeper.engine.events import Event
from phasekeeper.engine.log import Entry, Log, entries_of
from phasekeeper.engine.values import Json, pick
from phasekeeper.formats.choice_trail import ChoiceTrail, choice_trail
from phasekeeper.formats.export import as_inline
from phasekeeper.formats.wire import encode
from phasekeeper.store.archive_reading import ARCHIVE_FORMAT, ARCHIVE_MARK, Content, read_archive
from phasekeeper.store.encounters import Store, StoredEncounter, new_id
from phasekeeper.store.log import StoredLog
from phasekeeper.store.records import entry_json


def _without_unopened_choices(log: Log, trail: ChoiceTrail) -> Iterator[Entry]:
    """Writes the history of `sealed` afresh, as if only the choices that were revealed had been made."""
    yield log[0]
    before: Json = {}
    for entry in entries_of(log, 1):
        after = {
            actor: trail.opened[seq] for actor, seq in trail.held[entry.seq].items() if seq in trail.opened
        }
        events = [event for event in entry.events if event.path[0] != "sealed"]
        if after != before:
            events.append(Event(("sealed",), before, after))
        before = after
        if entry.kind == "sealed" and entry.seq not in trail.opened:
            yield replace(entry, events=events, command=pick(entry.command, "do", "actor"), happened={})
        else:
            yield replace(entry, events=events)


def _pieces(heading: Json, entries: Iterator[Entry]) -> Iterator[bytes]:
    yield encode(heading).removesuffix(b"}") + b',"entries":['
    for entry in entries:
        yield (b"," if entry.seq else b"") + encode(entry_json(entry))
    yield b"]}"


def as_archive(store: Store, stored: StoredEncounter) -> Iterator[bytes]:
    """The fight as it is now, though it goes on while the pieces are read. Damage is found before the first.

    It has no receipts, since trying each option against a fingerprint would give a choice away.
    """
    log = StoredLog(store.database, stored.id)
    heading = {
        "archive": ARCHIVE_MARK,
        "format": ARCHIVE_FORMAT,
        "encounter": stored.id,
        "scenario": as_inline(stored.setup),
    }
    return _pieces(heading, _without_unopened_choices(log, choice_trail(stored.encounter.rules, log)))


def import_archive(store: Store, content: Content) -> str:
    """Keeps the encounter's id if it is free, so that a Foundry world moved with it finds its fight."""
    stored = read_archive(content)
    if store.has(stored.id):
        # A copy is played apart: it mustn't change what the original's characters carry.
        setup = {key: part for key, part in stored.setup.items() if key != "campaign"}
        stored = StoredEncounter(new_id(), setup, stored.encounter)
    store.add(stored)
    return stored.id

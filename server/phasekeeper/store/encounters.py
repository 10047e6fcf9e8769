"""Every encounter in one data folder."""

import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime
from itertools import chain
from typing import Any, NamedTuple, TypedDict

from phasekeeper.engine.encounter import Encounter
from phasekeeper.engine.game import Game
from phasekeeper.engine.log import Entry, entries_of
from phasekeeper.engine.records import plain
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json, Setup
from phasekeeper.formats.games import game_named
from phasekeeper.formats.setup import ground_of
from phasekeeper.store.database import Database, reading
from phasekeeper.store.folder import DataFolder
from phasekeeper.store.log import SNAPSHOT_EVERY, SNAPSHOT_VERSION, StoredLog
from phasekeeper.store.pictures import Pictures
from phasekeeper.store.records import damaged_record, entry_json, packed, unpacked

Statement = tuple[Any, ...]
#: Small values that a client's bridge keeps beside an encounter, by name. None removes one.
Notes = Mapping[str, Json | None]


#: The note of those who were removed from a fight, by character. `kept` is what each takes to its next.
DEPARTED_NOTE = "departed"


class Listing(TypedDict):
    encounter: str
    title: str
    rules: str
    campaign: str | None
    seq: int
    ended: bool
    created: str
    updated: str


class Request(NamedTuple):
    """A client's name for what it asked, and the fingerprint of what that was."""

    id: str
    body: bytes


class StoredEncounter(NamedTuple):
    """An encounter with the id and the set-up that the store keeps beside it."""

    id: str
    setup: Setup
    encounter: Encounter


def no_such_encounter(encounter: str) -> Refusal:
    return Refusal("not-found", say('There is no encounter "{encounter}".', encounter=encounter))


def new_id() -> str:
    return secrets.token_hex(6)


def _require_same(request: Request, body: bytes) -> None:
    if body != request.body:
        reason = say(
            'The id "{id}" has been used for something else. Give each request its own.', id=request.id
        )
        raise Refusal("invalid", reason)


def _entry(encounter: str, entry: Entry, state: Json) -> Statement:
    query = "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?)"
    return (
        query,
        encounter,
        entry.seq,
        entry.kind,
        time.time(),
        bool(state["ended"]),
        packed(entry_json(entry)),
    )


def _snapshot(encounter: str, seq: int, state: Json) -> Statement:
    return "REPLACE INTO snapshots VALUES (?, ?, ?, ?)", encounter, SNAPSHOT_VERSION, seq, packed(state)


def _receipt(encounter: str, request: Request, answer: Json) -> Statement:
    return "INSERT INTO receipts VALUES (?, ?, ?, ?)", encounter, *request, packed(answer)


def _notes(encounter: str, notes: Notes | None) -> Iterator[Statement]:
    for name, value in (notes or {}).items():
        if value is None:
            yield "DELETE FROM notes WHERE encounter = ? AND name = ?", encounter, name
        else:
            yield "REPLACE INTO notes VALUES (?, ?, ?)", encounter, name, packed(value)


def _keepsakes(
    encounter: str, setup: Setup, rules: Game[Any], state: Json, departed: Json
) -> Iterator[Statement]:
    """One row a fight, so that undoing its end uncovers what the fight before it left."""
    if not (setup.get("campaign") and rules.keepsake_type):
        return
    if state["ended"]:
        query = """INSERT INTO keepsakes VALUES (NULL, ?, ?, ?, ?)
            ON CONFLICT (encounter) DO UPDATE SET data = excluded.data"""
        kept = {character: each["kept"] for character, each in departed.items() if each["kept"]}
        yield (
            query,
            encounter,
            setup["campaign"],
            rules.name,
            packed(kept | plain(rules.keepsakes(rules.context(state)))),
        )
    else:
        yield "DELETE FROM keepsakes WHERE encounter = ?", encounter


def creation(
    stored: StoredEncounter, request: Request | None, notes: Notes | None = None
) -> Iterator[Statement]:
    """Entries are packed one at a time, to save memory. The rest is packed now, before the database is locked."""
    name, setup, encounter = stored
    facts = name, setup["rules"], encounter.state["title"], setup.get("campaign"), *(request or (None, None))
    first = [
        ("INSERT INTO encounters VALUES (?, ?, ?, ?, ?, ?)", *facts),
        ("INSERT INTO setups VALUES (?, ?)", name, packed(setup)),
        _snapshot(name, encounter.seq, encounter.state),
        *_keepsakes(name, setup, encounter.rules, encounter.state, {}),
        *_notes(name, notes),
    ]
    return chain(first, (_entry(name, entry, encounter.state) for entry in entries_of(encounter.log)))


def _iso(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")


class Store:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.pictures = Pictures(database)

    def has(self, encounter: str) -> bool:
        return bool(self.database.rows("SELECT 1 FROM encounters WHERE id = ?", encounter))

    def require(self, encounter: str) -> None:
        if not self.has(encounter):
            raise no_such_encounter(encounter)

    def listed(self) -> list[Listing]:
        """The last played first."""
        query = """SELECT id, title, rules, campaign, last.seq, last.ended, first.time, last.time FROM encounters
            JOIN entries first ON first.encounter = id AND first.seq = 0
            JOIN entries last ON last.encounter = id
                AND last.seq = (SELECT max(seq) FROM entries WHERE encounter = id)
            ORDER BY last.time DESC"""
        return [
            Listing(
                encounter=id, title=title, rules=rules, campaign=campaign, seq=seq,
                ended=bool(ended), created=_iso(created), updated=_iso(updated),
            )
            for id, title, rules, campaign, seq, ended, created, updated in self.database.rows(query)
        ]  # fmt: skip

    def created_by(self, request: Request) -> str | None:
        for encounter, body in self.database.rows(
            "SELECT id, body FROM encounters WHERE request = ?", request.id
        ):
            _require_same(request, body)
            self.database.require_in_place()
            return str(encounter)
        return None

    def add(
        self, stored: StoredEncounter, request: Request | None = None, notes: Notes | None = None
    ) -> None:
        """Stores an encounter that was in memory, and gives it the stored log to go on with."""
        self.database.write_all(creation(stored, request, notes))
        stored.encounter.log = StoredLog(self.database, stored.id)

    def open(self, encounter: str) -> StoredEncounter:
        rows = self.database.rows("SELECT data FROM setups WHERE encounter = ?", encounter)
        if not rows:
            raise damaged_record() if self.has(encounter) else no_such_encounter(encounter)
        setup = unpacked(rows[0][0])
        log = StoredLog(self.database, encounter)
        rules, ground = game_named(setup["rules"]).rules, ground_of(setup, log.map_edits())
        return StoredEncounter(
            encounter, setup, Encounter(rules, log.state(), ground, log, setup.get("seed"))
        )

    def caught_up(self, stored: StoredEncounter) -> StoredEncounter:
        """With what another process has recorded since. Its map, and all that has worked out, is kept if it can be."""
        name, setup, old = stored
        log = StoredLog(self.database, name)
        if any(log[seq].kind == "map" for seq in range(len(old.log), len(log))):
            return self.open(name)
        return StoredEncounter(name, setup, Encounter(old.rules, log.state(), old.ground, log, old.seed))

    def in_campaign(self, encounter: str, campaign: str, rules: str) -> StoredLog | None:
        """The log of another of a campaign's fights, without the cost of opening its map."""
        query = "SELECT 1 FROM encounters WHERE id = ? AND campaign = ? AND rules = ?"
        found = self.database.rows(query, encounter, campaign, rules)
        return StoredLog(self.database, encounter) if found else None

    def delete(self, encounter: str) -> None:
        """What its characters carry to their next fight is kept."""
        self.require(encounter)
        with self.pictures.letting_go(encounter):
            self.database.write(("DELETE FROM encounters WHERE id = ?", encounter))

    def record(
        self,
        stored: StoredEncounter,
        entry: Entry,
        state: Json,
        request: Request | None,
        answer: Json,
        notes: Notes | None,
    ) -> None:
        """Writes an accepted command, and all that follows from it, in one transaction."""
        name, setup, encounter = stored
        statements = [_entry(name, entry, state), *_notes(name, notes)]
        if request:
            statements.append(_receipt(name, request, answer))
        if entry.seq % SNAPSHOT_EVERY == 0:
            statements.append(_snapshot(name, entry.seq, state))
        if state["title"] != encounter.state["title"]:
            statements.append(("UPDATE encounters SET title = ? WHERE id = ?", state["title"], name))
        if state["ended"] or encounter.state["ended"]:
            statements += _keepsakes(
                name, setup, encounter.rules, state, self.note(name, DEPARTED_NOTE) or {}
            )
        self.database.write(*statements)

    def answer_to(self, encounter: str, request: Request) -> Json | None:
        query = "SELECT body, answer FROM receipts WHERE encounter = ? AND id = ?"
        for body, answer in self.database.rows(query, encounter, request.id):
            _require_same(request, body)
            self.database.require_in_place()
            return dict(unpacked(answer))
        return None

    def keep_answer(self, encounter: str, request: Request, answer: Json) -> None:
        self.database.write(_receipt(encounter, request, answer))

    def note(self, encounter: str, name: str) -> Json | None:
        rows = self.database.rows("SELECT data FROM notes WHERE encounter = ? AND name = ?", encounter, name)
        return unpacked(rows[0][0]) if rows else None

    def carried(self, campaign: str, rules: str) -> dict[str, Json]:
        """By character, what it kept from the last of the campaign's fights that it ended."""
        query = "SELECT data FROM keepsakes WHERE campaign = ? AND rules = ? ORDER BY place"
        carried: dict[str, Json] = {}
        for (data,) in self.database.rows(query, campaign, rules):
            carried |= unpacked(data)
        return carried


@contextmanager
def open_store(folder: DataFolder, *, read_only: bool = False) -> Iterator[Store]:
    """Reading needs no lock, and so works beside a running service."""
    with ExitStack() as stack:
        if read_only and folder.database.exists():
            yield Store(stack.enter_context(reading(folder.database)))
        else:
            stack.enter_context(folder.locked())
            yield Store(stack.enter_context(closing(Database(folder.database))))

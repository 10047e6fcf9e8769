import sqlite3
from contextlib import closing
from functools import partial

import pytest

from phasekeeper.service.live_encounter import Completed, LiveEncounter
from phasekeeper.store import log
from phasekeeper.store.encounters import open_store
from tests.service.fights import FIRST_MOVE, START, STREET, STREET_STEPS, UNDO, wound
from tests.store.tables import played, refusal


def noting(notes):
    return partial(Completed, notes=notes)


WOUNDS = [wound(1 + number % 9) for number in range(120)]


def reopen(folder):
    with open_store(folder):
        pass


def test_commits_go_through_the_wal_to_the_disk(store):
    assert store.database.rows("PRAGMA journal_mode") == [("wal",)]
    assert store.database.rows("PRAGMA synchronous") == [(2,)]


def test_a_reopened_fight_has_its_state_its_map_and_its_undo(store):
    wall = {"do": "edit-map", "walls": [{"name": "fence", "from": [3, 0], "to": [3, 10]}]}
    table = played(store, STREET, *STREET_STEPS, wall, *WOUNDS)
    again = LiveEncounter(store, store.open(table.id))
    assert again.encounter.state == table.encounter.state
    assert again.command({"do": "measure", "from": [0, 0], "to": [5, 0]})["result"]["cover"] == "total"
    for _ in WOUNDS:
        again.command(UNDO)
    assert again.encounter.state == played(store, STREET, *STREET_STEPS).encounter.state | {
        "decks": table.encounter.state["decks"]
    }


def test_reopening_reads_only_the_entries_since_the_snapshot(store):
    table = played(store, STREET, *WOUNDS)
    store.database.write(("DELETE FROM entries WHERE seq BETWEEN 1 AND 100",))
    again = LiveEncounter(store, store.open(table.id))
    assert again.encounter.view() == table.encounter.view()
    assert again.command(UNDO)["result"]["undone"] == 120


@pytest.mark.parametrize(
    "change", ["DELETE FROM snapshots", "UPDATE snapshots SET data = substr(data, 1, 99)"]
)
def test_a_snapshot_is_disposable(store, change):
    table = played(store, STREET, *WOUNDS[:60])
    store.database.write((change,))
    assert store.open(table.id).encounter.state == table.encounter.state


def test_a_snapshot_of_another_version_is_ignored(store, monkeypatch):
    table = played(store, STREET, *WOUNDS[:60])
    store.database.write(("UPDATE snapshots SET seq = 60",))
    monkeypatch.setattr(log, "SNAPSHOT_VERSION", 2)
    assert store.open(table.id).encounter.state == table.encounter.state


def full(connection):
    connection.execute("PRAGMA max_page_count = 1")
    return "PRAGMA max_page_count = 100000"


def read_only(connection):
    connection.execute("PRAGMA query_only = ON")
    return "PRAGMA query_only = OFF"


def failing_at_the_commit(connection):
    connection.set_authorizer(lambda action, what, *_: sqlite3.SQLITE_DENY * (what == "COMMIT"))
    return "SELECT 1"


@pytest.mark.parametrize("fault", [full, read_only, failing_at_the_commit])
def test_a_write_that_fails_refuses_the_command_and_keeps_the_state(store, fault):
    table = played(store, STREET, START, FIRST_MOVE)
    before, charge = table.encounter.state, STREET_STEPS[3]
    connection = store.database.connection
    mend = fault(connection)
    notes = {"needs-room": {"numbers": list(range(3000))}}
    assert refusal(table.command, charge, "a", None, None, noting(notes)).code == "storage"
    assert table.command({"do": "view-map"}, "b")["seq"] == 2
    assert refusal(table.command, START, "c").code == "not-allowed"
    assert table.encounter.state == store.open(table.id).encounter.state == before
    assert table.note("needs-room") is None

    connection.set_authorizer(None)
    connection.execute(mend)
    answer = table.command(charge, "a", complete=noting(notes))
    assert (answer["seq"], answer["result"]["attack"]["shots"][0]["attack"]) == (3, 15)
    assert table.note("needs-room") == notes["needs-room"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: b"Not a database at all. " * 50,
        lambda data: data[: len(data) // 2],
        lambda data: data[:8192] + b"\xff" * 8192 + data[16384:],
    ],
    ids=["emptied", "replaced", "cut short", "overwritten"],
)
def test_a_damaged_database_is_reported_and_left_untouched(folder, damage):
    with open_store(folder) as store:
        played(store, STREET, *STREET_STEPS)
    damaged = damage(folder.database.read_bytes())
    folder.database.write_bytes(damaged)
    refused = refusal(reopen, folder)
    assert refused.code == "damaged"
    assert folder.database.name in str(refused)
    assert folder.database.read_bytes() == damaged


def test_one_changed_letter_is_noticed_and_spoils_only_its_own_fight(folder):
    with open_store(folder) as store:
        spoilt = played(store, STREET, START, {"do": "speak", "actor": "bandit-2", "text": "Howdy"})
        sound = played(store, STREET, START)
    folder.database.write_bytes(folder.database.read_bytes().replace(b"Howdy", b"Rowdy"))
    with open_store(folder) as store:
        assert refusal(store.open, spoilt.id).code == "damaged"
        assert store.open(sound.id).encounter.seq == 1
        store.delete(spoilt.id)


def test_a_newer_format_is_refused_and_left_untouched(folder):
    reopen(folder)
    with closing(sqlite3.connect(folder.database)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = folder.database.read_bytes()
    assert "newer Phasekeeper" in str(refusal(reopen, folder))
    assert folder.database.read_bytes() == before


def test_a_folder_has_one_writer_and_any_number_of_readers(folder):
    with open_store(folder) as store:
        table = played(store, STREET, START)
        assert refusal(reopen, folder).code == "in-use"
        with open_store(folder, read_only=True) as reader:
            assert reader.open(table.id).encounter.seq == 1
    reopen(folder)


def test_deleting_leaves_nothing_of_a_fight(store):
    table = played(store, STREET)
    table.command(START, "a", complete=noting({"world": {"id": "x"}}))
    store.delete(table.id)
    for name in ("encounters", "setups", "entries", "receipts", "snapshots", "notes"):
        assert store.database.rows(f"SELECT * FROM {name}") == []

"""A long fight is exported and imported an entry at a time, whatever its size."""

import io
import json
import tracemalloc
from collections import deque

import aiohttp
import pytest

from phasekeeper.service import http, transfers
from phasekeeper.store import archive_reading, exporting
from phasekeeper.store.archive import import_archive
from phasekeeper.store.encounters import open_store
from phasekeeper.store.exporting import exported
from phasekeeper.store.folder import DataFolder
from tests.service.fights import START, STREET, code
from tests.serving import KEY, serving
from tests.store.tables import played, refusal
from tests.store.test_commands import run

#: Each takes two escapes in a message, and has commas at which an upload can be cut.
SPEECH = {"do": "speak", "actor": "smiley", "overrule": True, "text": '"é, \\😀' * 300}


@pytest.fixture(scope="module")
def long(tmp_path_factory):
    """A folder, a long fight in it, and its archive."""
    folder = DataFolder(tmp_path_factory.mktemp("long"))
    with open_store(folder) as store:
        table = played(store, STREET, START, *[SPEECH] * 430)
        return folder, table.id, b"".join(exported(store, table.stored, "archive")[0])


def peak_of(work, *arguments):
    tracemalloc.start()
    try:
        work(*arguments)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("form", "start"), [("archive", [START]), ("scenario", [START]), ("scenario", []), ("report", [START])]
)
def test_an_export_holds_no_more_than_a_few_entries(store, form, start):
    def export(table):
        deque(exported(store, store.open(table.id), form)[0], 0)

    shuffles = [{"do": "reshuffle", "deck": "smiley"}, {"do": "undo"}]
    short, long = (played(store, STREET, *start, *shuffles * count) for count in (10, 70))
    export(short)
    # An entry, parsed, takes about 10 KB. What is kept of each is its step.
    assert (peak_of(export, long) - peak_of(export, short)) / 120 < 3000


def test_a_large_archive_is_imported_without_being_held(long, folder, tmp_path):
    _, fight, archive = long
    (tmp_path / "long.json").write_bytes(b"\xef\xbb\xbf" + archive)
    assert peak_of(run, folder, "encounters", "import", tmp_path / "long.json") < len(archive) / 2
    assert run(folder, "encounters", "export", fight, tmp_path / "again.json").exit_code == 0
    assert json.loads((tmp_path / "again.json").read_bytes()) == json.loads(archive)


async def post(service, event, **body):
    headers = {"Authorization": f"Bearer {KEY}"}
    async with aiohttp.request("POST", f"{service.url}/api/{event}", headers=headers, **body) as response:
        return await response.json()


@pytest.mark.parametrize("ascii_only", [True, False])
async def test_over_http_an_archive_may_be_larger_than_a_message(long, tmp_path, monkeypatch, ascii_only):
    source, fight, archive = long
    monkeypatch.setattr(http, "MESSAGE_BYTES", len(archive) // 2)
    async with serving(source.path) as service:
        ack = await post(service, "export", json={"encounter": fight, "format": "archive"})
    assert ack == {
        "ok": True,
        "text": archive.decode(),
        "filename": "street-fight-in-red-veil.phasekeeper.json",
    }
    message = json.dumps({"text": ack["text"]}, ensure_ascii=ascii_only).encode()
    async with serving(tmp_path) as service:
        assert await post(service, "import", data=io.BytesIO(message)) == {"ok": True, "encounter": fight}
        again = await post(service, "export", json={"encounter": fight, "format": "archive"})
    assert json.loads(again["text"]) == json.loads(archive)
    assert {path.name for path in tmp_path.iterdir()} <= {"encounters.sqlite3", "lock", "address"}


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (b'{"text": 5}', "invalid"),
        (b'{"text": ""}', "invalid"),
        (b'{"text": "{\\"archive\\": ', "invalid"),
        (b'{"text": "\\ud800"}', "invalid"),
        (b'{"text": "\xff"}', "invalid"),
        (b'{"text": "' + b"x" * 2000 + b'"}', "too-large"),
    ],
    ids=["a number", "empty", "cut short", "half a character", "not UTF-8", "past the limit"],
)
async def test_a_streamed_import_that_is_unusable_is_refused(tmp_path, monkeypatch, body, expected):
    async def of_unstated_length():
        yield body

    monkeypatch.setattr(transfers, "IMPORT_BYTES", 1000)
    async with serving(tmp_path) as service:
        assert code(await post(service, "import", data=of_unstated_length())) == expected


async def test_an_export_whose_fight_is_deleted_midway_is_no_answer(tmp_path, monkeypatch):
    def interrupted(store, stored, form):
        pieces, name = exported(store, stored, form)
        store.delete(stored.id)
        return pieces, name

    monkeypatch.setattr(transfers, "exported", interrupted)
    async with serving(tmp_path) as service:
        fight = played(service.hub.store, STREET, START, *[SPEECH] * 20)
        with pytest.raises(aiohttp.ClientError):
            await post(service, "export", json={"encounter": fight.id, "format": "archive"})


def test_a_part_of_an_archive_has_a_limit(long, store, monkeypatch):
    monkeypatch.setattr(archive_reading, "PART_BYTES", 1000)
    assert "past the limit" in str(refusal(import_archive, store, long[-1]))


@pytest.mark.parametrize("limit", ["STEPS", "FILE_BYTES"])
def test_a_scenario_that_would_not_open_is_not_exported(store, monkeypatch, limit):
    monkeypatch.setattr(exporting, limit, 1)
    assert "as an archive" in str(
        refusal(exported, store, played(store, STREET, START, SPEECH).stored, "scenario")
    )

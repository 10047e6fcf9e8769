"""A data folder that goes from under the service, and one that can only be read."""

import json
import os
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from phasekeeper.store.encounters import open_store
from phasekeeper.store.folder import DataFolder
from tests.service.fights import START, STREET, code, wound
from tests.serving import connected, serving
from tests.store.tables import played, refusal
from tests.store.test_commands import run

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows lets no open file be deleted")
_NOBODY = 65534


def deleted(path, backup):
    shutil.rmtree(path)


def moved(path, backup):
    path.rename(path.with_name("elsewhere"))


def replaced(path, backup):
    shutil.rmtree(path)
    shutil.copytree(backup, path)


def copied_over(path, backup):
    shutil.copytree(backup, path, dirs_exist_ok=True)


def without_its_latest_commits(path, backup):
    (path / "encounters.sqlite3-wal").unlink()


@pytest.mark.parametrize("fate", [deleted, moved, replaced, copied_over, without_its_latest_commits])
def test_nothing_is_acknowledged_that_a_restart_would_not_find(folder, store, tmp_path, fate):
    table = played(store, STREET, START)
    backup = shutil.copytree(folder.path, tmp_path / "backup")
    table.command(wound(3), "a")
    fate(folder.path, backup)
    for attempt in (
        lambda: table.command(wound(5)),
        lambda: table.command(wound(3), "a"),
        lambda: played(store, STREET),
        lambda: store.delete(table.id),
    ):
        refused = refusal(attempt)
        assert (refused.code, "deleted, moved or replaced" in str(refused)) == ("storage", True)
    assert table.encounter.seq == 2


def test_a_folder_that_is_put_back_is_used_again(folder, store):
    table = played(store, STREET, START)
    away = folder.path.rename(folder.path.with_name("away"))
    assert refusal(table.command, wound(5)).code == "storage"
    away.rename(folder.path)
    assert table.command(wound(5))["seq"] == 2


async def test_the_fight_can_be_rescued_and_the_restored_backup_is_unharmed(tmp_path):
    data, backup = tmp_path / "data", tmp_path / "backup"
    async with serving(data) as service, connected(service.url) as client:
        fight = await client.create(STREET)
        shutil.copytree(data, backup)
        await client.play(fight, START)
        replaced(data, backup)
        assert code(await client.command(fight, wound(5))) == "storage"
        assert (await client.command(fight, {"do": "suggest"}))["seq"] == 1
        archive = await client.call("export", {"encounter": fight, "format": "archive"})
    async with serving(data) as service, connected(service.url) as client:
        rescued = await client.call("import", {"text": archive["text"]})
        assert [(await client.view(each))["seq"] for each in (fight, rescued["encounter"])] == [0, 1]


def test_a_new_database_takes_nothing_from_one_that_was_moved_away_after_a_crash(folder, store, tmp_path):
    played(store, STREET, START)
    crashed = DataFolder(shutil.copytree(folder.path, tmp_path / "crashed"))
    crashed.database.unlink()
    with open_store(crashed) as afresh:
        assert afresh.listed() == []
    assert len(list(crashed.path.glob("*-wal.*.old"))) == 1


@contextmanager
def unable_to_write(path):
    """Root can write anywhere, and so acts as nobody."""
    user = os.geteuid()
    for each in (*path.iterdir(), path):
        each.chmod(0o555)
    os.seteuid(user or _NOBODY)
    try:
        yield
    finally:
        os.seteuid(user)
        path.chmod(0o755)


@pytest.mark.parametrize("taken", ["after a stop", "after a crash", "without the scratch file"])
def test_a_backup_on_read_only_media_is_listed_and_exported(folder, taken):
    # Not under tmp_path, which only its owner can enter.
    with tempfile.TemporaryDirectory() as scratch:
        backup, out = DataFolder(Path(scratch, "backup")), Path(scratch, "fight.json")
        Path(scratch).chmod(0o777)
        with open_store(folder) as store:
            fight = played(store, STREET, START).id
            shutil.copytree(folder.path, backup.path)
        if taken == "after a stop":
            shutil.rmtree(backup.path)
            shutil.copytree(folder.path, backup.path)
        if taken == "without the scratch file":
            (backup.path / "encounters.sqlite3-shm").unlink()
        listed = run(folder, "encounters", "list").stdout
        with unable_to_write(backup.path):
            assert run(backup, "encounters", "list").output == listed
            assert run(backup, "encounters", "export", fight, out).exit_code == 0
        assert len(json.loads(out.read_bytes())["entries"]) == 2

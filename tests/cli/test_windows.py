"""What Windows needs, as far as it can be shown on any system."""

import asyncio
import os
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from phasekeeper.cli import serve
from phasekeeper.formats import whole_file
from phasekeeper.store.encounters import open_store
from phasekeeper.store.folder import DataFolder
from tests.service.fights import DUEL
from tests.store.tables import played


def test_the_service_never_takes_the_default_event_loop(home, monkeypatch):
    loops = []

    async def ready(service):
        loops.append(asyncio.get_running_loop())
        raise KeyboardInterrupt

    monkeypatch.setattr(asyncio.events, "new_event_loop", lambda: pytest.fail("It is the proactor."))
    serve.run_service(port=0, ready=ready)
    assert [type(loop) for loop in loops] == [asyncio.SelectorEventLoop]


def test_no_folder_is_made_for_its_owner_alone(run, monkeypatch):
    modes, make = [], os.mkdir
    run("install-module", "--help")
    monkeypatch.setattr(os, "mkdir", lambda path, mode=0o777: modes.append(mode) or make(path, mode))
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        DataFolder.find().replace_key()
    run("install-module", "Foundry")
    assert set(modes) == {0o777}


@pytest.mark.parametrize(("refusals", "content"), [(2, "new"), (99, "old")])
def test_a_file_that_is_open_for_a_moment_is_replaced_after_it(tmp_path, monkeypatch, refusals, content):
    left, replace = iter(range(refusals, -1, -1)), Path.replace

    def while_open(draft, path):
        if next(left):
            raise PermissionError(13, "Access is denied")
        replace(draft, path)

    (tmp_path / "key").write_text("old")
    monkeypatch.setattr(Path, "replace", while_open)
    monkeypatch.setattr(whole_file, "_PAUSES", (0, 0, 0))
    with pytest.raises(PermissionError, match="key") if content == "old" else nullcontext():
        whole_file.write_whole(tmp_path / "key", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == [content]


def test_an_export_is_never_named_after_a_device(run):
    with open_store(DataFolder.find()) as store:
        fight = played(store, DUEL | {"title": "Con"}).id
    assert "Wrote con-fight.md" in run("encounters", "export", fight, "--format", "report")

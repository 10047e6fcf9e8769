"""Every file that a command writes appears whole or not at all."""

import os
import stat
from contextlib import contextmanager

import pytest

from phasekeeper.assets import EXAMPLES
from phasekeeper.formats.whole_file import write_whole
from phasekeeper.store.encounters import open_store
from phasekeeper.store.folder import DataFolder
from tests.service.fights import START, STREET
from tests.store.tables import played

resource = pytest.importorskip("resource")
FIGHT = EXAMPLES / "street-fight.yaml"
SIMULATE = ("simulate", FIGHT, "--fights", 1)


@contextmanager
def disk_with_room_for(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "words",
    [
        ("map", FIGHT, "--svg", "map.svg"),
        (*SIMULATE, "--html", "report.html"),
        (*SIMULATE, "--export", "fight.yaml"),
        ("install-module", "--zip"),
        ("install-module", "Foundry"),
        ("launcher", "--to", "."),
    ],
    ids=["svg", "html", "export", "zip", "module", "launcher"],
)
def test_a_full_disk_leaves_the_good_file_that_was_there(run, home, words):
    run(*words)
    before = files_in(home)
    with disk_with_room_for(100):
        assert "File too large" in run(*words, code=2)
    assert files_in(home) == before != {}


def test_a_full_disk_leaves_no_half_of_a_new_file(run, home, tmp_path):
    with open_store(DataFolder(tmp_path / "data")) as store:
        export = ("encounters", "export", "--data", tmp_path / "data", played(store, STREET, START).id)
        for words, name in [(("new",), "fight.yaml"), (export, "fight.json")]:
            run(*words, tmp_path / name)
            with disk_with_room_for(100):
                assert f"{name}: File too large" in run(*words, name, code=2)
    assert files_in(home) == {}


def test_a_file_that_appears_meanwhile_is_not_replaced(tmp_path):
    def pieces():
        (tmp_path / "notes").write_text("theirs")
        yield "ours"

    with pytest.raises(FileExistsError):
        write_whole(tmp_path / "notes", pieces(), replace=False)
    assert files_in(tmp_path) == {tmp_path / "notes": b"theirs"}


def test_a_link_is_followed_and_a_private_file_stays_private(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    write_whole(link, "é")
    assert (link.is_symlink(), real.read_bytes(), stat.S_IMODE(real.stat().st_mode)) == (
        True,
        "é".encode(),
        0o600,
    )


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
        write_whole(tmp_path / "pipe", ["a", b"b"])
        assert pipe.read() == b"ab"

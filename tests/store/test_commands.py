"""`phasekeeper key`, `encounters`, and the ways that `serve` can fail to start."""

import json
import os
import socket

import pytest
from click.testing import CliRunner

from phasekeeper.cli import main
from tests.service.fights import START, STREET
from tests.store.tables import played


def run(folder, *arguments, **options):
    return CliRunner().invoke(main, [*map(str, arguments), "--data", str(folder.path)], **options)


def test_the_key_is_made_once_and_can_be_replaced(folder):
    pairing = run(folder, "key").stdout
    assert pairing == run(folder, "key").stdout == f"http://127.0.0.1:30099/#key={folder.key()}\n"
    assert len(folder.key()) >= 43
    assert run(folder, "key", "--replace", "--bare").stdout.strip() == folder.key() not in pairing


@pytest.mark.skipif(os.name != "posix", reason="Windows keeps a user's folder private by other means")
def test_only_its_owner_can_read_the_key(folder):
    folder.key()
    assert [path.stat().st_mode & 0o077 for path in (folder.path, folder.path / "key")] == [0, 0]


def test_a_key_from_the_environment_is_used_and_not_kept(folder):
    environment = {"PHASEKEEPER_KEY": "a b&c"}
    assert run(folder, "key", env=environment).stdout.endswith("#key=a%20b%26c\n")
    assert run(folder, "key", "--replace", env=environment).exit_code == 2
    assert not folder.path.exists()


def test_a_fight_is_listed_and_exported_beside_a_service_and_imported_elsewhere(folder, store, tmp_path):
    table = played(store, STREET | {"title": "[bold]\x1b[2JÉté"}, START)
    assert "[bold]?[2JÉté" in run(folder, "encounters", "list").stdout
    file, other = tmp_path / "fight.json", type(folder)(tmp_path / "other")
    assert [run(folder, "encounters", "export", table.id, file).exit_code for _ in range(2)] == [0, 2]
    assert "already running" in run(folder, "encounters", "delete", table.id, "--yes").stderr

    assert table.id in run(other, "encounters", "import", file).stdout
    assert run(other, "encounters", "delete", table.id, input="n\n").exit_code == 1
    assert [each["seq"] for each in json.loads(run(other, "encounters", "list", "--json").stdout)] == [1]
    assert run(other, "encounters", "delete", table.id, "--yes").exit_code == 0
    assert "No fights" in run(other, "encounters", "list").stdout


def test_serve_explains_a_port_in_use(folder):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = run(folder, "serve", "--port", taken.getsockname()[1])
    assert result.exit_code == 2
    assert "is in use" in result.stderr


def test_serve_refuses_a_folder_in_use(folder, store):
    result = run(folder, "serve", "--port", 0)
    assert result.exit_code == 2
    assert "already running" in result.stderr


def test_serve_explains_a_folder_that_cannot_be_made(folder, tmp_path):
    (tmp_path / "file").touch()
    result = run(type(folder)(tmp_path / "file" / "inside"), "serve", "--port", 0)
    assert result.exit_code == 2
    assert "can't be used" in result.stderr

"""`phasekeeper doctor`: checks the set-up, and says how to mend it. It changes nothing."""

import json
import os
import platform
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing
from http.client import HTTPException
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import click

from phasekeeper.assets import EXAMPLES
from phasekeeper.cli.foundry_folder import MODULE_ID, find_modules, json_value, modules_in
from phasekeeper.cli.key import data_option
from phasekeeper.cli.output import FAILED, console
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.values import Json
from phasekeeper.formats.scenario import load_scenario
from phasekeeper.formats.scenario_check import play
from phasekeeper.service.module_files import module_files
from phasekeeper.store.folder import DataFolder, given_key
from phasekeeper.version import __version__

_STYLES = {"ok": "green", "note": "yellow", "problem": "bold red"}
_WAIT_SECONDS = 3


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "problem"]
    words: str


def _engine() -> Iterator[Finding]:
    run = play(load_scenario(EXAMPLES / "street-fight.yaml"))
    if any(played.failures for played in run) or "module.json" not in module_files():
        yield Finding("problem", "This copy of Phasekeeper is damaged. Install it again.")
    else:
        versions = f"Phasekeeper {__version__}, on Python {platform.python_version()} and {platform.system()}"
        yield Finding("ok", f"{versions}, plays the street fight correctly.")


def _is_sound(database: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
            return bool(connection.execute("PRAGMA quick_check").fetchone() == ("ok",))
    except sqlite3.OperationalError as error:
        # Locked or forbidden, which is no reason to give up a database.
        raise OSError(f"{database} can't be read: {error}.") from None
    except sqlite3.DatabaseError:
        return False


def _data(folder: DataFolder) -> Iterator[Finding]:
    nearest = next(path for path in (folder.path, *folder.path.parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        yield Finding("problem", f"Fights can't be saved in {folder.path}. Choose another with --data.")
    elif folder.database.exists() and not _is_sound(folder.database):
        yield Finding("problem", f"{folder.database} is damaged. Restore a copy, or move it away.")
    else:
        yield Finding("ok", f"Fights are saved in {folder.path}.")
    key = folder.path / "key"
    if os.name == "posix" and key.is_file() and key.stat().st_mode & 0o077:
        yield Finding("problem", f"Other users can read {key}. Run: phasekeeper key --replace")


def _asked(url: str, key: str | None = None) -> Json:
    """An empty answer if nothing replies in JSON."""
    headers = {"Authorization": f"Bearer {key}", "Content-Type": "application/json"}
    try:
        request = Request(url) if key is None else Request(url, b"{}", headers)
        with build_opener(ProxyHandler({})).open(request, timeout=_WAIT_SECONDS) as response:
            answer = json.load(response)
    except HTTPError as error:
        error.close()
        return {}
    except (OSError, ValueError, HTTPException):
        return {}
    return answer if isinstance(answer, dict) else {}


def _service(folder: DataFolder, server: str | None) -> Iterator[Finding]:
    if not server and not folder.database.exists():
        yield Finding("note", "The service has never run here. Start it with: phasekeeper serve")
        return
    address = (server or folder.address()).rstrip("/")
    health = _asked(f"{address}/health")
    key = given_key() or folder.stored_key()
    if health.get("service") != "phasekeeper":
        words = f"No service answers at {address}. Start it with: phasekeeper serve"
        yield Finding("problem" if server else "note", words)
    elif health.get("version") != __version__:
        yield Finding("problem", f"The service at {address} is version {health.get('version')}. Restart it.")
    elif not _asked(f"{address}/api/list", key).get("ok"):
        yield Finding(
            "problem", f"The service at {address} has another key. Check --data and PHASEKEEPER_KEY."
        )
    else:
        yield Finding("ok", f"The service answers at {address}, and accepts the key.")


def _module(given: Path | None) -> Iterator[Finding]:
    try:
        target = (modules_in(given) if given else find_modules()) / MODULE_ID
    except Refusal as missing:
        yield Finding("note", str(missing))
        return
    mend = "Run: phasekeeper install-module" + (f' "{given}"' if given else "")
    if (version := json_value(target / "module.json", "version")) is None:
        yield Finding("problem", f"The module isn't in {target.parent}. {mend}")
    elif version != __version__:
        yield Finding("problem", f"The module in {target} is version {version}, not {__version__}. {mend}")
    elif missing_files := [name for name in module_files() if not (target / name).is_file()]:
        yield Finding("problem", f"The module in {target} lacks {missing_files[0]}. {mend}")
    else:
        yield Finding("ok", f"The module in {target} is up to date.")


def _findings(*checks: Callable[[], Iterator[Finding]]) -> Iterator[Finding]:
    for check in checks:
        try:
            yield from check()
        except (Refusal, OSError) as error:
            yield Finding("problem", str(error))


@click.command()
@data_option
@click.option("--foundry", metavar="DIR", type=click.Path(path_type=Path), help="Foundry's User Data Path.")
@click.option("--server", metavar="URL", help="The service's address, if not where it last ran.")
def command(data: Path | None, foundry: Path | None, server: str | None) -> None:
    """Check the set-up, and say how to mend it.

    Exits with 1 if it finds a problem. It never prints the key.
    """
    folder = DataFolder.find(data)
    problems = 0
    for verdict, words in _findings(
        _engine, lambda: _data(folder), lambda: _service(folder, server), lambda: _module(foundry)
    ):
        console.print(f"{verdict:<8}", style=_STYLES[verdict], end="")
        console.print(words)
        problems += verdict == "problem"
    raise SystemExit(FAILED if problems else 0)

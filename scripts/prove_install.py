"""Installs Phasekeeper four ways, as a new user would, and runs it: python scripts/prove_install.py

Each install goes into a fresh environment outside the checkout, on a path with spaces, with no Node
on the PATH. It needs pip, git, and the package index. The fourth has the oldest versions that
pyproject.toml allows, and is made only on the oldest Python, since they have no wheels for later ones.
"""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
import time
import tomllib
import venv
import zipfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import ProxyHandler, Request, build_opener

from environment import OLDEST_PYTHON

CHECKOUT = Path(__file__).resolve().parents[1]
KEY = "a-key-for-proving-the-install"
PATIENCE = 300
WORKBOOK = """import openpyxl
book = openpyxl.Workbook()
for row in (["Weapon", "Damage"], ["Club", 2]):
    book.active.append(row)
book.save("my weapons.xlsx")"""
PIP = [sys.executable, "-m", "pip", "--disable-pip-version-check", "--no-input"]


class Unproven(Exception):
    pass


def require(holds: object, what: str) -> None:
    if not holds:
        raise Unproven(what)


def run(*words: str | Path, folder: Path, environment: dict[str, str] | None = None) -> str:
    done = subprocess.run(words, cwd=folder, env=environment, capture_output=True, timeout=PATIENCE)
    output = (done.stdout + done.stderr).decode(errors="replace")
    require(done.returncode == 0, f"{' '.join(map(str, words))} exited with {done.returncode}:\n{output}")
    return output


def path_without_node(scratch: Path, git: str) -> str:
    path = os.pathsep.join(folder for folder in os.get_exec_path() if not shutil.which("node", path=folder))
    if shutil.which("git", path=path):
        return path
    # git shared a folder with Node.
    (scratch / "tools").mkdir()
    (scratch / "tools" / Path(git).name).symlink_to(git)
    return os.pathsep.join([str(scratch / "tools"), path])


def copy_of_checkout(scratch: Path, git: str) -> Path:
    """The files as they are now, committed in a repository of their own."""
    source = scratch / "source copy"
    made = ".git", ".venv", ".*cache", ".hypothesis", "__pycache__", "node_modules", "dist"
    unwanted = shutil.ignore_patterns(*made)
    shutil.copytree(CHECKOUT, source, ignore=unwanted)
    settings = ["-c", "user.name=Phasekeeper", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for words in (["init"], ["add", "."], ["commit", "--no-verify", "-m", "Copy"]):
        run(git, *settings, *words, folder=source)
    return source


def oldest_versions() -> list[str]:
    """`aiohttp==3.11` for `aiohttp>=3.11`."""
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return [each.partition(",")[0].replace(">=", "==") for each in project["dependencies"]]


def fetch(url: str, payload: object = None) -> bytes:
    body = None if payload is None else json.dumps(payload).encode()
    request = Request(url, body, {"Authorization": f"Bearer {KEY}", "Content-Type": "application/json"})
    with build_opener(ProxyHandler({})).open(request, timeout=PATIENCE) as response:
        return bytes(response.read())


class Install:
    def __init__(self, folder: Path, path: str) -> None:
        self.folder = folder
        venv.create(folder / "new environment", symlinks=os.name != "nt")
        self.scripts = folder / "new environment" / ("Scripts" if os.name == "nt" else "bin")
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        own = {"PHASEKEEPER_KEY": KEY, "PHASEKEEPER_DATA": str(folder / "my data"), "PYTHONUNBUFFERED": "1"}
        self.environment = inherited | own | {"PATH": path}

    def run(self, *words: str | Path) -> str:
        return run(*words, folder=self.folder, environment=self.environment)

    def phasekeeper(self, *words: str | Path) -> str:
        return self.run(self.scripts / "phasekeeper", *words)

    @contextmanager
    def serving(self, *words: str) -> Iterator[str]:
        command = [str(self.scripts / "phasekeeper"), *words, "--port", "0"]
        with subprocess.Popen(
            command, cwd=self.folder, env=self.environment, stdout=subprocess.PIPE
        ) as process:
            watchdog = threading.Timer(PATIENCE, process.kill)
            watchdog.start()
            try:
                addresses = (re.search(rb"http://127\.0\.0\.1:\d+", line) for line in process.stdout or ())
                address = next((found[0].decode() for found in addresses if found), "")
                require(address, f"phasekeeper {words[0]} printed no address.")
                yield address
            finally:
                watchdog.cancel()
                process.terminate()

    def prove_service(self, examples: Path) -> None:
        with self.serving("serve") as address:
            page = fetch(address).decode()
            links = re.findall(r'(?:src|href)="/?(module/[^"]+)"', page)
            require(links and all(fetch(f"{address}/{link}") for link in links), "The page isn't whole.")
            self.phasekeeper("check", examples / "street-fight.yaml", "--server", address)
        with self.serving("demo", "--no-browser") as address:
            deadline = time.monotonic() + PATIENCE
            while b"Street fight" not in fetch(f"{address}/api/list", {}):
                require(time.monotonic() < deadline, "The demo didn't open the street fight.")
                time.sleep(0.1)

    def prove_module(self) -> None:
        self.phasekeeper("install-module", "Foundry Data")
        self.phasekeeper("install-module", "--zip")
        module = self.folder / "Foundry Data" / "Data" / "modules" / "phasekeeper"
        manifest = json.loads((module / "module.json").read_bytes())
        styles = [style if isinstance(style, str) else style["src"] for style in manifest["styles"]]
        with zipfile.ZipFile(self.folder / "phasekeeper.zip") as archive:
            for name in [*manifest["esmodules"], *styles]:
                require((module / name).is_file(), f"The installed module lacks {name}.")
                require(f"phasekeeper/{name}" in archive.namelist(), f"The zip lacks {name}.")

    def prove(self, home: Path) -> None:
        """`home` is where the installed code and its files must be."""
        code = "from phasekeeper.assets import *; print(EXAMPLES); print(asset_folder('schemas'))"
        examples, schemas = map(Path, self.run(self.scripts / "python", "-c", code).splitlines())
        require(home in examples.parents and home in schemas.parents, f"It runs from {examples}.")
        require((schemas / "scenario.99-towers.json").is_file(), "The schemas are missing.")
        self.phasekeeper("new", "my fight.yaml")
        self.run(self.scripts / "python", "-c", WORKBOOK)
        self.phasekeeper("check", examples, "my fight.yaml", "my weapons.xlsx")
        self.prove_module()
        self.prove_service(examples)


def prove_all(scratch: Path) -> None:
    git = shutil.which("git") or sys.exit("This needs git.")
    source, wheels = copy_of_checkout(scratch, git), scratch / "wheels"
    path = path_without_node(scratch, git)
    # Everything is fetched once. Each install then takes from it only what the package asks for.
    fetching = ["wheel", "--wheel-dir", str(wheels), str(source), "hatchling", "editables"]
    run(*PIP, *fetching, folder=scratch, environment=os.environ | {"PATH": path})
    (wheel,) = wheels.glob("phasekeeper-*.whl")
    ways = {"wheel": [str(wheel)], "git URL": [f"git+{source.as_uri()}"], "editable": ["-e", str(source)]}
    ways = {way: ["--no-index", "--find-links", wheels.as_uri(), *words] for way, words in ways.items()}
    if sys.version_info[:2] == OLDEST_PYTHON:
        ways["oldest versions"] = [str(wheel), *oldest_versions()]

    def prove(way: str) -> None:
        install = Install(scratch / f"{way} install", path)
        python = shutil.which("python", path=install.scripts) or "python"
        install.run(*PIP, "--python", python, "install", "--no-compile", *ways[way])
        install.prove(source if way == "editable" else install.folder)
        print(f"{way}: check, new, install-module, serve and demo work.", flush=True)

    with ThreadPoolExecutor() as pool:
        list(pool.map(prove, ways))


if __name__ == "__main__":
    with TemporaryDirectory(prefix="phasekeeper proof ", ignore_cleanup_errors=True) as temporary:
        try:
            prove_all(Path(temporary).resolve())
        except Unproven as error:
            sys.exit(f"Not proven. {error}")

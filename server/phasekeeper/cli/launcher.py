"""`phasekeeper launcher`: a file to double-click, in place of typing `phasekeeper serve`."""

import re
import shlex
import sys
from pathlib import Path
from typing import NamedTuple

import click
from platformdirs import user_desktop_path

from phasekeeper.cli import serve
from phasekeeper.cli.output import console, fail
from phasekeeper.formats.whole_file import write_whole

_MARK = "Made by phasekeeper launcher"


class Launcher(NamedTuple):
    name: str
    text: str


def _batch(words: list[str], folder: str) -> str:
    def quoted(word: str) -> str:
        # A backslash just before the closing quote would escape it.
        return '"' + re.sub(r"(\\+)$", r"\1\1", word.replace("%", "%%")) + '"'

    lines = ["@echo off", f"rem {_MARK}", "chcp 65001 >nul", "title Phasekeeper", f"cd /d {quoted(folder)}"]
    return "\r\n".join([*lines, " ".join(map(quoted, words)) + " || pause", ""])


def _shell(words: list[str], folder: str) -> str:
    """The window stays open after a fault, so that the reason can be read."""
    return f"cd {shlex.quote(folder)}; {shlex.join(words)} || {{ echo Press Enter to close.; read -r _; }}"


def _desktop_entry(script: str) -> str:
    # Exec is unescaped twice: as a value of the file, then as a quoted argument.
    argument = re.sub(r'(["`$\\])', r"\\\1", script).replace("\\", "\\\\").replace("%", "%%")
    lines = ["[Desktop Entry]", "Type=Application", "Name=Phasekeeper", "Terminal=true"]
    return "\n".join([f"# {_MARK}", *lines, f'Exec=sh -c "{argument}"', ""])


def launcher_for(platform: str, words: list[str], folder: str) -> Launcher:
    """Runs the command `words` in `folder`, in a terminal window."""
    if platform == "win32":
        return Launcher("Phasekeeper.cmd", _batch(words, folder))
    if platform == "darwin":
        return Launcher("Phasekeeper.command", f"#!/bin/sh\n# {_MARK}\n{_shell(words, folder)}\n")
    return Launcher("Phasekeeper.desktop", _desktop_entry(_shell(words, folder)))


@click.command(context_settings={"ignore_unknown_options": True})
@click.option("--to", "folder", type=click.Path(file_okay=False, path_type=Path), help="If not the desktop.")
@click.argument("options", metavar="[OPTIONS OF SERVE]", nargs=-1, type=click.UNPROCESSED)
def command(folder: Path | None, options: tuple[str, ...]) -> None:
    """Make a file to double-click, which starts the service.

    Any options of serve, such as --port, are kept in it.
    """
    serve.command.make_context("phasekeeper serve", list(options))
    # -P keeps a folder called phasekeeper from standing in for the package.
    words = [sys.executable, "-P", "-m", "phasekeeper", "serve", *options]
    launcher = launcher_for(sys.platform, words, str(Path.cwd()))
    if folder is None:
        folder = user_desktop_path() if user_desktop_path().is_dir() else Path.cwd()
    path = folder / launcher.name
    if path.exists() and _MARK.encode() not in path.read_bytes():
        fail(f"{path} is already there, and wasn't made by this command. Give another folder with --to.")
    folder.mkdir(parents=True, exist_ok=True)
    write_whole(path, launcher.text.encode(errors="surrogateescape"), mode=0o755)
    console.print(f"Wrote {path.absolute()}", style="green")
    console.print("Double-click it before a game, and close its window afterwards.")
    if path.suffix == ".desktop":
        console.print("Some desktops first want you to right-click it and allow launching.")

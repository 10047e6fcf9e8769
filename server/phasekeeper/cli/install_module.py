"""`phasekeeper install-module`: puts the module where Foundry looks for it."""

import secrets
import shutil
from pathlib import Path

import click

from phasekeeper.cli.foundry_folder import MODULE_ID, find_modules, json_value, modules_in
from phasekeeper.cli.output import console, fail, program
from phasekeeper.formats.whole_file import write_whole
from phasekeeper.service.module_files import module_files, module_zip
from phasekeeper.version import __version__

_ZIP_NAME = f"{MODULE_ID}.zip"


def _is_replaceable(target: Path) -> bool:
    if not target.exists() or (target.is_dir() and not any(target.iterdir())):
        return True
    return bool(json_value(target / "module.json", "id") == MODULE_ID)


def _install(target: Path) -> None:
    """The new copy is whole before the old one is moved, so a full disk leaves the old one working."""
    # Not from `tempfile`: made at an elevated prompt on Windows, its folders shut out the user and Foundry.
    scratch = target.with_name(f".{MODULE_ID}-{secrets.token_hex(4)}")
    new, old = scratch / "new", scratch / "old"
    try:
        for name, source in module_files().items():
            (new / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, new / name)
        if replacing := target.exists() or target.is_symlink():
            target.rename(old)
        try:
            new.rename(target)
        except OSError:
            if replacing:
                old.rename(target)
            raise
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def _write_zip(given: Path) -> None:
    path = given if given.suffix.lower() == ".zip" else given / _ZIP_NAME
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, module_zip())
    console.print(f"Wrote {path.absolute()}", style="green")
    console.print("Next: upload it to your host, or unpack it in the server's Data/modules folder.")


@click.command()
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
@click.option("--zip", "as_zip", is_flag=True, help=f"Write {_ZIP_NAME} in DIR, for a hosted Foundry.")
def command(folder: Path | None, as_zip: bool) -> None:
    """Put the module into Foundry's data folder.

    DIR is Foundry's User Data Path, if that isn't found by itself. Only Data/modules/phasekeeper is
    replaced. Run it again after each update of Phasekeeper.
    """
    if as_zip:
        _write_zip(folder or Path())
        return
    modules = modules_in(folder) if folder else find_modules()
    target = modules / MODULE_ID
    if not _is_replaceable(target):
        fail(f"{target} holds something that isn't Phasekeeper's module. Move it away, and try again.")
    was_foundry = modules.parent.is_dir()
    _install(target)
    console.print(f"Installed Phasekeeper {__version__} in {target}", style="green")
    if not was_foundry:
        console.print(
            "There was no Foundry data there. Check it against Foundry's User Data Path.", style="yellow"
        )
    console.print(f"Next: restart Foundry, turn Phasekeeper on in Manage Modules, and run: {program()} serve")

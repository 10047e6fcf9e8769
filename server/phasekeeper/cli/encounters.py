"""`phasekeeper encounters`."""

from datetime import datetime
from pathlib import Path

import click
from rich.table import Table

from phasekeeper.cli.key import data_option
from phasekeeper.cli.output import console, print_json
from phasekeeper.formats.decoding import as_text
from phasekeeper.formats.printable import printable
from phasekeeper.formats.whole_file import write_whole
from phasekeeper.store.archive import import_archive
from phasekeeper.store.archive_reading import mapped
from phasekeeper.store.encounters import open_store
from phasekeeper.store.exporting import exported
from phasekeeper.store.folder import DataFolder

#: A larger archive isn't held in memory, and so must still be the UTF-8 that it was written in.
_READ_WHOLE = 4 * 2**20


@click.group("encounters")
def command() -> None:
    """List, export, import and delete stored fights.

    To import or delete while the service is running, use its page.
    """


@command.command("list")
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def list_encounters(data: Path | None, as_json: bool) -> None:
    """List them, the last played first."""
    with open_store(DataFolder.find(data), read_only=True) as store:
        listed = store.listed()
    if as_json:
        print_json(listed)
    elif not listed:
        console.print("No fights are stored yet.")
    else:
        table = Table("Encounter", "Title", "Rules", "Commands", "Last played", box=None, pad_edge=False)
        table.columns[0].no_wrap = True
        for each in listed:
            title = printable(each["title"]) + (" (ended)" if each["ended"] else "")
            played = datetime.fromisoformat(each["updated"]).astimezone().strftime("%Y-%m-%d %H:%M")
            table.add_row(each["encounter"], title, each["rules"], str(each["seq"]), played)
        console.print(table)


@command.command("export")
@click.argument("encounter")
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@data_option
@click.option(
    "--format",
    "form",
    type=click.Choice(["archive", "scenario", "report"]),
    default="archive",
    show_default=True,
)
def export_encounter(encounter: str, file: Path | None, data: Path | None, form: str) -> None:
    """Write one to a new FILE, by default named after its title."""
    with open_store(DataFolder.find(data), read_only=True) as store:
        pieces, name = exported(store, store.open(encounter), form)
        file = file or Path(name)
        write_whole(file, pieces, replace=False)
    console.print(f"Wrote {file}")


@command.command("import")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@data_option
def import_encounter(file: Path, data: Path | None) -> None:
    """Add the one in an archive FILE."""
    with file.open("rb") as opened, open_store(DataFolder.find(data)) as store:
        content = mapped(opened) if file.stat().st_size > _READ_WHOLE else as_text(opened.read(), str(file))
        console.print(f"Imported as {import_archive(store, content)}")


@command.command("delete")
@click.argument("encounter")
@data_option
@click.confirmation_option(prompt="This can't be undone. Delete it?")
def delete_encounter(encounter: str, data: Path | None) -> None:
    """Delete one for good."""
    with open_store(DataFolder.find(data)) as store:
        store.delete(encounter)
    console.print(f"Deleted {encounter}")

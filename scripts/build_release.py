"""Writes a release's module.json and phasekeeper.zip, to be uploaded to the address given."""

from pathlib import Path
from urllib.parse import urlsplit

import click

from phasekeeper.formats.whole_file import write_whole
from phasekeeper.service.module_files import manifest_with, module_zip


def _address(context: click.Context, parameter: click.Parameter, typed: str | None) -> str | None:
    if typed is not None and not ((url := urlsplit(typed)).scheme in ("http", "https") and url.netloc):
        raise click.BadParameter("Give a whole address, beginning with https://")
    return typed


@click.command()
@click.argument("address", callback=_address)
@click.option(
    "--manifest", callback=_address, help="Where the latest module.json always is. Default: at ADDRESS."
)
@click.option("--author", "authors", multiple=True, help="A name to list. Can be repeated.")
@click.option("--url", callback=_address, help="The project's home page.")
@click.option("--bugs", callback=_address, help="Where faults are reported.")
@click.option(
    "--to", "folder", default="dist", type=click.Path(file_okay=False, path_type=Path), show_default=True
)
def main(
    address: str,
    manifest: str | None,
    authors: tuple[str, ...],
    url: str | None,
    bugs: str | None,
    folder: Path,
) -> None:
    """ADDRESS is the folder on the web that this release's two files will be in."""
    address = address.rstrip("/")
    listing = {"authors": [{"name": name} for name in authors], "url": url, "bugs": bugs}
    fields = {"manifest": manifest or f"{address}/module.json", "download": f"{address}/phasekeeper.zip"}
    text = manifest_with(fields | {key: value for key, value in listing.items() if value})
    folder.mkdir(parents=True, exist_ok=True)
    write_whole(folder / "module.json", text)
    write_whole(folder / "phasekeeper.zip", module_zip(text))
    click.echo(f"Wrote module.json and phasekeeper.zip in {folder}. Upload both to {address}/")
    if missing := [key for key, value in listing.items() if not value]:
        click.echo(f"For Foundry's listing, also give: {', '.join(missing)}.")


if __name__ == "__main__":
    main()

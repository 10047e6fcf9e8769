"""`phasekeeper key`."""

from pathlib import Path

import click

from phasekeeper.cli.output import error_console, fail
from phasekeeper.store.folder import KEY_VARIABLE, DataFolder, given_key, pairing_string

data_option = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="The data folder, if not your own user's or PHASEKEEPER_DATA.",
)


@click.command("key")
@data_option
@click.option(
    "--replace", is_flag=True, help="Make a new key. A running service drops whoever has the old one."
)
@click.option("--bare", is_flag=True, help="Print the key alone, without the address.")
def command(data: Path | None, replace: bool, bare: bool) -> None:
    """Show the pairing string: the address and the GM key.

    Paste it into the module in Foundry, or open it in a browser. Whoever has it is the GM.
    """
    folder = DataFolder.find(data)
    if replace:
        if given_key():
            fail(f"The key comes from {KEY_VARIABLE}. Change it there, and start the service again.")
        folder.replace_key()
        error_console.print("The old key no longer works. Pair again with this:")
    click.echo(folder.key() if bare else pairing_string(folder.address(), folder.key()))

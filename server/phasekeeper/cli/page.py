"""Takes the GM to a fight's page."""

import sys
import webbrowser
from pathlib import Path

from phasekeeper.cli.output import console
from phasekeeper.cli.serve import key_command
from phasekeeper.store.folder import pairing_string


def show_fight(called: str, address: str, key: str, place: str, browser: bool, data: Path | None) -> None:
    """Some browsers don't return until they are closed, so a service calls this in a thread."""
    with_key = f"{pairing_string(address, key)}&{place}"
    opened = browser and webbrowser.open(with_key)
    # The key is printed only for someone at a terminal who has no other way in, never into a log.
    link = with_key if sys.stdout.isatty() and not opened else f"{address}/#{place}"
    if link != with_key:
        console.print(f"\nIf the page asks for a key, this shows it: {key_command(data)}")
    console.print(f"\n{called} is at {link}", style="bold")

"""`phasekeeper demo`."""

import secrets
import threading
from itertools import count
from pathlib import Path
from typing import Any

import click

from phasekeeper.assets import EXAMPLES
from phasekeeper.cli.page import show_fight
from phasekeeper.cli.serve import run_service, serving_options
from phasekeeper.engine.refusal import Refusal
from phasekeeper.formats.scenario import load_scenario
from phasekeeper.service.server import RunningService
from phasekeeper.store.folder import DEFAULT_PORT, DataFolder

_EXAMPLE = "street-fight"


@click.command("demo")
@click.option("--browser/--no-browser", default=True, help="Open the page, or only print its address.")
@serving_options
def command(browser: bool, port: int, data: Path | None, **options: Any) -> None:
    """Serve the street fight, and open its page.

    If the usual port or the data folder is in use, the demo takes a free port and a folder inside that one.
    """
    scenario = load_scenario(EXAMPLES / f"{_EXAMPLE}.yaml").inline

    async def ready(service: RunningService) -> None:
        encounter = await service.hub.create({**scenario, "campaign": "demo-" + secrets.token_hex(8)})
        place = f"fight={encounter}&example={_EXAMPLE}"
        shown = "The street fight", service.url, service.gate.key, place, browser, folder
        threading.Thread(target=show_fight, args=shown, daemon=True).start()

    spare_folders = (DataFolder.find(data).path / f"demo-{number}" for number in count(1))
    folder = data
    while True:
        try:
            return run_service(port=port, data=folder, ready=ready, **options)
        except Refusal as refusal:
            taken = refusal.reason["values"] if refusal.code == "in-use" else {}
            if "folder" in taken:
                folder = next(spare_folders)
            elif taken.get("port") == DEFAULT_PORT:
                port = 0
            else:
                raise

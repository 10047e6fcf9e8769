"""Writes the database and archive that every later release must open. Run it once for each new format."""

import shutil
import tempfile
from pathlib import Path

from phasekeeper.assets import EXAMPLES
from phasekeeper.formats.scenario import load_scenario
from phasekeeper.service.live_encounter import LiveEncounter
from phasekeeper.store.archive import as_archive
from phasekeeper.store.beginning import begin
from phasekeeper.store.database import FORMAT
from phasekeeper.store.encounters import Store, open_store
from phasekeeper.store.folder import DataFolder

FIXTURES = Path(__file__).resolve().parents[1] / "tests" / "store" / "fixtures"
_FENCE = {"do": "edit-map", "walls": [{"name": "fence", "from": [0, 9], "to": [3, 9]}]}


def _played(store: Store, name: str, example: str, stop_before: str | None = None) -> LiveEncounter:
    """Each command's id is `step-` and its place in the example."""
    scenario = load_scenario(EXAMPLES / f"{example}.yaml")
    begun = begin(store, scenario.inline | {"campaign": "fixture", "seed": 1}, name)
    assert not isinstance(begun, str)
    fight = begun.stored._replace(id=name)
    store.add(fight, begun.request, {"note": {"kept": True}})
    table = LiveEncounter(store, fight)
    for place, step in enumerate(scenario.steps):
        if step.expect.get("refused"):
            continue
        if step.command["do"] == stop_before:
            break
        table.command(step.command, f"step-{place}")
    return table


def main() -> None:
    database = FIXTURES / f"format-{FORMAT}.sqlite3"
    if database.exists():
        raise SystemExit(f"{database.name} exists. Once a format is released, its fixture must never change.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = DataFolder(Path(scratch))
        with open_store(folder) as store:
            street = _played(store, "street", "street-fight", stop_before="hold")
            street.command(_FENCE)
            _played(store, "exchange", "hallway", stop_before="reveal")
            _played(store, "massacre", "massacre", stop_before="reveal")
            _played(store, "ended", "street-fight").command({"do": "end-fight"})
            database.with_suffix(".phasekeeper.json").write_bytes(b"".join(as_archive(store, street.stored)))
        shutil.copyfile(folder.database, database)


if __name__ == "__main__":
    main()

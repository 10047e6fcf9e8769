"""The real maps in `../shared/maps` that the autopilot is measured on. `cunning` was tuned on none of them."""

import sys
from functools import cache
from pathlib import Path
from typing import Any

from phasekeeper.formats.maps.files import read_map_file

_FOLDER = Path(__file__).resolve().parents[3] / "shared" / "maps"
MAPS = {
    "the caves": "scene-v12-caves.json",
    "the villa": "scene-v12-cliffside-villa.json",
    "the tavern": "scene-v12-crows-nest-tavern.json",
    "the gate": "scene-v9-nort-gate.json",
    "the academy": "uvtt-academy-north-rooms-crop.dd2vtt",
    "the hex road": "scene-v9-hex-humvee-ambush.json",
}


def are_here() -> bool:
    if not _FOLDER.is_dir():
        print(f"Skipped the autopilot: there are no maps in {_FOLDER}.", file=sys.stderr)
    return _FOLDER.is_dir()


@cache
def real_map(name: str) -> dict[str, Any]:
    return read_map_file(_FOLDER / MAPS[name]).map

"""Where Foundry keeps its modules."""

import json
import os
import sys
from pathlib import Path
from typing import Any

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say

MODULE_ID = "phasekeeper"


def _usual_places(platform: str) -> list[Path]:
    home = Path.home()
    if platform == "win32":
        return [Path(os.environ.get("LOCALAPPDATA") or home / "AppData" / "Local") / "FoundryVTT"]
    if platform == "darwin":
        return [home / "Library" / "Application Support" / "FoundryVTT"]
    shares = dict.fromkeys(
        [Path(os.environ.get("XDG_DATA_HOME") or home / ".local/share"), home / ".local/share"]
    )
    return [parent / "FoundryVTT" for parent in (*shares, home, Path("/local"))]


def json_value(path: Path, key: str) -> Any:
    """One value from a file of Foundry's, or None if the file is missing or broken."""
    try:
        return json.loads(path.read_bytes()).get(key)
    except (OSError, ValueError, AttributeError):
        return None


def _followed(folder: Path) -> Path:
    """Foundry's User Data Path setting leaves a pointer in the usual folder."""
    moved = json_value(folder / "Config" / "options.json", "dataPath")
    if not isinstance(moved, str) or not moved.strip():
        return folder
    if not (target := folder / moved).is_dir():
        reason = say(
            "Foundry's settings in {folder} say that its data is in {target}, which isn't there. "
            "Connect that drive, or give the folder: phasekeeper install-module DIR",
            folder=str(folder),
            target=moved,
        )
        raise Refusal("not-found", reason)
    return target


def find_modules(platform: str = sys.platform) -> Path:
    """The modules folder of the Foundry on this computer."""
    places = _usual_places(platform)
    for place in places:
        if place.is_dir():
            return _followed(place) / "Data" / "modules"
    reason = say(
        "Foundry's data folder isn't at {places}. Foundry shows it as User Data Path in its setup screen's "
        "configuration: give it as in phasekeeper install-module DIR. For a hosted Foundry, use --zip.",
        places=", ".join(map(str, places)),
    )
    raise Refusal("not-found", reason)


def modules_in(given: Path) -> Path:
    """People give the user data folder, or its Data, or that one's modules, or our folder in that."""
    folder = Path(os.path.abspath(given.expanduser()))  # noqa: PTH100 (a link isn't followed)
    if (folder / "Data").is_dir():
        return folder / "Data" / "modules"
    if (folder.parent.name, folder.name) == ("modules", MODULE_ID):
        return folder.parent
    if folder.name == "modules":
        return folder
    if folder.name == "Data" or any((folder / inner).is_dir() for inner in ("modules", "worlds")):
        return folder / "modules"
    return _followed(folder) / "Data" / "modules"

"""A stored encounter as a file."""

import re

from phasekeeper.formats.export import as_battle_report, as_scenario, as_yaml
from phasekeeper.store.archive import as_archive
from phasekeeper.store.encounters import StoredEncounter


def exported(stored: StoredEncounter, form: str) -> tuple[str, str]:
    """The text of a `scenario`, `report` or `archive`, and a name for it that is safe on any system."""
    stem = "-".join(re.findall(r"\w+", stored.encounter.state["title"].lower()))[:60] or "encounter"
    if form == "archive":
        return as_archive(stored), f"{stem}.phasekeeper.json"
    if form == "report":
        return as_battle_report(stored.encounter), f"{stem}.md"
    return as_yaml(as_scenario(stored.setup, stored.encounter)), f"{stem}.yaml"

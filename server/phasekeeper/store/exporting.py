"""A stored encounter as a file."""

import re
from collections.abc import Iterable

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.formats.document import FILE_BYTES
from phasekeeper.formats.export import as_battle_report, as_scenario, as_yaml
from phasekeeper.formats.scenario import STEPS
from phasekeeper.store.archive import as_archive
from phasekeeper.store.encounters import Store, StoredEncounter

#: To Windows these are devices, whatever their suffix.
_RESERVED = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]")


def _scenario(stored: StoredEncounter) -> bytes:
    scenario = as_scenario(stored.setup, stored.encounter)
    content = as_yaml(scenario).encode()
    if len(content) > FILE_BYTES or len(scenario["steps"]) > STEPS:
        reason = say(
            "This fight is past a scenario's limit of {steps} steps or {size} MB. Export it as an archive.",
            steps=STEPS,
            size=FILE_BYTES >> 20,
        )
        raise Refusal("too-large", reason)
    return content


def exported(store: Store, stored: StoredEncounter, form: str) -> tuple[Iterable[bytes], str]:
    """A `scenario`, `report` or `archive` in pieces of UTF-8, and a name for it that is safe on any system."""
    stem = "-".join(re.findall(r"\w+", stored.encounter.state["title"].lower()))[:60] or "encounter"
    if _RESERVED.fullmatch(stem):
        stem += "-fight"
    if form == "archive":
        return as_archive(store, stored), f"{stem}.phasekeeper.json"
    if form == "report":
        return [as_battle_report(stored.encounter).encode()], f"{stem}.md"
    return [_scenario(stored)], f"{stem}.yaml"

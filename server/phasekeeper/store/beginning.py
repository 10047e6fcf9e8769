"""From a scenario to a fight that is ready to be stored."""

from dataclasses import replace
from typing import Any, NamedTuple

from phasekeeper.engine.report import Report
from phasekeeper.engine.values import Json
from phasekeeper.formats.setup import open_encounter, read_setup
from phasekeeper.formats.wire import fingerprint
from phasekeeper.store.encounters import Request, Store, StoredEncounter, new_id


class Beginning(NamedTuple):
    stored: StoredEncounter
    request: Request | None


def begin(
    store: Store, scenario: Any, id: str | None, body: Json | None = None, opening: Report | None = None
) -> Beginning | str:
    """Only reads the store. For a retry, it gives the id of the encounter that the first try made.

    `opening` is the first entry of the GM's log.
    """
    request = None if id is None else Request(id, fingerprint(scenario if body is None else body))
    if request and (earlier := store.created_by(request)):
        return earlier
    setup = read_setup(scenario)
    del scenario  # A huge one's memory is needed for its map.
    if setup.get("campaign"):
        setup |= {"carried": store.carried(setup["campaign"], setup["rules"]) | setup.get("carried", {})}
    encounter = open_encounter(setup)
    encounter.log = [replace(encounter.log[0], report=opening)]
    return Beginning(StoredEncounter(new_id(), setup, encounter), request)

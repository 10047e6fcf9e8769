"""A command, an undo and reopening, on a log of 10,000 commands beside one of 1,000."""

import statistics
import tempfile
import time
import uuid
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from phasekeeper.formats.setup import open_encounter
from phasekeeper.service.live_encounter import LiveEncounter
from phasekeeper.store.encounters import Store, StoredEncounter, open_store
from phasekeeper.store.folder import DataFolder
from scripts.benchmarks.timing import STREET_FIGHT, row

_LENGTHS = (10_000, 1_000)
#: Enough to pass through every distance from a snapshot.
_ROUNDS = 50


def _correct(table: LiveEncounter) -> None:
    stun = table.encounter.state["combatants"]["smiley"]["stun"] % 20 + 1
    table.command({"do": "set", "actor": "smiley", "stun": stun}, uuid.uuid4().hex)


def _played(store: Store, length: int) -> LiveEncounter:
    stored = StoredEncounter("long", STREET_FIGHT.setup, open_encounter(STREET_FIGHT.setup))
    store.add(stored)
    table = LiveEncounter(store, stored)
    table.command({"do": "start"})
    while table.encounter.seq < length:
        _correct(table)
    return table


def measure() -> list[dict[str, Any]]:
    works: dict[str, Callable[[Store, LiveEncounter], object]] = {
        "A command": lambda store, table: _correct(table),
        "An undo": lambda store, table: table.command({"do": "undo"}, uuid.uuid4().hex),
        "Reopening": lambda store, table: store.open(table.id).encounter.view(),
    }
    times: dict[tuple[str, int], list[float]] = {(work, length): [] for work in works for length in _LENGTHS}
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        stores = {each: stack.enter_context(open_store(DataFolder(folder / str(each)))) for each in _LENGTHS}
        tables = {length: _played(store, length) for length, store in stores.items()}
        for _ in range(_ROUNDS):
            for (work, length), taken in times.items():
                began = time.perf_counter()
                works[work](stores[length], tables[length])
                taken.append(time.perf_counter() - began)
    medians = {work: [statistics.median(times[work, length]) for length in _LENGTHS] for work in works}
    return [
        row(f"{work} at 10,000 entries", "the same at 1,000", *pair, 1.5) for work, pair in medians.items()
    ]

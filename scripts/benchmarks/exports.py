"""Exporting and importing a fight of 4,000 commands, beside one of 400."""

import statistics
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

from phasekeeper.engine.refusal import Refusal
from phasekeeper.formats.setup import open_encounter
from phasekeeper.formats.whole_file import write_whole
from phasekeeper.store.archive import import_archive
from phasekeeper.store.archive_reading import mapped
from phasekeeper.store.encounters import Store, StoredEncounter, open_store
from phasekeeper.store.exporting import exported
from phasekeeper.store.folder import DataFolder
from scripts.benchmarks.timing import STEPS, STREET_FIGHT, row

_LENGTHS = (4_000, 400)


def _store_fight(store: Store, length: int) -> None:
    """The street fight, played and taken back again and again."""
    encounter = open_encounter(STREET_FIGHT.setup)
    commands = cycle([*STEPS, *[{"do": "undo"}] * len(STEPS)])
    while encounter.seq < length:
        with suppress(Refusal):
            encounter.apply(next(commands))
    store.add(StoredEncounter(f"fight-{length}", STREET_FIGHT.setup, encounter))


def _file(store: Store, form: str, length: int) -> Path:
    return store.database.path.with_name(f"{length}.{form}")


def _export(store: Store, form: str, length: int) -> None:
    write_whole(_file(store, form, length), exported(store, store.open(f"fight-{length}"), form)[0])


def _import(store: Store, length: int) -> None:
    with _file(store, "archive", length).open("rb") as file:
        import_archive(store, mapped(file))


def _seconds(work: Callable[[int], None], length: int) -> float:
    """A short fight is repeated, so that both lengths meet as much of the machine's noise."""
    began, repeats = time.process_time(), max(_LENGTHS) // length
    for _ in range(repeats):
        work(length)
    return (time.process_time() - began) / repeats


def _row(name: str, work: Callable[[int], None]) -> dict[str, Any]:
    rounds = [[_seconds(work, length) for length in _LENGTHS] for _ in range(5)]
    times = map(statistics.median, zip(*rounds, strict=True))
    tracemalloc.start()
    work(_LENGTHS[0])
    memory = {"megabytes": tracemalloc.get_traced_memory()[1] / 1e6, "target_megabytes": 40}
    tracemalloc.stop()
    return row(f"{name} of 4,000 commands", "of 400", *times, 10) | memory


def measure() -> list[dict[str, Any]]:
    with tempfile.TemporaryDirectory() as data, open_store(DataFolder(Path(data))) as store:
        for length in _LENGTHS:
            _store_fight(store, length)
        return [
            _row("Exporting a scenario", partial(_export, store, "scenario")),
            _row("Exporting an archive", partial(_export, store, "archive")),
            _row("Importing an archive", partial(_import, store)),
        ]

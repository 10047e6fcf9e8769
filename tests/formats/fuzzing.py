"""Feeds each reader seeded mutations of the project's own files, under a cap on memory and time.

    python -m tests.formats.fuzzing COUNT [READER...]

It exits with 1 if any gave neither a usable result nor a refusal in words, and keeps that input.
"""

import json
import os
import resource
import signal
import sys
import traceback
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory, mkstemp

from phasekeeper.assets import EXAMPLES
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.values import ONLOOKER
from phasekeeper.formats.document import load_document
from phasekeeper.formats.games import GAME_NAMES, game_named
from phasekeeper.formats.maps import read_map_document
from phasekeeper.formats.pack_file import check_pack_file, read_pack_file
from phasekeeper.formats.packs import builtin_pack
from phasekeeper.formats.scenario import parse_scenario
from phasekeeper.formats.scenario_check import play
from phasekeeper.formats.spreadsheets.writing import as_csv, as_workbook, tables_of
from phasekeeper.formats.yaml_text import as_yaml
from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.service.live_encounter import LiveEncounter
from phasekeeper.store.archive import import_archive
from phasekeeper.store.encounters import open_store
from phasekeeper.store.exporting import exported
from phasekeeper.store.folder import DataFolder
from tests.formats import mangling
from tests.maps.building import cover
from tests.maps.test_reading import full_maps
from tests.service.fights import EXAMPLE_NAMES, UNDO, example
from tests.store.tables import played

#: For one input, in seconds of the processor's time, so that a busy machine doesn't count.
SECONDS = 10
#: In bytes, beyond what the process has before the first input.
MEMORY = 2**29
TEXT = (mangling.with_odd_number, mangling.with_odd_bytes)
JSON = (*TEXT, mangling.with_long_list, *[mangling.with_odd_value] * 3)


class Overrun(BaseException):
    """No reader's `except Exception` can take this for a damaged file."""


def _json(data):
    return json.dumps(data).encode()


def _scenarios(store):
    def read(content):
        play(parse_scenario(content, "fight.yaml"))

    for path in (EXAMPLES / f"{name}.yaml" for name in EXAMPLE_NAMES):
        yield read, path.read_bytes(), TEXT
        yield read, _json(load_document(path).data), JSON


def _read_pack(name, rules, content):
    game = game_named(rules)
    check_pack_file(read_pack_file(content, name, game), game)


def _packs(store):
    for rules in GAME_NAMES:
        yield partial(_read_pack, "pack.yaml", rules), as_yaml(builtin_pack(rules)).encode(), TEXT
        yield partial(_read_pack, "pack.json", rules), _json(builtin_pack(rules)), JSON


def _spreadsheets(store):
    for rules in GAME_NAMES:
        if tables := list(tables_of(game_named(rules), builtin_pack(rules))):
            yield partial(_read_pack, "pack.csv", rules), as_csv(tables), TEXT
            ways = (mangling.with_odd_bytes, *[mangling.with_odd_part] * 5)
            yield partial(_read_pack, "pack.xlsx", rules), as_workbook(tables), ways


def _read_map(content):
    cover(BattleMap.from_data(read_map_document(content).map), (0, 0), (0, 0))


def _read_archive(store, content):
    table = LiveEncounter(store, store.open(import_archive(store, content)))
    for viewer in (None, ONLOOKER):
        table.entries(None, 1000, viewer)
    for form in ("archive", "scenario", "report"):
        b"".join(exported(store, table.stored, form)[0])
    with suppress(Refusal):
        while True:
            table.command(UNDO)
    table.encounter.view()
    store.delete(table.id)


def _archives(store):
    for name in EXAMPLE_NAMES:
        scenario, steps = example(name)
        table = played(store, scenario | {"seed": 1}, *steps[:8], UNDO)
        archive = b"".join(exported(store, table.stored, "archive")[0])
        yield partial(_read_archive, store), archive.replace(table.id.encode(), b"fight"), JSON


READERS = {
    "scenario": _scenarios,
    "pack": _packs,
    "spreadsheet": _spreadsheets,
    "scene": lambda store: [(_read_map, _json(full_maps()[0]), JSON)],
    "universal-vtt": lambda store: [(_read_map, _json(full_maps()[1]), JSON)],
    "archive": _archives,
}


def _outcome(read, content):
    signal.setitimer(signal.ITIMER_PROF, SECONDS)
    try:
        read(content)
    except Refusal as refusal:
        assert 0 < len(str(refusal)) < 20_000, "The refusal is no use to a reader."
        assert not isinstance(refusal.__context__, MemoryError)
        return "refused"
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return "read"


def _fuzz(name, samples, count):
    outcomes = Counter()
    for number in range(count):
        read, sound, ways = samples[number % len(samples)]
        chance = Random(f"{name} {number}")
        content = chance.choice(ways)(sound, chance)
        try:
            outcomes[_outcome(read, content)] += 1
        except (Exception, Overrun):
            outcomes["failed"] += 1
            handle, kept = mkstemp(prefix=f"{name}-{number}-")
            with os.fdopen(handle, "wb") as file:
                file.write(content)
            print(f"{kept}:\n{traceback.format_exc(-3)}", file=sys.stderr)
    return outcomes


def _overrun(number, frame):
    raise Overrun


def main(count, *names):
    signal.signal(signal.SIGPROF, _overrun)
    used = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_AS, (used + MEMORY, used + MEMORY))
    with TemporaryDirectory() as data, open_store(DataFolder(Path(data))) as store:
        found = {name: _fuzz(name, list(READERS[name](store)), int(count)) for name in names or READERS}
    print(json.dumps(found))
    return any("failed" in outcomes for outcomes in found.values())


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

"""`balance` on the street fight, beside 5,000 simulated fights. Both run as a user runs them, on one core."""

import json
import subprocess
import sys
from collections.abc import Iterator
from typing import Any

from phasekeeper.assets import EXAMPLES
from scripts.benchmarks.timing import row

_FIGHTS = 5_000
_SIDE = "strangers"
#: All the bandits as one sort, and copies of one of them.
_QUESTIONS = (("bandit", 0.5), ("bandit-1", 0.6))


def _answer(command: str, *options: object, seed: int) -> dict[str, Any]:
    words = [command, EXAMPLES / "street-fight.yaml", *options, "--seed", seed, "--json"]
    printed = subprocess.check_output(
        [sys.executable, "-m", "phasekeeper", *map(str, words)], stderr=subprocess.DEVNULL
    )
    found: dict[str, Any] = json.loads(printed)
    return found


def measure() -> Iterator[dict[str, Any]]:
    baseline = _answer("simulate", "--fights", _FIGHTS, "--jobs", 1, seed=1)["seconds"]
    for vary, win in _QUESTIONS:
        found = _answer("balance", "--vary", vary, "--side", _SIDE, "--win", win, seed=1)
        around = f"{vary}.count={found['count'] - 1}..{found['count'] + 1}"
        runs = _answer("simulate", "--sweep", around, "--fights", 2_000, seed=2)["runs"]
        chances = {run["value"]: run["chances"][_SIDE] for run in runs}
        nearest = min(chances, key=lambda count: abs(chances[count]["share"] - win))
        assert nearest == found["count"], (vary, found, chances)
        work = f"`balance --vary {vary} --win {win}` on the street fight, in {found['fights']:,} fights"
        yield row(work, f"{_FIGHTS:,} simulated fights", found["seconds"], baseline, 1)

"""What the service's benchmarks share."""

import time
from collections.abc import Awaitable
from typing import Any

from phasekeeper.assets import EXAMPLES
from phasekeeper.formats.scenario import load_scenario

STREET_FIGHT = load_scenario(EXAMPLES / "street-fight.yaml")
#: The steps that the rules accept.
STEPS = [step.command for step in STREET_FIGHT.steps if not step.expect.get("refused")]


async def timed(call: Awaitable[dict[str, Any]]) -> float:
    """A refusal is quick, and mustn't pass for work done."""
    began = time.perf_counter()
    ack = await call
    taken = time.perf_counter() - began
    assert ack.get("ok", True), ack
    return taken


def row(work: str, baseline: str, figure: float, base: float, target: float) -> dict[str, Any]:
    return {
        "work": work,
        "baseline": baseline,
        "figure_seconds": figure,
        "baseline_seconds": base,
        "ratio": figure / base,
        "target": target,
    }

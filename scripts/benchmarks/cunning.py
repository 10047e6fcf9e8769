"""How often `cunning` beats `plain` in mirrored fights."""

from concurrent.futures import ProcessPoolExecutor
from typing import Any

from phasekeeper.games.towers.analysis.scores import estimate
from scripts.benchmarks.mirrored import BANDS, winners
from scripts.benchmarks.real_maps import MAPS, are_here, real_map

#: On each map. The bands take turns, and each placing is fought once from either side.
_PLACINGS = 200
_TARGET, _LOWEST = 0.6, 0.55


def _fought(name: str, seed: int) -> list[str | None]:
    bands = list(BANDS.values())
    return list(winners(real_map(name), bands[seed % len(bands)], seed))


def _row(where: str, results: list[str | None]) -> dict[str, Any]:
    """A draw counts against it."""
    won = estimate(results.count("cunning"), len(results))
    return {
        "cells": (
            f"`cunning`'s wins on {where}, in {len(results):,} fights with {results.count(None)} drawn",
            "`plain`",
            f"{won['share']:.1%} ({won['low']:.1%} to {won['high']:.1%})",
            f"at least {_TARGET:.0%}, all above {_LOWEST:.0%}",
        ),
        "met": won["share"] >= _TARGET and won["low"] > _LOWEST,
    }


def measure() -> list[dict[str, Any]]:
    if not are_here():
        return []
    with ProcessPoolExecutor() as pool:
        results = {
            name: [each for both in pool.map(_fought, [name] * _PLACINGS, range(_PLACINGS)) for each in both]
            for name in MAPS
        }
    everywhere = [each for some in results.values() for each in some]
    return [*(_row(name, some) for name, some in results.items()), _row("all of those", everywhere)]

"""A fight's first view on a gridless map and among big tokens on hexes, each beside the same on squares."""

import time
from typing import Any

from phasekeeper import Fight
from scripts.benchmarks.timing import row

_REPEATS = 5
_WALLS = [{"from": [x, y], "to": [x + 3, y + 2]} for x in range(3, 130, 17) for y in range(1, 110, 19)]


def _scenario(grid: str, speed: int, span: int) -> dict[str, Any]:
    """One enemy is near enough to charge. Big tokens get open ground, where they have room to."""
    size = {"span": [span, span]}
    combatants = {"hero": {"profile": "knight", "at": [40, 40], "next": 0, "stats": {"SPD": speed}} | size}
    places = [(44 + span, 41), (12, 5), (34, 70), (56, 5), (78, 70), (100, 5), (100, 45)]
    for number, at in enumerate(places):
        combatants[f"bandit-{number}"] = {"profile": "bandit", "at": list(at), "next": 5} | size
    ground = {"size": [140, 120], "grid": grid, "walls": _WALLS if span == 1 else []}
    return {"rules": "99-towers", "seed": 1, "map": ground, "combatants": combatants}


def _first_view(scenario: dict[str, Any]) -> float:
    fight = Fight(scenario)
    fight.do("start")
    began = time.process_time()
    view = fight.view()
    taken = time.process_time() - began
    assert any(offer["command"]["do"] == "charge" for offer in view["offers"])
    return taken


def _beside_squares(work: str, grid: str, speed: int, span: int) -> dict[str, Any]:
    figure, base = (
        min(_first_view(_scenario(each, speed, span)) for _ in range(_REPEATS)) for each in (grid, "square")
    )
    return row(work, "the same on squares", figure, base, 5)


def measure() -> list[dict[str, Any]]:
    return [
        _beside_squares("A first view with SPD 30 on a gridless map", "gridless", 30, 1),
        _beside_squares("A first view among 20×20 tokens on hexes", "hex", 5, 20),
    ]

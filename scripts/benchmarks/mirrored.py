"""Fights between two like bands, placed at random on a map."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

from phasekeeper.formats.setup import open_encounter, read_setup
from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.geometry.records import Body, Cell, Mover
from phasekeeper.simulation import Simulator

BANDS = {
    "gunslingers": ["gunslinger"] * 3,
    "knights": ["knight"] * 3,
    "bandits": ["bandit"] * 3,
    "mixed": ["gunslinger", "knight", "bandit"],
}
#: How far the two bands begin from each other, in spaces to walk.
_NEAREST, _FARTHEST = 8, 20


def camps(data: dict[str, Any], size: int, chance: random.Random) -> tuple[list[Cell], list[Cell]]:
    """The first is near a wall, so that the fight isn't in a scene's empty margin."""
    ground = BattleMap.from_data(data)

    def around(square: Cell, limit: int) -> dict[Cell, float]:
        return dict(ground.reach(Mover(Body(square), "alternating", opens_doors=True), limit))

    while True:
        x, y = (
            chance.choice(data["walls"])["from"] if data.get("walls") else [each / 2 for each in data["size"]]
        )
        here = int(x) + chance.randint(-2, 2), int(y) + chance.randint(-2, 2)
        if not ground.contains(Body(here)):
            continue
        if far := sorted(at for at, cost in around(here, _FARTHEST).items() if cost >= _NEAREST):
            one, other = (
                sorted(near := around(at, 4), key=lambda square: (near[square], square))[:size]
                for at in (here, chance.choice(far))
            )
            if len({*one, *other}) == 2 * size:
                return one, other


def fight(
    data: dict[str, Any], band: Sequence[str], places: Sequence[Sequence[Cell]], behaviors: Sequence[str]
) -> dict[str, Any]:
    """What `create` takes. The sides are `a` and `b`, and each fighter has a deck of its own."""
    combatants = {
        f"{side}-{number}": {
            "profile": profile,
            "kind": "pc",
            "side": side,
            "at": list(at),
            "behavior": behavior,
        }
        for side, squares, behavior in zip("ab", places, behaviors, strict=True)
        for number, (profile, at) in enumerate(zip(band, squares, strict=True))
    }
    return {"rules": "99-towers", "seed": 1, "map": data, "combatants": combatants}


def winners(data: dict[str, Any], band: Sequence[str], seed: int) -> Iterator[str | None]:
    """On one placing, `cunning` takes each side in turn against `plain`. Gives who wins, if anyone."""
    places = camps(data, len(band), random.Random(seed))
    for side, behaviors in (("a", ("cunning", "plain")), ("b", ("plain", "cunning"))):
        encounter = open_encounter(read_setup(fight(data, band, places, behaviors)))
        winner = Simulator(encounter.state, encounter.ground, seed).bout(1).play().winner
        yield winner and ("cunning" if winner == side else "plain")

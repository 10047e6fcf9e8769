"""The rough test that spares the map must never miss someone whom the map would find."""

from itertools import product

import pytest

from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.geometry.records import Body
from phasekeeper.rules.towers.movement import others_near

SPANS = [(1, 1), (2, 1), (1, 4), (2, 2), (4, 4)]
HEXES = [f"hex-{parity}-{lines}" for parity in ("odd", "even") for lines in ("rows", "columns")]


@pytest.mark.parametrize("grid", ["square", "gridless", *HEXES])
def test_everyone_in_reach_or_underfoot_is_near(grid):
    ground = BattleMap.from_data({"size": [40, 40], "grid": grid})
    for mine, theirs, start in product(SPANS, SPANS, (19, 20)):
        here = Body((start, start), mine)
        others = {
            (x, y): {"at": [x, y], "span": theirs, "defeated": False, "reserve": False}
            for x, y in product(range(13, 27), repeat=2)
        }
        underfoot, near = (dict(others_near({"combatants": others}, "me", here, margin)) for margin in (0, 1))
        for at in others.keys() - underfoot.keys():
            assert not ground.overlap(here, Body(at, theirs))
            assert at in near or ground.distance(here, Body(at, theirs), "equidistant") > 1

"""A range band's line has inside it exactly the cells within its distance."""

from itertools import product

import pytest
from shapely import Point, Polygon

from phasekeeper.geometry.diagonals import RULES
from phasekeeper.geometry.grids import GRIDS
from phasekeeper.geometry.records import Body
from phasekeeper.geometry.rings import ring_round
from tests.towers.table import npc, pc, started

CASES = [("square", rule, span) for rule in RULES for span in ((1, 1), (2, 3))]
CASES += [(name, "alternating", span) for name in GRIDS for span in ((1, 1), (2, 2), (3, 3))]


def assert_holds_its_cells(ring, grid, body, distance, rule):
    band, cells = Polygon(ring), list(product(range(27), repeat=2))
    assert ring[0] == ring[-1]
    assert {cell for cell in cells if band.contains(Point(grid.centre(cell)))} == {
        cell for cell in cells if grid.distance(body, Body(cell), rule) <= distance
    }


@pytest.mark.parametrize(("name", "rule", "span"), CASES)
def test_a_ring_holds_the_cells_within_its_distance(name, rule, span):
    grid, body = GRIDS[name], Body((12, 12), span)
    assert_holds_its_cells(ring_round(grid, body, 8, rule), grid, body, 8, rule)


def test_a_survey_has_a_ring_for_each_band_of_each_gun():
    table = started({"a": pc(3, span=[2, 2]), "x": npc(9)}, options={"diagonals": "rectilinear"})
    survey = table.do("survey", "a")
    assert list(survey["rings"]) == ["pistol"]
    for ring, distance in zip(survey["rings"]["pistol"], survey["bands"]["pistol"], strict=True):
        assert_holds_its_cells(ring, GRIDS["square"], Body((3, 5), (2, 2)), distance, "rectilinear")

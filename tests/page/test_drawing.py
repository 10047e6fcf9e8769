"""What the browser draws agrees with the service's geometry, on every kind of grid."""

from itertools import product

import pytest
from shapely import Point, Polygon

from phasekeeper.geometry.grids import GRIDS

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


@pytest.fixture
def call(screen):
    screen.page.goto(screen.service.url)
    script = "([file, name, calls]) => import(file).then((all) => calls.map((each) => all[name](...each)))"
    return lambda file, name, calls: screen.page.evaluate(script, [f"/module/ui/{file}.js", name, calls])


def test_cells_lie_where_the_service_has_them(call):
    points = [
        (name, [x * 0.37 + 0.013, y * 0.41 + 0.007])
        for name in GRIDS
        for x in range(-4, 8)
        for y in range(-4, 8)
    ]
    found = call("grid", "cellAt", [list(each) for each in points])
    assert [tuple(cell) for cell in found] == [GRIDS[name].cell_at(point) for name, point in points]

    tokens = list(product(GRIDS, [(0, 0), (3, 2), (2, 5)], [(1, 1), (2, 2), (3, 3), (4, 2), (1, 3)]))
    found = call("grid", "cellsOf", [[name, list(at), list(span)] for name, at, span in tokens])
    assert [set(map(tuple, cells)) for cells in found] == [
        set(GRIDS[name].cells(*token)) for name, *token in tokens
    ]


def test_an_outline_holds_exactly_its_cells(call):
    cells = [[1, 1], [2, 1], [2, 2], [2, 3]]
    for grid, lines in zip(
        GRIDS.values(), call("grid", "outlinesOf", [[name, cells] for name in GRIDS]), strict=True
    ):
        (outline,) = map(Polygon, lines)
        assert outline.exterior.is_ccw
        assert [
            list(cell) for cell in product(range(5), repeat=2) if outline.contains(Point(grid.centre(cell)))
        ] == cells

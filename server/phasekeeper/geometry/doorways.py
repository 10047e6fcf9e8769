"""Which doors a token can put a hand to."""

from phasekeeper.geometry.layout import Layout
from phasekeeper.geometry.obstacles import through
from phasekeeper.geometry.records import Body


def doors_beside(layout: Layout, body: Body) -> list[str]:
    if not layout.walls.doors:
        return []
    grid, level = layout.grid, layout.level_of(body)
    cells = {near for cell in grid.under(body) for near in (cell, *grid.neighbours(cell))}
    xs, ys = zip(*map(grid.centre, cells), strict=True)
    return sorted(
        wall.name
        for wall in layout.walls.in_box(min(xs) - 1, min(ys) - 1, max(xs) + 1, max(ys) + 1)
        if wall.door
        and wall.stands_at(body.elevation, level, body.tall)
        and any(through(grid.outline(cell), wall.ends[:2], wall.ends[2:]) for cell in cells)
    )

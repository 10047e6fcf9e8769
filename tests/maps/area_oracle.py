"""The shapes of areas, slow and literal, in exact fractions.

A hex grid is stretched so that its corners are rational. Lines stay straight, and `_dot` undoes it for angles.
"""

from fractions import Fraction

from phasekeeper.geometry.records import Body


def _stretch(grid):
    if grid.family != "hex":
        return 1, 1
    return (3, 1) if grid.columns else (1, 3)


def _exact(grid, point):
    return [Fraction(round(axis * by**0.5 * 2), 2) for axis, by in zip(point, _stretch(grid), strict=True)]


def _dot(grid, a, b):
    return sum(a[i] * b[i] / _stretch(grid)[i] for i in (0, 1))


def _enters(outline, aim):
    """Some point of the ray from 0 is strictly inside every edge."""
    inner = [sum(corner[i] for corner in outline) / len(outline) for i in (0, 1)]
    first, last = 0, 1000
    for a, b in zip(outline, outline[1:] + outline[:1], strict=True):
        start, end, middle = (
            (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]) for x, y in ((0, 0), aim, inner)
        )
        start, slope = start / middle, (end - start) / middle
        if slope > 0:
            first = max(first, -start / slope)
        elif slope < 0:
            last = min(last, -start / slope)
        elif start <= 0:
            return False
    return first < last


def in_shape(grid, area, caster, at, diagonals, cell):
    if area.shape == "burst":
        return grid.distance(Body(at), Body(cell), diagonals) <= area.size
    own = grid.cells(caster.at, caster.span)
    if cell in own or grid.distance(caster, Body(cell), diagonals) > area.size:
        return False
    origin = [sum(_exact(grid, grid.centre(each))[i] for each in own) / len(own) for i in (0, 1)]

    def seen(point):
        return [axis - start for axis, start in zip(_exact(grid, point), origin, strict=True)]

    aim, to = seen(grid.centre(at)), seen(grid.centre(cell))
    if not any(aim):
        return False
    if area.shape == "line":
        return _enters([seen(corner) for corner in grid.outline(cell)], aim)
    ahead = _dot(grid, aim, to)
    return ahead > 0 and 2 * ahead**2 >= _dot(grid, aim, aim) * _dot(grid, to, to)

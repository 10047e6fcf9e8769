"""Where a push takes a token."""

import math

from phasekeeper.geometry.footing import Footing
from phasekeeper.geometry.records import Body, Cell

#: Directions that are equally near must tie, so that the same one is taken anywhere on the map.
_DIGITS = 7


def push(
    footing: Footing, body: Body, away_from: Body, steps: int, others: tuple[Body, ...]
) -> tuple[Cell, ...]:
    grid, direction = footing.grid, _direction(footing, body, away_from)
    if direction is None:
        return ()
    taken = footing.floor.places(others, body.span, body.shape, tuple(grid.under(body)))
    way = [body.at]
    while len(way) <= steps:
        to = grid.neighbours(way[-1])[direction]
        if to in taken or footing.weigh(way[-1], [to]) is None:
            break
        way.append(to)
    return tuple(way[1:])


def _direction(footing: Footing, body: Body, away_from: Body) -> int | None:
    grid = footing.grid
    (x, y), (from_x, from_y) = grid.middle(body), grid.middle(away_from)
    if not round(math.hypot(x - from_x, y - from_y), _DIGITS):
        return None
    here_x, here_y = grid.centre(body.at)
    strides = [(x - here_x, y - here_y) for x, y in map(grid.centre, grid.neighbours(body.at))]

    def gain(direction: int) -> float:
        dx, dy = strides[direction]
        return round((dx * (x - from_x) + dy * (y - from_y)) / math.hypot(dx, dy), _DIGITS)

    return max(
        (way for way, slanted in enumerate(grid.slanted) if footing.rule.legal or not slanted), key=gain
    )

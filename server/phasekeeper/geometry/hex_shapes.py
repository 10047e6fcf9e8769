"""Which hexes a large token covers. All is in axial coordinates: a place along a line, and the line."""

from functools import lru_cache
from itertools import groupby
from operator import itemgetter

from phasekeeper.geometry.records import Cell, Shape

#: The least and the greatest on each of the three axes.
Bounds = tuple[int, int, int, int, int, int]


def _line(shape: Shape, length: int, lines: int, line: int) -> tuple[int, int]:
    """Its first place, and how many hexes it has."""
    if shape == "rectangle-1":
        return -(line // 2), length - line % 2
    if shape == "rectangle-2":
        return -((line + 1) // 2), length - 1 + line % 2
    widest = {"ellipse-1": (lines - 1) // 2, "ellipse-2": lines // 2, "trapezoid-1": 0}.get(shape, lines - 1)
    widest = min(widest, length - 1)
    return -min(line, widest), length - abs(line - widest)


@lru_cache(maxsize=64)
def hexes_of(shape: Shape, length: int, lines: int) -> tuple[Cell, ...]:
    """From its first hex. As an ellipse, 2×2 is 3 hexes and 3×3 is 7."""
    rows = [(line, *_line(shape, length, lines, line)) for line in range(lines)]
    return tuple((first + place, line) for line, first, count in rows for place in range(max(count, 1)))


def _bounds(hexes: list[Cell]) -> Bounds:
    places, lines, sums = zip(*((place, line, place + line) for place, line in hexes), strict=True)
    return min(places), max(places), min(lines), max(lines), min(sums), max(sums)


@lru_cache(maxsize=64)
def pieces_of(hexes: tuple[Cell, ...]) -> list[Bounds]:
    """Pieces that each fill their bounds: the whole if it does, or else its lines."""
    whole = left, right, top, bottom, low, high = _bounds(list(hexes))
    room = sum(
        low <= place + line <= high for place in range(left, right + 1) for line in range(top, bottom + 1)
    )
    return [whole] if room == len(hexes) else [_bounds(list(row)) for _, row in groupby(hexes, itemgetter(1))]


def steps_between(mine: list[Bounds], theirs: list[Bounds], place: int, line: int) -> int:
    """`theirs` stand at that offset. Two such pieces are as far apart as their widest gap on any axis."""
    both = place + line
    return min(
        max(
            0, b[0] + place - a[1], a[0] - b[1] - place, b[2] + line - a[3], a[2] - b[3] - line,
            b[4] + both - a[5], a[4] - b[5] - both,
        )
        for a in mine
        for b in theirs
    )  # fmt: skip

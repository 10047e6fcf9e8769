"""Which single steps the walls, props and edges allow. A set of directions is an integer, a bit for each."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from phasekeeper.geometry.grids import Span
from phasekeeper.geometry.layout import Layout
from phasekeeper.geometry.memo import Memo
from phasekeeper.geometry.obstacles import TOUCH, Wall
from phasekeeper.geometry.records import Cell

#: Steps are worked out for a tile of cells at a time, when a move first comes there.
_TILE = 8
#: No step is longer.
_STRIDE = 1.42


class _Tile(NamedTuple):
    walled: dict[Cell, int]
    #: Kept apart from the other walls, so that opening one changes nothing here.
    doors: dict[Cell, list[tuple[int, Wall]]]
    #: Steps onto a prop or off the map.
    fenced: dict[Cell, int]


class Floor:
    """One level of a layout, at one elevation."""

    def __init__(self, layout: Layout, elevation: float, level: str | None) -> None:
        self.layout = layout
        self._height = (elevation, level)
        self._tiles: Memo[Cell, _Tile] = Memo(800)

    def has_prop(self, cell: Cell) -> bool:
        return any(prop.stands_at(*self._height) for prop in self.layout.props.get(cell, ()))

    def tile(self, cell: Cell) -> _Tile:
        corner = (cell[0] - cell[0] % _TILE, cell[1] - cell[1] % _TILE)
        return self._tiles.get(corner) or self._tiles.keep(corner, self._survey(*corner))

    def _survey(self, left: int, top: int) -> _Tile:
        grid, tile = self.layout.grid, _Tile({}, {}, {})
        columns, rows = range(left, left + _TILE), range(top, top + _TILE)
        (x0, y0), (x1, y1) = grid.centre((left, top)), grid.centre((columns[-1], rows[-1]))
        # From a centre to its neighbour's is the same for every cell.
        x, y = grid.centre((0, 0))
        strides = [(cx - x, cy - y) for cx, cy in map(grid.centre, grid.neighbours((0, 0)))]
        for wall in self.layout.walls.in_box(x0 - 1.6, y0 - 1.6, x1 + 1.6, y1 + 1.6):
            if wall.stops and wall.stands_at(*self._height):
                for cell, barred in self._barred_by(wall, columns, rows, strides):
                    if wall.door:
                        tile.doors.setdefault(cell, []).append((barred, wall))
                    else:
                        tile.walled[cell] = tile.walled.get(cell, 0) | barred
        half = len(strides) // 2
        for closed in self._closed_cells(left, top):
            for direction, cell in enumerate(grid.neighbours(closed)):
                if self.layout.holds(closed) or self.layout.holds(cell):
                    tile.fenced[cell] = tile.fenced.get(cell, 0) | 1 << (direction + half) % (2 * half)
        return tile

    def _closed_cells(self, left: int, top: int) -> list[Cell]:
        layout = self.layout
        columns, rows = range(left - 1, left + _TILE + 1), range(top - 1, top + _TILE + 1)
        closed = [(x, y) for x in columns for y in rows if (x, y) in layout.props and self.has_prop((x, y))]
        if layout.size:
            closed += [(x, y) for x in (-1, layout.size[0]) if x in columns for y in rows]
            closed += [(x, y) for y in (-1, layout.size[1]) if y in rows for x in columns]
        return closed

    def _barred_by(
        self, wall: Wall, columns: range, rows: range, strides: list[tuple[float, float]]
    ) -> Iterator[tuple[Cell, int]]:
        grid = self.layout.grid
        x0, y0, x1, y1 = wall.ends
        _, _, ux, uy, length = wall.ray
        spare = 1 if grid.family == "hex" else 0
        first = grid.cell_at((min(x0, x1) - 0.501, min(y0, y1) - 0.501))
        last = grid.cell_at((max(x0, x1) + 0.501, max(y0, y1) + 0.501))
        # In the wall's own axes, where a step's effect is two additions.
        steps = [(1 << bit, ux * dy - uy * dx, ux * dx + uy * dy) for bit, (dx, dy) in enumerate(strides)]
        downward = [step for step in steps if step[1] < -TOUCH]
        upward = [step for step in steps if step[1] > TOUCH]
        for column in range(max(columns[0], first[0] - spare), min(columns[-1], last[0] + spare) + 1):
            for row in range(max(rows[0], first[1] - spare), min(rows[-1], last[1] + spare) + 1):
                x, y = grid.centre((column, row))
                side, along = ux * (y - y0) - uy * (x - x0), ux * (x - x0) + uy * (y - y0)
                if not -_STRIDE < side < _STRIDE or (wall.side and not wall.faces(x, y)):
                    continue
                barred = 0
                if -TOUCH <= side <= TOUCH:
                    for bit, (dx, dy) in enumerate(strides):
                        barred |= bool(wall.met_by(x, y, x + dx, y + dy)) << bit
                else:
                    for bit, across, ahead in downward if side > 0 else upward:
                        share = -side / across
                        if share <= 1 + TOUCH and -TOUCH <= along + ahead * share <= length + TOUCH:
                            barred |= bit
                if barred:
                    yield (column, row), barred


class Footing:
    """The steps open to a token of one size, with the doors as they stand."""

    def __init__(self, floor: Floor, doors: Mapping[str, str], span: Span, opens_doors: bool) -> None:
        self.grid = floor.layout.grid
        self._floor = floor
        self._doors = doors
        self._span = span
        self._opens_doors = opens_doors
        self._steps: Memo[Cell, tuple[int, int]] = Memo(20_000)
        self._astride: Memo[Cell, bool] = Memo(20_000)

    def steps(self, at: Cell) -> tuple[int, int]:
        """The directions that are barred, and those that open a door."""
        return self._steps.get(at) or self._steps.keep(at, self._work_out(at))

    def _work_out(self, at: Cell) -> tuple[int, int]:
        barred = opening = 0
        for cell in self.grid.cells(at, self._span):
            tile = self._floor.tile(cell)
            barred |= tile.walled.get(cell, 0) | tile.fenced.get(cell, 0)
            if cell in tile.doors:
                shut, openable = self._doorways(tile.doors[cell])
                barred |= shut
                opening |= openable
        # One that the GM has put astride a wall may walk off it.
        if self._span != (1, 1) and not self._is_astride(at):
            for direction, neighbour in enumerate(self.grid.neighbours(at)):
                if not barred >> direction & 1 and self._is_astride(neighbour):
                    barred |= 1 << direction
        return barred, opening

    def _doorways(self, doors: list[tuple[int, Wall]]) -> tuple[int, int]:
        shut = openable = 0
        for directions, door in doors:
            state = self._doors.get(door.name, door.door)
            if state == "closed" and self._opens_doors and not door.secret:
                openable |= directions
            elif state != "open":
                shut |= directions
        return shut, openable

    def _walled(self, cell: Cell) -> int:
        tile = self._floor.tile(cell)
        return tile.walled.get(cell, 0) | self._doorways(tile.doors.get(cell, []))[0]

    def _is_astride(self, at: Cell) -> bool:
        """A wall runs between two of a large token's own squares."""
        if (known := self._astride.get(at)) is not None:
            return known
        cells = set(self.grid.cells(at, self._span))
        astride = any(
            walled >> direction & 1 and other in cells and self._walled(other) >> self._back(direction) & 1
            for cell in cells
            if (walled := self._walled(cell))
            for direction, other in enumerate(self.grid.neighbours(cell))
        )
        return self._astride.keep(at, astride)

    def _back(self, direction: int) -> int:
        count = len(self.grid.slanted)
        return (direction + count // 2) % count

    def doors_opened(self, at: Cell, direction: int) -> list[str]:
        return [
            door.name
            for cell in self.grid.cells(at, self._span)
            for directions, door in self._floor.tile(cell).doors.get(cell, ())
            if directions >> direction & 1 and self._doors.get(door.name, door.door) == "closed"
        ]

    def unfit(self, at: Cell) -> Literal["edge", "prop"] | None:
        """Why the token can't stand there."""
        cells = self.grid.cells(at, self._span)
        if not all(map(self._floor.layout.holds, cells)):
            return "edge"
        return "prop" if any(map(self._floor.has_prop, cells)) else None

    def obstacle(self, at: Cell, direction: int) -> Literal["wall", "edge", "prop", "gap"]:
        """What bars a step. It is a `gap` when only part of a large token would get through."""
        walled = [self._walled(cell) >> direction & 1 for cell in self.grid.cells(at, self._span)]
        return "wall" if all(walled) else self.unfit(self.grid.neighbours(at)[direction]) or "gap"

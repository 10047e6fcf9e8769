"""Which single steps the walls, props and edges allow. A set of directions is an integer, a bit for each."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from functools import lru_cache, partial
from typing import Literal, NamedTuple, TypeAlias

from phasekeeper.geometry.diagonals import STEP, DiagonalRule
from phasekeeper.geometry.grids import Grid, Span
from phasekeeper.geometry.layout import Layout
from phasekeeper.geometry.obstacles import TOUCH, Wall
from phasekeeper.geometry.records import Body, Cell, Doors, Shape

#: Steps are worked out for a tile of cells at a time, when a move first comes there.
_TILE = 8
#: No step is longer.
_STRIDE = 1.42
#: Too small to cost anything, but it leaves a door shut where another way is as short.
_DOOR_WEIGHT = 3
#: How many cells have their steps kept, and how many their fans, which are far larger.
_STEPS_KEPT, _FANS_KEPT = 20_000, 2_000
_NOWHERE: Set[Cell] = frozenset()

#: The weight of each step that the map allows from a cell, by its offset, in the order of the directions.
Exits: TypeAlias = Mapping[Cell, int]
#: The cells that those steps lead to, grouped by weight as `Footing.strides` lists them.
Fan: TypeAlias = list[Set[Cell]]


class Runs(NamedTuple):
    """The straight runs of one length that the map allows from a cell."""

    #: Each one's weight were no door in the way, its weight, and its cells.
    each: list[tuple[int, int, tuple[Cell, ...]]]
    #: Every cell come to, on runs that are cut short too.
    seen: set[Cell]


def _strides(rule: DiagonalRule) -> tuple[int, ...]:
    """The weight of a straight step and of a diagonal, then of each through a door."""
    return STEP, rule.diagonal, STEP + _DOOR_WEIGHT, rule.diagonal + _DOOR_WEIGHT


@lru_cache(4_000)
def _pattern(
    grid: Grid, offsets: tuple[Cell, ...], barred: int, opening: int, rule: DiagonalRule
) -> tuple[Exits, list[list[Cell]]]:
    """The exits, and their offsets grouped as in a fan. Cells with the same walls round them share these."""
    exits, strides = {}, _strides(rule)
    groups: list[list[Cell]] = [[], [], [], []]
    for direction, offset in enumerate(offsets):
        slanted = grid.slanted[direction]
        if not barred >> direction & 1 and (rule.legal or not slanted):
            kind = slanted + 2 * (opening >> direction & 1)
            exits[offset] = strides[kind]
            groups[kind].append(offset)
    return exits, groups


def _fan(grid: Grid, at: Cell, steps: tuple[int, int], rule: DiagonalRule) -> Fan:
    (x, y), groups = at, _pattern(grid, grid.offsets(at), *steps, rule)[1]
    return [{(x + dx, y + dy) for dx, dy in group} if group else _NOWHERE for group in groups]


class _Tile(NamedTuple):
    walled: dict[Cell, int]
    #: Kept apart from the other walls, so that opening one changes nothing here.
    doors: dict[Cell, list[tuple[int, Wall]]]
    #: Steps onto a prop or off the map.
    fenced: dict[Cell, int]


class Floor:
    """One level of a layout, for someone of one height at one elevation."""

    def __init__(self, layout: Layout, elevation: float, level: str | None, height: float) -> None:
        self.layout = layout
        self._height = (elevation, level, height)
        self.walker = Body((0, 0), (1, 1), *self._height)
        #: The doors beside each cell of the tiles surveyed so far.
        self.doorways: dict[Cell, list[tuple[int, Wall]]] = {}
        self.places = lru_cache(128)(self._places)
        self._tiles = lru_cache(800)(self._survey)
        #: Kept here, since most cells have the same fan however the doors stand.
        self.fan = lru_cache(_FANS_KEPT)(partial(_fan, layout.grid))

    def _places(
        self, bodies: Sequence[Body], span: Span, shape: Shape, but: Sequence[Cell] = ()
    ) -> Set[Cell]:
        """Where a token of this size would be on one of `bodies`, leaving out their cells in `but`."""
        grid, me, cells = self.layout.grid, self.walker, set()
        for body in bodies:
            if self.layout.share_floor(me, body):
                cells.update(grid.under(body))
        cells.difference_update(but)
        return cells if span == (1, 1) else {at for cell in cells for at in grid.covering(cell, span, shape)}

    def has_prop(self, cell: Cell) -> bool:
        return any(prop.stands_at(*self._height) for prop in self.layout.props.get(cell, ()))

    def tile(self, cell: Cell) -> _Tile:
        return self._tiles(cell[0] - cell[0] % _TILE, cell[1] - cell[1] % _TILE)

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
        self.doorways.update(tile.doors)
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

    def __init__(
        self, floor: Floor, doors: Doors, span: Span, shape: Shape, opens_doors: bool, rule: DiagonalRule
    ) -> None:
        self.layout = floor.layout
        self.grid = floor.layout.grid
        self.rule = rule
        self.strides = _strides(rule)
        self.doors: Mapping[str, str] = dict(doors)
        self.floor = floor
        self._span = span
        self._cells: Callable[[Cell], list[Cell]] = partial(self.grid.cells, span=span, shape=shape)
        self._opens_doors = opens_doors
        # Each cell is more work for a larger token, so a search is allowed fewer.
        self.bulk = min(max(len(self._cells((0, 0))) // 4, 1), 40)
        #: The last few places found to have no way out, each with the cells where enemies close it.
        self.pens: tuple[tuple[Set[Cell], Set[Cell]], ...] = ()
        self.exits = lru_cache(_STEPS_KEPT)(self._exits)
        self.fan = lru_cache(_FANS_KEPT)(lambda at: floor.fan(at, self.steps(at), rule))
        self.runs = lru_cache(_FANS_KEPT // 2)(self._runs)
        self.unfit = lru_cache(_STEPS_KEPT)(self._unfit)
        #: How many times the usual a step to a place costs.
        self.toll = lru_cache(_STEPS_KEPT)(lambda at: self.layout.rough.toll(self._cells(at), floor.walker))
        self._is_astride = lru_cache(_STEPS_KEPT)(self._astride)

    def _exits(self, at: Cell) -> Exits:
        return _pattern(self.grid, self.grid.offsets(at), *self.steps(at), self.rule)[0]

    def _runs(self, at: Cell, length: int) -> Runs:
        runs, offsets, exits = Runs([], set()), self.grid.offsets, self.exits
        for direction, slanted in enumerate(self.grid.slanted):
            here, total, cells = at, 0, []
            while weight := exits(here).get(offset := offsets(here)[direction]):
                here, total = (here[0] + offset[0], here[1] + offset[1]), total + weight
                cells.append(here)
                if len(cells) == length:
                    runs.each.append((length * self.strides[slanted], total, tuple(cells)))
                    break
            runs.seen.update(cells)
        return runs

    def weigh(self, at: Cell, cells: Iterable[Cell]) -> int | None:
        """The weight of these steps, if the map allows them."""
        total = 0
        for to in cells:
            if (weight := self.exits(at).get((to[0] - at[0], to[1] - at[1]))) is None:
                return None
            total, at = total + weight, to
        return total

    def doors_near(self, places: Iterable[Cell]) -> set[str]:
        """The doors that have borne on the steps from these places."""
        doorways = self.floor.doorways
        if not doorways:
            return set()
        if self._span != (1, 1):
            # A large token also minds whether its next place is astride a door.
            places = {near for at in places for near in (at, *self.grid.neighbours(at))}
            places = {cell for at in places for cell in self._cells(at)}
        return {door.name for cell in filter(doorways.__contains__, places) for _, door in doorways[cell]}

    def steps(self, at: Cell) -> tuple[int, int]:
        """The directions that are barred, and those that open a door."""
        barred = opening = 0
        for cell in self._cells(at):
            tile = self.floor.tile(cell)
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
            state = self.doors.get(door.name, door.door)
            if state == "closed" and self._opens_doors and not door.secret:
                openable |= directions
            elif state != "open":
                shut |= directions
        return shut, openable

    def _walled(self, cell: Cell) -> int:
        tile = self.floor.tile(cell)
        return tile.walled.get(cell, 0) | self._doorways(tile.doors.get(cell, []))[0]

    def _astride(self, at: Cell) -> bool:
        """A wall runs between two of a large token's own squares."""
        cells = set(self._cells(at))
        return any(
            walled >> direction & 1 and other in cells and self._walled(other) >> self._back(direction) & 1
            for cell in cells
            if (walled := self._walled(cell))
            for direction, other in enumerate(self.grid.neighbours(cell))
        )

    def _back(self, direction: int) -> int:
        count = len(self.grid.slanted)
        return (direction + count // 2) % count

    def doors_opened(self, at: Cell, direction: int) -> list[str]:
        return [
            door.name
            for cell in self._cells(at)
            for directions, door in self.floor.tile(cell).doors.get(cell, ())
            if directions >> direction & 1 and self.doors.get(door.name, door.door) == "closed"
        ]

    def _unfit(self, at: Cell) -> Literal["edge", "prop"] | None:
        """Why the token can't stand there."""
        cells = self._cells(at)
        if not all(map(self.layout.holds, cells)):
            return "edge"
        return "prop" if self.layout.props and any(map(self.floor.has_prop, cells)) else None

    def obstacle(self, at: Cell, direction: int) -> Literal["wall", "edge", "prop", "gap"]:
        """What bars a step. It is a `gap` when only part of a large token would get through."""
        walled = [self._walled(cell) >> direction & 1 for cell in self._cells(at)]
        return "wall" if all(walled) else self.unfit(self.grid.neighbours(at)[direction]) or "gap"

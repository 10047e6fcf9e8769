"""Rough ground: where a step costs more."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cached_property

from phasekeeper.geometry.obstacles import Data, Obstacle
from phasekeeper.geometry.records import Body, Cell

USUAL_COST = 2


class Patch(Obstacle):
    __slots__ = ("columns", "cost", "rows")

    def __init__(self, data: Data) -> None:
        super().__init__(data.get("name", "rough"), data)
        (x, y), (wide, tall) = data["at"], data.get("span", (1, 1))
        self.columns, self.rows = range(x, x + wide), range(y, y + tall)
        self.cost: float = data.get("cost", USUAL_COST)

    def slows(self, elevation: float, level: str | None) -> bool:
        """With no height of its own it lies on the ground, and a flier passes over it."""
        underfoot = self.bottom <= elevation <= self.top if "height" in self.data else elevation < 1
        return underfoot and self.is_on(level)

    def without(self, cells: Set[Cell]) -> Iterator[Data]:
        """What is left of it, row by row if it has lost any."""
        if not any(x in self.columns and y in self.rows for x, y in cells):
            yield self.data
            return
        for row in self.rows:
            cuts = sorted(x for x, y in cells if y == row and x in self.columns)
            for first, end in zip([self.columns[0] - 1, *cuts], [*cuts, self.columns.stop], strict=True):
                if end > first + 1:
                    yield {**self.data, "at": [first + 1, row], "span": [end - first - 1, 1]}


class RoughGround:
    def __init__(self, patches: Iterable[Data]) -> None:
        self.patches = [Patch(each) for each in patches]

    def __bool__(self) -> bool:
        return bool(self.patches)

    @cached_property
    def _by_row(self) -> dict[int, list[Patch]]:
        found = defaultdict(list)
        for patch in self.patches:
            for row in patch.rows:
                found[row].append(patch)
        return dict(found)

    def toll(self, cells: Iterable[Cell], walker: Body) -> float:
        """How many times the usual a step onto these squares costs: that of the worst."""
        under = (each for x, y in cells for each in self._by_row.get(y, ()) if x in each.columns)
        return max((each.cost for each in under if each.slows(walker.elevation, walker.level)), default=1)

    def edited(self, erased: Iterable[Sequence[int]], painted: Sequence[Data]) -> "RoughGround":
        cells = {(x, y) for x, y in erased}
        return RoughGround([*(left for patch in self.patches for left in patch.without(cells)), *painted])

"""Finds the walls in a part of the map."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property

import numpy
import shapely

from phasekeeper.geometry.obstacles import Wall

#: Edits are kept beside the tree and tested one by one, until there are enough to slow an answer.
_LOOSE_WALLS = 200


class _Tree:
    def __init__(self, walls: Iterable[Wall]) -> None:
        self.named = {wall.name: wall for wall in walls}
        self.doors = {name: wall for name, wall in self.named.items() if wall.door}
        self.indexed = [wall for wall in self.named.values() if wall.ray[4]]
        ends = numpy.array([wall.ends for wall in self.indexed], dtype=float).reshape(-1, 2, 2)
        self.tree = shapely.STRtree(numpy.asarray(shapely.linestrings(ends)))


class WallIndex:
    """Immutable. An edited copy shares the tree, so a wall change costs the same on any map."""

    def __init__(self, tree: _Tree, edits: Mapping[str, Wall | None]) -> None:
        self._tree = tree
        self._edits = edits
        self._loose = [wall for wall in edits.values() if wall and wall.ray[4]]

    @classmethod
    def of(cls, walls: Iterable[Wall]) -> "WallIndex":
        return cls(_Tree(walls), {})

    def edited(self, edits: Mapping[str, Wall | None]) -> "WallIndex":
        """With walls added or replaced by name, or removed by None."""
        index = WallIndex(self._tree, {**self._edits, **edits})
        return WallIndex.of(index) if len(index._edits) > _LOOSE_WALLS else index

    def __iter__(self) -> Iterator[Wall]:
        return (wall for wall in {**self._tree.named, **self._edits}.values() if wall)

    def __len__(self) -> int:
        named = self._tree.named
        return len(named) + sum((wall is not None) - (name in named) for name, wall in self._edits.items())

    def get(self, name: str) -> Wall | None:
        return self._edits[name] if name in self._edits else self._tree.named.get(name)

    @cached_property
    def doors(self) -> Mapping[str, Wall]:
        return {
            name: wall for name, wall in {**self._tree.doors, **self._edits}.items() if wall and wall.door
        }

    def in_box(self, left: float, top: float, right: float, bottom: float) -> list[Wall]:
        """Those whose bounds meet the box."""
        indexed = self._tree.indexed
        places = self._tree.tree.query(shapely.box(left, top, right, bottom)).tolist() if indexed else ()
        found = [indexed[place] for place in places]
        if self._edits:
            found = [wall for wall in found if wall.name not in self._edits]
            for wall in self._loose:
                x0, y0, x1, y1 = wall.ends
                if (x0 < left and x1 < left) or (x0 > right and x1 > right):
                    continue
                if (y0 >= top or y1 >= top) and (y0 <= bottom or y1 <= bottom):
                    found.append(wall)
        return found

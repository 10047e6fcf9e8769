"""What is drawn on a map: its grid, walls, props, rough ground and floors."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from phasekeeper.geometry.grids import GRIDS, Grid
from phasekeeper.geometry.obstacles import Data, Prop, Wall
from phasekeeper.geometry.records import Body, Cell
from phasekeeper.geometry.rough import RoughGround
from phasekeeper.geometry.slabs import Slab
from phasekeeper.geometry.wall_index import WallIndex

MOST_WALLS = 50_000
MOST_PROPS = 20_000
MOST_ROUGH = 20_000
#: Counted once for each patch that covers them.
MOST_ROUGH_SQUARES = 1_000_000
MOST_FLOORS = 200
#: Cells on each axis.
LARGEST = 1_000


@dataclass(frozen=True, eq=False)
class Layout:
    grid: Grid
    #: None for open ground, which has no edge.
    size: tuple[int, int] | None
    walls: WallIndex
    props: Mapping[Cell, tuple[Prop, ...]]
    rough: RoughGround
    slabs: tuple[Slab, ...]
    #: The rest of the inline map, such as its `frame`.
    heading: Data

    @classmethod
    def from_data(cls, data: Data) -> "Layout":
        size = data.get("size")
        return cls(
            GRIDS[data.get("grid", "square")],
            (size[0], size[1]) if size else None,
            WallIndex.of(_named(data.get("walls", ()), None)),
            _by_cell(Prop(prop) for prop in data.get("props", ())),
            RoughGround(data.get("rough", ())),
            tuple(map(Slab, data.get("floors", ()))),
            {key: value for key, value in data.items() if key not in ("walls", "props", "rough", "floors")},
        )

    def data(self) -> dict[str, Any]:
        walls = [{**wall.data, "name": wall.name} for wall in self.walls]
        props = [dict(prop.data) for prop in self.all_props()]
        more = {
            "rough": [dict(each.data) for each in self.rough.patches],
            "floors": [dict(each.data) for each in self.slabs],
        }
        drawn = {"walls": walls, "props": props} | {key: part for key, part in more.items() if part}
        return {"grid": self.grid.name, **self.heading, **drawn}

    def all_props(self) -> list[Prop]:
        return [prop for props in self.props.values() for prop in props]

    def holds(self, cell: Cell) -> bool:
        return self.size is None or (0 <= cell[0] < self.size[0] and 0 <= cell[1] < self.size[1])

    def level_of(self, body: Body) -> str | None:
        """A token that names no level is on the map's first."""
        return body.level or (self.heading.get("levels") or (None,))[0]

    def share_level(self, a: Body, b: Body) -> bool:
        mine, theirs = self.level_of(a), self.level_of(b)
        return mine == theirs or mine is None or theirs is None

    def share_floor(self, a: Body, b: Body) -> bool:
        return (a.elevation == b.elevation or (a.elevation < b.top and b.elevation < a.top)) and (
            a.level == b.level or self.share_level(a, b)
        )

    def edited(self, edit: Data) -> "Layout":
        """`edit` is an `edit-map` command."""
        changes: dict[str, Wall | None] = dict.fromkeys(edit.get("remove", ()))
        for wall in _named(edit.get("walls", ()), self.walls):
            # The GM's word on a wall's cover outlasts a change to the rest of it.
            old = self.walls.get(wall.name)
            inherits = old and old.cover and not wall.cover
            changes[wall.name] = Wall(wall.name, _covered(wall.data, old.cover)) if old and inherits else wall
        props = _by_cell(Prop(prop) for prop in edit["props"]) if "props" in edit else self.props
        if "erase" in edit or "paint" in edit:
            erased = {(x, y) for x, y in edit.get("erase", ())}
            props = {cell: stack for cell, stack in props.items() if cell not in erased}
            props |= _by_cell(Prop(prop) for prop in edit.get("paint", ()))
        for name, cover in edit.get("cover", {}).items():
            if found := changes.get(name, self.walls.get(name)):
                changes[name] = Wall(name, _covered(found.data, cover))
            else:
                props = _by_cell(
                    Prop(_covered(prop.data, cover)) if prop.name == name else prop
                    for stack in props.values()
                    for prop in stack
                )
        rough = RoughGround(edit["rough"]) if "rough" in edit else self.rough
        if "erase_rough" in edit or "paint_rough" in edit:
            rough = rough.edited(edit.get("erase_rough", ()), edit.get("paint_rough", ()))
        slabs = tuple(map(Slab, edit["floors"])) if "floors" in edit else self.slabs
        walls = self.walls.edited(changes) if changes else self.walls
        return replace(self, walls=walls, props=props, rough=rough, slabs=slabs)


def _covered(data: Data, cover: str | None) -> Data:
    rest = {key: value for key, value in data.items() if key != "cover"}
    return {**rest, "cover": cover} if cover else rest


def _by_cell(props: Iterable[Prop]) -> dict[Cell, tuple[Prop, ...]]:
    found: dict[Cell, tuple[Prop, ...]] = {}
    for prop in props:
        found[prop.at] = (*found.get(prop.at, ()), prop)
    return found


def _named(walls: Iterable[Data], earlier: WallIndex | None) -> list[Wall]:
    """A wall with no name is called after its place in the list, or the next number that is free."""
    listed = list(walls)
    taken = {wall.get("name") for wall in listed}
    named, number = [], 0
    for place, wall in enumerate(listed, 1 + (len(earlier) if earlier else 0)):
        name: str = wall.get("name", "")
        if not name:
            number = max(number + 1, place)
            while (name := f"wall-{number}") in taken or (earlier and earlier.get(name)):
                number += 1
        named.append(Wall(name, wall))
    return named

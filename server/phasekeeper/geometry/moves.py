"""Answers questions about moves on one layout, sharing the work between movers and states of the doors."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from threading import Lock
from typing import Any

from cachetools import FIFOCache, cached

from phasekeeper.geometry.diagonals import RULES
from phasekeeper.geometry.footing import Floor, Footing
from phasekeeper.geometry.gridless_routes import GridlessRouter
from phasekeeper.geometry.layout import Layout
from phasekeeper.geometry.precedents import Precedents
from phasekeeper.geometry.pushes import push
from phasekeeper.geometry.records import Body, Cell, Doors, Mover, NoRoute, Route
from phasekeeper.geometry.rough_routes import RoughRouter
from phasekeeper.geometry.routes import Router, check_stop
from phasekeeper.geometry.search import Walker

#: In cells and tokens, over the answers to `reach` that are kept for the very same mover.
_ROOM = 200_000


def _anywhere(body: Body) -> Body:
    """All that its footing depends on."""
    return Body((0, 0), body.span, body.elevation, body.level, body.height, body.shape)


class Moves:
    def __init__(self, layout: Layout, in_reach: Callable[[Doors, Body, Body, str], bool]) -> None:
        gridless = layout.grid.family == "gridless"
        floor = lru_cache(8)(partial(Floor, layout))

        @lru_cache(32)
        def footing(doors: Doors, diagonals: str, opens_doors: bool, body: Body) -> Footing:
            under = floor(body.elevation, layout.level_of(body), body.tall)
            return Footing(
                under, doors, body.span, body.shape, opens_doors, RULES["exact" if gridless else diagonals]
            )

        self._footing = footing
        self._in_reach = in_reach
        self._router = GridlessRouter if gridless else RoughRouter if layout.rough else Router
        #: Each is a route, or else the arguments of a refusal, whose traceback would keep the search alive.
        self._routes = Precedents[tuple[Any, ...]]()
        self._reaches = Precedents[dict[Cell, float]]()

    def _walker(self, doors: Doors, mover: Mover) -> Walker:
        footing = self._footing(doors, mover.diagonals, mover.opens_doors, _anywhere(mover.body))
        return Walker(footing, mover, partial(self._in_reach, doors))

    def route(self, doors: Doors, mover: Mover, goal: Cell, limit: float, finish: int) -> Route:
        if goal == mover.body.at:
            return ()
        walker = self._walker(doors, mover)
        check_stop(walker.footing, goal, walker.taken())

        def search() -> tuple[Any, ...]:
            try:
                return self._router(walker, limit, finish).route(goal)
            except NoRoute as refusal:
                return refusal.args

        question = (mover.body, mover.diagonals, mover.opens_doors, mover.lands, goal, limit, finish)
        found = self._routes.answer(question, walker, search)
        if isinstance(found[0], str):
            raise NoRoute(*found)
        return found

    def check_stop(self, doors: Doors, mover: Mover, goal: Cell) -> None:
        walker = self._walker(doors, mover)
        check_stop(walker.footing, goal, walker.taken())

    def follow(self, doors: Doors, mover: Mover, path: Sequence[Cell], limit: float, finish: int) -> Route:
        walker = self._walker(doors, mover)
        return self._router(walker, limit, finish).follow(path, walker.taken())

    def pushed(
        self, doors: Doors, body: Body, away_from: Body, steps: int, diagonals: str, others: tuple[Body, ...]
    ) -> tuple[Cell, ...]:
        footing = self._footing(doors, diagonals, False, _anywhere(body))
        return push(footing, body, away_from, steps, others)

    def reach(self, doors: Doors, mover: Mover, limit: float, finish: int) -> Mapping[Cell, float]:
        return self._kept_reach(doors, mover, limit, finish)[0]

    @cached_property
    def _kept_reach(self) -> Callable[[Doors, Mover, float, int], tuple[Mapping[Cell, float], int]]:
        return cached(FIFOCache(_ROOM, lambda answer: answer[1]), lock=Lock())(self._reach)

    def _reach(
        self, doors: Doors, mover: Mover, limit: float, finish: int
    ) -> tuple[Mapping[Cell, float], int]:
        """With the room that it takes to keep."""
        walker = self._walker(doors, mover)
        question = (mover.body, mover.diagonals, mover.opens_doors, limit, finish)
        costs = self._reaches.answer(question, walker, self._router(walker, limit, finish).reach)
        if taken := costs.keys() & walker.taken():
            costs = costs.copy()
            for cell in taken:
                del costs[cell]
        return costs, len(costs) + len(mover.enemies) + len(mover.allies) + len(mover.threats) + 1

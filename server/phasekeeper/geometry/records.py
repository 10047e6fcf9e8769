"""What the map is asked, and what it answers. All lengths are in squares."""

from typing import Literal, NamedTuple, TypeAlias

Cell: TypeAlias = tuple[int, int]
Point: TypeAlias = tuple[float, float]
CoverLevel = Literal["none", "soft", "hard", "total"]
COVER_LEVELS: tuple[CoverLevel, ...] = ("none", "soft", "hard", "total")


class Body(NamedTuple):
    """Where a token is. `at` is its top-left cell."""

    at: Cell
    span: tuple[int, int] = (1, 1)
    elevation: float = 0
    level: str | None = None


class Cause(NamedTuple):
    """One obstacle, and how many of the best eye's lines it walls or screens."""

    kind: str  # wall, door, secret-door, window, curtain, terrain, prop or creature
    name: str
    effect: Literal["walled", "screened"]
    lines: int


class SightLine(NamedTuple):
    start: Point
    end: Point
    verdict: Literal["clear", "screened", "walled"]


class Cover(NamedTuple):
    level: CoverLevel
    causes: tuple[Cause, ...] = ()
    lines: tuple[SightLine, ...] = ()


class Mover(NamedTuple):
    """Someone about to move, and who is in the way. Hashable, so that answers can be cached."""

    body: Body
    diagonals: str
    #: Can't be entered.
    enemies: tuple[Body, ...] = ()
    #: Can be passed but not stopped on.
    allies: tuple[Body, ...] = ()
    #: Leaving a square in reach of one of these provokes it, once.
    threats: tuple[Body, ...] = ()
    opens_doors: bool = False


class Step(NamedTuple):
    to: Cell
    #: Of the whole move, up to and including this step.
    cost: float
    #: The doors that this step opens.
    doors: tuple[str, ...] = ()


Route: TypeAlias = tuple[Step, ...]


class NoRoute(Exception):
    """`cost` is that of the cheapest way, where it is known; `at` and `obstacle` say where a path failed."""

    def __init__(
        self,
        reason: Literal["too-far", "no-path", "not-straight"],
        cost: float | None = None,
        at: Cell | None = None,
        obstacle: Literal["wall", "prop", "creature", "edge", "gap"] | None = None,
    ) -> None:
        super().__init__(reason, cost, at, obstacle)
        self.reason = reason
        self.cost = cost
        self.at = at
        self.obstacle = obstacle

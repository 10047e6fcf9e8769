"""What the map is asked, and what it answers. All lengths are in squares."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct

Cell: TypeAlias = tuple[int, int]
Point: TypeAlias = tuple[float, float]
CoverLevel = Literal["none", "soft", "hard", "total"]
COVER_LEVELS: tuple[CoverLevel, ...] = ("none", "soft", "hard", "total")
#: The doors that differ from how they were drawn, as names and states.
Doors: TypeAlias = frozenset[tuple[str, str]]
#: A token's corner is pulled in by 1/20 of a square on both axes, which is a tenth of the way to the centre.
PULLED_IN = 0.9
#: How far up a token its eyes are, and what it is shot at.
_HEAD = 0.9
#: Of a token of several hexes, in the order of Foundry's numbers. The second of each pair is the first turned over.
Shape = Literal["ellipse-1", "ellipse-2", "trapezoid-1", "trapezoid-2", "rectangle-1", "rectangle-2"]
USUAL_SHAPE: Shape = "ellipse-1"
TALLEST = 100


class Body(Struct, frozen=True, cache_hash=True, gc=False):
    """Where a token is. `at` is its top-left cell."""

    at: Cell
    span: tuple[int, int] = (1, 1)
    elevation: float = 0
    level: str | None = None
    #: None for as tall as its longer span.
    height: float | None = None
    shape: Shape = USUAL_SHAPE
    #: On a gridless map, how far from `at` it really stands.
    offset: Point = (0, 0)

    def moved_to(self, at: Cell) -> "Body":
        return (
            self
            if at == self.at
            else Body(at, self.span, self.elevation, self.level, self.height, self.shape)
        )

    @property
    def tall(self) -> float:
        return self.height or max(self.span)

    @property
    def head(self) -> float:
        return self.elevation + _HEAD * self.tall

    @property
    def top(self) -> float:
        """Of the squares that it fills, which is at least one."""
        return self.elevation + max(self.tall, 1)


class Area(Struct, frozen=True):
    """`size` is a burst's radius, or a cone's or line's length."""

    shape: Literal["burst", "cone", "line"]
    size: int


class Cause(NamedTuple):
    """One obstacle, and how many of the best eye's lines it walls or screens."""

    kind: str  # wall, door, secret-door, window, curtain, terrain, floor, prop or creature
    name: str
    effect: Literal["walled", "screened"]
    lines: int


class SightLine(NamedTuple):
    start: Point
    end: Point
    verdict: Literal["clear", "screened", "walled"]


Grounds: TypeAlias = tuple[tuple[Cause, ...], tuple[SightLine, ...]]


class Cover(Struct, gc=False):
    """Most callers want only the level. With `explain`, causes and lines are worked out when first read."""

    level: CoverLevel
    _causes: tuple[Cause, ...] = ()
    _lines: tuple[SightLine, ...] = ()
    explain: Callable[[], Grounds] | None = None

    @property
    def causes(self) -> tuple[Cause, ...]:
        return () if self.level == "none" else self._explained()[0]

    @property
    def lines(self) -> tuple[SightLine, ...]:
        return self._explained()[1]

    def _explained(self) -> Grounds:
        if explain := self.explain:
            (self._causes, self._lines), self.explain = explain(), None
        return self._causes, self._lines

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return Cover, (self.level, self.causes, self.lines)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Cover) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash(self.level)

    def __repr__(self) -> str:
        return f"Cover(level={self.level!r}, causes={self.causes}, lines={self.lines})"


class Mover(Struct, frozen=True, gc=False):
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
    #: On a gridless map, the `offset` that it ends on.
    lands: Point = (0, 0)


class Step(Struct, frozen=True, gc=False):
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

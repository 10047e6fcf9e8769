"""Reuses a search for any later mover who would meet the same things on the way."""

from collections.abc import Callable, Hashable, Set, Sized
from threading import Lock
from typing import Generic, NamedTuple, TypeVar

from cachetools import FIFOCache

from phasekeeper.geometry.records import Cell
from phasekeeper.geometry.search import Walker

Answer = TypeVar("Answer", bound=Sized)

#: In cells, over all the searches kept.
_ROOM = 400_000
#: What a search takes up however small it is, in the same unit.
_OVERHEAD = 10
#: Those for one question are tried in turn.
_MOST_ALIKE = 24


class _Met(NamedTuple):
    """All that a search learnt about tokens and doors."""

    seen: Set[Cell]
    blocked: Set[Cell]
    doors: list[str]
    states: list[str | None]
    left: Set[Cell]
    threatened: list[list[Cell]]


class Precedents(Generic[Answer]):
    """A search that finds the same at every cell that it looks at runs the same course, ties included."""

    def __init__(self) -> None:
        self._known: FIFOCache[Hashable, list[tuple[_Met, Answer, int]]] = FIFOCache(
            _ROOM, lambda alike: sum([size for _, _, size in alike])
        )
        self._lock = Lock()

    def answer(self, question: Hashable, walker: Walker, search: Callable[[], Answer]) -> Answer:
        """`question` holds all that `search` depends on, but for what it learns through `walker`."""
        with self._lock:
            alike = self._known.get(question, [])
        state_of = walker.footing.doors.get
        for (seen, blocked, doors, states, left, threatened), answer, _ in alike:
            if (
                walker.blocked & seen == blocked
                and (not doors or [*map(state_of, doors)] == states)
                and (not left or walker.threatened(left) == threatened)
            ):
                return answer
        answer, seen, left = search(), walker.seen, walker.left
        doors = list(walker.footing.doors_near(seen))
        met = _Met(seen, walker.blocked & seen, doors, [*map(state_of, doors)], left, walker.threatened(left))
        size = len(seen) + len(left) + len(answer) + len(doors) + _OVERHEAD
        alike = [(met, answer, size), *alike[: _MOST_ALIKE - 1]]
        while self._known.getsizeof(alike) > _ROOM:
            alike.pop()
        if alike:
            with self._lock:
                self._known[question] = alike
        return answer

"""Reuses a search for any later mover who would meet the same things on the way."""

from collections.abc import Callable, Hashable, Set, Sized
from threading import Lock
from typing import Generic, NamedTuple, TypeVar

from cachetools import FIFOCache

from phasekeeper.geometry.records import Cell
from phasekeeper.geometry.search import Walker

Answer = TypeVar("Answer", bound=Sized)

#: In cells, over all the searches kept.
_ROOM = 200_000
#: Those for one question are tried in turn.
_MOST_ALIKE = 24


class _Met(NamedTuple):
    """All that a search learnt about tokens and doors."""

    seen: Set[Cell]
    blocked: Set[Cell]
    doors: list[tuple[str, str | None]]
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
        states = walker.footing.doors
        for (seen, blocked, doors, left, threatened), answer, _ in alike:
            if (
                walker.blocked & seen == blocked
                and (not doors or doors == [(name, states.get(name)) for name, _ in doors])
                and (not left or walker.threatened(left) == threatened)
            ):
                return answer
        answer, seen, left = search(), walker.seen, walker.left
        doors = [(name, states.get(name)) for name in walker.footing.doors_near(seen)]
        met = _Met(seen, walker.blocked & seen, doors, left, walker.threatened(left))
        alike = [
            (met, answer, len(seen) + len(left) + len(answer) + len(doors) + 10),
            *alike[: _MOST_ALIKE - 1],
        ]
        while self._known.getsizeof(alike) > _ROOM:
            alike.pop()
        if alike:
            with self._lock:
                self._known[question] = alike
        return answer

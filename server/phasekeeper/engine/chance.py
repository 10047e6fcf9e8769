"""The only source of luck. One `Chance` serves one command and remembers the shuffles that it made."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from itertools import repeat, starmap

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say


class Chance:
    """Seeded, or else the system's secure generator. `scripted` shuffles are used first, in order."""

    def __init__(self, seed: int | str | None = None, scripted: Sequence[list[str]] = ()) -> None:
        self._seed = seed
        self._random: Callable[[], float] | None = None
        self._scripted = list(scripted)
        self.shuffles: list[list[str]] = []

    def _generator(self) -> Callable[[], float]:
        # Python promises a stable sequence for `random()` alone, not for `shuffle` or `randrange`.
        if self._random is None:
            self._random = (random.SystemRandom() if self._seed is None else random.Random(self._seed)).random
        return self._random

    def apart(self, purpose: str) -> "Chance":
        """Luck that tells nothing of this one's, and takes nothing from it."""
        return Chance(None if self._seed is None else f"{self._seed}:{purpose}")

    def fraction(self) -> float:
        return self._generator()()

    def roll(self, count: int, sides: int = 6) -> list[int]:
        fraction = self._generator()
        return [1 + int(fraction() * sides) for _ in range(count)]

    def shuffled(self, cards: Sequence[str]) -> list[str]:
        if self._scripted:
            order = self._scripted.pop(0)
            if sorted(order) != sorted(cards):
                reason = say("That shuffle doesn't hold the {count} cards being shuffled.", count=len(cards))
                raise Refusal("invalid", reason)
        else:
            # Each card's key is the next random fraction. This way it takes no call of Python's own.
            order = sorted(cards, key=partial(next, starmap(self._generator(), repeat(()))))
        self.shuffles.append(order)
        return order

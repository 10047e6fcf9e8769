"""What many fights came to. Only whole numbers are added up, so the order of adding changes nothing."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from statistics import NormalDist, median
from typing import get_args

from phasekeeper.engine.values import Json
from phasekeeper.games.towers.analysis.bout import Ending
from phasekeeper.games.towers.model.state import PHASES_IN_A_ROUND, TowersState
from phasekeeper.games.towers.rules.context import Resource

_Z = NormalDist().inv_cdf(0.975)
RESOURCES: tuple[str, ...] = get_args(Resource)


def estimate(count: int, fights: int) -> Json:
    """A share with Wilson's 95% interval, which stays sound at 0% and 100%."""
    middle = (count + _Z**2 / 2) / (fights + _Z**2)
    spread = _Z * sqrt(count * (fights - count) / fights + _Z**2 / 4) / (fights + _Z**2)
    bounds = {"share": count / fights, "low": max(middle - spread, 0.0), "high": min(middle + spread, 1.0)}
    return {name: round(value, 6) for name, value in bounds.items()}


@dataclass
class Score:
    #: By side, with None for a draw: the fights won, and the number of the first.
    wins: Counter[str | None] = field(default_factory=Counter)
    firsts: dict[str | None, int] = field(default_factory=dict)
    #: Fights by their length in phases.
    lengths: Counter[int] = field(default_factory=Counter)
    #: How often each combatant went down, and how often it spent so much of a resource at once.
    falls: Counter[str] = field(default_factory=Counter)
    spent: Counter[tuple[str, Resource, int]] = field(default_factory=Counter)

    @property
    def fights(self) -> int:
        return self.wins.total()

    def count(self, number: int, ending: Ending) -> None:
        self.wins[ending.winner] += 1
        self.firsts.setdefault(ending.winner, number)
        self.lengths[ending.phases] += 1
        self.spent.update(ending.spent)
        for name, combatant in ending.state.combatants.items():
            if combatant.defeated:
                self.falls[name] += 1

    def add(self, other: "Score") -> None:
        self.wins.update(other.wins)
        self.lengths.update(other.lengths)
        self.falls.update(other.falls)
        self.spent.update(other.spent)
        for winner, number in other.firsts.items():
            self.firsts[winner] = min(number, self.firsts.get(winner, number))

    def _length(self) -> Json:
        rounds = Counter((phases - 1) // PHASES_IN_A_ROUND + 1 for phases in self.lengths.elements())
        return {
            "phases": {
                "mean": round(sum(self.lengths.elements()) / self.fights, 3),
                "median": median(self.lengths.elements()),
                "shortest": min(self.lengths),
                "longest": max(self.lengths),
            },
            "rounds": [
                {"rounds": each, "fights": rounds[each]} for each in range(min(rounds), max(rounds) + 1)
            ],
        }

    def summary(self, state: TowersState) -> Json:
        """`state` is what the fights began from."""
        fights, totals = self.fights, Counter[tuple[str, str]]()
        for (name, resource, amount), times in self.spent.items():
            totals[name, resource] += amount * times
        sides = list(dict.fromkeys(combatant.side for combatant in state.combatants.values()))
        combatants = {
            name: {
                "name": combatant.name,
                "side": combatant.side,
                "down": estimate(self.falls[name], fights),
                **{spent: round(totals[name, spent] / fights, 3) for spent in RESOURCES},
            }
            for name, combatant in state.combatants.items()
        }
        return {
            "fights": fights,
            "wins": {side: self.wins[side] for side in sides},
            "draws": self.wins[None],
            "chances": {side: estimate(self.wins[side], fights) for side in sides},
            "draw_chance": estimate(self.wins[None], fights),
            **self._length(),
            "combatants": combatants,
            "examples": {
                "wins": {side: self.firsts[side] for side in sides if side in self.firsts},
                "draw": self.firsts.get(None),
            },
        }

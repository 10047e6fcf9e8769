"""Finds the count or the stat that gives a side the chance wanted, with few fights where the answer is plain."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from math import hypot, sqrt
from typing import NotRequired, TypedDict

from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.text import Text, english, say, titled
from phasekeeper.engine.values import Json
from phasekeeper.formats.copies import NoRoom, stem_of, unnumbered
from phasekeeper.formats.names import as_id
from phasekeeper.formats.setup import open_encounter, read_setup
from phasekeeper.games.towers.analysis.scores import estimate
from phasekeeper.preparation.changes import COUNT, Draft
from phasekeeper.preparation.families import members
from phasekeeper.preparation.trying import party_of, simulator_of
from phasekeeper.simulation import Simulator, require_game

MOST_COPIES = 30
#: A chance within this of the one wanted is near it.
NEAR = 0.1
#: For one value: at most while the search passes by, and usually at most in all.
_PASSING, USUAL_FIGHTS = 100, 400
_BATCH = 20


class CurvePoint(TypedDict):
    value: int
    #: The same, where it is a count that varies.
    count: NotRequired[int]
    chance: float
    low: float
    high: float
    fights: int


class Balance(CurvePoint):
    """The nearest point, but with the `fights` of them all."""

    vary: str
    label: str
    side: str
    win: float
    #: The value as it is written.
    present: int | None
    near: bool
    #: False where time ran out first.
    finished: bool
    verdict: Text
    curve: list[CurvePoint]
    seed: int
    seconds: float


class NpcSort(TypedDict):
    """The NPCs whose ids differ only in a number."""

    id: str
    name: str
    count: int


def sorts_in(inline: Json) -> list[NpcSort]:
    """The PCs' enemies first, and of those the most numerous."""
    state = open_encounter(read_setup(inline)).state
    everyone = state["combatants"]
    npcs = [name for name, each in everyone.items() if each["kind"] != "pc"]
    found = [
        NpcSort(
            id=stem, name=unnumbered(everyone[members(npcs, stem)[0]]["name"]), count=len(members(npcs, stem))
        )
        for stem in dict.fromkeys(map(stem_of, npcs))
    ]
    allies = {stem_of(name) for name in npcs if everyone[name]["side"] == party_of(state)}
    return sorted(found, key=lambda each: (each["id"] in allies, -each["count"]))


def _commonest(inline: Json) -> str:
    if not (sorts := sorts_in(inline)):
        raise Refusal("invalid", say("This fight has no NPC to make more of. Say what to vary."))
    return sorts[0]["id"]


@dataclass
class _Trial:
    value: int
    simulator: Simulator
    wins: int = 0
    fights: int = 0

    @property
    def chance(self) -> float:
        return self.wins / self.fights

    @property
    def error(self) -> float:
        """The standard error, which isn't 0 at 0% or 100%."""
        middle = (self.wins + 2) / (self.fights + 4)
        return sqrt(middle * (1 - middle) / (self.fights + 4))


class _OutOfTime(Exception):
    pass


class Balancer:
    """`vary` is a combatant's id, for its count, or any value that `Draft` can name."""

    def __init__(
        self,
        inline: Json,
        vary: str | None,
        side: str | None,
        win: float,
        seed: int,
        span: range | None = None,
    ) -> None:
        self._began = time.perf_counter()
        self._draft, self._win, self._seed = Draft(inline), win, seed
        require_game(self._draft.game.rules.name)
        vary = vary or _commonest(inline)
        part, keys = self._draft.place_of(vary)
        self._is_count = part == "combatants" and [key.lower() for key in keys[1:]] in ([], [COUNT])
        self._name = f"{keys[0]}.{COUNT}" if self._is_count else vary
        present = self._draft.value_of(self._name)
        self._present: int | None = present if type(present) is int else None
        if span is None and self._present is None:
            raise Refusal("invalid", say('"{name}" is no whole number of this fight.', name=vary))
        # With one of it, even if the scenario has none.
        sample = open_encounter(read_setup(self._draft.changed([(self._name, 1)] if self._is_count else [])))
        everyone, self._ground = sample.state["combatants"], sample.ground
        sides = list(dict.fromkeys(each["side"] for each in everyone.values()))
        self._side = party_of(sample.state) if side is None else as_id(side)
        if self._side not in sides:
            raise unknown(say("side"), side or "", sides)
        self._label, self._rises = vary, None
        #: Where both ends of the curve are level, a higher stat is taken to help whoever has it.
        self._should_rise = True
        if self._is_count:
            model = everyone[members(everyone, keys[0])[0]]
            self._label, self._rises = unnumbered(model["name"]), model["side"] == self._side
        elif part == "combatants" and (family := members(everyone, keys[0])):
            self._label = f"{unnumbered(everyone[family[0]]['name'])}'s {keys[-1]}"
            self._should_rise = everyone[family[0]]["side"] == self._side
        self._trials: dict[int, _Trial] = {}
        self._low, self._high = self._ends(span)
        self._progress: Callable[[int, int], None] = lambda value, fights: None
        self._deadline, self._most = float("inf"), USUAL_FIGHTS

    def scenario(self, value: int) -> Json:
        return self._draft.changed([(self._name, value)])

    def _trial(self, value: int) -> _Trial:
        if value not in self._trials:
            simulator = simulator_of(read_setup(self.scenario(value)), self._seed, self._ground)
            self._trials[value] = _Trial(value, simulator)
        return self._trials[value]

    def _ends(self, span: range | None) -> tuple[int, int]:
        """Less a 0 that makes no fight, and the counts that have no room."""
        now = self._present or 0
        low, high = (span[0], span[-1]) if span else (min(now, 0), max(now * 2, now + 10))
        high = max(MOST_COPIES, now) if self._is_count and not span else high
        try:
            self._trial(low)
        except Refusal:
            if low or not high:
                raise
            self._trial(low := 1)
        fits, tried = low, high
        while fits < high:
            try:
                read_setup(self.scenario(tried))
            except NoRoom:
                high = tried - 1
            else:
                fits = tried
            tried = (fits + high + 1) // 2
        return low, high

    def _play(self, trial: _Trial) -> None:
        for _ in range(min(_BATCH, self._most - trial.fights)):
            winner = trial.simulator.bout(trial.fights + 1).play().winner
            trial.wins, trial.fights = trial.wins + (winner == self._side), trial.fights + 1
            if time.perf_counter() > self._deadline:
                raise _OutOfTime
        self._progress(trial.value, sum(each.fights for each in self._trials.values()))

    def _sampled(self, value: int) -> _Trial:
        """Until it is clear which side of the chance wanted it lies on."""
        trial = self._trial(value)
        while not trial.fights or (
            trial.fights < min(_PASSING, self._most) and abs(trial.chance - self._win) < 2 * trial.error
        ):
            self._play(trial)
        return trial

    def _is_too_much(self, trial: _Trial) -> bool:
        return (trial.chance >= self._win) == self._rises

    def _close_in(self) -> None:
        """Strides out from the present value, since many copies are slow to fight, and then halves the gap."""
        if self._rises is None:
            rise = self._sampled(self._high).chance - self._sampled(self._low).chance
            self._rises = rise > 0 if rise else self._should_rise
        too_little, too_much = self._low - 1, self._high + 1
        value, stride = min(max(self._present or 0, self._low), self._high), 1
        while too_much - too_little > 1:
            if self._is_too_much(self._sampled(value)):
                too_much = value
            else:
                too_little = value
            if too_much > self._high:
                value = min(value + stride, self._high)
            elif too_little < self._low:
                value = max(value - stride, self._low)
            else:
                value = (too_little + too_much) // 2
            stride *= 2

    def _miss(self, trial: _Trial) -> float:
        return abs(trial.chance - self._win)

    def _nearest(self) -> _Trial:
        """Of equals, the one furthest toward where the chance wanted would be."""
        played = (each for each in self._trials.values() if each.fights)
        return min(
            played, key=lambda each: (self._miss(each), each.value * (1 if self._is_too_much(each) else -1))
        )

    def _in_doubt(self) -> _Trial | None:
        """The trial that more fights would tell most about."""
        best, most = self._nearest(), self._most
        beside = best.value + (-1 if self._is_too_much(best) else 1)
        rival = self._trial(beside) if self._low <= beside <= self._high else None
        if rival and rival.fights < min(_PASSING, most):
            return rival
        could_be_near = self._miss(best) - 2 * best.error < NEAR
        if best.fights < most and (could_be_near or best.fights < _PASSING):
            return best
        if rival and self._miss(rival) - self._miss(best) < 2 * hypot(best.error, rival.error):
            lacking = (each for each in (best, rival) if each.fights < most)
            if found := min(lacking, key=lambda each: each.fights, default=None):
                return found
        # The curve shows what lies on the other side too.
        other = 2 * best.value - beside
        return (
            self._trial(other) if self._low <= other <= self._high and not self._trial(other).fights else None
        )

    def _point(self, trial: _Trial) -> CurvePoint:
        found = estimate(trial.wins, trial.fights)
        point = CurvePoint(
            value=trial.value,
            chance=found["share"],
            low=found["low"],
            high=found["high"],
            fights=trial.fights,
        )
        if self._is_count:
            point["count"] = trial.value
        return point

    def _verdict(self, best: _Trial, finished: bool) -> Text:
        amount = f"{self._label} {'×' if self._is_count else '='} {best.value}"
        found = say(
            "{amount} gives {side} a chance of {chance}",
            amount=amount,
            side=titled(self._side),
            # Half rounds up, as in the table beside it.
            chance=f"{int(best.chance * 100 + 0.5)}%",
        )
        values: dict[str, Text] = {"found": found, "win": f"{self._win:.0%}"}
        if not finished:
            return say("Time ran out. Of those tried so far, {found}.", found=found)
        if self._miss(best) <= NEAR:
            return say("{found}, the nearest to {win}.", **values)
        if len({self._is_too_much(each) for each in self._trials.values() if each.fights}) == 1:
            return say(
                "Nothing from {low} to {high} comes near {win}. At best, {found}.",
                low=self._low,
                high=self._high,
                **values,
            )
        if self._is_count:
            return say(
                "No count comes near {win}: one more changes too much. At best, {found}. Try varying a stat.",
                **values,
            )
        return say("No value comes near {win}: one more changes too much. At best, {found}.", **values)

    def run(
        self,
        most: int = USUAL_FIGHTS,
        seconds: float = float("inf"),
        progress: Callable[[int, int], None] | None = None,
    ) -> Balance:
        """`most` is the fights for one value. `progress` is told the value being tried, and all fights so far."""
        began, finished = self._began, True
        self._deadline, self._progress = began + seconds, progress or self._progress
        self._most = most
        try:
            self._close_in()
            while trial := self._in_doubt():
                self._play(trial)
        except _OutOfTime:
            finished = False
        best = self._nearest()
        curve = [self._point(trial) for _, trial in sorted(self._trials.items()) if trial.fights]
        return {
            **self._point(best),
            "fights": sum(point["fights"] for point in curve),
            "vary": self._name,
            "label": self._label,
            "side": self._side,
            "win": self._win,
            "present": self._present,
            "near": self._miss(best) <= NEAR,
            "finished": finished,
            "verdict": self._verdict(best, finished),
            "curve": curve,
            "seed": self._seed,
            "seconds": round(time.perf_counter() - began, 4),
        }


def in_english(found: Balance) -> Json:
    return {**found, "verdict": english(found["verdict"])}

"""What one combatant can expect to do to another from now on, if the other stays where it is."""

from collections.abc import Hashable, Sequence
from math import inf
from typing import NamedTuple

from phasekeeper.games.towers.analysis.blows import Blow, Stance
from phasekeeper.games.towers.analysis.outlook import speed_of
from phasekeeper.games.towers.analysis.worth import Worth, later

#: What is left of a run of blows that needs a reload, a walk, or a way round walls first.
_RELOADED = 0.85
_WALKING = 0.45
_WALLED = 0.4
#: In spaces: the least that a walk is taken to be, and how near a shooter wants to get.
_DETOUR = 5
_CLOSE = 6


class Station(NamedTuple):
    """Someone after an action. Times are in phases from now."""

    arrives: float
    ready: float
    #: Until its next action, as when reckless or aiming, and then after it.
    fresh: Stance
    settled: Stance

    def at(self, time: float) -> Stance:
        return self.fresh if time < self.ready else self.settled


class Prospect(NamedTuple):
    #: With its first blow at its exact worth, and with every blow at its average.
    opening: float
    steady: float
    #: The first blow alone, with its cost.
    first: float = 0
    cost: int = 0
    #: What it can do at once, for each phase, as a share of the most that it could anywhere.
    share: float = 0


class _Legs(NamedTuple):
    """In phases for each space, and the nearest and farthest target of a charge."""

    pace: float
    charge_from: float
    charge_to: float
    charge_cost: int


class Prospects:
    def __init__(self, worth: Worth) -> None:
        self.worth, self._blows, book = worth, worth.blows, worth.play.pack
        self._reload = min((book.actions[do].cost for do in book.of_kind("reload")), default=inf)
        self._known: dict[Hashable, Prospect] = {}
        self._best: dict[Hashable, tuple[float, float, bool]] = {}
        self._legs: dict[int, _Legs] = {}

    def legs(self, stance: Stance) -> _Legs:
        if stance.kind not in self._legs:
            play = self._blows.as_if(stance)
            actions = play.pack.actions
            speeds = {do: speed_of(play, stance.name, do) for do in play.pack.of_kind("move", "charge")}
            paces = [
                actions[do].cost / speeds[do] for do in play.pack.quickest_first("move")[:1] if speeds[do]
            ]
            charges: list[tuple[float, float, int]] = [
                (actions[do].straight_finish + 1, speeds[do] + 1, actions[do].cost)
                for do in play.pack.quickest_first("charge")
            ]
            self._legs[stance.kind] = _Legs(min(paces, default=inf), *(charges or [(inf, 0, 0)])[0])
        return self._legs[stance.kind]

    def _run(self, attacker: Stance, blow: Blow, each: float, fired: int = 0) -> float:
        """The worth of that blow again and again, with pauses to reload. It has `fired` some already."""
        if not blow.repeats:
            return 0 if fired else each
        endless = each / (1 - later(blow.cost))
        if not blow.guns:
            return endless
        me = attacker.combatant
        shots = max(min([me.ammo[gun] for gun in blow.guns]) - fired, 0)
        empty = [gun for gun in blow.guns if me.ammo[gun] - fired <= shots]
        refilled = 0 if any(me.spare.get(gun) == 0 for gun in empty) else later(self._reload * len(empty))
        return endless * (1 - later(blow.cost * shots) * (1 - refilled * _RELOADED))

    def riposte(self, attacker: Stance, target: Stance) -> float:
        """The worth of an opportunity attack."""
        if attacker.combatant.flat_footed or not self.worth.play.state.options.opportunity_attacks:
            return 0
        blows = self._blows.at_best(attacker, target)
        return max([self.worth.on_average(blow.harm, target) for blow in blows if blow.melee], default=0)

    def _at_best(self, attacker: Stance, target: Stance) -> tuple[float, float, bool]:
        """Its best run of blows anywhere, that blow's worth for each phase, and whether it is in melee."""
        key = attacker.name, attacker.kind, target.name, target.kind, *attacker.combatant.ammo.values()
        if key not in self._best:
            runs = [
                (self._run(attacker, blow, each), each / blow.cost, blow.melee)
                for blow in self._blows.at_best(attacker, target)
                for each in [self.worth.on_average(blow.harm, target)]
            ]
            self._best[key] = max(runs, default=(0, 0, False))
        return self._best[key]

    def _standing(
        self,
        me: Stance,
        struck: Stance,
        target: Stance,
        first: Sequence[Blow],
        then: Sequence[Blow],
        beside: bool,
    ) -> Prospect:
        """From where it stands. `struck` is the target as the `first` blow finds it."""
        worth, pace = self.worth, self._at_best(me, target)[1] or inf
        paid = self.riposte(target, me) if beside else 0
        runs = [(blow, worth.on_average(blow.harm, target) - paid * blow.provokes) for blow in then]
        steady = max([0, *(self._run(me, blow, each) for blow, each in runs)])
        rest = max([0, *(self._run(me, blow, each, 1) for blow, each in runs)])
        openings = [
            (now + later(blow.cost) * rest, now, blow.cost)
            for blow in first
            if all(me.combatant.ammo[gun] for gun in blow.guns)
            for now in [worth.of_harm(blow.harm, struck) - paid * blow.provokes]
        ]
        opening, now, cost = max(openings, default=(steady, 0, 0))
        return Prospect(
            opening, steady, now, cost, max([0, *(each / blow.cost / pace for blow, each in runs)])
        )

    def _charging(self, me: Stance, struck: Stance, target: Stance, cost: int) -> Prospect:
        blades = [blow for blow in self._blows.at_best(me, struck) if blow.melee]
        first, then = [blow._replace(cost=cost) for blow in blades], blades
        found = self._standing(me, struck, target, first, then, False)
        # The charge is its first blow, and puts the others off by what it costs more.
        quickest = min([blow.cost for blow in blades], default=cost)
        return found._replace(steady=found.steady * (1 - later(quickest) + later(cost)))

    def between(self, attacker: Station, target: Station, time: float) -> Prospect:
        """If it begins at that `time`: by standing, by a charge, or by walking nearer first."""
        me, struck, blows = attacker.settled, target.at(time), self._blows
        first, gap, legs = blows.between(attacker.fresh, struck), blows.gap(me, struck), self.legs(me)
        best, _, brawls = self._at_best(me, target.settled)
        if first is None:
            walk = _WALLED * later(legs.pace * (gap + _DETOUR)) * best
            return Prospect(walk, walk)
        same = attacker.fresh is me and struck is target.settled
        then = first if same else blows.between(me, target.settled) or ()
        pair = me.name, me.kind, struck.name, struck.kind, target.settled.kind, *me.combatant.ammo.values()
        if (found := self._known.get(key := (pair, id(first), id(then), gap <= 1))) is None:
            found = self._known[key] = self._standing(me, struck, target.settled, first, then, gap <= 1)
        if brawls and legs.charge_from <= gap <= legs.charge_to:
            if (charge := self._known.get(pair)) is None:
                charge = self._known[pair] = self._charging(me, struck, target.settled, legs.charge_cost)
            found = max(found, charge)
        walk = _WALKING * later(legs.pace * max(gap - 1 if brawls else gap - _CLOSE, _DETOUR)) * best
        if walk > found.steady or walk > found.opening:
            return found._replace(opening=max(walk, found.opening), steady=max(walk, found.steady))
        return found

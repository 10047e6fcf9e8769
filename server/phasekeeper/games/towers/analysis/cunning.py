"""The `cunning` behavior: it weighs each thing that it could do by what both sides could do next."""

from collections.abc import Iterator
from typing import NamedTuple

from phasekeeper.games.towers.actions.charge import Charge
from phasekeeper.games.towers.actions.hold import Hold
from phasekeeper.games.towers.actions.reload import Reload
from phasekeeper.games.towers.actions.shake_off import ShakeOff
from phasekeeper.games.towers.actions.simple import Simple
from phasekeeper.games.towers.analysis import manoeuvres
from phasekeeper.games.towers.analysis.blows import harm_of
from phasekeeper.games.towers.analysis.casting import casts
from phasekeeper.games.towers.analysis.duties import Tether
from phasekeeper.games.towers.analysis.forecast import Forecast, Outcome, after, station_of
from phasekeeper.games.towers.analysis.outlook import Outlook
from phasekeeper.games.towers.analysis.policy import Choice, Policy, attacks_from, waits
from phasekeeper.games.towers.analysis.prospects import Station
from phasekeeper.games.towers.analysis.recollection import Recollection
from phasekeeper.games.towers.analysis.worth import Worth, gaining, later
from phasekeeper.games.towers.rules.acting import would_provoke
from phasekeeper.games.towers.rules.action import ActionPlan
from phasekeeper.geometry.records import Cell

_CHARGES_TRIED = 3
_SQUARES_TRIED = 60
_FINALISTS = 8
#: What harm to its own side counts for beside harm to the enemy. It fades to nothing over so many quiet phases.
_CAUTION = 0.6
_PATIENCE = 60
#: STUN regained can be lost again.
_RECOVERING = 0.5
#: It holds for an enemy who will be in reach within this many phases.
_HOLDS_WITHIN = 4
_TRIFLE = 1e-4
_LONG_SHOT = 0.1
_LATELY = 10


class _Option(NamedTuple):
    worth: float
    plan: ActionPlan
    outcome: Outcome
    #: Of the action itself.
    done: float


def _is_a_wait(plan: ActionPlan) -> bool:
    entry = plan.entry
    return entry.kind in ("simple", "other") and not (entry.gain or entry.end or entry.regain_stun)


class Cunning:
    def __init__(
        self, worth: Worth, outlook: Outlook, policy: Policy, past: Recollection, tether: Tether | None
    ) -> None:
        self.worth, self.play, self.actor, self.tether = worth, worth.play, worth.me.name, tether
        self.outlook, self.forecast = outlook, Forecast(worth, policy, past)
        self.now = station_of(worth, worth.me, 0, 0)
        #: Whoever then waits instead of striking is only shot at for longer.
        self.blows_fall = past.last_blow > max(past.began, self.play.state.phase - _LATELY)
        stirred = max([past.last_blow, *(past.moved.get(each.name, 0) for each in worth.foes)])
        self.caution = _CAUTION * max(1 - (self.play.state.phase - stirred) / _PATIENCE, 0)

    def _score(self, outcome: Outcome) -> float:
        return outcome.gain - self.caution * outcome.loss

    def _weighed(self, plan: ActionPlan, done: float = 0) -> _Option:
        worth, entry, command = self.worth, plan.entry, plan.command
        if attack := plan.attack:
            harm, target = harm_of(self.play.state.options, attack.sums), worth.stances[attack.target]
            inflicted = attack.sums.shots[0].inflicts
            done = worth.of_harm(harm, target) - harm.chance * worth.of_conditions(target, inflicted)
        elif not (plan.power or done):
            done = worth.of_healing(worth.me, entry.regain_stun, 0) * _RECOVERING
            ended = [command.condition or ""] if isinstance(command, ShakeOff) else entry.end
            ills = [
                name for name in ended if name in worth.me.combatant.conditions and name != entry.only_with
            ]
            done += worth.of_conditions(worth.me, (), ills)
        station = after(worth, self.now, plan)
        strikers = would_provoke(self.play, plan) if plan.steps_provoke or plan.deed_provokes else []
        paid = sum(self.forecast.prospects.riposte(worth.stances[name], station.fresh) for name in strikers)
        outcome = self.forecast.outcome(station, has_struck=bool(plan.attack or plan.power))
        return _Option(done - paid + self._score(outcome), plan, outcome, done)

    def _allowed(self, square: Cell) -> bool:
        return not self.tether or self.tether.allows(self.outlook, square)

    def _on_the_spot(self) -> Iterator[ActionPlan | None]:
        play, actor, me, outlook = self.play, self.actor, self.worth.me.combatant, self.outlook
        yield from attacks_from(outlook)
        exposed = any(self.worth.blows.between(foe, self.worth.me) for foe in self.worth.foes)
        for do in outlook.actions("simple"):
            entry = play.pack.actions[do]
            if (
                entry.gain
                or (entry.regain_stun and not exposed)
                or any(name in me.conditions for name in entry.end)
            ):
                yield Simple(do=do, actor=actor).legal(play)
        for do in outlook.actions("shake-off"):
            yield from (ShakeOff(do=do, actor=actor, condition=name).legal(play) for name in me.conditions)
        for do in outlook.actions("reload"):
            guns = [gun for gun, shots in me.full_ammo.items() if me.ammo[gun] < shots]
            yield from (Reload(do=do, actor=actor, weapon=gun).legal(play) for gun in guns)
        yield from (choice.plan for choice in waits(play, actor))

    def _charges(self) -> Iterator[ActionPlan | None]:
        outlook = self.outlook
        for foe in outlook.foes[:_CHARGES_TRIED]:
            for do, arms, use in outlook.ways_to_aim("charge", outlook.blades):
                squares = filter(self._allowed, manoeuvres.charge_squares(outlook, foe, do, True))
                for square in list(squares)[:_CHARGES_TRIED]:
                    charge = Charge(
                        do=do, actor=self.actor, target=foe.name, weapon=arms.weapon, use=use, to=square
                    )
                    yield charge.legal(self.play)

    def _squares(self) -> list[Cell]:
        """The few most promising, by how it would stand against the nearest two foes."""
        outlook, worth, book = self.outlook, self.worth, self.play.pack
        reach = manoeuvres.longest_reach(outlook)
        near = [
            square for _, square in sorted(zip(reach.values(), reach, strict=True)) if self._allowed(square)
        ]
        # Every one of the nearest, and an even sample of the rest.
        half = _SQUARES_TRIED // 2
        tried = near[:half] + near[half :: max((len(near) - half) // half, 1)][:half]
        moves = []
        for do in outlook.actions("move"):
            moving = gaining(self.play, self.now.settled.combatant, book.actions[do].gain)
            stance = worth.blows.stance(self.actor, moving)
            moves.append((outlook.speed(do), book.actions[do].cost, stance))

        def promise(square: Cell) -> float:
            cost, stance = next((cost, stance) for speed, cost, stance in moves if reach[square] <= speed)
            there = outlook.here.moved_to(square)
            station = Station(0, cost, stance.moved(there), self.now.settled.moved(there))
            return self._score(self.forecast.outcome(station, 2))

        return sorted(tried, key=promise, reverse=True)[:_FINALISTS]

    def _firing_charges(self, squares: list[Cell]) -> Iterator[ActionPlan | None]:
        outlook = self.outlook
        for do, arms, use in outlook.ways_to_aim("charge", outlook.guns):
            if outlook.fires_on_the_run(arms.weapon):
                for square in squares[:_CHARGES_TRIED]:
                    for foe in outlook.foes[:2]:
                        yield Charge(
                            do=do, actor=self.actor, target=foe.name, weapon=arms.weapon, use=use, to=square
                        ).legal(self.play)

    def choose(self, plain: Choice | None) -> Choice | Hold | None:
        """`plain` is what that behavior would do, which gets it to a fight that is too far off to foresee."""
        if plain and plain.plan.steps and not self._allowed((plain.plan.steps[-1].x, plain.plan.steps[-1].y)):
            plain = next(iter(waits(self.play, self.actor)), None)
        squares = self._squares()
        plans = [
            plain.plan if plain else None,
            *self._on_the_spot(),
            *self._charges(),
            *self._firing_charges(squares),
            *manoeuvres.moves_to(self.outlook, squares),
        ]
        options = [self._weighed(plan) for plan in plans if plan and not self._is_a_pretext(plan)]
        for cast in casts(self.worth, self.outlook, self._allowed):
            options.append(self._weighed(cast.plan, cast.worth * later(cast.phases - cast.plan.cost)))
        if self.blows_fall and any(
            each.done > 0 and (each.plan.attack or each.plan.power) for each in options
        ):
            options = [each for each in options if not _is_a_wait(each.plan)]
        best = max((each for each in options if each.plan.cost), key=lambda each: each.worth, default=None)
        if not best:
            return plain
        still = self.forecast.outcome(self.now)
        if free := next((each for each in options if self._goes_first(each, best, still)), None):
            return Choice(free.plan)
        if plain and self._foresees_nothing(best, still):
            return plain
        return Hold(do="hold", actor=self.actor) if self._holds(best, still) else Choice(best.plan)

    def _is_a_pretext(self, plan: ActionPlan) -> bool:
        """A charge that can hardly hit is only a slow move."""
        attack = plan.attack
        return bool(
            attack and plan.steps and harm_of(self.play.state.options, attack.sums).chance < _LONG_SHOT
        )

    def _goes_first(self, option: _Option, best: _Option, still: Outcome) -> bool:
        """Whether it costs no phases, and does some good before `best`."""
        plan = option.plan
        if plan.cost or (option.done <= 0 and best.plan.steps):
            return False
        return bool(plan.attack or plan.power) or option.worth > self._score(still) + _TRIFLE

    def _foresees_nothing(self, best: _Option, still: Outcome) -> bool:
        """Whether `best` leads to no attack, and isn't a way out of danger either."""
        if best.outcome.contact is not None or best.done > 0 or best.plan.entry.kind == "reload":
            return False
        unafraid = not still.loss or self.caution < _CAUTION / 2
        return (still.contact is None and unafraid) or not best.plan.steps

    def _holds(self, best: _Option, still: Outcome) -> bool:
        if best.plan.attack or best.plan.power or self.worth.me.combatant.held is not None:
            return False
        return 0 < (still.contact or 0) <= _HOLDS_WITHIN and self._score(still) > best.worth

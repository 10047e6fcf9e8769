"""What a simulated combatant does on its turn. docs/odds.md gives the same steps in words."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from phasekeeper.analysis import manoeuvres
from phasekeeper.analysis.outlook import Harm, Outlook, means, stances
from phasekeeper.engine.context import Context
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.values import Command, Json
from phasekeeper.games.towers.attack_plan import AttackPlan
from phasekeeper.games.towers.effects import Situation, effects_on, grants, in_force
from phasekeeper.games.towers.movement import melee_weapons
from phasekeeper.games.towers.opportunity import DECISION, plan_opportunity_attack, would_provoke
from phasekeeper.games.towers.planning import ActionPlan
from phasekeeper.games.towers.ruling import Ruling
from phasekeeper.games.towers.state import fight_of
from phasekeeper.geometry.memo import Memo

#: One whose melee attack is this much better than its guns goes to use it.
_MELEE_BETTER = 1.25
#: A shot worth less than this share of a point-blank one is poor.
_POOR_SHOT = 0.5
#: What is left of an attack's worth when it offers an opportunity attack.
_PROVOKING = 0.5
_TARGETS_WEIGHED = 4
_HURTS = ("lose_stun", "lose_lethal")
_SLOWS = ("speed_at_most", "speed_times")


class Option(NamedTuple):
    plan: ActionPlan
    #: For an attack: its harm for each phase that it takes, and that as a share of an unhurt target.
    harm: Harm = Harm(0, 0)
    worth: float = 0
    #: There was nothing better to do.
    idle: bool = False


def _option(outlook: Outlook, plan: ActionPlan) -> Option:
    assert plan.attack
    phases, harm = max(plan.cost, 1), outlook.harm(plan.attack)
    return Option(plan, Harm(harm.stun / phases, harm.lethal / phases), outlook.worth(plan.attack) / phases)


def _discounted(outlook: Outlook, option: Option) -> Option:
    plan, (stun, lethal) = option.plan, option.harm
    exposed = plan.steps_provoke or (plan.deed_provokes and outlook.distance_to(outlook.enemies[0]) <= 1)
    if not (exposed and would_provoke(outlook.context, plan)):
        return option
    return Option(plan, Harm(stun * _PROVOKING, lethal * _PROVOKING), option.worth * _PROVOKING)


def _best_on_each(outlook: Outlook, options_on: Callable[[str], list[Option]]) -> list[Option]:
    """The best that can do harm, on each of the nearest few enemies."""
    found: list[Option] = []
    for enemy in outlook.enemies:
        options = (_discounted(outlook, option) for option in options_on(enemy))
        if (best := max(options, key=lambda option: option.worth, default=None)) and best.worth:
            found.append(best)
        if len(found) == _TARGETS_WEIGHED:
            break
    return found


def _attacks(outlook: Outlook, arms: list[Json]) -> list[Option]:
    def options_on(enemy: str) -> list[Option]:
        plans = (outlook.plan(**aim) for aim in outlook.aims("attack", arms, enemy))
        return [_option(outlook, plan) for plan in plans if plan]

    question = tuple([tuple(each.values()) for each in arms])
    return _best_on_each(outlook, lambda enemy: outlook.recall(question, [enemy], partial(options_on, enemy)))


def _charges(outlook: Outlook, arms: list[Json], enemy: str) -> list[Option]:
    plans = (manoeuvres.charge(outlook, aim) for aim in outlook.aims("charge", arms, enemy))
    return [_option(outlook, plan) for plan in plans if plan]


def _firing_charges(outlook: Outlook) -> list[Option]:
    def allowed(gun: Json) -> bool:
        firing = Situation(("charge", "move"), outlook.me["weapons"][gun["weapon"]])
        return "second" not in gun and grants(
            effects_on(outlook.fight, outlook.me, firing), "allow", "ranged-charge"
        )

    return _charges(outlook, list(filter(allowed, outlook.guns)), outlook.enemies[0])


def _cure(outlook: Outlook, ills: tuple[str, ...]) -> ActionPlan | None:
    """Ends a condition that has one of these effects."""
    pack = outlook.fight["pack"]
    for name in in_force(outlook.fight, outlook.me):
        if any(ill in effect for effect in pack["conditions"][name].get("effects", ()) for ill in ills):
            cures = [
                outlook.plan(do)
                for do in outlook.actions("simple")
                if name in pack["actions"][do].get("end", ())
            ]
            cures += [outlook.plan(do, condition=name) for do in outlook.actions("shake-off")]
            if plan := next(filter(None, cures), None):
                return plan
    return None


def _reload(outlook: Outlook) -> ActionPlan | None:
    empty = [name for name, shots in outlook.me["ammo"].items() if not shots]
    plans = (outlook.plan(do, weapon=name) for name in empty for do in outlook.actions("reload"))
    return next(filter(None, plans), None)


def _close_in(outlook: Outlook, enough: float | None) -> ActionPlan | None:
    return _cure(outlook, _SLOWS) or manoeuvres.close_in(outlook, enough)


def _only(plan: ActionPlan | None) -> list[Option]:
    return [Option(plan)] if plan else []


def _brawl(outlook: Outlook) -> list[Option]:
    return (
        _attacks(outlook, outlook.blades)
        or _best_on_each(outlook, partial(_charges, outlook, outlook.blades))
        or _firing_charges(outlook)
        or _only(_close_in(outlook, None))
        or _attacks(outlook, outlook.guns)
        or _only(_reload(outlook) or manoeuvres.edge_nearer(outlook))
    )


def _shoot(outlook: Outlook, poor: float, must_attack: bool) -> list[Option]:
    options = _attacks(outlook, outlook.guns + outlook.blades)
    if not options:
        return _only(_reload(outlook) or _close_in(outlook, poor) or manoeuvres.edge_nearer(outlook))
    if must_attack or outlook.distance_to(outlook.enemies[0]) <= 1:
        return options
    target = max(options, key=lambda option: option.worth).plan.command["target"]
    if outlook.shot_from(outlook.here.at, target) < _POOR_SHOT * outlook.at_best(target)[1]:
        return _only(_reload(outlook) or _close_in(outlook, poor)) or options
    return _only(manoeuvres.take_cover(outlook, target)) or options


def _options(outlook: Outlook, must_attack: bool) -> list[Option]:
    if not must_attack and (cure := _cure(outlook, _HURTS)):
        return [Option(cure)]
    if not outlook.enemies:
        return []
    melee, guns = outlook.at_best(outlook.enemies[0])
    if melee > guns * _MELEE_BETTER:
        return _brawl(outlook)
    return _shoot(outlook, guns * _POOR_SHOT, must_attack) if guns else []


def _wait(outlook: Outlook) -> list[Option]:
    plans = (outlook.plan(do) for do in outlook.actions("simple", "other"))
    return [Option(plan, idle=True) for plan in plans if plan and plan.cost and "gain" not in plan.action][:1]


def _strike(context: Context, actor: str) -> tuple[Command, AttackPlan | None]:
    me = fight_of(context)["combatants"][actor]
    for weapon in sorted(melee_weapons(me), key=lambda name: -me["weapons"][name]["damage"]):
        command = {"do": DECISION, "actor": actor, "weapon": weapon}
        with suppress(Refusal):
            return command, plan_opportunity_attack(context, command, Ruling(command))
    return {"do": "decline", "actor": actor}, None


class Policy:
    """For fights from one set-up. They often stand the same, so the options and their plans are remembered."""

    def __init__(self) -> None:
        self._turns: Memo[object, list[Option]] = Memo(100_000)
        self._strikes: Memo[object, tuple[Command, AttackPlan | None]] = Memo(20_000)
        self._parts: Memo[object, Any] = Memo(20_000)

    def choose(self, context: Context, actor: str, must_attack: bool) -> Option | None:
        """`must_attack` rules out a pause for cover or a cure. None if the pack has no way even to wait."""
        fight = fight_of(context)
        key = (must_attack, means(context, actor), *stances(fight))
        options = self._turns.get(key)
        if options is None:
            outlook = Outlook(context, actor, self._parts)
            options = self._turns.keep(key, _options(outlook, must_attack) or _wait(outlook), len(key))
        if len(options) < 2:
            return options[0] if options else None

        def share_of_what_is_left(option: Option) -> float:
            target = fight["combatants"][option.plan.command["target"]]
            return max(option.harm.stun / (target["stun"] or 1), option.harm.lethal / (target["lethal"] or 1))

        return max(options, key=share_of_what_is_left)

    def answer(self, context: Context, actor: str) -> tuple[Command, AttackPlan | None]:
        """To an opportunity: an attack with the hardest-hitting melee weapon that the rules allow."""
        provoker = context.state["pending"]["command"]["actor"]
        key = (provoker, means(context, actor), *stances(fight_of(context)))
        return self._strikes.get(key) or self._strikes.keep(key, _strike(context, actor), len(key))

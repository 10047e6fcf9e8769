"""What a simulated combatant does on its turn. docs/odds.md gives the same steps in words."""

from typing import NamedTuple

from phasekeeper.analysis import manoeuvres
from phasekeeper.analysis.outlook import Harm, Outlook
from phasekeeper.core.context import Context
from phasekeeper.core.values import Json
from phasekeeper.geometry.memo import Memo
from phasekeeper.rules.towers.effects import in_force
from phasekeeper.rules.towers.opportunity import would_provoke
from phasekeeper.rules.towers.planning import ActionPlan
from phasekeeper.rules.towers.state import fight_of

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
    provokes = (plan.steps_provoke or plan.deed_provokes) and would_provoke(outlook.context, plan)
    weight, harm = (_PROVOKING if provokes else 1) / max(plan.cost, 1), outlook.harm(plan.attack)
    return Option(plan, Harm(harm.stun * weight, harm.lethal * weight), outlook.worth(plan.attack) * weight)


def _attacks(outlook: Outlook, kind: str, arms: list[Json]) -> list[Option]:
    """The best that can do harm, on each of the nearest few enemies."""
    found: list[Option] = []
    for enemy in outlook.enemies:
        options = [_option(outlook, plan) for plan in outlook.attacks(kind, arms, enemy)]
        if (best := max(options, key=lambda option: option.worth, default=None)) and best.worth:
            found.append(best)
        if len(found) == _TARGETS_WEIGHED:
            break
    return found


def _firing_charge(outlook: Outlook) -> list[Option]:
    """A charge that ends in a shot at the nearest enemy, and nearer to it."""
    enemy, single = outlook.enemies[0], [each for each in outlook.guns if "second" not in each]
    for plan in outlook.attacks("charge", single, enemy):
        if plan.attack and plan.attack.distance < outlook.distance_to(enemy):
            return [_option(outlook, plan)]
    return []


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
        _attacks(outlook, "attack", outlook.blades)
        or _attacks(outlook, "charge", outlook.blades)
        or _firing_charge(outlook)
        or _only(_close_in(outlook, None))
        or _attacks(outlook, "attack", outlook.guns)
        or _only(_reload(outlook) or manoeuvres.edge_nearer(outlook))
    )


def _shoot(outlook: Outlook, poor: float, must_attack: bool) -> list[Option]:
    options = _attacks(outlook, "attack", outlook.guns + outlook.blades)
    if not options:
        return _only(_reload(outlook) or _close_in(outlook, poor) or manoeuvres.edge_nearer(outlook))
    attack = max(options, key=lambda option: option.worth).plan.attack
    if must_attack or attack is None or outlook.distance_to(outlook.enemies[0]) <= 1:
        return options
    worth = outlook.worth(attack)
    if worth < _POOR_SHOT * outlook.worth_at_best(outlook.guns, attack.target):
        return _only(_reload(outlook) or _close_in(outlook, poor)) or options
    return _only(manoeuvres.take_cover(outlook, attack.target, worth)) or options


def _options(outlook: Outlook, must_attack: bool) -> list[Option]:
    if not must_attack and (cure := _cure(outlook, _HURTS)):
        return [Option(cure)]
    if not outlook.enemies:
        return []
    melee, guns = (outlook.worth_at_best(arms, outlook.enemies[0]) for arms in (outlook.blades, outlook.guns))
    if melee > guns * _MELEE_BETTER:
        return _brawl(outlook)
    return _shoot(outlook, guns * _POOR_SHOT, must_attack) if guns else []


def _wait(outlook: Outlook) -> list[Option]:
    plans = (outlook.plan(do) for do in outlook.actions("simple", "other"))
    return [Option(plan, idle=True) for plan in plans if plan and plan.cost and "gain" not in plan.action][:1]


def _standing(context: Context, actor: str) -> tuple[object, ...]:
    """All that changes in a fight and that a plan can depend on."""
    fight = fight_of(context)
    me = fight["combatants"][actor]
    found: list[object] = [actor, me["mana"], *map(bool, me["ammo"].values()), *me["used"].items()]
    for each in fight["combatants"].values():
        if each["defeated"] or each["reserve"] or each["at"] is None:
            found.append(None)
            continue
        found += (*each["at"], each["hidden"], each["flat_footed"])
        if conditions := each["conditions"]:
            active = in_force(fight, each)
            found += [(name, conditions[name]["amount"], name in active) for name in conditions]
    return (*found, *context.state["doors"].items())


class Policy:
    """For fights from one set-up. They often stand the same, so the options and their plans are remembered."""

    def __init__(self) -> None:
        self._known: Memo[object, list[Option]] = Memo(100_000)

    def choose(self, context: Context, actor: str, must_attack: bool) -> Option | None:
        """`must_attack` rules out a pause for cover or a cure. None if the pack has no way even to wait."""
        fight = fight_of(context)
        key = (must_attack, _standing(context, actor))
        options = self._known.get(key)
        if options is None:
            outlook = Outlook(context, actor)
            options = _options(outlook, must_attack) or _wait(outlook)
            self._known.keep(key, options, len(fight["combatants"]))
        if len(options) < 2:
            return options[0] if options else None

        def share_of_what_is_left(option: Option) -> float:
            target = fight["combatants"][option.plan.command["target"]]
            return max(option.harm.stun / (target["stun"] or 1), option.harm.lethal / (target["lethal"] or 1))

        return max(options, key=share_of_what_is_left)

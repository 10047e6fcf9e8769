"""What a simulated combatant does on its turn. docs/odds.md gives the same steps in words."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from phasekeeper.engine.refusal import Refusal
from phasekeeper.games.towers.actions.attack import Attack
from phasekeeper.games.towers.actions.charge import Charge
from phasekeeper.games.towers.actions.decline import Decline
from phasekeeper.games.towers.actions.opportunity_attack import OpportunityAttack
from phasekeeper.games.towers.actions.other import Other
from phasekeeper.games.towers.actions.reload import Reload
from phasekeeper.games.towers.actions.shake_off import ShakeOff
from phasekeeper.games.towers.actions.simple import Simple
from phasekeeper.games.towers.analysis import manoeuvres
from phasekeeper.games.towers.analysis.outlook import Arms, Harm, Outlook, means, memory, stances
from phasekeeper.games.towers.model.pack import Effect
from phasekeeper.games.towers.rules.acting import Action, would_provoke
from phasekeeper.games.towers.rules.action import ActionPlan
from phasekeeper.games.towers.rules.attack_plan import AttackPlan
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.opportunity import DECISION, provoker
from phasekeeper.games.towers.rules.ruling import Ruling

#: One whose melee attack is this much better than its guns goes to use it.
_MELEE_BETTER = 1.25
#: A shot worth less than this share of a point-blank one is poor.
_POOR_SHOT = 0.5
#: What is left of an attack's worth when it offers an opportunity attack.
_PROVOKING = 0.5
_TARGETS_WEIGHED = 4
#: What is remembered grows with the combatants, so this is shared out among them.
_ROOM = 100_000

Answer = tuple[OpportunityAttack, AttackPlan] | tuple[Decline, None]


class Choice(NamedTuple):
    plan: ActionPlan
    #: For an attack: its target, its harm for each phase that it takes, and that as a share of an unhurt target.
    target: str = ""
    harm: Harm = Harm(0, 0)
    worth: float = 0
    #: There was nothing better to do.
    idle: bool = False


def _hurts(effect: Effect) -> bool:
    return effect.lose_stun is not None or effect.lose_lethal is not None


def _slows(effect: Effect) -> bool:
    return effect.speed_at_most is not None or effect.speed_times is not None


def _weighed(outlook: Outlook, plan: ActionPlan) -> Choice:
    assert plan.attack
    phases, (stun, lethal) = max(plan.cost, 1), outlook.harm(plan.attack)
    return Choice(
        plan, plan.attack.target, Harm(stun / phases, lethal / phases), outlook.worth(plan.attack) / phases
    )


def _discounted(outlook: Outlook, choice: Choice) -> Choice:
    plan, (stun, lethal) = choice.plan, choice.harm
    exposed = plan.steps_provoke or (plan.deed_provokes and outlook.gaps[outlook.enemies[0]] <= 1)
    if not (exposed and would_provoke(outlook.play, plan)):
        return choice
    return Choice(
        plan, choice.target, Harm(stun * _PROVOKING, lethal * _PROVOKING), choice.worth * _PROVOKING
    )


def _best_on_each(outlook: Outlook, choices_on: Callable[[str], list[Choice]]) -> list[Choice]:
    """The best that can do harm, on each of the nearest few enemies."""
    found: list[Choice] = []
    for enemy in outlook.enemies:
        choices = [_discounted(outlook, choice) for choice in choices_on(enemy)]
        if choices and (best := max(choices, key=lambda choice: choice.worth)).worth:
            found.append(best)
        if len(found) == _TARGETS_WEIGHED:
            break
    return found


def _attacks(outlook: Outlook, arms: tuple[Arms, ...]) -> list[Choice]:
    def choices_on(enemy: str) -> list[Choice]:
        attacks = [
            Attack(do=do, actor=outlook.actor, target=enemy, weapon=weapon, second=second, use=use)
            for do, (weapon, second), use in outlook.ways_to_aim("attack", arms)
        ]
        return [_weighed(outlook, plan) for attack in attacks if (plan := attack.legal(outlook.play))]

    return _best_on_each(outlook, lambda enemy: outlook.recall(arms, (enemy,), partial(choices_on, enemy)))


def _charges(outlook: Outlook, arms: Sequence[Arms], enemy: str) -> list[Choice]:
    charges = [
        Charge(do=do, actor=outlook.actor, target=enemy, weapon=weapon, second=second, use=use)
        for do, (weapon, second), use in outlook.ways_to_aim("charge", arms)
    ]
    return [_weighed(outlook, plan) for charge in charges if (plan := manoeuvres.charge(outlook, charge))]


def _firing_charges(outlook: Outlook) -> list[Choice]:
    def allowed(gun: Arms) -> bool:
        effects = outlook.play.effects_on(outlook.me, ("charge", "move"), outlook.me.weapons[gun.weapon])
        return gun.second is None and "ranged-charge" in effects.allow

    return _charges(outlook, list(filter(allowed, outlook.guns)), outlook.enemies[0])


def _first_legal(outlook: Outlook, actions: Sequence[Action]) -> ActionPlan | None:
    return next(filter(None, (action.legal(outlook.play) for action in actions)), None)


def _cure(outlook: Outlook, is_ill: Callable[[Effect], bool]) -> ActionPlan | None:
    """Ends a condition that has such an effect."""
    book, actor = outlook.play.pack, outlook.actor
    for name, _ in outlook.play.in_force(outlook.me):
        if any(map(is_ill, book.conditions[name].effects)):
            cures = [
                *(
                    Simple(do=do, actor=actor)
                    for do in outlook.actions("simple")
                    if name in book.actions[do].end
                ),
                *(ShakeOff(do=do, actor=actor, condition=name) for do in outlook.actions("shake-off")),
            ]
            if plan := _first_legal(outlook, cures):
                return plan
    return None


def _reload(outlook: Outlook) -> ActionPlan | None:
    empty = [name for name, shots in outlook.me.ammo.items() if not shots]
    reloads = [
        Reload(do=do, actor=outlook.actor, weapon=name) for name in empty for do in outlook.actions("reload")
    ]
    return _first_legal(outlook, reloads)


def _close_in(outlook: Outlook, enough: float | None) -> ActionPlan | None:
    return _cure(outlook, _slows) or manoeuvres.close_in(outlook, enough)


def _only(plan: ActionPlan | None) -> list[Choice]:
    return [Choice(plan)] if plan else []


def _brawl(outlook: Outlook) -> list[Choice]:
    return (
        _attacks(outlook, outlook.blades)
        or _best_on_each(outlook, partial(_charges, outlook, outlook.blades))
        or _firing_charges(outlook)
        or _only(_close_in(outlook, None))
        or _attacks(outlook, outlook.guns)
        or _only(_reload(outlook) or manoeuvres.edge_nearer(outlook))
    )


def _shoot(outlook: Outlook, poor: float, must_attack: bool) -> list[Choice]:
    choices = _attacks(outlook, outlook.guns + outlook.blades)
    if not choices:
        return _only(_reload(outlook) or _close_in(outlook, poor) or manoeuvres.edge_nearer(outlook))
    if must_attack or outlook.gaps[outlook.enemies[0]] <= 1:
        return choices
    target = max(choices, key=lambda choice: choice.worth).target
    if outlook.shot_from(outlook.here.at, target) < _POOR_SHOT * outlook.at_best(target)[1]:
        return _only(_reload(outlook) or _close_in(outlook, poor)) or choices
    return _only(manoeuvres.take_cover(outlook, target)) or choices


def _choices(outlook: Outlook, must_attack: bool) -> list[Choice]:
    if not must_attack and (cure := _cure(outlook, _hurts)):
        return [Choice(cure)]
    if not outlook.enemies:
        return []
    melee, guns = outlook.at_best(outlook.enemies[0])
    if melee > guns * _MELEE_BETTER:
        return _brawl(outlook)
    return _shoot(outlook, guns * _POOR_SHOT, must_attack) if guns else []


def _wait(outlook: Outlook) -> list[Choice]:
    for do in outlook.actions("simple", "other"):
        entry = outlook.play.pack.actions[do]
        plan = (Simple if entry.kind == "simple" else Other)(do=do, actor=outlook.actor).legal(outlook.play)
        if plan and plan.cost and not entry.gain:
            return [Choice(plan, idle=True)]
    return []


def _strike(play: Play, actor: str) -> Answer:
    me = play.state.combatants[actor]
    for weapon in sorted(me.melee_weapons, key=lambda name: -me.weapons[name].damage):
        strike = OpportunityAttack(do=DECISION, actor=actor, weapon=weapon)
        with suppress(Refusal):
            return strike, strike.plan(play, Ruling())
    return Decline(do="decline", actor=actor), None


class Policy:
    """For fights from one set-up. They often stand the same, so the choices and their plans are remembered."""

    def __init__(self, combatants: int) -> None:
        self._turns = memory(_ROOM // (combatants + 2))
        self._strikes = memory(_ROOM // 5 // (combatants + 2))
        self._parts = memory(_ROOM // 5)

    def choose(self, play: Play, actor: str, must_attack: bool) -> Choice | None:
        """`must_attack` rules out a pause for cover or a cure. None if the pack has no way even to wait."""
        state = play.state
        choices: list[Choice] = self._turns((must_attack, means(state, actor), *stances(state)))
        if not choices:
            outlook = Outlook(play, actor, self._parts)
            choices += _choices(outlook, must_attack) or _wait(outlook)
        # The one that takes the greatest share of what its target has left.
        best, most = choices[0] if choices else None, -1.0
        for choice in choices if len(choices) > 1 else ():
            target, (stun, lethal) = state.combatants[choice.target], choice.harm
            if (share := max(stun / (target.stun or 1), lethal / (target.lethal or 1))) > most:
                best, most = choice, share
        return best

    def answer(self, play: Play, actor: str) -> Answer:
        """To an opportunity: an attack with the hardest-hitting melee weapon that the rules allow."""
        kept: list[Answer] = self._strikes((provoker(play), means(play.state, actor), *stances(play.state)))
        if not kept:
            kept.append(_strike(play, actor))
        return kept[0]

"""What a simulated combatant does on its turn. docs/odds.md gives the same steps in words."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Literal

from msgspec.structs import replace

from phasekeeper.engine.records import Frozen
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.state import Owed
from phasekeeper.games.towers.actions.attack import Attack
from phasekeeper.games.towers.actions.charge import Charge
from phasekeeper.games.towers.actions.decline import Decline
from phasekeeper.games.towers.actions.opportunity_attack import OpportunityAttack
from phasekeeper.games.towers.actions.other import Other
from phasekeeper.games.towers.actions.react import React
from phasekeeper.games.towers.actions.reload import Reload
from phasekeeper.games.towers.actions.shake_off import ShakeOff
from phasekeeper.games.towers.actions.simple import Simple
from phasekeeper.games.towers.analysis import manoeuvres
from phasekeeper.games.towers.analysis.knowledge import are_enemies, warring_sides
from phasekeeper.games.towers.analysis.memory import (
    Foe,
    Memory,
    Situation,
    is_intricate,
    remembered,
    situation_of,
    without_allies,
)
from phasekeeper.games.towers.analysis.outlook import Arms, Outlook
from phasekeeper.games.towers.model.pack_effects import Effect
from phasekeeper.games.towers.rules.acting import Action, would_provoke
from phasekeeper.games.towers.rules.action import ActionPlan
from phasekeeper.games.towers.rules.attack_plan import AttackPlan
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.movement import opportunity_weapons
from phasekeeper.games.towers.rules.opportunity import DECISION, provoker
from phasekeeper.games.towers.rules.ruling import Ruling
from phasekeeper.games.towers.rules.walking import is_clear

#: One whose melee attack is this much better than its guns goes to use it.
_MELEE_BETTER = 1.25
#: A shot worth less than this share of a point-blank one is poor.
_POOR_SHOT = 0.5
#: What is left of an attack's worth when it offers an opportunity attack.
_PROVOKING = 0.5
_TARGETS_WEIGHED = 4

#: Why a behavior did something that the action itself doesn't explain.
Motive = Literal["flee", "post", "guard", "hunt", "ambush"]
Answer = tuple[OpportunityAttack, AttackPlan] | tuple[Decline, None]


class Choice(Frozen, frozen=True):
    plan: ActionPlan
    #: For an attack: its target, its mean harm for each phase that it takes, and that as a share of an unhurt target.
    target: str = ""
    stun: float = 0
    lethal: float = 0
    worth: float = 0
    #: There was nothing better to do.
    idle: bool = False
    #: Its plan has been looked over for what it could meet.
    vetted: bool = False
    motive: Motive | None = None


ChoicesOn = Callable[[Outlook, Foe, tuple[Arms, ...]], list[Choice]]


def _hurts(effect: Effect) -> bool:
    return effect.lose_stun is not None or effect.lose_lethal is not None


def _slows(effect: Effect) -> bool:
    return effect.speed_at_most is not None or effect.speed_times is not None


def _weighed(outlook: Outlook, plan: ActionPlan) -> Choice:
    assert plan.attack
    phases, (stun, lethal, worth) = plan.cost or 1, outlook.weigh(plan.attack)
    return Choice(plan, plan.attack.target, stun / phases, lethal / phases, worth / phases)


def _discounted(outlook: Outlook, choice: Choice) -> Choice:
    plan = choice.plan
    exposed = plan.steps_provoke or (plan.deed_provokes and outlook.foes[0].gap <= 1)
    if not (exposed and would_provoke(outlook.play, plan)):
        return choice
    kept = _PROVOKING
    return Choice(plan, choice.target, choice.stun * kept, choice.lethal * kept, choice.worth * kept)


def _best_on_each(
    outlook: Outlook, choices_on: ChoicesOn, arms: tuple[Arms, ...]
) -> list[tuple[Choice, Foe]]:
    """The best that can do harm, on each of the nearest few foes."""
    found: list[tuple[Choice, Foe]] = []
    for foe in outlook.foes:
        best, most = None, 0.0
        for choice in choices_on(outlook, foe, arms):
            if choice.worth > most and (choice := _discounted(outlook, choice)).worth > most:
                best, most = choice, choice.worth
        if best:
            found.append((best, foe))
            if len(found) == _TARGETS_WEIGHED:
                break
    return found


@remembered
def _attacks(outlook: Outlook, foe: Foe, arms: tuple[Arms, ...]) -> list[Choice]:
    if foe.gap > 1:
        arms = tuple([each for each in arms if each not in outlook.blades])
    if not arms or outlook.is_walled_off(foe, outlook.here):
        return []
    attacks = [
        Attack(do=do, actor=outlook.actor, target=foe.name, weapon=each.weapon, second=each.second, use=use)
        for do, each, use in outlook.ways_to_aim("attack", arms)
    ]
    return [_weighed(outlook, plan) for attack in attacks if (plan := attack.legal(outlook.play))]


def attacks_from(outlook: Outlook) -> list[ActionPlan]:
    """The best from where it stands, on each of the nearest few foes."""
    return [choice.plan for choice, _ in _best_on_each(outlook, _attacks, outlook.guns + outlook.blades)]


def _charges(outlook: Outlook, foe: Foe, arms: tuple[Arms, ...]) -> list[Choice]:
    found = []
    for do, each, use in outlook.ways_to_aim("charge", arms):
        for square in manoeuvres.charge_squares(outlook, foe, do, each in outlook.blades):
            charge = Charge(
                do=do, actor=outlook.actor, target=foe.name, weapon=each.weapon, use=use, to=square
            )
            if plan := charge.legal(outlook.among_others()):
                found.append(_weighed(outlook, plan))
                break
    return found


def _firing_charges(outlook: Outlook) -> list[Choice]:
    guns = [gun for gun in outlook.guns if gun.second is None and outlook.fires_on_the_run(gun.weapon)]
    return _charges(outlook, outlook.foes[0], tuple(guns))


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
    def best(choices_on: ChoicesOn, arms: tuple[Arms, ...]) -> list[Choice]:
        return [choice for choice, _ in _best_on_each(outlook, choices_on, arms)]

    return (
        best(_attacks, outlook.blades)
        or best(_charges, outlook.blades)
        or _firing_charges(outlook)
        or _only(_close_in(outlook, None))
        or best(_attacks, outlook.guns)
        or _only(_reload(outlook) or manoeuvres.edge_nearer(outlook))
    )


def _shoot(outlook: Outlook, poor: float, must_attack: bool) -> list[Choice]:
    if not (found := _best_on_each(outlook, _attacks, outlook.guns + outlook.blades)):
        return _only(_reload(outlook) or _close_in(outlook, poor) or manoeuvres.edge_nearer(outlook))
    choices = [choice for choice, _ in found]
    if must_attack or outlook.foes[0].gap <= 1:
        return choices
    worths = [choice.worth for choice in choices]
    target = found[worths.index(max(worths))][1]
    if outlook.shot_from(target, outlook.here.at) < _POOR_SHOT * outlook.at_best(target)[1]:
        return _only(_reload(outlook) or _close_in(outlook, poor)) or choices
    return _only(manoeuvres.take_cover(outlook, target)) or choices


def _choices(outlook: Outlook, must_attack: bool) -> list[Choice]:
    if outlook.me.conditions and not must_attack and (cure := _cure(outlook, _hurts)):
        return [Choice(cure)]
    if not outlook.foes:
        return []
    melee, guns = outlook.at_best(outlook.foes[0])
    if melee > guns * _MELEE_BETTER:
        return _brawl(outlook)
    return _shoot(outlook, guns * _POOR_SHOT, must_attack) if guns else []


def waits(play: Play, actor: str) -> list[Choice]:
    """The quickest way to do nothing, if the pack has one."""
    for do in play.pack.quickest_first("simple", "other"):
        entry = play.pack.actions[do]
        plan = (Simple if entry.kind == "simple" else Other)(do=do, actor=actor).legal(play)
        if plan and plan.cost and not entry.gain:
            return [Choice(plan, idle=True)]
    return []


def _vetted(play: Play, choice: Choice) -> Choice:
    plan = choice.plan
    exposed = plan.steps_provoke or plan.deed_provokes
    if is_clear(play, plan.command.actor, plan.steps):
        provokes = would_provoke(play, plan) if exposed else ()
        plan = replace(plan, unhindered=not provokes, provokes=() if plan.steps else provokes)
    return replace(choice, plan=plan, vetted=True)


def _strike(play: Play, actor: str, warring: frozenset[str]) -> Answer:
    me, other = play.state.combatants[actor], play.state.combatants[provoker(play)]
    weapons = opportunity_weapons(play, me) if are_enemies(warring, me, other) else []
    for weapon in sorted(weapons, key=lambda name: -me.weapons[name].damage):
        strike = OpportunityAttack(do=DECISION, actor=actor, weapon=weapon)
        with suppress(Refusal):
            return strike, strike.plan(play, Ruling())
    return Decline(do="decline", actor=actor), None


def reaction_to(play: Play, owed: Owed) -> React | Decline:
    """It takes any reaction but a step, for which it would have to choose a square."""
    react = React(do=play.free_name(React), actor=owed.actor, reaction=owed.decision)
    plan = react.do and react.legal(play)
    return (
        react
        if plan and not plan.step_to
        else Decline(do="decline", actor=owed.actor, decision=owed.decision)
    )


class Policy:
    """For fights from one set-up. They often stand the same, so the choices and their plans are remembered."""

    def __init__(self, start: Play) -> None:
        self.warring = warring_sides(start.state)
        self._memory, self._intricate = Memory(self.warring), is_intricate(start)

    def outlook(self, play: Play, actor: str) -> Outlook:
        return Outlook(play, actor, situation_of(play, actor, self._intricate), self._memory)

    def _work_out(
        self, play: Play, actor: str, must_attack: bool, situation: Situation
    ) -> tuple[Choice, ...]:
        """Choices that needed no route hold wherever the allies stand, unless creatures give cover."""
        memory, apart = self._memory, situation
        if not (self._intricate or play.state.options.creature_cover):
            apart = without_allies(play, actor, situation)
        choices: tuple[Choice, ...] | None = memory.decided[must_attack, "apart"].get(apart)
        if choices is None:
            outlook = Outlook(play, actor, situation, memory)
            choices = (*(_choices(outlook, must_attack) or waits(play, actor)),)
            if not outlook.has_routed:
                memory.keep((must_attack, "apart"), apart, choices)
        return choices

    def choose(self, play: Play, actor: str, must_attack: bool) -> Choice | None:
        """`must_attack` rules out a pause for cover or a cure. None if the pack has no way even to wait."""
        memory, situation = self._memory, situation_of(play, actor, self._intricate)
        choices: tuple[Choice, ...] | None = memory.decided[must_attack].get(situation)
        if is_new := choices is None:
            choices = memory.keep(must_attack, situation, self._work_out(play, actor, must_attack, situation))
        if not choices:
            return None
        best, most = choices[0], -1.0
        if len(choices) > 1:
            # The one that takes the greatest share of what its target has left.
            for choice in choices:
                target = play.state.combatants[choice.target]
                stun, lethal = choice.stun / (target.stun or 1), choice.lethal / (target.lethal or 1)
                if stun > most or lethal > most:
                    best, most = choice, stun if stun > lethal else lethal
        if best.vetted or is_new:
            return best
        # The situation has come up twice, and so is likely to again.
        vetted = _vetted(play, best)
        memory.keep(must_attack, situation, tuple([vetted if each is best else each for each in choices]))
        return vetted

    def answer(self, play: Play, actor: str) -> Answer:
        """To an opportunity: an attack with the hardest-hitting weapon that the rules allow."""
        target, situation = provoker(play), situation_of(play, actor, self._intricate)
        answer: Answer | None = self._memory.decided[target].get(situation)
        return answer or self._memory.keep(target, situation, _strike(play, actor, self.warring))

"""A suggestion's label, and its line of why. Every figure in them is the rules' own."""

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.state import Owed
from phasekeeper.engine.text import Text, say
from phasekeeper.games.shared.exact import percent
from phasekeeper.games.towers.actions.attack import Attack
from phasekeeper.games.towers.actions.decline import Decline
from phasekeeper.games.towers.actions.give_up import GiveUp
from phasekeeper.games.towers.actions.hold import Hold
from phasekeeper.games.towers.actions.opportunity_attack import OpportunityAttack
from phasekeeper.games.towers.actions.react import React
from phasekeeper.games.towers.analysis.autopilot import Turn
from phasekeeper.games.towers.analysis.knowledge import are_enemies, as_known_to, warring_sides
from phasekeeper.games.towers.analysis.odds import odds_against, odds_seen
from phasekeeper.games.towers.analysis.policy import Choice
from phasekeeper.games.towers.rules.action import ActionPlan
from phasekeeper.games.towers.rules.attack_plan import AttackPlan
from phasekeeper.games.towers.rules.behaviors import ward_of
from phasekeeper.games.towers.rules.climbing import places_along
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.movement import body, others_standing
from phasekeeper.games.towers.rules.opportunity import DECISION, provoker
from phasekeeper.games.towers.rules.power_plan import PowerPlan
from phasekeeper.games.towers.rules.ruling import Ruling
from phasekeeper.geometry.records import COVER_LEVELS

_FOES_TOLD = 4


def _chances(play: Play, attack: AttackPlan) -> Text:
    odds = odds_seen(play, attack)
    assert odds
    name, hit = play.name(attack.target), percent(odds.hit)
    if odds.defeat and not odds.defeat.startswith("0"):
        return say(
            "{hit} to hit {name}, and {down} to bring them down.",
            hit=hit,
            name=name,
            down=percent(odds.defeat),
        )
    return say("{hit} to hit {name}.", hit=hit, name=name)


def _nearest_foes(play: Play, actor: str) -> list[str]:
    state, warring = play.state, warring_sides(play.state)
    me = state.combatants[actor]
    gaps = {
        name: play.map.distance(body(me), body(each), state.options.diagonals)
        for name, each in others_standing(state, actor)
        if are_enemies(warring, me, each)
    }
    return sorted(gaps, key=gaps.__getitem__)[:_FOES_TOLD]


def _next_attack(play: Play, actor: str) -> Text | None:
    """Its likeliest from where it stands."""
    found = []
    for foe in _nearest_foes(play, actor):
        for do in play.pack.quickest_first("attack")[:1]:
            for weapon in play.state.combatants[actor].weapons:
                try:
                    attack = (
                        Attack(do=do, actor=actor, target=foe, weapon=weapon).planned(play, Ruling()).attack
                    )
                except Refusal:
                    continue
                if attack and (odds := odds_seen(play, attack)):
                    hits, every = map(int, odds.hit.split("/"))
                    found.append((hits / every, play.name(foe), attack.band is not None))
    if not found:
        return None
    chance, name, shot = max(found, key=lambda each: each[0])
    if shot:
        return say("a shot at {name} next, with {chance} to hit", chance=percent(chance), name=name)
    return say("a blow at {name} next, with {chance} to hit", chance=percent(chance), name=name)


def _shelter(before: Play, after: Play, actor: str) -> Text | None:
    """The most that the move gains against anyone with a gun."""
    diagonals, gains = before.state.options.diagonals, []
    for name in _nearest_foes(before, actor):
        foe = before.state.combatants[name]
        was, now = (
            COVER_LEVELS.index(play.map.cover(body(foe), body(play.state.combatants[actor]), diagonals).level)
            for play in (before, after)
        )
        if now > was and (foe.powers or len(foe.melee_weapons) < len(foe.weapons)):
            gains.append((now, foe.name))
    if not gains:
        return None
    level, name = max(gains, key=lambda each: each[0])
    return (
        say("Soft cover from {name}", name=name),
        say("Hard cover from {name}", name=name),
        say("Out of {name}'s sight", name=name),
    )[level - 1]


def _why_move(play: Play, plan: ActionPlan) -> Text:
    actor, diagonals = plan.command.actor, play.state.options.diagonals
    here = body(play.state.combatants[actor])
    there = places_along(here, plan.steps)[-1]
    opened = {door: "open" for step in plan.steps for door in step.doors}
    after = play.with_doors(opened).with_combatant_at(actor, there)
    place, then = _shelter(play, after, actor), _next_attack(after, actor)
    if not place:
        foe = play.state.combatants[_nearest_foes(after, actor)[0]]
        was, now = (play.map.distance(each, body(foe), diagonals) for each in (here, there))
        backs_off = now > was and play.map.cover(here, body(foe), diagonals).level != "total"
        place = say("Away from {name}", name=foe.name) if backs_off else say("Towards {name}", name=foe.name)
    return say("{place}, and {then}.", place=place, then=then) if then else say("{place}.", place=place)


def _why_power(play: Play, plan: PowerPlan) -> Text:
    power, actor = plan.entry, plan.casting.actor
    known = as_known_to(play, actor).state.combatants
    caught = [each for each in plan.targets if known[each.target].stands]
    names = play.names(each.target for each in caught)
    if power.area:
        return (
            say("It catches {names}, and no friend.", names=names)
            if power.harms
            else say("It reaches {names}.", names=names)
        )
    target = play.state.combatants[caught[0].target]
    if power.attack and (odds := odds_against(play, actor, caught[0].target, plan.sums.cards, plan.sums)):
        return say("{hit} to hit {name}.", hit=percent(odds.hit), name=names)
    if power.heals:
        return say(
            "{name} is down to {stun} of {most} STUN.", name=names, stun=target.stun, most=target.stats.STUN
        )
    return say("It does more for its side on {name} than an attack would.", name=names)


def _why_else(play: Play, choice: Choice) -> Text:
    plan = choice.plan
    me, entry = play.state.combatants[plan.command.actor], plan.entry
    if choice.idle:
        return say("It has no enemy that it can get at.")
    if entry.kind == "door":
        return say("The door is in its way, and someone stands behind it.")
    if entry.kind == "reload":
        gun = plan.command.weapon_used or ""
        if me.ammo[gun]:
            return say("It has time to fill {weapon}.", weapon=me.weapons[gun].name)
        return say("{weapon} is empty.", weapon=me.weapons[gun].name)
    if entry.kind == "shake-off" or any(name in me.conditions for name in entry.end):
        return say("Being rid of that condition is worth the phases.")
    if entry.regain_stun:
        return say("It is hurt, and has time to recover.")
    return say("It does better to wait here for the enemy.")


def _why(play: Play, choice: Choice) -> Text:
    plan, actor = choice.plan, choice.plan.command.actor
    if choice.motive == "flee":
        return say("Its side is breaking, so it runs.")
    if plan.attack:
        why = _chances(play, plan.attack)
    elif plan.power:
        why = _why_power(play, plan.power)
    elif choice.motive in ("post", "guard"):
        ward = play.name(ward_of(play, actor) or "")
        return (
            say("It keeps to its post.")
            if choice.motive == "post"
            else say("It keeps near {name}.", name=ward)
        )
    else:
        known = as_known_to(play, actor)
        why = _why_move(known, plan) if plan.steps else _why_else(known, choice)
    return say("Its kind of prey. {why}", why=why) if choice.motive == "hunt" else why


def turn_words(play: Play, turn: Turn) -> tuple[Text, Text]:
    if isinstance(turn, Hold):
        return say("Hold"), say("It waits, to attack whoever comes into sight.")
    if isinstance(turn, GiveUp):
        if turn.fate == "fled":
            return say("Flee"), say("Its side is breaking, and it has got away.")
        return say("Surrender"), say("Its side is breaking, and it gives up.")
    plan = turn.plan
    single = plan.power.casting.target if plan.power else plan.attack.target if plan.attack else None
    label = (
        say("{action}: {name}", action=plan.entry.name, name=play.name(single)) if single else plan.entry.name
    )
    me = play.state.combatants[plan.command.actor]
    if plan.attack and (weapon := me.weapons.get(plan.command.weapon_used or "")):
        label = say("{action}, with {weapon}", action=label, weapon=weapon.name)
    return label, _why(play, turn)


def answer_words(
    play: Play, owed: Owed, answer: OpportunityAttack | React | Decline
) -> tuple[Text, Text, list[str]]:
    """With whom it is aimed at."""
    if isinstance(answer, OpportunityAttack):
        return say("Opportunity attack"), _chances(play, answer.plan(play, Ruling())), [provoker(play)]
    if isinstance(answer, Decline):
        no_use = (
            say("It has no attack to make on {name}.", name=play.name(provoker(play)))
            if owed.decision == DECISION
            else None
        )
        return say("Decline"), no_use or say("It stays where it is."), []
    name, attack = play.pack.traits[owed.decision].name, answer.plan(play, Ruling()).attack
    if attack:
        return name, _chances(play, attack), [attack.target]
    return name, say("It takes no phases."), []

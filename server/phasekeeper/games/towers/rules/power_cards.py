"""Turning the cards for a planned power, and what it does to each target."""

from collections.abc import Mapping

from msgspec.structs import replace

from phasekeeper.games.shared.cover import all_causes
from phasekeeper.games.towers.model.results import Affected, Defense, Flip, PowerUsed
from phasekeeper.games.towers.model.specs import Mark, PoolType
from phasekeeper.games.towers.rules import conditions, pushing, triggers, wounds
from phasekeeper.games.towers.rules.attack_cards import beats, damage_terms, hearts_in
from phasekeeper.games.towers.rules.context import Play, Purpose
from phasekeeper.games.towers.rules.flips import VALUES, flip
from phasekeeper.games.towers.rules.power_plan import PowerPlan, TargetPlan, as_weapon


def power_purpose(actor: str, target: str | None) -> Purpose:
    return (actor, target, 0, "power") if target else (actor, actor, None, "power")


def _defend(play: Play, plan: PowerPlan, each: TargetPlan, turned: Flip) -> Defense:
    actor, sums, combatants = plan.casting.actor, each.sums, play.state.combatants
    secret = combatants[actor].hidden or combatants[each.target].hidden
    against = flip(play, each.target, sums.defense_cards, power_purpose(actor, each.target), 1, secret)
    return Defense(
        each.cover, all_causes(play, each.sight), VALUES[turned.kept[0]] + sums.shots[0].shift, sums.shots[0].shifts,
        sums.defense_flips, against, VALUES[against.kept[0]] + sums.defense_shift, sums.defense_shifts,
    )  # fmt: skip


def _take_effect(play: Play, plan: PowerPlan, each: TargetPlan, turned: Flip | None, done: Affected) -> None:
    power, name, shot, options = plan.entry, each.target, each.sums.shots[0], play.state.options
    target = play.state.combatants[name]
    if power.damage is not None:
        done.lethal = hearts_in(options, turned, shot.hearts) if turned else 0
        done.heart_causes = shot.hearts.causes if shot.hearts and done.lethal else ()
        done.damage = damage_terms(shot, done.lethal * options.stun_per_heart)
        done.stun = max(shot.stun + done.lethal * options.stun_per_heart, 0)
        stood = not target.defeated
        wounds.wound(play, name, done.stun, done.lethal)
        done.defeated = stood and target.defeated
    if power.heals:
        done.healed = wounds.regain(play, name, power.heal, power.heal_lethal)
    done.ended = tuple(ill for ill in power.end if conditions.lose(play, name, ill))
    # A talent's conditions ride on an attack, not on a blessing.
    inflicted = dict.fromkeys([*power.inflict, *(shot.inflicts if power.harms else ())])
    done.gained = tuple(ill for ill in inflicted if conditions.gain(play, name, ill))
    if (
        power.push
        and plan.origin
        and target.at
        and (way := pushing.push_path(play, name, plan.origin, power.push))
    ):
        pushing.displace(play, name, way[-1])
        done.pushed = way
    if power.mark:
        me, done.marked = play.state.combatants[plan.casting.actor], True
        me.marks = {**me.marks, power.mark: Mark(name)}


def _set_off_reactions(
    play: Play,
    plan: PowerPlan,
    used: PowerUsed,
    had: Mapping[str, tuple[int, int]],
    paid: Mapping[PoolType, int],
) -> None:
    combatants, casting = play.state.combatants, plan.casting
    tried = [each for each in used.targets if each.defense and not combatants[each.target].hidden]
    # Mana can come back only once, and only if it all went for nothing.
    wasted = () if any(each.hit for each in tried) else tuple(paid.items())
    for place, each in enumerate(tried):
        cause = replace(triggers.about(casting.actor, each.target), paid=() if place else wasted)
        dealt = (each.stun, each.lethal) if each.hit else None
        action, weapon = play.pack.known_as[casting.power], as_weapon(plan.entry)
        triggers.after_blow(play, cause, action, weapon, had[each.target], dealt)


def resolve_power(play: Play, plan: PowerPlan, paid: Mapping[PoolType, int]) -> PowerUsed:
    """The attack flip is made even for an empty area, or its absence would say that nobody hides there."""
    combatants, power, actor = play.state.combatants, plan.entry, plan.casting.actor
    me, had = combatants[actor], {each.target: combatants[each.target].left for each in plan.targets}
    used = PowerUsed(targets=[], at=plan.at, area=plan.area)
    if plan.area:
        used.elevation = plan.casting.elevation
    if plan.area and plan.casting.leave_out:
        used.left_out = plan.casting.leave_out
    if power.attack:
        secret = me.hidden or (not power.area and combatants[plan.targets[0].target].hidden)
        used.flips, used.flip = (
            plan.sums.flips,
            flip(play, actor, plan.sums.cards, power_purpose(actor, None), 1, secret),
        )
    for each in plan.targets:
        immunity = each.sums.shots[0].immunity
        done = Affected(target=each.target, hit=not immunity, immune=immunity)
        if used.flip and not immunity:
            done.defense = _defend(play, plan, each, used.flip)
            done.hit = beats(play.state.options, done.defense.attack, done.defense.defense)
        if done.hit:
            _take_effect(play, plan, each, used.flip, done)
        used.targets = [*used.targets, done]
    if power.mark and plan.at:
        me.marks = {**me.marks, power.mark: Mark(at=plan.at)}
    if play.pack.reactive:
        _set_off_reactions(play, plan, used, had, paid)
    return used

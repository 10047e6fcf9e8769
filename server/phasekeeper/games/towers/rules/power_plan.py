"""Everything about a power that is known before a card is turned."""

from collections.abc import Sequence

from phasekeeper.engine.declaring import Square
from phasekeeper.engine.records import Frozen
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.games.shared.arena import body_of
from phasekeeper.games.towers.model.attack_sums import Contested, Matchup, Sums
from phasekeeper.games.towers.model.circumstances import Facts
from phasekeeper.games.towers.model.effects import Effects
from phasekeeper.games.towers.model.gear import Weapon
from phasekeeper.games.towers.model.pack_actions import PackAction
from phasekeeper.games.towers.model.state import Combatant
from phasekeeper.games.towers.rules import mana
from phasekeeper.games.towers.rules.attack_plan import Modifier, caught_off_guard, cover_for, given_rows
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.flips import cards_turned
from phasekeeper.games.towers.rules.movement import body
from phasekeeper.games.towers.rules.ruling import Ruling
from phasekeeper.geometry.records import Body, Cell, Cover, CoverLevel

_IN_THE_OPEN = Cover("none")


class Casting(Frozen, frozen=True):
    """Who uses which power, on whom or where."""

    actor: str
    power: str
    target: str | None
    at: Square | None
    use: tuple[str, ...] | None = None
    #: The GM's word on it.
    cover: CoverLevel | None = None
    modifiers: Sequence[Modifier] | None = None
    leave_out: Sequence[str] | None = None
    #: Of a burst's centre, if that isn't its user's.
    elevation: float | None = None


class TargetPlan(Frozen, frozen=True):
    target: str
    sight: Cover
    cover: CoverLevel
    sums: Sums


class PowerPlan(Frozen, frozen=True):
    casting: Casting
    entry: PackAction
    #: Its attack cards are these. One flip serves every target.
    sums: Sums
    #: In listed order, the hidden too.
    targets: Sequence[TargetPlan]
    #: What cover is measured from, and pushes lead away from.
    origin: Body | None
    at: Cell | None = None
    area: Sequence[Cell] | None = None


def as_weapon(power: PackAction) -> Weapon:
    """So that effects, immunity and the sums of an attack serve for a power too."""
    touches = power.range <= 1 and not power.area
    return Weapon(
        power.name, "", 0, power.damage or 0, None if touches else power.range or 1, None, tuple(power.keywords),
        False, no_lethal=power.damage is None,
    )  # fmt: skip


def power_effects(play: Play, casting: Casting, facing: str | None) -> Effects:
    book, me = play.pack, play.state.combatants[casting.actor]
    power = book.actions[casting.power]
    paid = mana.payment(book, me, power.mana, power.mana_type)
    # An untyped point counts as the type that the power names.
    types = tuple([power.mana_type or kind if kind == "any" else kind for kind in paid])
    facts = Facts(school=power.mana_type, paid=types)
    return play.effects_on(me, book.known_as[casting.power], as_weapon(power), casting.use, facing, facts)


def power_range(power: PackAction, effects: Effects) -> int:
    return max(power.range + effects.range, 0)


def can_affect(power: PackAction, other: Combatant) -> bool:
    """Healing reaches the fallen too."""
    is_gone = other.reserve or other.fate in ("dead", "fled")
    return other.stands or (power.heals and not power.harms and not is_gone)


def is_meant_for(power: PackAction, me: Combatant, other: Combatant) -> bool:
    wrong_side = "enemy" if other.side == me.side else "ally"
    return power.targeting != wrong_side and can_affect(power, other)


def _check_reach(play: Play, casting: Casting, there: Body, ruling: Ruling) -> None:
    here, diagonals = body(play.state.combatants[casting.actor]), play.state.options.diagonals
    power, distance = play.pack.actions[casting.power], play.map.distance(here, there, diagonals)
    if distance > (reach := power_range(power, power_effects(play, casting, casting.target))):
        reason = say(
            "That is {distance} away, and {power} reaches {reach}.",
            distance=distance,
            power=power.name,
            reach=reach,
        )
        ruling.refuse(Refusal("out-of-range", reason))
    by_the_map = casting.cover is None or power.area
    if (play.map.cover(here, there, diagonals).level if by_the_map else casting.cover) == "total":
        ruling.refuse(Refusal("no-line-of-fire", say("Walls block every line to the target.")))


def _against(play: Play, casting: Casting, name: str | None, origin: Body | None) -> TargetPlan:
    """With no `name`, against nobody in particular."""
    book, combatants = play.pack, play.state.combatants
    power, me, target = (
        book.actions[casting.power],
        combatants[casting.actor],
        combatants[name or casting.actor],
    )
    weapon, effects = as_weapon(power), power_effects(play, casting, name)
    defending = play.effects_on(target, (), weapon, None, casting.actor)
    rows, sight, there = given_rows(casting.modifiers), _IN_THE_OPEN, body_of(target)
    cover: CoverLevel = "none"
    if power.attack and name and origin and there:
        if power.against == "PD" and (larger := target.size - me.size):
            rows += (book.modifier("size", larger),)
        # Whether it can be reached at all has been settled already.
        ends, ruling = (casting.actor, name), Ruling(overrules=True)
        sight, cover, row = cover_for(play, ends, (origin, there), effects, defending, casting.cover, ruling)
        rows += row
    stats = Contested(power.attack or "PA", power.against, power.resisted_by, True, power.house)
    arms = ((casting.power, weapon, effects),)
    match = Matchup(
        me.stats, arms, rows, target.stats, target.armor, defending, caught_off_guard(play, target), stats
    )
    return TargetPlan(name or "", sight, cover, book.sums(match))


def _one_target(play: Play, casting: Casting, power: PackAction, ruling: Ruling) -> PowerPlan:
    me, wanted = play.state.combatants[casting.actor], power.targeting
    name = casting.target or (casting.actor if wanted == "self" else None)
    if name is None or casting.at is not None:
        raise Refusal("invalid", say('{power} needs a "target", and no square.', power=power.name))
    if (target := play.state.combatants.get(name)) is None:
        raise Refusal("invalid", say("The target has left the fight."))
    if wanted == "self" and target is not me:
        ruling.refuse(Refusal("not-allowed", say("{power} works only on its user.", power=power.name)))
    if wanted == "ally" and target.side != me.side:
        ruling.refuse(Refusal("not-allowed", say("{power} works only on an ally.", power=power.name)))
    if wanted == "enemy" and target.side == me.side:
        ruling.refuse(Refusal("not-allowed", say("{power} works only on an enemy.", power=power.name)))
    if not can_affect(power, target):
        ruling.refuse(Refusal("not-allowed", say("{name} isn't in the fight.", name=target.name)))
    if target is not me:
        _check_reach(play, casting, body(target), ruling)
    plan = _against(play, casting, name, body_of(me))
    return PowerPlan(casting, power, plan.sums, [plan], body_of(me))


def _aimed_at(play: Play, casting: Casting, power: PackAction) -> Cell:
    target = play.state.combatants.get(casting.target or "")
    if (at := casting.at or (target.at if target else None)) is None:
        raise Refusal("invalid", say('{power} needs a square to aim "at".', power=power.name))
    return at


def _an_area(play: Play, casting: Casting, power: PackAction, ruling: Ruling) -> PowerPlan:
    assert power.area
    state, ground, (area,) = play.state, play.map, power.area.shapes
    me, at, diagonals = (
        state.combatants[casting.actor],
        _aimed_at(play, casting, power),
        state.options.diagonals,
    )
    origin = caster = body(me)
    square = Body(at, (1, 1), me.elevation if casting.elevation is None else casting.elevation, me.level)
    if area.shape == "burst":
        if not ground.contains(origin := square):
            raise Refusal("invalid", say("[{x}, {y}] is off the map.", x=at[0], y=at[1]))
        _check_reach(play, casting, square, ruling)
    elif casting.elevation is not None:
        raise Refusal("invalid", say("{power} starts at its user, at no other elevation.", power=power.name))
    elif ground.overlap(caster, square):
        raise Refusal("invalid", say("Aim {power} away from its user's own square.", power=power.name))
    caught = [
        name
        for name, other in state.combatants.items()
        if other.at
        and can_affect(power, other)
        and power.affects in ("all", "allies" if other.side == me.side else "enemies")
        and name not in (casting.leave_out or ())
        and not power.mark
        and ground.caught(area, origin, at, diagonals, body(other))
    ]
    targets = [_against(play, casting, name, origin) for name in caught]
    sums = _against(play, casting, None, None).sums
    return PowerPlan(casting, power, sums, targets, origin, at, ground.area(area, origin, at, diagonals))


def plan_power(play: Play, casting: Casting, ruling: Ruling) -> PowerPlan:
    power = play.pack.actions[casting.power]
    plan = (_an_area if power.area else _one_target)(play, casting, power, ruling)
    if power.attack:
        defenses = [each.sums.defense_cards for each in plan.targets if play.sees(each.target)]
        for count in (plan.sums.cards, *defenses):
            cards_turned(play.state.options, count)
    return plan

"""Which power to use, and on whom or where."""

from collections.abc import Callable, Iterator
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from phasekeeper.games.towers.actions.power import Power
from phasekeeper.games.towers.analysis import manoeuvres
from phasekeeper.games.towers.analysis.blows import Stance, harm_of, power_harm, powers_of
from phasekeeper.games.towers.analysis.outlook import Outlook
from phasekeeper.games.towers.analysis.policy import Choice
from phasekeeper.games.towers.analysis.worth import Worth, share_left
from phasekeeper.games.towers.model.pack_actions import PackAction
from phasekeeper.games.towers.model.specs import Mark
from phasekeeper.games.towers.rules.action import ActionPlan
from phasekeeper.games.towers.rules.power_plan import PowerPlan, TargetPlan, is_meant_for
from phasekeeper.geometry.records import Cell

_TARGETS_TRIED = 6
_SQUARES_TRIED = 12
_PLACES_TRIED = 40
#: The share of its STUN or LETHAL left at which a friend is worth walking to.
_BADLY_HURT = 0.5
#: What is kept back for later, as a share of a side's strength: for a point of mana, and for a limited use.
_MANA = 0.003
_USE = 0.01


class Cast(NamedTuple):
    """A use of a power, or a move to where it can be used."""

    worth: float
    plan: ActionPlan
    #: Until the power has been paid for.
    phases: int


def _aims(worth: Worth, power: PackAction) -> list[Cell]:
    """For a burst, the squares with the most of its targets around and the fewest others. Else at each target."""
    assert power.area
    ground, diagonals, me = worth.play.map, worth.play.state.options.diagonals, worth.me
    own = [me, *worth.friends]
    wanted, others = (worth.foes, own) if power.harms or _is_a_curse(worth, power) else (own, worth.foes)
    squares = [each.body.at for each in wanted[:_TARGETS_TRIED]]
    if not (radius := power.area.burst):
        return squares
    for _ in range(min(radius, 2)):
        squares = list(
            dict.fromkeys([*squares, *(near for at in squares for near in ground.grid.neighbours(at))])
        )

    def around(square: Cell, some: list[Stance]) -> int:
        centre = me.body.moved_to(square)
        return sum(ground.distance(centre, each.body, diagonals) <= radius for each in some)

    spared = others[:_SQUARES_TRIED] if power.affects == "all" else []
    reached = [
        at for at in squares if ground.distance(me.body, me.body.moved_to(at), diagonals) <= power.range
    ]
    ranked = sorted(reached, key=lambda at: (around(at, spared), -around(at, wanted[:_SQUARES_TRIED])))
    return ranked[:_SQUARES_TRIED]


def _is_a_curse(worth: Worth, power: PackAction) -> bool:
    return power.affects == "enemies" or worth.of_conditions(worth.foes[0], power.inflict) < 0


def _commands(worth: Worth, do: str) -> Iterator[Power]:
    power, me = worth.play.pack.actions[do], worth.me
    if power.targeting == "self":
        yield Power(do=do, actor=me.name)
    elif power.area:
        yield from (Power(do=do, actor=me.name, at=at) for at in _aims(worth, power))
    else:
        for each in (me, *worth.friends[:_TARGETS_TRIED], *worth.foes[:_TARGETS_TRIED]):
            if is_meant_for(power, me.combatant, each.combatant):
                yield Power(do=do, actor=me.name, target=each.name)


def _good_done(worth: Worth, plan: PowerPlan, on: TargetPlan, target: Stance) -> float:
    power, harm = plan.entry, power_harm(worth.play.state.options, plan, on)
    inflicted = dict.fromkeys([*power.inflict, *(on.sums.shots[0].inflicts if power.harms else ())])
    on_a_hit = worth.of_conditions(target, inflicted, power.end)
    on_a_hit += worth.of_healing(target, power.heal, power.heal_lethal)
    return harm.chance * on_a_hit - worth.of_harm(harm, target)


def power_worth(worth: Worth, plan: ActionPlan) -> float:
    """Nothing, if it would hurt a friend or a bystander."""
    assert plan.power
    power, me, foes = plan.entry, worth.me, {each.name for each in worth.foes}
    found = worth.of_conditions(me, power.gain)
    for on in plan.power.targets:
        if not (target := worth.stances.get(on.target)):
            continue
        good = _good_done(worth, plan.power, on, target)
        if on.target not in foes and (good < 0 or power.harms):
            return 0
        found += -good if on.target in foes else good
        # A mark stays where it is while that enemy stands.
        held = me.combatant.marks.get(power.mark or "")
        if power.mark and on.target in foes and not (held and held.target in foes):
            marking = replace(me.combatant, marks={**me.combatant.marks, power.mark: Mark(on.target)})
            found += worth.of_becoming(me, marking, against=target)
    return found - (_MANA * plan.price.mana + _USE * len(plan.price.uses) if plan.price else 0)


def _best_use(worth: Worth, do: str) -> Cast | None:
    plans = filter(None, (command.legal(worth.play) for command in _commands(worth, do)))
    uses = [Cast(power_worth(worth, plan), plan, plan.cost) for plan in plans]
    return max((each for each in uses if each.worth > 0), key=lambda each: each.worth, default=None)


def _subject(worth: Worth, power: PackAction) -> Stance | None:
    """Whom it would walk towards: the friend who is worst hurt, or the nearest foe."""
    if not power.heals:
        return worth.foes[0] if power.harms else None
    hurt = [each for each in worth.friends if share_left(each.combatant) <= _BADLY_HURT]
    return min(hurt, key=lambda each: share_left(each.combatant), default=None)


def _approach(worth: Worth, outlook: Outlook, do: str, allowed: Callable[[Cell], bool]) -> Cast | None:
    """The shortest move after which the power does some good."""
    power, ground, diagonals = worth.play.pack.actions[do], outlook.ground, outlook.diagonals
    if power.targeting == "self" or not (subject := _subject(worth, power)):
        return None
    far = power.range if power.has_range or not power.area else power.area.shapes[0].size
    reach = manoeuvres.longest_reach(outlook)
    places = (
        outlook.here.moved_to(at) for at in sorted(reach, key=lambda at: (reach[at], at)) if allowed(at)
    )
    near = islice(
        (there for there in places if ground.distance(there, subject.body, diagonals) <= far), _PLACES_TRIED
    )
    in_sight = (there.at for there in near if ground.cover(there, subject.body, diagonals).level != "total")
    for move in islice(manoeuvres.moves_to(outlook, in_sight), 1):
        if cast := _best_use(worth.from_square((move.steps[-1].x, move.steps[-1].y)), do):
            return Cast(cast.worth, move, move.cost + cast.phases)
    return None


def casts(worth: Worth, outlook: Outlook, allowed: Callable[[Cell], bool] = lambda _: True) -> list[Cast]:
    """For each of its powers that can do some good, from here or else from an `allowed` square within one move."""
    powers = powers_of(worth.play, worth.me.combatant) if worth.foes else ()
    found = (_best_use(worth, do) or _approach(worth, outlook, do, allowed) for do in powers)
    return [each for each in found if each]


def with_powers(worth: Worth, outlook: Outlook, plain: Choice | None) -> Choice | None:
    """What `plain` does: it uses a power when that is worth more for each phase than its weapons are."""
    attack, to_beat = plain and plain.plan.attack, 0.0
    if plain and attack:
        harm = harm_of(worth.play.state.options, attack.sums)
        to_beat = worth.of_harm(harm, worth.stances[attack.target]) / (plain.plan.cost or 1)
    best = max(casts(worth, outlook), key=lambda each: each.worth / (each.phases or 1), default=None)
    return Choice(best.plan) if best and (not best.phases or best.worth / best.phases > to_beat) else plain

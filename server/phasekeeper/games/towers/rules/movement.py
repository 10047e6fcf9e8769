"""Who is in a mover's way, and how far it can go."""

import math
from collections.abc import Sequence

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.games.shared.arena import body_of
from phasekeeper.games.shared.riding import carry, riders_of
from phasekeeper.games.towers.model.effects import Effects
from phasekeeper.games.towers.model.pack_actions import PackAction
from phasekeeper.games.towers.model.state import Combatant, TowersState
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.geometry.records import Body, Cell, Mover, Point


def body(combatant: Combatant) -> Body:
    if (found := body_of(combatant)) is None:
        raise Refusal("invalid", say("{name} has no place on the map yet.", name=combatant.name))
    return found


def others_standing(state: TowersState, actor: str) -> list[tuple[str, Combatant]]:
    return [
        (name, other)
        for name, other in state.combatants.items()
        if name != actor and other.at is not None and not (other.defeated or other.reserve)
    ]


def others_in_the_way(state: TowersState, actor: str) -> list[tuple[str, Combatant]]:
    """Not its riders, who come along."""
    others = others_standing(state, actor)
    riders = riders_of(state, actor) if any(each.rides for _, each in others) else ()
    return [each for each in others if each[0] not in riders] if riders else others


def is_passable(me: Combatant, name: str, other: Combatant) -> bool:
    return other.side == me.side or name == me.rides


def enemies_seen(play: Play, actor: str) -> list[str]:
    side = play.state.combatants[actor].side
    return [
        name for name, other in others_standing(play.state, actor) if other.side != side and play.sees(name)
    ]


def leeway(mine: Sequence[int], theirs: Sequence[int]) -> int:
    """On any grid, tokens of these spans can't overlap when their `at` differs by more on either axis."""
    return mine[0] + mine[1] + theirs[0] + theirs[1] - 3


def knows_of(mover: Combatant, hidden: Combatant) -> bool:
    """A way is planned on what the mover knows, whoever gives the command, so it gives nobody away."""
    return mover.hidden and mover.kind != "pc" and hidden.side == mover.side


def opportunity_weapons(play: Play, me: Combatant) -> list[str]:
    """Its melee weapons but for those that it has thrown, and then any loaded gun that a trait allows."""
    found = []
    for name, weapon in me.weapons.items():
        if weapon.increment is None and not (weapon.thrown and not me.ammo[name]):
            found.append(name)
    for name, weapon in me.weapons.items() if play.pack.has_opportunity_shots else ():
        allowed = play.effects_on(me, ("opportunity-attack",), weapon).allow
        if weapon.increment is not None and me.ammo.get(name) != 0 and "ranged-opportunity-attack" in allowed:
            found.append(name)
    return found


def threatens(play: Play, name: str, mover: Combatant) -> bool:
    enemy = play.state.combatants[name]
    if (
        enemy.side == mover.side
        or enemy.flat_footed
        or mover.hidden
        or not play.state.options.opportunity_attacks
    ):
        return False
    if mover.marks and play.effects_on(mover, facing=name).evades:
        return False
    return bool(opportunity_weapons(play, enemy))


def mover_for(play: Play, actor: str, provokes: bool = False, opens_doors: bool | None = False) -> Mover:
    state = play.state
    me = state.combatants[actor]
    enemies: list[Body] = []
    allies: list[Body] = []
    threats: list[Body] = []
    for name, other in others_in_the_way(state, actor):
        if not other.hidden or knows_of(me, other):
            (allies if is_passable(me, name, other) else enemies).append(there := body(other))
            if provokes and threatens(play, name, me):
                threats.append(there)
    return Mover(
        body(me), state.options.diagonals, tuple(enemies), tuple(allies), tuple(threats), bool(opens_doors)
    )


def put(
    play: Play, actor: str, square: Cell, elevation: float | None = None, offset: Point | None = None
) -> None:
    """Moves it with its riders. One that was riding has dismounted."""
    me, before = play.state.combatants[actor], None
    for other in play.state.combatants.values():
        if other.rides == actor:
            before = body(me)
    if square != me.at or offset:
        me.at, me.offset = square, offset
    if me.rides or elevation is not None:
        me.rides, me.elevation = None, me.elevation if elevation is None else elevation
    if before:
        carry(play, actor, before)


def allowance(combatant: Combatant, action: PackAction, effects: Effects) -> int:
    """How many spaces this action moves it: its SPD with every bonus, and then the action's multiple."""
    speed = max(combatant.stats.SPD + effects.speed, 0)
    for multiple in effects.speed_times:
        speed = math.floor(speed * multiple)
    return int(min((speed, *effects.speed_at_most)) * action.speed_times)

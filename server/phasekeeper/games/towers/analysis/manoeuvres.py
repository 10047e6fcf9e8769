"""Where a simulated combatant moves: towards an enemy, into cover, or in a charge."""

from collections.abc import Iterable, Iterator, Mapping
from math import dist

from msgspec.structs import replace

from phasekeeper.games.towers.actions.charge import Charge
from phasekeeper.games.towers.actions.move import Move
from phasekeeper.games.towers.analysis.outlook import Outlook, has_gun
from phasekeeper.games.towers.rules.acting import would_provoke
from phasekeeper.games.towers.rules.action import ActionPlan
from phasekeeper.games.towers.rules.movement import mover_for
from phasekeeper.geometry.records import COVER_LEVELS, Cell, NoRoute, Route

#: Each costs a cover test.
_SQUARES_TRIED = 40
_CHARGES_TRIED = 8
_ENEMIES_SOUGHT = 3
#: A way round is sought up to this many spaces longer than three times the straight distance.
_DETOUR = 150
#: Cover is worth a move when the shot from there keeps this much of its worth.
_SHOT_KEPT = 0.9
_TOTAL = COVER_LEVELS.index("total")


def _reach(outlook: Outlook) -> Mapping[Cell, float]:
    """Where its longest move can stop."""
    limit = max(map(outlook.speed, outlook.actions("move")), default=0)
    return outlook.ground.reach(mover_for(outlook.play.state, outlook.actor, opens_doors=True), limit)


def _moves_to(outlook: Outlook, squares: Iterable[Cell]) -> Iterator[ActionPlan]:
    """To each square, by the quickest move that gets there."""
    for square in squares:
        for do in outlook.actions("move"):
            if plan := Move(do=do, actor=outlook.actor, to=square, open_doors=True).legal(outlook.play):
                yield plan
                break


def _cover_from(outlook: Outlook, enemy: str, square: Cell) -> int:
    cover = outlook.ground.cover(outlook.bodies[enemy], outlook.at(square), outlook.diagonals)
    return COVER_LEVELS.index(cover.level)


def _beside_an_enemy(outlook: Outlook, square: Cell) -> bool:
    return any(outlook.distance_to(enemy, square) <= 1 for enemy in outlook.enemies)


def _shooter_facing(outlook: Outlook) -> str | None:
    """The nearest enemy with a gun and a line of fire."""
    for enemy in outlook.enemies:
        armed = has_gun(outlook.play.state.combatants[enemy])
        if armed and _cover_from(outlook, enemy, outlook.here.at) < _TOTAL:
            return enemy
    return None


def _covered_squares(outlook: Outlook, shooter: str, target: str) -> list[Cell]:
    """Within its quickest move, and keeping its shot at `target`. The best cover first, then the nearest."""
    limit = sum(map(outlook.speed, outlook.actions("move")[:1]))
    reach = outlook.ground.reach(outlook.alone(opens_doors=True), limit)
    near = sorted(reach, key=lambda square: (reach[square], square))[:_SQUARES_TRIED]
    cover = {square: _cover_from(outlook, shooter, square) for square in near}
    least = outlook.shot_from(outlook.here.at, target) * _SHOT_KEPT
    useful = [at for at in near if 0 < cover[at] < _TOTAL and outlook.shot_from(at, target) >= least]
    return sorted(useful, key=lambda square: -cover[square])


def take_cover(outlook: Outlook, target: str) -> ActionPlan | None:
    """From the open, by a move that provokes nobody."""
    shooter = _shooter_facing(outlook)
    if shooter is None or _cover_from(outlook, shooter, outlook.here.at):
        return None
    squares = outlook.recall("cover", (shooter, target), lambda: _covered_squares(outlook, shooter, target))
    safe = (plan for plan in _moves_to(outlook, squares) if not would_provoke(outlook.play, plan))
    return next(safe, None)


def charge(outlook: Outlook, aim: Charge) -> ActionPlan | None:
    """To the nearest that it can get to the target: beside it for a blade, and for a gun nearer than now."""
    target, action = aim.target, outlook.play.pack.actions[aim.do]
    melee = aim.weapon in outlook.me.melee_weapons

    def squares() -> list[Cell]:
        limit, gap = outlook.speed(aim.do), outlook.gaps[target]
        if melee and gap > limit + 2:
            return []
        reach = outlook.ground.reach(outlook.alone(opens_doors=False), limit, action.straight_finish)
        stops = sorted((outlook.distance_to(target, at), cost, at) for at, cost in reach.items())
        return [at for distance, _, at in stops if 0 < distance < gap and (distance <= 1 or not melee)]

    known = outlook.recall((aim.do, melee), (target,), squares)[:_CHARGES_TRIED]
    return next(filter(None, (replace(aim, to=square).legal(outlook.play) for square in known)), None)


def _way_to(outlook: Outlook, enemy: str) -> Route:
    """Through doors and heedless of other tokens, which will have moved. Empty if there is none."""
    grid, there = outlook.ground.grid, outlook.bodies[enemy].at
    mover = outlook.alone(opens_doors=True)
    for goal in (there, *grid.covering(there, outlook.here.span), *grid.neighbours(there)):
        try:
            return outlook.ground.route(mover, goal, 3 * int(outlook.gaps[enemy]) + _DETOUR)
        except NoRoute as failure:
            # With an obstacle, it is only that square that won't do.
            if failure.obstacle is None:
                break
    return ()


def _stops_along(outlook: Outlook, way: list[Cell], reach: Mapping[Cell, float]) -> Iterator[list[Cell]]:
    """For each step, the free squares on or beside it that are nearer the next step than the mover is."""
    ground, diagonals = outlook.ground, outlook.diagonals
    for square, onward in zip(way, [*way[1:], way[-1]], strict=True):
        ahead, step = ground.grid.centre(onward), outlook.at(square)
        gaps = {near: dist(ground.grid.centre(near), ahead) for near in ground.grid.neighbours(square)}
        gap = dist(ground.grid.centre(outlook.here.at), ahead)
        beside = [
            near
            for near in sorted(gaps, key=gaps.__getitem__)
            if near in reach and gaps[near] < gap and ground.in_reach(step, outlook.at(near), diagonals)
        ]
        if stops := [square, *beside] if square in reach else beside:
            yield stops


def _along(outlook: Outlook, enemy: str, reach: Mapping[Cell, float], enough: float | None) -> list[Cell]:
    """Where to stop on the way to `enemy`, best first: as soon as a shot is worth `enough`, else far on."""
    farthest = max(reach.values()) + 1
    way = [step.to for step in _way_to(outlook, enemy) if step.cost <= farthest]
    stops = list(_stops_along(outlook, way, reach)) if way else []
    if enough is None:
        return [square for squares in reversed(stops) for square in squares]
    for squares in stops:
        if outlook.shot_from(squares[0], enemy) >= enough:
            good = [at for at in squares if outlook.shot_from(at, enemy) >= enough]
            return sorted(
                good, key=lambda at: (_beside_an_enemy(outlook, at), -_cover_from(outlook, enemy, at))
            )
    return [square for squares in reversed(stops) for square in squares]


def close_in(outlook: Outlook, enough: float | None) -> ActionPlan | None:
    """Towards the nearest enemy that it can walk to. `enough` is the shot at which a shooter stops."""
    reach = _reach(outlook)
    for enemy in outlook.enemies[:_ENEMIES_SOUGHT] if reach else ():
        if plan := next(_moves_to(outlook, _along(outlook, enemy, reach, enough)), None):
            return plan
    return None


def edge_nearer(outlook: Outlook) -> ActionPlan | None:
    """For one with no way to walk to any enemy: to a square with a shot, as at a window, or just nearer."""
    enemy, reach = outlook.enemies[0], _reach(outlook)
    gaps = {square: outlook.distance_to(enemy, square) for square in reach}
    nearest = sorted(reach, key=lambda square: (gaps[square], reach[square], square))
    firing = (square for square in nearest[:_SQUARES_TRIED] if outlook.shot_from(square, enemy))
    nearer = (square for square in nearest if gaps[square] < outlook.gaps[enemy])
    return next(_moves_to(outlook, firing), None) or next(_moves_to(outlook, nearer), None)

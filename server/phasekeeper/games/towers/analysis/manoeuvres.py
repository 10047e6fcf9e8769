"""Where a simulated combatant moves: towards an enemy, into cover, or in a charge."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from math import dist, inf

from phasekeeper.games.towers.actions.move import Move
from phasekeeper.games.towers.actions.use_door import UseDoor
from phasekeeper.games.towers.analysis.memory import Foe, remembered
from phasekeeper.games.towers.analysis.outlook import Outlook
from phasekeeper.games.towers.rules.acting import would_provoke
from phasekeeper.games.towers.rules.action import ActionPlan
from phasekeeper.games.towers.rules.movement import leeway, mover_for
from phasekeeper.geometry.records import COVER_LEVELS, Body, Cell, NoRoute, Route

#: Each costs a cover test.
_SQUARES_TRIED = 40
_CHARGES_TRIED = 8
_FOES_SOUGHT = 3
#: A way round is sought up to this many spaces longer than three times the straight distance.
_DETOUR = 150
#: Cover is worth a move when the shot from there keeps this much of its worth.
_SHOT_KEPT = 0.9
_TOTAL = COVER_LEVELS.index("total")


def longest_reach(outlook: Outlook) -> Mapping[Cell, float]:
    """Where its longest move can stop."""
    limit = max(map(outlook.speed, outlook.actions("move")), default=0)
    return outlook.ground.reach(mover_for(outlook.among_others(), outlook.actor, opens_doors=True), limit)


def moves_to(outlook: Outlook, squares: Iterable[Cell]) -> Iterator[ActionPlan]:
    """To each square, by the quickest move that gets there."""
    for square in squares:
        for do in outlook.actions("move"):
            if plan := Move(do=do, actor=outlook.actor, to=square, open_doors=True).legal(
                outlook.among_others()
            ):
                yield plan
                break


def _cover_from(outlook: Outlook, foe: Foe, square: Cell) -> int:
    cover = outlook.ground.cover(foe.body, outlook.here.moved_to(square), outlook.diagonals)
    return COVER_LEVELS.index(cover.level)


def _beside_an_enemy(outlook: Outlook, square: Cell) -> bool:
    return any(outlook.distance_to(foe, square) <= 1 for foe in outlook.foes)


@remembered
def _cover_from_shooter(outlook: Outlook, foe: Foe) -> int:
    """Total, from a foe with no gun."""
    enemy = outlook.play.state.combatants[foe.name]
    has_gun = len(enemy.melee_weapons) < len(enemy.weapons)
    return _cover_from(outlook, foe, outlook.here.at) if has_gun else _TOTAL


@remembered
def _covered_squares(outlook: Outlook, shooter: Foe) -> list[Cell]:
    """Within its quickest move. The best cover first, then the nearest."""
    limit = sum(map(outlook.speed, outlook.actions("move")[:1]))
    reach = outlook.ground.reach(outlook.alone(opens_doors=True), limit)
    near = sorted(zip(reach.values(), reach, strict=True))[:_SQUARES_TRIED]
    cover = {square: _cover_from(outlook, shooter, square) for _, square in near}
    return sorted([at for at, level in cover.items() if 0 < level < _TOTAL], key=lambda at: -cover[at])


def take_cover(outlook: Outlook, target: Foe) -> ActionPlan | None:
    """From the nearest shooter, if in the open, by a move that keeps its shot and provokes nobody."""
    for shooter in outlook.foes:
        if (cover := _cover_from_shooter(outlook, shooter)) < _TOTAL:
            break
    if cover or not (covered := _covered_squares(outlook, shooter)):
        return None
    least = outlook.shot_from(target, outlook.here.at) * _SHOT_KEPT
    squares = (square for square in covered if outlook.shot_from(target, square) >= least)
    return next((plan for plan in moves_to(outlook, squares) if not would_provoke(outlook.play, plan)), None)


@remembered
def charge_squares(outlook: Outlook, foe: Foe, do: str, melee: bool) -> list[Cell]:
    """The nearest that it can get to the foe: beside it for a blade, and for a gun nearer than now."""
    limit, finish = outlook.speed(do), outlook.play.pack.actions[do].straight_finish
    if melee and foe.gap > limit + 2:
        return []
    reach = outlook.ground.reach(outlook.alone(opens_doors=False), limit, finish)
    (x, y), apart = foe.body.at, 1 + leeway(outlook.here.span, foe.body.span) if melee else inf
    stops = [
        (distance, cost, at)
        for at, cost in reach.items()
        if abs(at[0] - x) <= apart
        and abs(at[1] - y) <= apart
        and 0 < (distance := outlook.distance_to(foe, at)) < foe.gap
        and (distance <= 1 or not melee)
    ]
    return [at for _, _, at in sorted(stops)[:_CHARGES_TRIED]]


@remembered
def way_to(outlook: Outlook, foe: Foe) -> Route:
    return _way(outlook, foe.body.at, foe.gap)


def _way(outlook: Outlook, there: Cell, gap: float) -> Route:
    """Through doors and heedless of other tokens, which will have moved. Empty if there is none."""
    grid = outlook.ground.grid
    mover = outlook.alone(opens_doors=True)
    for goal in (
        there,
        *grid.covering(there, outlook.here.span, outlook.here.shape),
        *grid.neighbours(there),
    ):
        try:
            return outlook.ground.route(mover, goal, 3 * int(gap) + _DETOUR)
        except NoRoute as failure:
            # With an obstacle, it is only that square that won't do.
            if failure.obstacle is None:
                break
    return ()


def _stops_by(outlook: Outlook, square: Cell, onward: Cell, reach: Mapping[Cell, float]) -> list[Cell]:
    """The free squares on or beside one step of a way that are nearer the next step than the mover is."""
    ground, here, centre = outlook.ground, outlook.here, outlook.ground.grid.centre
    ahead, step = centre(onward), here.moved_to(square)
    gaps = {near: dist(centre(near), ahead) for near in ground.grid.neighbours(square) if near in reach}
    gap = dist(centre(here.at), ahead)
    beside = [
        near
        for near in sorted(gaps, key=gaps.__getitem__)
        if gaps[near] < gap and ground.in_reach(step, here.moved_to(near), outlook.diagonals)
    ]
    return [square, *beside] if square in reach else beside


def _along(outlook: Outlook, foe: Foe, reach: Mapping[Cell, float], enough: float | None) -> Iterable[Cell]:
    """Where to stop on the way to `foe`, best first: as soon as a shot is worth `enough`, else far on."""
    farthest = max(reach.values()) + 1
    way = [step.to for step in way_to(outlook, foe) if step.cost <= farthest]
    steps = list(pairwise([*way, *way[-1:]]))
    if enough is not None:
        for step in steps:
            squares = _stops_by(outlook, *step, reach)
            if squares and outlook.shot_from(foe, squares[0]) >= enough:
                good = [at for at in squares if outlook.shot_from(foe, at) >= enough]
                return sorted(
                    good, key=lambda at: (_beside_an_enemy(outlook, at), -_cover_from(outlook, foe, at))
                )
    return (square for step in reversed(steps) for square in _stops_by(outlook, *step, reach))


def _open_door(outlook: Outlook, foe: Foe, reach: Mapping[Cell, float]) -> ActionPlan | None:
    """A door beside it that it can't walk through, because someone stands behind it."""
    blocked = [door for step in way_to(outlook, foe)[:2] if step.to not in reach for door in step.doors]
    uses = (
        UseDoor(do=do, actor=outlook.actor, wall=door) for door in blocked for do in outlook.actions("door")
    )
    return next(filter(None, (use.legal(outlook.play) for use in uses)), None)


def close_in(outlook: Outlook, enough: float | None) -> ActionPlan | None:
    """Towards the nearest enemy that it can walk to. `enough` is the shot at which a shooter stops."""
    reach = longest_reach(outlook)
    sought = outlook.foes[:_FOES_SOUGHT]
    for foe in sought if reach else ():
        if plan := next(moves_to(outlook, _along(outlook, foe, reach, enough)), None):
            return plan
    return next(filter(None, (_open_door(outlook, foe, reach) for foe in sought)), None)


def walk_towards(outlook: Outlook, goal: Body, near: int) -> ActionPlan | None:
    """As far along the way as one move goes, or to its first square that is `near` enough."""
    ground, here, reach = outlook.ground, outlook.here, longest_reach(outlook)
    way = _way(outlook, goal.at, ground.distance(here, goal, outlook.diagonals))
    stops = [step.to for step in way if step.to in reach]
    enough = [at for at in stops if ground.distance(here.moved_to(at), goal, outlook.diagonals) <= near]
    return next(moves_to(outlook, enough or reversed(stops)), None)


def edge_nearer(outlook: Outlook) -> ActionPlan | None:
    """For one with no way to walk to any enemy: to a square with a shot, as at a window, or just nearer."""
    foe, reach = outlook.foes[0], longest_reach(outlook)
    gaps = {square: outlook.distance_to(foe, square) for square in reach}
    nearest = sorted(reach, key=lambda square: (gaps[square], reach[square], square))
    firing = (square for square in nearest[:_SQUARES_TRIED] if outlook.shot_from(foe, square))
    nearer = (square for square in nearest if gaps[square] < foe.gap)
    return next(moves_to(outlook, firing), None) or next(moves_to(outlook, nearer), None)

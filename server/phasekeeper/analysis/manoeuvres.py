"""Where a simulated combatant moves: towards an enemy, or into cover."""

from collections.abc import Iterable, Iterator, Mapping
from math import dist

from phasekeeper.analysis.outlook import Outlook, has_gun
from phasekeeper.geometry.records import COVER_LEVELS, Body, Cell, Mover, NoRoute, Route
from phasekeeper.rules.towers.movement import allowance, mover_for
from phasekeeper.rules.towers.opportunity import would_provoke
from phasekeeper.rules.towers.planning import ActionPlan, effects_during

#: Each costs a cover test.
_SQUARES_TRIED = 40
_ENEMIES_SOUGHT = 3
#: A way round is sought up to this many spaces longer than three times the straight distance.
_DETOUR = 150
#: Cover is worth a move when the shot from there keeps this much of its worth.
_SHOT_KEPT = 0.9


def _at(outlook: Outlook, square: Cell) -> Body:
    return outlook.here._replace(at=square)


def _reach(outlook: Outlook, moves: list[str]) -> Mapping[Cell, float]:
    """Where the longest of these moves can stop."""
    fight, actor = outlook.fight, outlook.actor
    limits = [
        allowance(outlook.me, fight["pack"]["actions"][do], effects_during(fight, {"do": do, "actor": actor}))
        for do in moves
    ]
    return outlook.ground.reach(mover_for(outlook.context, actor, opens_doors=True), max(limits, default=0))


def _moves_to(outlook: Outlook, squares: Iterable[Cell]) -> Iterator[ActionPlan]:
    """To each square, by the quickest move that gets there."""
    for square in squares:
        for do in outlook.actions("move"):
            if plan := outlook.plan(do, to=list(square), open_doors=True):
                yield plan
                break


def _cover_from(outlook: Outlook, enemy: str, square: Cell) -> int:
    cover = outlook.ground.cover(outlook.bodies[enemy], _at(outlook, square), outlook.diagonals)
    return COVER_LEVELS.index(cover.level)


def _beside_an_enemy(outlook: Outlook, square: Cell) -> bool:
    return any(outlook.distance_to(enemy, _at(outlook, square)) <= 1 for enemy in outlook.enemies)


def _shooter_facing(outlook: Outlook) -> str | None:
    """The nearest enemy with a gun and a line of fire."""
    for enemy in outlook.enemies:
        armed = has_gun(outlook.fight["combatants"][enemy]["weapons"])
        if armed and COVER_LEVELS[_cover_from(outlook, enemy, outlook.here.at)] != "total":
            return enemy
    return None


def take_cover(outlook: Outlook, target: str, worth: float) -> ActionPlan | None:
    """From the open, a short move that provokes nobody to cover that keeps its shot at `target`."""
    shooter = _shooter_facing(outlook)
    if shooter is None or _cover_from(outlook, shooter, outlook.here.at):
        return None
    reach = _reach(outlook, outlook.actions("move")[:1])
    near = sorted(reach, key=lambda square: (reach[square], square))[:_SQUARES_TRIED]
    covered = sorted(near, key=lambda square: -_cover_from(outlook, shooter, square))
    useful = (
        square
        for square in covered
        if _cover_from(outlook, shooter, square)
        and outlook.worth_from(_at(outlook, square), outlook.guns, target) >= worth * _SHOT_KEPT
    )
    return next(
        (plan for plan in _moves_to(outlook, useful) if not would_provoke(outlook.context, plan)), None
    )


def _way_to(outlook: Outlook, enemy: str) -> Route:
    """Through doors and heedless of other tokens, which will have moved. Empty if there is none."""
    grid, there = outlook.ground.grid, outlook.bodies[enemy].at
    mover = Mover(outlook.here, outlook.diagonals, opens_doors=True)
    for goal in (there, *grid.covering(there, outlook.here.span), *grid.neighbours(there)):
        try:
            return outlook.ground.route(mover, goal, 3 * int(outlook.distance_to(enemy)) + _DETOUR)
        except NoRoute as failure:
            # With an obstacle, it is only that square that won't do.
            if failure.obstacle is None:
                break
    return ()


def _stops_along(outlook: Outlook, way: list[Cell], reach: Mapping[Cell, float]) -> Iterator[list[Cell]]:
    """For each step, the free squares on or beside it that are nearer the next step than the mover is."""
    ground, diagonals = outlook.ground, outlook.diagonals
    for square, onward in zip(way, [*way[1:], way[-1]], strict=True):
        ahead, step = ground.grid.centre(onward), _at(outlook, square)
        gaps = {near: dist(ground.grid.centre(near), ahead) for near in ground.grid.neighbours(square)}
        gap = dist(ground.grid.centre(outlook.here.at), ahead)
        beside = [
            near
            for near in sorted(gaps, key=gaps.__getitem__)
            if near in reach and gaps[near] < gap and ground.in_reach(step, _at(outlook, near), diagonals)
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
        if outlook.worth_from(_at(outlook, squares[0]), outlook.guns, enemy) >= enough:
            good = [
                at for at in squares if outlook.worth_from(_at(outlook, at), outlook.guns, enemy) >= enough
            ]
            return sorted(
                good, key=lambda at: (_beside_an_enemy(outlook, at), -_cover_from(outlook, enemy, at))
            )
    return [square for squares in reversed(stops) for square in squares]


def close_in(outlook: Outlook, enough: float | None) -> ActionPlan | None:
    """Towards the nearest enemy that it can walk to. `enough` is the shot at which a shooter stops."""
    reach = _reach(outlook, outlook.actions("move"))
    for enemy in outlook.enemies[:_ENEMIES_SOUGHT] if reach else ():
        if plan := next(_moves_to(outlook, _along(outlook, enemy, reach, enough)), None):
            return plan
    return None


def edge_nearer(outlook: Outlook) -> ActionPlan | None:
    """For one with no way to walk to any enemy: to a square with a shot, as at a window, or just nearer."""
    enemy, reach = outlook.enemies[0], _reach(outlook, outlook.actions("move"))
    gaps = {square: outlook.distance_to(enemy, _at(outlook, square)) for square in reach}
    nearest = sorted(reach, key=lambda square: (gaps[square], reach[square], square))
    firing = (
        square
        for square in nearest[:_SQUARES_TRIED]
        if outlook.worth_from(_at(outlook, square), outlook.guns, enemy)
    )
    nearer = (square for square in nearest if gaps[square] < outlook.distance_to(enemy))
    return next(_moves_to(outlook, firing), None) or next(_moves_to(outlook, nearer), None)

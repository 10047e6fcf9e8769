"""The steps of a move, which can climb or fly too. That costs as distance does (house rule)."""

from collections.abc import Sequence

from msgspec.structs import replace

from phasekeeper.engine.refusal import Refusal
from phasekeeper.games.towers.model.state import StepAhead
from phasekeeper.games.towers.rules.routes import Way, find_route, refusal_for
from phasekeeper.games.towers.rules.ruling import Ruling
from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.geometry.records import Body, Mover, NoRoute, Route, Step


def _at_either_height(
    ground: BattleMap, movers: tuple[Mover, Mover], way: Way, limit: int, straight: int, ruling: Ruling
) -> tuple[Route, Mover]:
    """It changes height first or last, whichever gives the shorter way. So it can clear a wall going up or down."""
    higher_first, found = sorted(movers, key=lambda each: -each.body.elevation), []
    for mover in higher_first:
        try:
            found.append((find_route(ground, mover, way, limit, straight, Ruling()), mover))
        except Refusal:
            continue
    if found:
        return min(found, key=lambda each: each[0][-1].cost)
    return find_route(ground, higher_first[0], way, limit, straight, ruling), higher_first[0]


def _climb(
    ground: BattleMap, mover: Mover, way: Way, height: float, limit: int, straight: int, ruling: Ruling
) -> list[StepAhead]:
    start, arrived = mover.body, replace(mover, body=replace(mover.body, elevation=height))
    if way.path or way.to not in (None, start.at):
        route, walker = _at_either_height(ground, (mover, arrived), way, limit, straight, ruling)
    else:
        route, walker = (Step(start.at, 0),), arrived
    steps = []
    for step in route:
        there = walker is arrived or step is route[-1]
        cost = (
            ground.grid.with_rise(step.cost, abs(height - start.elevation), mover.diagonals)
            if there
            else step.cost
        )
        changes = step is route[0] if walker is arrived else there
        steps.append(StepAhead(*step.to, cost, step.doors, height if changes else None))
    try:
        ground.check_stop(arrived, route[-1].to)
        if steps[-1].cost > limit >= route[-1].cost:
            raise NoRoute("too-far", steps[-1].cost)
    except NoRoute as failure:
        ruling.refuse(refusal_for(failure, limit, straight))
    return steps


def _shuffle(mover: Mover, limit: int, ruling: Ruling) -> StepAhead:
    """A gridless move that stays on one of the unseen squares."""
    if limit < 1:
        ruling.refuse(refusal_for(NoRoute("too-far", 1), limit, 0))
    return StepAhead(*mover.body.at, 1, (), offset=mover.lands)


def steps_of(
    ground: BattleMap, mover: Mover, way: Way, limit: int, straight: int, ruling: Ruling
) -> tuple[StepAhead, ...]:
    if way.elevation is None or way.elevation == mover.body.elevation:
        shifts = ground.grid.family == "gridless" and way.offset not in (None, mover.body.offset)
        if shifts and way.to == mover.body.at and not (way.path or straight):
            return (_shuffle(mover, limit, ruling),)
        steps = [
            StepAhead(*step.to, step.cost, step.doors)
            for step in find_route(ground, mover, way, limit, straight, ruling)
        ]
    else:
        steps = _climb(ground, mover, way, way.elevation, limit, straight, ruling)
    if mover.lands != (0, 0):
        steps[-1] = replace(steps[-1], offset=mover.lands)
    return tuple(steps)


def places_along(start: Body, steps: Sequence[StepAhead]) -> list[Body]:
    """Where it stands after each step."""
    places = []
    for step in steps:
        start = start.moved_to((step.x, step.y))
        if step.elevation is not None or step.offset:
            elevation = start.elevation if step.elevation is None else step.elevation
            start = replace(start, elevation=elevation, offset=step.offset or start.offset)
        places.append(start)
    return places

"""By which squares a move goes."""

from collections.abc import Sequence
from typing import Annotated, Protocol

from phasekeeper.engine import limits
from phasekeeper.engine.declaring import Amount, Items, Square
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import Phrase, say
from phasekeeper.games.shared.roster import Offset
from phasekeeper.games.towers.rules.ruling import Ruling
from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.geometry.records import Cell, Mover, NoRoute, Route, Step

Path = Annotated[list[Square], Items(1, limits.PATH_LENGTH)]


class Way(Protocol):
    """The fields of a command that moves."""

    to: Square | None
    path: Path | None
    open_doors: bool | None
    elevation: Amount | None
    offset: Offset | None


def _why_no_path(failure: NoRoute) -> Phrase:
    if failure.at is None or failure.obstacle is None:
        return say("There is no way to get there.")
    what = {
        "wall": say("a wall or a closed door"),
        "prop": say("a prop"),
        "creature": say("someone standing there"),
        "edge": say("the edge of the map"),
        "gap": say("a gap too narrow"),
    }[failure.obstacle]
    return say("The way is barred at [{x}, {y}] by {what}.", x=failure.at[0], y=failure.at[1], what=what)


def refusal_for(failure: NoRoute, limit: int, straight: int) -> Refusal:
    if failure.reason == "no-path":
        return Refusal("no-path", _why_no_path(failure))
    if failure.reason == "not-straight":
        reason = say("A charge must end with {steps} steps in one direction.", steps=straight)
        return Refusal("charge-not-straight", reason)
    if failure.cost is None:
        return Refusal("too-far", say("That is farther than this move's {limit} spaces.", limit=limit))
    reason = say("That is {cost} spaces, and this move allows {limit}.", cost=failure.cost, limit=limit)
    return Refusal("too-far", reason)


def _found(
    ground: BattleMap, mover: Mover, path: Sequence[Cell] | None, goal: Cell, limit: int, straight: int
) -> Route:
    return ground.follow(mover, path, limit, straight) if path else ground.route(mover, goal, limit, straight)


def find_route(ground: BattleMap, mover: Mover, way: Way, limit: int, straight: int, ruling: Ruling) -> Route:
    path = way.path
    goal = way.to or (path[-1] if path else None)
    if goal is None:
        raise Refusal("invalid", say('Say where to move, with "to" or "path".'))
    if path and path[-1] != goal:
        raise Refusal("invalid", say('"path" must end on the square given as "to".'))
    try:
        route = (
            () if not path and goal == mover.body.at else _found(ground, mover, path, goal, limit, straight)
        )
    except NoRoute as failure:
        if not ground.contains(mover.body.moved_to(goal)):
            raise refusal_for(failure, limit, straight) from None
        ruling.refuse(refusal_for(failure, limit, straight))
        return _overruled_route(ground, mover, path, goal)
    if not route:
        raise Refusal("invalid", say("A move must cover at least one space."))
    return route


def _overruled_route(ground: BattleMap, mover: Mover, path: Sequence[Cell] | None, goal: Cell) -> Route:
    """The way that it would walk with no limit; failing that, one leap."""
    try:
        return _found(ground, mover, path, goal, limits.PATH_LENGTH, 0)
    except NoRoute:
        return (Step(goal, ground.distance(mover.body, mover.body.moved_to(goal), mover.diagonals)),)

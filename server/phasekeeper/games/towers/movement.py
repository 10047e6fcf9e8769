"""Who is in a mover's way, how far it can go, and by which squares."""

import math
from collections.abc import Sequence

from phasekeeper.engine import limits
from phasekeeper.engine.context import Context
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import Phrase, say
from phasekeeper.engine.values import Command, Json
from phasekeeper.games.shared.maps import battle_map, body_of
from phasekeeper.games.towers.effects import Effect, amount
from phasekeeper.games.towers.ruling import Ruling
from phasekeeper.games.towers.state import Combatant, Fight, fight_of, stands
from phasekeeper.geometry.records import Body, Mover, NoRoute, Route, Step


def body(combatant: Combatant) -> Body:
    if (found := body_of(combatant)) is None:
        raise Refusal("invalid", say("{name} has no place on the map yet.", name=combatant["name"]))
    return found


def others_standing(fight: Fight, actor: str) -> list[tuple[str, Combatant]]:
    return [
        (name, other)
        for name, other in fight["combatants"].items()
        if name != actor and other["at"] is not None and stands(other)
    ]


def leeway(mine: Sequence[int], theirs: Sequence[int]) -> int:
    """On any grid, tokens of these spans can't overlap when their `at` differs by more on either axis."""
    return mine[0] + mine[1] + theirs[0] + theirs[1] - 3


def others_near(fight: Fight, actor: str, where: Body, margin: int = 1) -> list[tuple[str, Combatant]]:
    """Those standing who might be within `margin` squares of it there: a rough test, to spare the map."""
    (x, y), found = where.at, []
    for name, other in fight["combatants"].items():
        if (at := other["at"]) is not None and name != actor:
            apart = margin + leeway(where.span, other["span"])
            if -apart <= at[0] - x <= apart and -apart <= at[1] - y <= apart and stands(other):
                found.append((name, other))
    return found


def knows_of(mover: Combatant, other: Combatant) -> bool:
    """A way is planned on what the mover knows, whoever gives the command, so it gives nobody away."""
    return not other["hidden"] or (
        mover["hidden"] and mover["kind"] != "pc" and other["side"] == mover["side"]
    )


def melee_weapons(combatant: Combatant) -> list[str]:
    return [name for name, weapon in combatant["weapons"].items() if weapon["increment"] is None]


def threatens(fight: Fight, enemy: Combatant, mover: Combatant) -> bool:
    return (
        enemy["side"] != mover["side"]
        and not (enemy["flat_footed"] or mover["hidden"])
        and fight["options"]["opportunity_attacks"]
        and bool(melee_weapons(enemy))
    )


def mover_for(context: Context, actor: str, provokes: bool = False, opens_doors: bool = False) -> Mover:
    fight = fight_of(context)
    me = fight["combatants"][actor]
    enemies: list[Body] = []
    allies: list[Body] = []
    threats: list[Body] = []
    for _, other in others_standing(fight, actor):
        if knows_of(me, other):
            (allies if other["side"] == me["side"] else enemies).append(body(other))
            if provokes and threatens(fight, other, me):
                threats.append(enemies[-1])
    diagonals = fight["options"]["diagonals"]
    return Mover(body(me), diagonals, tuple(enemies), tuple(allies), tuple(threats), opens_doors)


def allowance(combatant: Combatant, action: Json, effects: list[Effect]) -> int:
    """How many spaces this action moves it: its SPD with every bonus, and then the action's multiple."""
    speed = max(combatant["stats"]["SPD"] + amount(effects, "speed"), 0)
    for effect in effects:
        if "speed_times" in effect.does:
            speed = math.floor(speed * effect.does["speed_times"])
    for effect in effects:
        speed = min(speed, effect.does.get("speed_at_most", speed))
    return int(speed * action.get("speed_times", 1))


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


def _refusal(failure: NoRoute, limit: int, straight: int) -> Refusal:
    if failure.reason == "no-path":
        return Refusal("no-path", _why_no_path(failure))
    if failure.reason == "not-straight":
        reason = say("A charge must end with {steps} steps in one direction.", steps=straight)
        return Refusal("charge-not-straight", reason)
    if failure.cost is None:
        return Refusal("too-far", say("That is farther than this move's {limit} spaces.", limit=limit))
    reason = say("That is {cost} spaces, and this move allows {limit}.", cost=failure.cost, limit=limit)
    return Refusal("too-far", reason)


def find_route(
    context: Context, mover: Mover, command: Command, limit: int, straight: int, ruling: Ruling
) -> Route:
    path = [(x, y) for x, y in command.get("path", ())]
    goal = (command["to"][0], command["to"][1]) if "to" in command else path[-1] if path else None
    if goal is None:
        raise Refusal("invalid", say('Say where to move, with "to" or "path".'))
    if path and path[-1] != goal:
        raise Refusal("invalid", say('"path" must end on the square given as "to".'))
    if not path and goal == mover.body.at:
        raise Refusal("invalid", say("A move must cover at least one space."))
    ground = battle_map(context)
    try:
        route = (
            ground.follow(mover, path, limit, straight)
            if path
            else ground.route(mover, goal, limit, straight)
        )
    except NoRoute as failure:
        if not ground.contains(mover.body._replace(at=goal)):
            raise _refusal(failure, limit, straight) from None
        ruling.refuse(_refusal(failure, limit, straight))
        return _overruled_route(context, mover, path, goal)
    if not route:
        raise Refusal("invalid", say("A move must cover at least one space."))
    return route


def _overruled_route(
    context: Context, mover: Mover, path: list[tuple[int, int]], goal: tuple[int, int]
) -> Route:
    """The way that it would walk with no limit; failing that, one leap."""
    ground = battle_map(context)
    try:
        return (
            ground.follow(mover, path, limits.PATH_LENGTH)
            if path
            else ground.route(mover, goal, limits.PATH_LENGTH)
        )
    except NoRoute:
        return (Step(goal, ground.distance(mover.body, mover.body._replace(at=goal), mover.diagonals)),)

"""What distance and cover take off a ranged attack: the GM's figure if there is one, else the map's."""

from phasekeeper.engine.report import Term, term
from phasekeeper.engine.text import say
from phasekeeper.games.shared.arena import body_of
from phasekeeper.games.shared.cover import cover_between
from phasekeeper.games.tactics.model.state import TacticsContext
from phasekeeper.geometry.records import Body


def _bodies(context: TacticsContext, attacker: str, target: str) -> tuple[Body, Body] | None:
    one, other = (body_of(context.state.combatants[each]) for each in (attacker, target))
    return None if one is None or other is None else (one, other)


def distance_terms(
    context: TacticsContext, attacker: str, target: str, given: int | None = None
) -> list[Term]:
    """As negative amounts."""
    if given is not None:
        return [term(-given, say("Distance, as the GM says"))] if given else []
    if (bodies := _bodies(context, attacker, target)) is None:
        return []
    spaces = context.map.distance(*bodies, context.state.options.diagonals)
    steps = int(spaces // context.state.options.spaces_per_distance)
    cause = say("Distance: {spaces} spaces", spaces=round(spaces, 1))
    return [term(-steps, cause, house=True)] if steps else []


def cover_terms(
    context: TacticsContext, attacker: str, target: str, given: int | str | None = None
) -> list[Term] | None:
    """None for total cover. `given` is a number or a level of cover."""
    if isinstance(given, int):
        return [term(given, say("Cover, as the GM says"))] if given else []
    level = given
    if level is None and _bodies(context, attacker, target):
        level = cover_between(context, attacker, target).level
    if level == "soft":
        return [term(context.state.options.soft_cover, say("Soft cover"), house=True)]
    if level == "hard":
        return [term(context.state.options.hard_cover, say("Hard cover"), house=True)]
    return None if level == "total" else []

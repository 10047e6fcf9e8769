"""What distance and cover take off a ranged attack: the GM's figure if there is one, else the map's."""

from typing import Any

from phasekeeper.engine.context import Context
from phasekeeper.engine.report import Term, term
from phasekeeper.engine.text import Text, say
from phasekeeper.games.shared.maps import battle_map, body_of, cover_between
from phasekeeper.geometry.records import Body


def _given(figures: Any, fighter: str) -> Any:
    """A figure is one for everybody, or a mapping by fighter."""
    return figures.get(fighter) if isinstance(figures, dict) else figures


def _bodies(context: Context, attacker: str, target: str) -> tuple[Body, Body] | None:
    one, other = (body_of(context.state["combatants"][each]) for each in (attacker, target))
    return None if one is None or other is None else (one, other)


def distance_terms(context: Context, attacker: str, target: str, figures: Any = None) -> list[Term]:
    """As negative amounts. `figures` is by attacker."""
    options = context.state["options"]
    if (given := _given(figures, attacker)) is not None:
        return [term(-given, say("Distance, as the GM says"))] if given else []
    if (bodies := _bodies(context, attacker, target)) is None:
        return []
    spaces = battle_map(context).distance(*bodies, options["diagonals"])
    steps = int(spaces // options["spaces_per_distance"])
    return (
        [term(-steps, say("Distance: {spaces} spaces", spaces=round(spaces, 1)), house=True)] if steps else []
    )


def cover_terms(context: Context, attacker: str, target: str, figures: Any = None) -> list[Term] | None:
    """None for total cover. `figures` is by target, each a number or a level of cover."""
    level = _given(figures, target)
    if isinstance(level, int):
        return [term(level, say("Cover, as the GM says"))] if level else []
    if level is None and _bodies(context, attacker, target):
        level = cover_between(context, attacker, target).level
    if level == "total":
        return None
    causes: dict[str, Text] = {"soft": say("Soft cover"), "hard": say("Hard cover")}
    return (
        [term(context.state["options"][f"{level}_cover"], causes[level], house=True)]
        if level in causes
        else []
    )

"""Who gets an opportunity attack."""

from collections.abc import Collection

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.state import Combatant
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.movement import body, others_near, threatens
from phasekeeper.geometry.records import Body, Cell

DECISION = "opportunity-attack"


def provoked(play: Play, actor: str, square: Cell, offered: Collection[str]) -> list[str]:
    """The enemies who could strike `actor` on that square, and haven't yet had their offer."""
    state = play.state
    me = state.combatants[actor]
    return [
        name
        for name, other in others_near(state, actor, square)
        if name not in offered and threatens(state, other, me) and in_reach(play, other, me, square)
    ]


def in_reach(play: Play, enemy: Combatant, mover: Combatant, square: Cell) -> bool:
    there = Body(square, mover.span, mover.elevation, mover.level)
    return play.map.in_reach(body(enemy), there, play.state.options.diagonals)


def provoker(play: Play) -> str:
    if play.state.pending is None:
        raise Refusal("not-allowed", say("Nobody has provoked an opportunity attack."))
    return play.state.pending.result.actor

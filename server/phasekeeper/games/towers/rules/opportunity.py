"""Who gets an opportunity attack."""

from collections.abc import Collection, Sequence

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.state import Combatant, TowersState
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.movement import body, leeway, threatens
from phasekeeper.geometry.records import Cell

DECISION = "opportunity-attack"


def _could_strike(play: Play, enemy: str, mover: Combatant, square: Cell) -> bool:
    state, there = play.state, body(mover).moved_to(square)
    here = body(state.combatants[enemy])
    return threatens(play, enemy, mover) and play.map.in_reach(here, there, state.options.diagonals)


def provoked(play: Play, actor: str, square: Cell, offered: Collection[str]) -> list[str]:
    """The enemies who could strike `actor` on that square, and haven't yet had their offer."""
    return first_provoked(play, actor, (square,), offered)[1]


def first_provoked(
    play: Play, actor: str, squares: Sequence[Cell], offered: Collection[str]
) -> tuple[int, list[str]]:
    """How many of these squares it can leave in turn before it provokes anyone, and whom it then does."""
    state, safe = play.state, len(squares)
    found: list[str] = []
    me = state.combatants[actor]
    for name, other in state.combatants.items():
        if other.side == me.side or other.defeated or other.reserve or not other.at or name in offered:
            continue
        # A rough test spares the map most questions.
        (x, y), apart = other.at, 1 + leeway(me.span, other.span)
        for square in squares:
            if -apart <= square[0] - x <= apart and -apart <= square[1] - y <= apart:
                if (place := squares.index(square)) > safe:
                    break
                if _could_strike(play, name, me, square):
                    safe, found = place, [*found, name] if place == safe else [name]
                    break
    return safe, found


def answers_itself(state: TowersState, actor: str) -> bool:
    """Whether it takes its opportunity attacks and reactions without being asked."""
    return state.combatants[actor].kind != "pc" and state.options.npc_opportunity_attacks == "automatic"


def drop_lost_opportunities(play: Play) -> None:
    """Of those who can no longer strike the one whose action is paused."""
    state = play.state
    if state.pending:
        actor = state.pending.result.actor
        square = state.combatants[actor].at
        able = provoked(play, actor, square, ()) if square else []
        state.waiting = [owed for owed in state.waiting if owed.actor in able or owed.decision != DECISION]


def provoker(play: Play) -> str:
    if play.state.pending is None:
        raise Refusal("not-allowed", say("Nobody has provoked an opportunity attack."))
    return play.state.pending.result.actor

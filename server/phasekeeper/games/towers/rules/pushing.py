"""Moving someone outside a move of its own: a push, or a free step. Neither provokes."""

from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.movement import body, mover_for, others_in_the_way, put
from phasekeeper.games.towers.rules.opportunity import drop_lost_opportunities
from phasekeeper.geometry.records import Body, Cell


def push_path(play: Play, target: str, away_from: Body, steps: int, openly: bool = False) -> tuple[Cell, ...]:
    """`openly` leaves the hidden out of its way, for an answer that players get."""
    state = play.state
    others = [
        body(each)
        for name, each in others_in_the_way(state, target)
        if not (openly and each.hidden) and name != state.combatants[target].rides
    ]
    return play.map.pushed(
        body(state.combatants[target]), away_from, steps, state.options.diagonals, tuple(others)
    )


def free_steps(play: Play, actor: str, spaces: int) -> list[Cell]:
    """Where it could step to, as far as it knows."""
    me = play.state.combatants[actor]
    return [at for at in play.map.reach(mover_for(play, actor), spaces) if at != me.at] if me.at else []


def taken_by(play: Play, actor: str, square: Cell) -> str | None:
    there = body(play.state.combatants[actor]).moved_to(square)
    others = others_in_the_way(play.state, actor)
    return next((name for name, each in others if play.map.overlap(there, body(each))), None)


def halt(play: Play, actor: str) -> bool:
    """Ends its paused move, if it has one."""
    pending = play.state.pending
    if not (pending and pending.result.actor == actor and pending.steps):
        return False
    pending.steps = ()
    return True


def displace(play: Play, actor: str, square: Cell) -> None:
    put(play, actor, square)
    halt(play, actor)
    drop_lost_opportunities(play)

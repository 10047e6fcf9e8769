"""The turn of a round in any of the three moves: the reveal, what follows it, and the next round or the end."""

from collections.abc import Callable
from typing import NamedTuple

from phasekeeper.engine import sealed, waiting
from phasekeeper.engine.context import Context
from phasekeeper.engine.values import Command, Json, Result
from phasekeeper.games.battle_moves import cat_and_mouse, chase, massacre
from phasekeeper.games.battle_moves.budget import void_wrong_spending
from phasekeeper.games.battle_moves.play import Play, named_play
from phasekeeper.games.battle_moves.state import STATS, new_round
from phasekeeper.games.shared.blind import END_FIGHT


class _Resolution(NamedTuple):
    #: Acts on the open choices, asks for decisions, and gives the move's own keys of the result.
    reveal: Callable[[Play], Json]
    #: Goes on as far as the decisions still owed allow.
    resume: Callable[[Play], None]


_RESOLUTIONS = {
    "massacre": _Resolution(massacre.reveal, massacre.resume),
    "cat-and-mouse": _Resolution(cat_and_mouse.reveal, cat_and_mouse.resume),
    "hunters-chase": _Resolution(chase.reveal, chase.resume),
}


def reveal(context: Context, command: Command) -> Result:
    play = named_play(context, command)
    play.require_stage("terrain", "choosing")
    choices = sealed.reveal(context, play.standing())
    play.change(choices=choices, stage="resolving")
    number, resolution = play.battle["round"], _RESOLUTIONS[play.move]
    own = resolution.reveal(play)
    resolution.resume(play)
    return play.result(round=number, choices=choices, **own)


def settle(play: Play) -> None:
    """Lets a battle go on after the MC has changed who is in it, or what they are."""
    for member in set(play.members()) - set(play.standing()):
        waiting.excuse(play.context, member)
        sealed.discard(play.context, member)
    void_wrong_spending(play)
    play.close_if_deserted()
    if play.running and play.battle["stage"] == "resolving":
        _RESOLUTIONS[play.move].resume(play)


def next_round(context: Context, command: Command) -> Result:
    play = named_play(context, command)
    if play.battle["stage"] in ("terrain", "choosing"):
        # The round can't be skipped, so whoever has yet to choose is still waited for.
        sealed.reveal(context, play.standing())
    play.require_stage("resolved")
    escaped = cat_and_mouse.let_escape(play)
    play.close_if_deserted()
    if not play.running:
        return play.result(round=None, escaped=escaped)
    play.change(round=play.battle["round"] + 1, **new_round(play.move))
    for member in play.members():
        context.update(member, in_sight=True)
    return play.result(round=play.battle["round"], escaped=escaped)


def end(context: Context, command: Command) -> Result:
    play = named_play(context, command)
    positions = play.positions() if play.move in STATS else {}
    escaped = cat_and_mouse.let_escape(play)
    play.close("cut-short" if play.battle["stage"] == "resolving" else "over")
    return play.result(positions=positions, escaped=escaped)


def end_fight(context: Context, command: Command) -> Result:
    context.put(("battles",), {})
    return END_FIGHT.run(context, command)

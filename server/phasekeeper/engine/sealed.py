"""Blind choices. Until the reveal, a choice is shown to its own player alone, and not to the GM."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from phasekeeper.engine.context import Context
from phasekeeper.engine.waiting import still_waiting

Choice = TypeVar("Choice")


def seal(context: Context, actor: str, choice: object) -> None:
    """Makes or changes a choice. The command that calls this must be of kind `sealed`."""
    context.state.sealed = {**context.state.sealed, actor: choice}


def discard(context: Context, *actors: str) -> None:
    context.state.sealed = {
        other: each for other, each in context.state.sealed.items() if other not in actors
    }


def reveal(context: Context, sealed: Mapping[str, Choice], actors: Sequence[str]) -> dict[str, Choice]:
    """Opens the choices of `actors`, or refuses until all of them are in. `sealed` is the state's."""
    if missing := [actor for actor in actors if actor not in sealed]:
        raise still_waiting(context, missing)
    discard(context, *actors)
    return {actor: sealed[actor] for actor in actors}


def own_choice(context: Context, sealed: Mapping[str, Choice], actor: str) -> Choice | None:
    """For the actor's player, and nobody else."""
    return sealed.get(actor) if context.viewer is not None and actor in context.viewer else None

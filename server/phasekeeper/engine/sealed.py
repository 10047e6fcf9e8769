"""Blind choices. Until the reveal, a choice is shown to its own player alone, and not to the GM."""

from phasekeeper.engine.context import Context
from phasekeeper.engine.values import Json
from phasekeeper.engine.waiting import still_waiting


def seal(context: Context, actor: str, choice: Json) -> None:
    """Makes or changes a choice. The command that calls this must be of kind `sealed`."""
    context.put(("sealed", actor), choice)


def discard(context: Context, actor: str) -> None:
    context.drop(("sealed", actor))


def reveal(context: Context, actors: list[str]) -> dict[str, Json]:
    """Opens the choices of `actors`, or refuses until all of them are in."""
    sealed = context.state["sealed"]
    if missing := [actor for actor in actors if actor not in sealed]:
        raise still_waiting(context, missing)
    context.put(("sealed",), {actor: choice for actor, choice in sealed.items() if actor not in actors})
    return {actor: sealed[actor] for actor in actors}


def view_of(context: Context, actor: str) -> Json:
    """`ready` for everyone, and `choice` for the actor's player."""
    choice = context.state["sealed"].get(actor)
    own = context.viewer is not None and actor in context.viewer
    return {"ready": choice is not None, "choice": choice if own else None}

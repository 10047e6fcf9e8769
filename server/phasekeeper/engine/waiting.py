"""Decisions that someone owes before play can go on."""

from phasekeeper.engine.context import Context
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.state import Owed
from phasekeeper.engine.text import say


def ask(context: Context, actor: str, decision: str) -> None:
    context.state.waiting = [*context.state.waiting, Owed(actor, decision)]


def owes(context: Context, actor: str, decision: str) -> bool:
    return Owed(actor, decision) in context.state.waiting


def answer(context: Context, actor: str, decision: str) -> None:
    """Strikes the decision off, or refuses if it wasn't owed."""
    if not owes(context, actor, decision):
        raise Refusal("not-allowed", say("{name} has no such decision to make.", name=context.name(actor)))
    context.state.waiting = [owed for owed in context.state.waiting if owed != Owed(actor, decision)]


def excuse(context: Context, actor: str) -> None:
    """Drops whatever `actor` owes, as when it leaves the fight."""
    if context.state.waiting:
        context.state.waiting = [owed for owed in context.state.waiting if owed.actor != actor]


def visible(context: Context) -> list[Owed]:
    return [owed for owed in context.state.waiting if context.sees(owed.actor)]


def still_waiting(context: Context, actors: list[str]) -> Refusal:
    """Names those whom the viewer can see; for anyone hidden, it is the GM who is waited for."""
    known = [actor for actor in actors if context.sees(actor)]
    if not known:
        return Refusal("still-waiting", say("Still waiting for the GM."), actors=[])
    return Refusal(
        "still-waiting", say("Still waiting for {names}.", names=context.names(known)), actors=known
    )


def require_none(context: Context) -> None:
    if context.state.waiting:
        raise still_waiting(context, [owed.actor for owed in context.state.waiting])

"""What handling an event involves, whichever door it came in by."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json, Viewer
from phasekeeper.formats.messages import MESSAGE_BYTES
from phasekeeper.formats.schema import Shape
from phasekeeper.service.connections import Connection
from phasekeeper.service.hub import Hub

_log = logging.getLogger("phasekeeper")


@dataclass(frozen=True, slots=True)
class Call:
    hub: Hub
    #: None over HTTP.
    connection: Connection | None
    #: The message was big, so work on it should stay off the event loop.
    heavy: bool


#: An acknowledgement less its `ok`.
Answer = Mapping[str, Any]
#: Is given the checked payload, and may raise `Refusal`. Its return type is what the schemas publish.
Run = Callable[[Call, Json], Awaitable[Answer]]


class Handler(NamedTuple):
    shape: Shape
    run: Run


def viewer_of(payload: Json) -> Viewer:
    """An empty `as` is a player with no combatants. Only its absence means the GM."""
    return frozenset(payload["viewer"]) if "viewer" in payload else None


def too_large() -> Refusal:
    return Refusal(
        "too-large", say("This message is past the limit of {limit} MB.", limit=MESSAGE_BYTES >> 20)
    )


def failure(refusal: Refusal) -> Json:
    return {"ok": False, "error": refusal.to_json()}


def checked(events: Mapping[str, Handler], event: Any, payload: Any) -> tuple[Handler, Json]:
    handler = events.get(event) if isinstance(event, str) else None
    if handler is None:
        raise unknown(say("event"), str(event)[:100], events)
    return handler, handler.shape.check({} if payload is None else payload)


async def acknowledged(work: Awaitable[Answer]) -> Json:
    """Never raises, since a client that gets no answer waits for ever."""
    try:
        return {"ok": True, **await work}
    except Refusal as refusal:
        return failure(refusal)
    except Exception:
        _log.exception("An event failed. Please report this.")
        reason = say("Phasekeeper met a fault of its own. The service's window has the details to report.")
        return failure(Refusal("internal", reason))

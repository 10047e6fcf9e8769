"""The one way to say no."""

from collections.abc import Iterable
from typing import Any, TypedDict

from phasekeeper.engine.text import Phrase, Text, english, nearest, say
from phasekeeper.engine.values import Json


class Failure(TypedDict):
    code: str
    message: str
    details: Json


class Refusal(Exception):
    """A command that was not carried out. It has changed nothing and drawn no card."""

    def __init__(self, code: str, reason: Phrase, **details: Any) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason
        self.details = details

    def __str__(self) -> str:
        return english(self.reason)

    def to_json(self) -> Failure:
        details = {**self.reason["values"], **self.details, "reason": self.reason}
        return {"code": self.code, "message": str(self), "details": details}


def unknown(what: Text, name: str, known: Iterable[str], **details: Any) -> Refusal:
    """Refuses a name, with the nearest that would have done."""
    if guess := nearest(name, known):
        reason = say(
            'There is no {what} "{name}". Did you mean "{guess}"?', what=what, name=name, guess=guess
        )
    else:
        reason = say('There is no {what} "{name}".', what=what, name=name)
    return Refusal("invalid", reason, **details)

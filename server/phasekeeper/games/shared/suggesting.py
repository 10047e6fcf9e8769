"""`suggest`: the command that the autopilot would give next."""

from collections.abc import Sequence
from typing import Generic, TypeVar

from phasekeeper.engine.command import Command
from phasekeeper.engine.context import Context
from phasekeeper.engine.declaring import Id, Square
from phasekeeper.engine.records import Record
from phasekeeper.engine.state import Participant
from phasekeeper.engine.text import Text
from phasekeeper.engine.values import WrittenCommand

C = TypeVar("C", bound=Context)


class Suggestion(Record, kw_only=True):
    #: Legal now, and to be sent as it is.
    command: WrittenCommand
    #: What it is in a few words, and why in a line.
    label: Text
    why: Text
    #: Whom it is for. Left out of a command that only moves the fight on.
    actor: str | None = None
    #: "Play the NPCs" may send it unasked: it is no player's decision, and none that is kept for the GM.
    automatic: bool
    #: To draw: the way, whom it is aimed at, and an area's squares.
    path: Sequence[Square] = ()
    targets: Sequence[str] = ()
    area: Sequence[Square] = ()


def plays_itself(combatant: Participant) -> bool:
    return combatant.kind != "pc" and not combatant.by_hand


class Suggest(Command[C, Suggestion], Generic[C], kw_only=True):
    """A game's subclass answers for whoever owes a decision, or else is up, or else moves the fight on."""

    names = ("suggest", "suggest-action")
    kind = "query"
    gives_way = True
    ponders = True

    actor: Id | None = None

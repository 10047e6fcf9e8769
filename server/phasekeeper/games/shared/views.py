"""What a view shows of a combatant in any game."""

from collections.abc import Sequence
from typing import TypedDict

from phasekeeper.engine.context import Context
from phasekeeper.engine.declaring import Amount, Square
from phasekeeper.engine.records import Record
from phasekeeper.engine.text import Text


class Gauge(Record):
    #: As `set` takes it, with dots for nesting.
    name: str
    label: Text
    value: int
    max: int


class CombatantView(Record, kw_only=True):
    name: str
    kind: str
    side: str
    at: Square | None
    span: tuple[int, int]
    elevation: Amount
    level: str | None
    hidden: bool
    portrait: str | None
    external_id: str | None
    #: Whether the viewer commands it.
    yours: bool
    #: Empty where the viewer may not know its values.
    gauges: Sequence[Gauge]
    tags: Sequence[Text]


class Outside(TypedDict):
    """The arguments of a `CombatantView` that anyone who sees the combatant may know."""

    name: str
    kind: str
    side: str
    at: Square | None
    span: tuple[int, int]
    elevation: Amount
    level: str | None
    hidden: bool
    portrait: str | None
    external_id: str | None
    yours: bool


def outside_of(context: Context, combatant: str) -> Outside:
    found = context.state.combatants[combatant]
    return Outside(
        name=found.name,
        kind=found.kind,
        side=found.side,
        at=found.at,
        span=found.span,
        elevation=found.elevation,
        level=found.level,
        hidden=found.hidden,
        portrait=found.portrait,
        external_id=found.external_id,
        yours=context.controls(combatant),
    )

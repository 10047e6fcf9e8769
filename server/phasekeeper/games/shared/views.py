"""What a view shows of a combatant in any game."""

from collections.abc import Sequence
from typing import TypedDict

from phasekeeper.engine.declaring import Amount, Square
from phasekeeper.engine.records import Record
from phasekeeper.engine.text import Text
from phasekeeper.games.shared.arena import Arena, body_of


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
    height: Amount | None = None
    shape: str | None = None
    #: Those that it covers, for a token of several hexes.
    cells: Sequence[Square] | None = None
    offset: tuple[float, float] | None = None
    rides: str | None = None
    #: For the GM alone.
    notes: str | None = None


class Outside(TypedDict):
    """The arguments of a `CombatantView` that are the same in every game."""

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
    height: Amount | None
    shape: str | None
    cells: Sequence[Square] | None
    offset: tuple[float, float] | None
    rides: str | None
    notes: str | None


def outside_of(context: Arena, combatant: str) -> Outside:
    found, grid = context.state.combatants[combatant], context.map.grid
    body = body_of(found) if grid.family == "hex" and found.span != (1, 1) else None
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
        height=found.height,
        shape=found.shape,
        cells=grid.under(body) if body else None,
        offset=found.offset if grid.family == "gridless" else None,
        rides=found.rides if context.sees(found.rides) else None,
        notes=found.notes if context.is_gm else None,
    )

"""What a combatant is in every game: who it is, where it stands, and who may see it."""

from collections.abc import Callable, Mapping
from typing import Annotated, TypedDict

from msgspec import UNSET, UnsetType

from phasekeeper.engine import limits, sealed, waiting
from phasekeeper.engine.context import Context
from phasekeeper.engine.declaring import NULL, SIGNED, Amount, Ask, Bounds, Id, Spelling, Square, Word
from phasekeeper.engine.records import Record
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.state import Participant
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.arena import Arena, body_of
from phasekeeper.games.shared.packs import label
from phasekeeper.games.shared.riding import seat
from phasekeeper.geometry.records import TALLEST, Shape

_Side = Annotated[int, Bounds(1, 20)]
Span = tuple[_Side, _Side]
Height = Annotated[
    Amount,
    Bounds(0, TALLEST),
    Ask(
        say("Height"),
        hint=say("In squares. Left empty, as tall as it is wide."),
        advanced=True,
        fractional=True,
    ),
]
_Astray = Annotated[Amount, Bounds(-1, 1), SIGNED]
Offset = tuple[_Astray, _Astray]
Level = Annotated[str | None, NULL]


class Spec(Record, kw_only=True):
    """What a scenario, an `add` or a `set` says of a combatant. What it leaves out is None, or else `UNSET`."""

    profile: Word | None = None
    name: str | None = None
    side: Annotated[Id | None, Ask(say("Side"), hint=say("Enemies are those of another side."))] = None
    at: Square | UnsetType | None = UNSET
    span: Span | None = None
    elevation: Amount | None = None
    level: str | UnsetType | None = UNSET
    height: Height | UnsetType | None = UNSET
    shape: Shape | UnsetType | None = UNSET
    offset: Offset | UnsetType | None = UNSET
    rides: Id | UnsetType | None = UNSET
    hidden: bool | None = None
    by_hand: Annotated[
        bool | None,
        Ask(say("Played by hand"), hint=say("The autopilot stops for you on its turn."), advanced=True),
    ] = None
    notes: Annotated[
        Annotated[str, Spelling("text", limits.TEXT_LENGTH)] | UnsetType | None,
        Ask(say("Notes"), hint=say("For you, not the players."), advanced=True),
    ] = UNSET
    #: A token's UUID.
    external_id: str | UnsetType | None = UNSET
    #: The profile that its token has saved, as text. It is kept here so that an undo can put it back.
    external_profile: Annotated[str, Spelling("text", limits.PROFILE_LENGTH)] | None = None
    #: Who this is from fight to fight, such as an actor's UUID. Its id, if not given.
    character: str | None = None
    portrait: Annotated[str, Spelling("text", 1000)] | None = None


class Identity(TypedDict):
    """The arguments that make a `Participant`."""

    name: str
    kind: str
    side: str
    at: Square | None
    span: tuple[int, int]
    elevation: Amount
    level: str | None
    hidden: bool
    external_id: str | None
    character: str
    portrait: str | None
    external_profile: str | None
    height: Amount | None
    shape: str | None
    offset: tuple[float, float] | None
    rides: str | None
    by_hand: bool
    notes: str | None


def identity(combatant: str, spec: Spec, kind: str | None) -> Identity:
    return Identity(
        name=label(combatant, spec.name),
        kind=kind or "npc",
        side=spec.side or ("players" if kind == "pc" else "opposition"),
        at=spec.at or None,
        span=spec.span or (1, 1),
        elevation=spec.elevation or 0,
        level=None if spec.level is UNSET else spec.level,
        hidden=bool(spec.hidden),
        external_id=None if spec.external_id is UNSET else spec.external_id,
        character=combatant if spec.character is None else spec.character,
        portrait=spec.portrait,
        external_profile=spec.external_profile,
        height=spec.height or None,
        shape=spec.shape or None,
        offset=spec.offset or None,
        rides=spec.rides or None,
        by_hand=bool(spec.by_hand),
        notes=spec.notes or None,
    )


def check_place(arena: Arena, combatant: Participant) -> None:
    body = body_of(combatant)
    if body is not None and not arena.map.contains(body):
        reason = say("[{x}, {y}] is off the map.", x=body.at[0], y=body.at[1])
        raise Refusal("invalid", reason, path=["at"])


#: Makes a game's combatant of its id and its checked fields.
Recruit = Callable[[str, Json], Participant]


def _enrol(arena: Arena, combatant: str, spec: Json, recruit: Recruit) -> None:
    combatants = arena.state.combatants
    if combatant in combatants:
        raise Refusal("invalid", say('There is already a combatant "{id}".', id=combatant))
    if len(combatants) >= limits.COMBATANTS:
        raise Refusal("invalid", say("A fight is limited to {limit} combatants.", limit=limits.COMBATANTS))
    newcomer = recruit(combatant, spec)
    check_place(arena, newcomer)
    arena.state.combatants = {**combatants, combatant: newcomer}


def enlist(arena: Arena, combatant: str, spec: Json, recruit: Recruit) -> None:
    _enrol(arena, combatant, spec, recruit)
    seat(arena, combatant)


def enlist_all(arena: Arena, specs: Mapping[str, Json], recruit: Recruit) -> None:
    """A refusal's `path` is made to start at the top of the scenario, so that its line can be found."""
    combatant = ""
    try:
        for combatant, spec in specs.items():
            _enrol(arena, combatant, spec, recruit)
        # A rider may be listed before its mount.
        for combatant in specs:
            seat(arena, combatant)
    except Refusal as refusal:
        refusal.details["path"] = ["combatants", combatant, *refusal.details.get("path", ())]
        raise


def dismiss(context: Context, combatant: str) -> Participant:
    """Takes a combatant out of the fight, with whatever it owed or had chosen."""
    context.require_seen(combatant)
    waiting.excuse(context, combatant)
    sealed.discard(context, combatant)
    staying = dict(context.state.combatants)
    leaving = staying.pop(combatant)
    context.state.combatants = staying
    for rider in (each for each in staying.values() if each.rides == combatant):
        rider.rides = None
    return leaving


def knows_values(context: Context, combatant: str) -> bool:
    """Whether the viewer may see a combatant's wounds and stats. An NPC's are the GM's by default."""
    if context.controls(combatant):
        return True
    return context.sees(combatant) and (
        context.state.combatants[combatant].kind == "pc" or context.state.options.players_see_npc_values
    )

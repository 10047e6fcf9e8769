"""What the module's own events answer, beside `ok`."""

from typing import NotRequired, TypedDict

from phasekeeper.engine.declaring import Square
from phasekeeper.engine.text import Text
from phasekeeper.engine.values import Json
from phasekeeper.preparation.own_pack import PackImport


class Leased(TypedDict):
    epoch: int | None


class FightBegun(TypedDict):
    encounter: str
    mark: Json


class CombatRead(TypedDict):
    #: What `foundry-begin` would begin.
    scenario: Json


class TokenToPlace(TypedDict):
    #: Its name less any number, which an actor may have.
    sort: str
    pc: bool
    #: In Foundry's own fields.
    token: Json
    profile: Json


class Placing(TypedDict):
    rules: str
    title: str
    tokens: list[TokenToPlace]
    #: What the scene lacks, as the brush keeps it.
    props: list[Json]
    rough: list[Json]
    #: In Foundry's own fields, and only for a scene that has none.
    walls: list[Json]
    #: Each the `id` of one of the scene's walls, and its `cover`.
    rulings: list[Json]
    #: Those that the scenario states.
    options: Json
    optional_packs: list[str]
    content: PackImport
    notices: list[Text]


class Member(TypedDict):
    id: str
    token: str
    secret: bool


class Drag(TypedDict):
    key: str
    token: str
    actor: str
    #: `to` or `path`, and any `elevation` and `offset`, as a move takes it.
    move: Json
    user: str | None


class Question(TypedDict):
    key: str
    kind: str
    token: str | None
    text: Text
    foundry: Text
    service: Text
    squares: NotRequired[dict[str, Square]]


class Problem(TypedDict):
    token: str
    name: str
    missing: bool
    spare: NotRequired[bool]
    reason: Text


class Notice(TypedDict):
    text: Text
    dragged: str | None


class Writes(TypedDict):
    """The changes themselves have the shapes of Foundry's documents."""

    enlist: list[str]
    dismiss: list[str]
    doors: list[Json]
    profiles: list[Json]
    combatants: list[Json]
    tokens: list[Json]
    sheets: list[Json]
    icons: list[Json]
    cards: list[Json]
    turn: Json | None
    turn_starts: bool
    mark: Json | None


class Synced(TypedDict):
    seq: int
    frame: Json | None
    grid: str | None
    tracker: dict[str, bool]
    members: list[Member]
    #: The names of those in the fight's pack.
    conditions: dict[str, str]
    proposal: Drag | None
    questions: list[Question]
    problems: list[Problem]
    notices: list[Notice]
    differences: list[Text]
    halt: Text | None
    stranded: bool
    writes: Writes | None

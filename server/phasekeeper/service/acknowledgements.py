"""What each event answers, beside `ok`. The JSON Schemas and the module's types are made from these."""

from typing import Any, NotRequired, TypedDict

from phasekeeper.engine.log import EntryKind
from phasekeeper.engine.offers import Field, Option
from phasekeeper.engine.report import Report
from phasekeeper.engine.text import Text
from phasekeeper.engine.values import Json, WrittenCommand
from phasekeeper.formats.pictures import Box
from phasekeeper.preparation.balance import Balance, NpcSort
from phasekeeper.preparation.own_pack import PackImport
from phasekeeper.store.encounters import Listing
from phasekeeper.store.pictures import Picture


class Done(TypedDict):
    pass


class Created(TypedDict):
    encounter: str


class Commanded(TypedDict):
    seq: int
    result: Json
    report: Report | None


class Viewed(TypedDict):
    seq: int
    state: Json
    #: For a `lean` view, in place of the state's offers.
    parts: NotRequired[list[Any]]


class LogEntry(TypedDict):
    seq: int
    kind: EntryKind
    origin: int
    secret: NotRequired[bool]
    amends: NotRequired[int]
    report: Report


class Logged(TypedDict):
    seq: int
    entries: list[LogEntry]


class Listed(TypedDict):
    encounters: list[Listing]


class Exported(TypedDict):
    text: str
    filename: str


class OptionalPack(TypedDict):
    """One that a fight has only if its `packs` say `{builtin: name}`."""

    name: str
    title: str


class NextFight(TypedDict):
    scenario: Json
    #: Those that the last fight lacked, and that would fit its pack.
    optional_packs: list[OptionalPack]
    warnings: list[str]


class CatalogGame(TypedDict):
    name: str
    title: Text
    board: str | None
    simulates: bool
    pack: Json
    forms: dict[str, list[Field]]
    presets: dict[str, Json]
    default_options: Json
    optional_packs: list[OptionalPack]
    #: What no new action should be called: the commands, and the kinds of action.
    reserved: list[str]


class Example(TypedDict):
    name: str
    title: str
    rules: str


class Catalog(TypedDict):
    games: list[CatalogGame]
    examples: list[Example]


class FileOpened(TypedDict):
    scenario: Json
    steps: list[WrittenCommand]
    tokens: NotRequired[list[Json]]
    warnings: list[str]
    #: The names to choose a `scene` from, where the file holds several. The rest is then empty.
    scenes: NotRequired[list[str]]
    #: Where a Foundry scene has its picture.
    usual_box: NotRequired[Box]


class Pictured(TypedDict):
    picture: Picture | None
    #: Where the map's file says that a picture goes.
    usual_box: NotRequired[Box]


class PackImported(PackImport):
    #: What was skipped or guessed at.
    notices: list[str]


class PackExported(TypedDict):
    base64: str
    filename: str
    #: The entries that this kind of file can't hold.
    left_out: list[str]


class SetUp(Exported):
    sorts: list[NpcSort]
    #: The PCs' first.
    sides: list[str]
    #: Those that are worth varying, each like `stats.PA`.
    stats: list[Option]


class Balanced(Balance, Exported):
    """With the balanced set-up as a file."""

    #: For a fight that hasn't started, what makes it so.
    commands: list[WrittenCommand]


class Estimate(TypedDict):
    share: float
    low: float
    high: float


class Lengths(TypedDict):
    mean: float
    median: float
    shortest: int
    longest: int


class FightsOfLength(TypedDict):
    rounds: int
    fights: int


class Fortunes(TypedDict):
    """One combatant's. The amounts are means."""

    name: str
    side: str
    down: Estimate
    stun_lost: float
    lethal_lost: float
    shots: float
    reloads: float
    mana: float


class FirstFights(TypedDict):
    wins: dict[str, int]
    draw: int | None


class Simulated(TypedDict):
    seq: int
    seed: int
    fights: int
    wins: dict[str, int]
    draws: int
    chances: dict[str, Estimate]
    draw_chance: Estimate
    phases: Lengths
    rounds: list[FightsOfLength]
    combatants: dict[str, Fortunes]
    examples: FirstFights
    seconds: float

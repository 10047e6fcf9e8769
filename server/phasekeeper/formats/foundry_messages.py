"""The payloads of the events that the Foundry module sends."""

from phasekeeper.engine import limits
from phasekeeper.formats.fields import Anything, Choice, Flag, Many, Named, Number, Whole, Words
from phasekeeper.formats.messages import AboutEncounter, Nothing, SentFile
from phasekeeper.formats.packs import PACKS
from phasekeeper.formats.schema import Part, Shape
from phasekeeper.geometry.layout import MOST_WALLS

_LARGEST = 2**53
#: For what a token's owner can write. That is read forgivingly, so that it can't hold up the table.
_ANY_TEXT = 1_000_000


def _stamp() -> Words:
    return Words(_ANY_TEXT, allow_none=True, load_default=None)


def _number(*, allow_none: bool = False) -> Number:
    return Number(-1e308, 1e308, required=True, allow_none=allow_none)


class Lease(Shape):
    world = Words(required=True)
    user = Words(required=True)
    #: One tab of that user's.
    client = Words(required=True)
    take = Flag(load_default=False)


class AsWriter(Shape):
    world = Words(required=True)
    epoch = Whole(0, _LARGEST, required=True)


class TrackerRow(Shape):
    hidden = Flag(required=True)
    defeated = Flag(required=True)
    #: Whether its actor has the defeated status; null if it can't have one.
    status = Flag(required=True, allow_none=True)
    initiative = _number(allow_none=True)
    badge = _stamp()
    stamp = _stamp()


class SystemField(Shape):
    name = Words(required=True)
    path = Words(required=True)
    value = _number()
    max = _number(allow_none=True)
    #: Whether both are what the game system gives a new actor; null if that isn't known.
    default = Flag(allow_none=True, load_default=None)


class Sheet(Shape):
    #: The game system's own fields that values are mapped to.
    mapped = Many(Part(SystemField), load_default=list)
    #: The module's flag of values, flattened.
    values = Anything(load_default=dict)
    stamp = _stamp()


class Editor(Shape):
    field = Words(_ANY_TEXT, required=True)
    gm = Flag(required=True)
    user = Words(allow_none=True, load_default=None)


class Icons(Shape):
    """By the names of conditions."""

    shown = Many(Words(), required=True)
    #: Those that a fight last put there, and whether that was this fight.
    written = Many(Words(), required=True)
    ours = Flag(required=True)


class Token(Shape):
    uuid = Words(required=True)
    #: As in a scene export.
    source = Anything(required=True)
    on_scene = Flag(load_default=True)
    portrait = Anything(allow_none=True, load_default=None)
    character = Words(allow_none=True, load_default=None)
    player_owned = Flag(load_default=False)
    profile = Anything(allow_none=True, load_default=None)
    stamp = _stamp()
    #: The pixels that its latest drag went through, from where it began.
    drag = Many(Many(_number(), 2, 2), most=limits.PATH_LENGTH, load_default=list)
    moving = Flag(load_default=False)
    combatant = Part(TrackerRow, required=True)
    sheet = Part(Sheet, required=True)
    icons = Part(Icons, allow_none=True, load_default=None)
    by = Many(Part(Editor), load_default=list)


class ReadCombat(Shape):
    world = Words(required=True)
    #: As `create` takes it, less its map and combatants.
    scenario = Anything(required=True)
    scene = Anything()
    tokens = Many(Part(Token), required=True)


class BeginCombat(AsWriter, ReadCombat):
    id = Words(required=True)


class Place(Shape):
    #: A scenario, and the files that it names.
    files = Many(Part(SentFile), 1, 100, required=True)
    scene = Anything(required=True)
    #: By rule set, the world's own.
    packs = Named(Words(), Named(Words(), Anything(allow_none=True)), load_default=dict)


class Mark(Shape):
    """The flag that ties a combat to its encounter."""

    version = Whole(1, 1, required=True)
    encounter = Words(required=True)
    rules = Words(required=True)
    #: Everything up to here has been written back; -1 before the first write.
    seq = Whole(-1, _LARGEST, required=True)
    #: A digest of that entry, which tells it from another with its `seq` in a restored database.
    proof = Words(required=True)
    #: Goes up when `seq`s begin to be used again, so that new cards get new ids.
    timeline = Whole(0, _LARGEST, required=True)
    #: Digests of the tokens that were in the fight.
    members = Many(Words(), required=True)
    #: Whether the fight has had a turn order.
    clocked = Flag(required=True)
    #: The mismatch of diagonal rules that the GM was last told of.
    ruler = Words(required=True)
    #: A digest of what the GM was last told is left out of the map.
    warned = Words()
    #: Names the turn that the tracker was last put on, so that a new one is started only once.
    turn = Words()
    ended = Flag()


class Door(Shape):
    id = Words(required=True)
    ds = Whole(0, 2, required=True)
    stamp = _stamp()


class Answer(Shape):
    key = Words(required=True)
    keep = Choice("foundry", "service", required=True)


class Archive(AsWriter, AboutEncounter):
    pass


class Sync(AsWriter, AboutEncounter):
    mark = Part(Mark, required=True)
    system = Words(required=True)
    #: Foundry's setting `core.gridDiagonals`.
    ruler = Whole(0, required=True)
    #: Whether conditions are shown as status icons.
    icons = Flag(load_default=False)
    mirror_turns = Flag(load_default=True)
    #: Sent on connecting, and when the map has changed.
    scene = Anything()
    doors = Many(Part(Door), most=MOST_WALLS, load_default=list)
    tokens = Many(Part(Token), required=True)
    #: The world's own, as they are now.
    packs = Many(Anything(), most=PACKS)
    answers = Many(Part(Answer), most=100_000, load_default=list)


MESSAGES: dict[str, Shape] = {
    "foundry-hello": Nothing(),
    "foundry-lease": Lease(),
    "foundry-begin": BeginCombat(),
    "foundry-set-up": ReadCombat(),
    "foundry-place": Place(),
    "foundry-sync": Sync(),
    "foundry-archive": Archive(),
}

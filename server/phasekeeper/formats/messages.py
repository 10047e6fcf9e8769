"""The payloads of the service's events."""

import base64
from collections.abc import Iterable
from typing import Any

from marshmallow import ValidationError

from phasekeeper.engine import limits
from phasekeeper.engine.values import Json
from phasekeeper.formats.fields import Anything, Choice, Flag, Id, Many, Named, Number, Whole, Words
from phasekeeper.formats.packs import PACKS
from phasekeeper.formats.schema import Part, Shape

#: Raised only when a client of the last protocol could no longer be served.
PROTOCOL = 1
MESSAGE_BYTES = 32 * 1024 * 1024
LOG_ENTRIES = 1000
_LAST_SEQ = 2**53


def seq_field(*, required: bool = False) -> Whole:
    return Whole(0, _LAST_SEQ, required=required, allow_none=not required)


class Nothing(Shape):
    pass


class AboutEncounter(Shape):
    encounter = Words(required=True)


class AsViewer(AboutEncounter):
    # Null is refused: a client that lost its player's list mustn't become the GM by it.
    viewer = Many(Id(), most=limits.ENTRIES, single=True, data_key="as")


class View(AsViewer):
    lean = Flag()


class Create(Shape):
    scenario = Anything(required=True)
    id = Words(allow_none=True)


class GiveCommand(AsViewer):
    id = Words(required=True)
    command = Anything(required=True)
    #: For an `add` or a `set` that names a weapon made since the fight began.
    packs = Many(Anything(), most=PACKS)
    after = seq_field()
    #: `after` holds for a sealed choice too.
    strict = Flag()


class ReadLog(AsViewer):
    after = seq_field()
    limit = Whole(1, LOG_ENTRIES, load_default=200)


class AwaitChange(AboutEncounter):
    after = seq_field()


class Export(AboutEncounter):
    format = Choice("scenario", "report", "archive", load_default="scenario")


class Sequel(AboutEncounter):
    scenario = Anything()
    packs = Many(Anything(), most=PACKS)


class Import(Shape):
    text = Words(MESSAGE_BYTES, required=True)


class Catalog(Shape):
    encounter = Words()
    rules = Words(allow_none=True)
    packs = Anything(allow_none=True)


class Base64(Words):
    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        try:
            return base64.b64decode(value, validate=True)
        except (TypeError, ValueError):
            raise ValidationError("Expected a file's content, in base64.") from None


class SentFile(Shape):
    name = Words(1000, required=True)
    base64 = Base64(MESSAGE_BYTES, required=True)


def files_of(sent: Iterable[Json]) -> dict[str, bytes]:
    return {each["name"]: each["base64"] for each in sent}


class AboutPack(Shape):
    rules = Words(required=True)
    #: The GM's own.
    pack = Named(Words(), Anything(allow_none=True), load_default=dict)


class ImportPack(AboutPack):
    files = Many(Part(SentFile), 1, PACKS // 2, required=True)


class ExportPack(AboutPack):
    format = Choice("yaml", "xlsx", "csv", load_default="yaml")
    title = Words(load_default="My pack")


class AboutSetUp(Shape):
    """One of the two."""

    encounter = Words()
    #: As `create` takes it.
    scenario = Anything()


class Open(Shape):
    example = Words()
    text = Words(MESSAGE_BYTES)
    #: One file, or those of a compendium's folder.
    files = Many(Part(SentFile), 1, 1000)
    #: A scenario, and the files that it names.
    together = Many(Part(SentFile), 1, 100)
    name = Words(load_default="upload")
    scene = Words()


class PictureBox(Shape):
    """Where a map's picture lies, in squares."""

    left = Number(required=True)
    top = Number(required=True)
    width = Number(0.01, required=True)
    height = Number(0.01, required=True)


class AboutPicture(AboutEncounter):
    #: Another fight, whose picture this one is to have.
    source = Words(data_key="from", attribute="from")
    box = Part(PictureBox)
    #: As `open` gave it.
    usual_box = Part(PictureBox)
    remove = Flag()


MESSAGES: dict[str, Shape] = {
    "create": Create(),
    "command": GiveCommand(),
    "view": View(),
    "log": ReadLog(),
    "list": Nothing(),
    "delete": AboutEncounter(),
    "export": Export(),
    "sequel": Sequel(),
    "import": Import(),
    "catalog": Catalog(),
    "open": Open(),
    "picture": AboutPicture(),
}

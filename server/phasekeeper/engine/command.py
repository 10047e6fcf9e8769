"""A command: its fields, which are its shape on the wire, and all that the engine asks of it."""

from collections.abc import Iterable
from functools import cache
from typing import Annotated, Any, ClassVar, Generic, Literal, Self, TypeVar, get_type_hints

import msgspec

from phasekeeper.engine.context import Context
from phasekeeper.engine.declaring import Cards, Items, Word, is_inline
from phasekeeper.engine.offers import Offer
from phasekeeper.engine.records import Record, plain, typed
from phasekeeper.engine.report import Report
from phasekeeper.engine.values import Json

C = TypeVar("C", bound=Context)
R = TypeVar("R", bound=Record)


class Command(Record, Generic[C, R], kw_only=True):
    #: The words for it under `do`.
    names: ClassVar[tuple[str, ...]] = ()
    #: `actor` lets the player of the command's `actor` give it. The GM can give any.
    who: ClassVar[Literal["gm", "actor", "anyone"]] = "gm"
    #: A `query` changes nothing, isn't logged, and itself answers only what the viewer may know.
    #: A `sealed` command is a blind choice, and neither its result nor its report may depend on what was chosen.
    #: A `map` command edits the map, and is never undone.
    kind: ClassVar[Literal["action", "query", "sealed", "map"]] = "action"
    #: It opens sealed choices, so undoing it is announced.
    reveals: ClassVar[bool] = False
    #: A number typed with a sign is a change to its `actor`'s. The command is run, and logged, with the outcome.
    adjusts: ClassVar[bool] = False
    #: It is newer than some packs, so a pack's action may have one of its names, and then wins.
    gives_way: ClassVar[bool] = False
    #: It is between two combatants and searches for no route, so the service needn't give it a thread.
    brief: ClassVar[bool] = False
    #: A query that may search for long, and that no command should have to wait for.
    ponders: ClassVar[bool] = False

    do: Word
    shuffles: Annotated[list[Cards], Items(most=400)] | None = None

    @classmethod
    def read(cls, checked: Json) -> Self:
        if inline := _inline_field(cls):
            rest = {key: value for key, value in checked.items() if key not in cls.__struct_encode_fields__}
            checked = checked | {inline: rest}
        return typed(checked, cls)

    @classmethod
    def result_type(cls) -> type[Record]:
        return returned_by(cls.run)

    @classmethod
    def read_result(cls, stored: Json) -> Record:
        return typed(stored, cls.result_type())

    def written(self) -> Json:
        """What `read` would take."""
        data: Json = plain(self)
        inline = _inline_field(type(self))
        if inline:
            data |= data.pop(inline)
        return data

    @classmethod
    def offers(cls, context: C) -> Iterable[Offer]:
        """The ways in which the viewer can give it now."""
        return ()

    @classmethod
    def present_values(cls, context: C, actor: str, stored: Json) -> Json:
        """For one that `adjusts`: the actor as it is stored, under the names that the command gives its fields."""
        return stored

    @classmethod
    def full_values(cls, context: C, checked: Json) -> dict[str, float]:
        """For one that `adjusts`: by field, such as `ammo.pistol`, where a gain stops."""
        return {}

    def run(self, context: C) -> R:
        """Is the one legality check too: it raises `Refusal`, and all that it changed is thrown away."""
        raise NotImplementedError

    def tell(self, context: C, result: R) -> R | None:
        """The result as a player may know it, built from the fields allowed. None if they mustn't know of it."""
        return None

    def report(self, context: C, result: R) -> Report | None:
        """For a player it is given what `tell` returned. It adds nothing secret, and never asks who is reading."""
        return None


@cache
def _inline_field(command: type[Command[Any, Any]]) -> str | None:
    return next((each.name for each in msgspec.structs.fields(command) if is_inline(each.type)), None)


@cache
def returned_by(method: object) -> type[Record]:
    result: type[Record] = get_type_hints(method)["return"]
    return result

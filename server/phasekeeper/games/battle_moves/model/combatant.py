"""A combatant: as a scenario or a pack describes it, as a form asks for it, and as a fight keeps it."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import UNSET, UnsetType

from phasekeeper.engine.declaring import SIGNED, Ask, Bounds, Count, Id, Positive, Some, Word
from phasekeeper.engine.forms import form_of
from phasekeeper.engine.offers import Field, option
from phasekeeper.engine.records import Frozen, Record
from phasekeeper.engine.state import Participant
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.games.battle_moves.model import words
from phasekeeper.games.battle_moves.model.moves import Size, Stat
from phasekeeper.games.shared.blind.setting_up import BlindSpec, nested_form
from phasekeeper.games.shared.packs import ready_made

Points = Annotated[int, Bounds(1, 3)]
BUDGET_OPTIONS = [option(points, str(points), hint) for points, hint in words.BUDGETS.items()]
_USUAL_LIMIT = say("Leave it empty for the usual limit of a PC, an NPC or a gang.")
_TAKING_BACK = say("Untick it to take a death back, and Out too to get them up.")


class SheetStats(Record):
    """Only hard and sharp are rolled here. The other three are accepted so that a whole sheet can be copied."""

    hard: Annotated[int | None, SIGNED, Ask(say("Hard"), min=-9, max=9)] = None
    sharp: Annotated[int | None, SIGNED, Ask(say("Sharp"), min=-9, max=9)] = None
    cool: Annotated[int | None, SIGNED] = None
    hot: Annotated[int | None, SIGNED] = None
    weird: Annotated[int | None, SIGNED] = None


class MovesSpec(BlindSpec, kw_only=True):
    stats: Annotated[Mapping[Stat, int] | None, Some(SheetStats)] = None
    weapon_harm: Annotated[Count | None, Ask(say("Weapon's harm"))] = None
    armor: Annotated[Count | None, Ask(say("Armor"))] = None
    ap: Annotated[bool | None, Ask(say("Armor-piercing"))] = None
    size: Annotated[Size | None, Ask(say("Size"), *words.SIZES.values())] = None
    budget: Annotated[
        Points | None, Ask(say("An NPC's points each round"), options=BUDGET_OPTIONS, advanced=True)
    ] = None
    harm_limit: Annotated[
        Positive | UnsetType | None,
        Ask(say("Out at this much harm"), hint=_USUAL_LIMIT, advanced=True, house=True),
    ] = UNSET
    harm: Annotated[Count | None, Ask(say("Harm"))] = None


class MovesCorrection(MovesSpec, kw_only=True):
    #: The virtual tabletop's word for `out`.
    defeated: bool | None = None
    dead: Annotated[bool | None, Ask(say("Dead"), hint=_TAKING_BACK)] = None
    position: Annotated[int | None, Ask(say("Position"))] = None
    in_sight: Annotated[bool | None, Ask(say("In sight"))] = None
    part_of: Id | UnsetType | None = UNSET


_FIGHTING = ("weapon_harm", "armor", "ap", "size", "budget", "harm_limit", "by_hand", "notes")
TRAITS_FORM = [
    *form_of(MovesSpec, only=("kind", "side")),
    *nested_form("stats", SheetStats),
    *form_of(MovesSpec, only=_FIGHTING),
]
#: Where a sign is the number's own, and not a change to it as in the other boxes.
_SIGN_NOTES = {
    "position": say("+1 adds 1, but -1 sets it to −1."),
    "stats.hard": say("+1 sets it to +1."),
    "stats.sharp": say("+1 sets it to +1."),
}
CORRECTION_FORM: list[Field] = [
    each | {"note": _SIGN_NOTES[each["name"]]} if each["name"] in _SIGN_NOTES else each
    for each in (
        *form_of(MovesCorrection, only=("harm", "position", "in_sight")),
        *TRAITS_FORM,
        *form_of(MovesCorrection, only=("out", "dead", "hidden")),
    )
]


class MovesPack(Record):
    profiles: Mapping[
        Word, Annotated[Json, ready_made(MovesSpec, "name", "kind", "side", "stats", *_FIGHTING)]
    ] = {}


class MovesKeepsake(Frozen, frozen=True):
    """What a PC takes to the next fight."""

    #: None where a sheet holds it. The sheet then says whether they are out, too.
    harm: Count | None = None
    out: bool = False
    dead: bool = False


class Battler(Participant, kw_only=True):
    stats: Mapping[Stat, int]
    weapon_harm: int
    armor: int
    ap: bool
    size: Size
    harm: int
    #: None leaves it to the options.
    harm_limit: int | None
    out: bool
    dead: bool
    #: Its points each round, while it is an NPC.
    budget: int
    #: The NPC that chooses, and takes harm, for this token.
    part_of: str | None
    position: int
    in_sight: bool

    @property
    def is_down(self) -> bool:
        return self.out

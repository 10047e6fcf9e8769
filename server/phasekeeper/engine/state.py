"""What every game's state has. A game adds its own fields, and narrows these to its own types.

A field typed as a `list`, a `dict` or a `Record` is copied for each command, and rules may change it in place.
One typed as a `Mapping`, a `Sequence`, a tuple or a `Frozen` is shared between copies, and must be replaced.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

from phasekeeper.engine.declaring import Amount, Ask, Square
from phasekeeper.engine.records import Frozen, Record
from phasekeeper.engine.text import say


class Options(Frozen, omit_defaults=False, frozen=True, cache_hash=True, kw_only=True):
    diagonals: Annotated[
        Literal[
            "alternating", "equidistant", "exact", "approximate", "rectilinear", "alternating-2", "illegal"
        ],
        Ask(
            say("Diagonals"),
            *(say("Alternating: 1, 2, 1"), say("Always 1"), say("Exact: √2"), say("Always 1.5")),
            *(say("Always 2"), say("Alternating: 2, 1, 2"), say("No diagonal steps")),
        ),
    ] = "alternating"
    creature_cover: Annotated[bool, Ask(say("Creatures give soft cover"), house=True)] = False
    players_enter_cards: Annotated[bool, Ask(say("Players may enter real cards and dice"))] = False
    players_overrule: Annotated[bool, Ask(say("Players may overrule and add modifiers"))] = False
    players_undo: Annotated[bool, Ask(say("Players may undo"))] = False
    players_see_odds: Annotated[bool, Ask(say("Players see the odds"))] = False
    players_see_npc_values: Annotated[bool, Ask(say("Players see NPCs' wounds and stats"))] = False


class Participant(Record, kw_only=True):
    """Who a combatant is and where it stands, in any game."""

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
    external_profile: str | None = None
    #: In squares. None for its longer span.
    height: Amount | None = None
    #: Of a token of several hexes, as the geometry names it. None for the usual.
    shape: str | None = None
    #: On a gridless map, how far from `at` it really stands.
    offset: tuple[float, float] | None = None
    rides: str | None = None
    #: An NPC that the autopilot leaves to the GM.
    by_hand: bool = False
    #: The GM's own, which no player is shown.
    notes: str | None = None

    @property
    def is_down(self) -> bool:
        return False

    @property
    def in_reserve(self) -> bool:
        return False


class Owed(Frozen, frozen=True):
    """A decision that play is waiting for."""

    actor: str
    decision: str


class State(Record, omit_defaults=False, kw_only=True):
    """As it is stored, it also has the `pack`. A new field needs a default, for the fights stored without it."""

    title: str
    options: Options
    #: By id, in listed order.
    combatants: Mapping[str, Participant] = {}
    #: Those that aren't as the map has them drawn.
    doors: Mapping[str, str] = {}
    #: Blind choices, by who made them.
    sealed: Mapping[str, object] = {}
    waiting: Sequence[Owed] = []
    ended: bool = False

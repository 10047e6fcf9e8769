"""The interface that a game implements. Nothing above it asks which game it is."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, NotRequired, TypedDict

from phasekeeper.engine.context import Context
from phasekeeper.engine.offers import Field, Offer
from phasekeeper.engine.report import Report
from phasekeeper.engine.text import Text
from phasekeeper.engine.values import Command, Json, Result, Setup, State


@dataclass(frozen=True)
class CommandRule:
    """`run` is the one legality check too: it raises `Refusal`, and all it changed is thrown away."""

    run: Callable[[Context, Command], Result]
    #: `actor` lets the player of the command's `actor` give it. The GM can give any.
    who: Literal["gm", "actor", "anyone"] = "gm"
    #: A `query` changes nothing, isn't logged, and itself answers only what `context.viewer` may know.
    #: A `sealed` command is a blind choice, and its result must not depend on what was chosen.
    #: A `map` command edits the map, and is never undone.
    kind: Literal["action", "query", "sealed", "map"] = "action"
    #: It opens sealed choices, so undoing it is announced.
    reveals: bool = False


class Track(NamedTuple):
    """A value that lasts from fight to fight, and so belongs to the character's sheet: a wound, or something spent."""

    label: Text
    #: Its value for someone unhurt: the maximum, or 0 where it counts up.
    fresh: int
    max: int | None = None
    #: The field of `set` that changes the maximum, if one does.
    max_field: str | None = None


class MirroredCombatant(TypedDict):
    #: By the names that `set` takes, with dots for nesting: `stun`, `ammo.pistol`.
    values: dict[str, int]
    #: Those of the values that last. The others are its profile's.
    tracks: dict[str, Track]
    defeated: bool
    #: Shown on the token and in the tracker, such as its next phase.
    badge: str | None
    #: Further fields of `add` that would bring it back as it is now, such as its place on the clock.
    standing: NotRequired[Json]


class Mirror(TypedDict):
    """What a virtual tabletop should show, with hidden combatants still in it."""

    #: First to act first. Empty for a game with no turn order.
    order: list[str]
    up: str | None
    round: int
    combatants: dict[str, MirroredCombatant]


@dataclass(frozen=True)
class RuleSet:
    name: str
    title: Text
    #: Fills in a new state, which already has the keys that `Context` lists but no combatants.
    begin: Callable[[Context, Setup], None]
    commands: Mapping[str, CommandRule]
    #: What `context.viewer` sees, built from the fields allowed. It has `combatants`, by id.
    view: Callable[[Context], Json]
    #: What `context.viewer` can do now.
    offers: Callable[[Context], list[Offer]]
    #: A result as `context.viewer`, a player, may know it; None if they mustn't know that it happened.
    tell: Callable[[Context, Command, Result], Result | None]
    #: Words a result. For players it is given what `tell` returned, and must add nothing secret to that.
    report: Callable[[Context, Command, Result], Report | None]
    mirror: Callable[[State], Mirror]
    #: Given a pack, the forms for a `profile`, the `options`, the `mirrored` values, and pack entries by section.
    forms: Callable[[Json], dict[str, list[Field]]]
    #: The tag of the custom element that draws this game's board, if it has one.
    board: str | None = None
    #: Runs any command that the encounter's pack lists under `actions`.
    pack_action: CommandRule | None = None
    #: Shuffles the undrawn cards, after an undo that asks for it.
    reshuffle_unseen: Callable[[Context], None] | None = None
    #: What characters take to their next fight once this one has ended, by each one's `character` key.
    keepsakes: Callable[[State], dict[str, Json]] | None = None
    #: The field of a new combatant that says that it is defeated.
    defeat_field: str = "defeated"
    #: By game system, where its actors keep the mirrored values: `{"pbta": {"harm": "system.…"}}`.
    presets: Mapping[str, Json] = field(default_factory=dict)

"""What a virtual tabletop should show of a fight."""

from typing import NamedTuple, NotRequired, TypedDict

from phasekeeper.engine.text import Text
from phasekeeper.engine.values import Json


class Track(NamedTuple):
    """A value that lasts from fight to fight, and so belongs to the character's sheet: a wound, or something spent."""

    label: Text
    #: Its value for someone unhurt: the maximum, or 0 where it counts up.
    fresh: int
    max: int | None = None
    #: The field of `set` that changes the maximum, if one does.
    max_field: str | None = None
    #: The maximum is worked out from the rest of the profile, so last week's copy on a sheet doesn't fix it.
    derived: bool = False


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

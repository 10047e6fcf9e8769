"""A behavior in a pack: how the autopilot and the simulator play someone."""

from typing import Annotated, Literal

from phasekeeper.engine.declaring import Bounds, Spelling
from phasekeeper.engine.records import Frozen

PLAIN = "plain"
_Spaces = Annotated[int, Bounds(0, 100)]


class PackBehavior(Frozen, frozen=True):
    name: str = ""
    text: Annotated[str, Spelling("text", 500)] = ""
    thinks: Literal["plain", "cunning"] = "cunning"
    #: It stays within so many spaces of its `post`, or of the one that it `guards`.
    near_post: _Spaces | None = None
    near_ward: _Spaces | None = None
    hunts: Literal["casters", "healers", "wounded"] | None = None
    #: It gives up once this percentage of its side is out of the fight.
    breaks_at: Annotated[int, Bounds(1, 100)] | None = None
    when_broken: Literal["flee", "surrender"] = "flee"

    @property
    def is_plain(self) -> bool:
        return self.thinks == "plain" and self.breaks_at is None


#: The keys that only a cunning one can follow.
CUNNING_KEYS = ("near_post", "near_ward", "hunts")
#: Every fight has these, unless its pack has one of the same name.
STANDING_BEHAVIORS = {
    PLAIN: {"name": "Plain", "text": "Closes in, and attacks whoever it can hurt most.", "thinks": "plain"},
    "cunning": {"name": "Cunning", "text": "Weighs what each move would let both sides do next."},
}

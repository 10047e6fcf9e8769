"""What a rule works with: the state, the pack, who is asking, and luck."""

from collections.abc import Collection, Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from phasekeeper.engine.chance import Chance
from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.state import State
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json, Viewer

if TYPE_CHECKING:
    from phasekeeper.engine.game import Game


class Amendable(NamedTuple):
    #: The command as last amended, its result, and the `seq` that had that.
    command: Json
    result: Json
    seq: int
    #: The commands that were passed over to reach it, oldest first.
    since: list[Json]


class History:
    """What the rules may ask of the log. This one is empty, for a context that has no encounter."""

    def last_command(self, passing: Collection[str]) -> Amendable | None:
        """The latest that undo would take back, but for those named in `passing`."""
        return None

    def results(self) -> Iterator[tuple[Json, Json]]:
        """The commands that stand, newest first, each with its result."""
        return iter(())

    def put_seen_cards_back(self) -> bool:
        """Whether an undo has returned cards that everyone has seen to the top of a deck, where they still are."""
        return False

    def rewind(self, passing: Collection[str], keep: Collection[str]) -> Json:
        """The state before that command, but for the parts in `keep`."""
        raise Refusal("not-allowed", say("There is nothing to amend."))


_NO_HISTORY = History()


class Context:
    """A command changes a copy of the state, which counts only once it is committed. So a rule may refuse late.

    A game subclasses this, to give `state` and `pack` its own types.
    """

    __slots__ = (
        "chance",
        "clears_undo",
        "counts",
        "game",
        "ground",
        "happened",
        "history",
        "pack",
        "state",
        "viewer",
    )

    def __init__(
        self,
        game: "Game[Any]",
        state: State,
        pack: object,
        ground: object = None,
        viewer: Viewer = None,
        chance: Chance | None = None,
    ) -> None:
        self.game = game
        self.state = state
        self.pack = pack
        #: The map, which the engine carries without knowing what it is.
        self.ground = ground
        self.viewer = viewer
        self.chance = chance or Chance()
        self.history = _NO_HISTORY
        #: Fields, such as `dice`, that make this command turn out the same when an export is replayed.
        self.happened: Json = {}
        #: Set by a change, such as a new grid, that earlier commands can't be undone across.
        self.clears_undo = False
        #: Set by a command that is a step to undo even if it leaves the state as it was.
        self.counts = False

    def seen_by(self, viewer: Viewer, state: State | None = None) -> Self:
        """The same fight, or another state of it, to be read and not changed."""
        other = type(self)(self.game, state or self.state, self.pack, self.ground, viewer, self.chance)
        other.history = self.history
        return other

    @property
    def is_gm(self) -> bool:
        return self.viewer is None

    def controls(self, combatant: str) -> bool:
        return self.viewer is None or combatant in self.viewer

    def sees(self, combatant: str | None) -> bool:
        if combatant is None or (found := self.state.combatants.get(combatant)) is None:
            return False
        return not found.hidden or self.controls(combatant)

    def seen(self) -> list[str]:
        """The combatants that the viewer knows of, in listed order."""
        return [combatant for combatant in self.state.combatants if self.sees(combatant)]

    def require_seen(self, combatant: str) -> None:
        """To a player, a hidden combatant is refused exactly as one that doesn't exist."""
        if not self.sees(combatant):
            raise unknown(say("combatant"), combatant, self.seen())

    def require_running(self) -> None:
        if self.state.ended:
            raise Refusal("not-allowed", say("This fight has ended."))

    def name(self, combatant: str) -> str:
        found = self.state.combatants.get(combatant)
        return found.name if found else combatant

    def names(self, combatants: Iterable[str]) -> str:
        return ", ".join(map(self.name, combatants))

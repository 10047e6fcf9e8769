"""What a rule works with: the state so far, who is asking, and a way to change things."""

from collections.abc import Iterable
from typing import Any

from phasekeeper.engine.chance import Chance
from phasekeeper.engine.events import ABSENT, Event
from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Command, Json, Result, State, Viewer


class History:
    """What an amendment needs of the log. This one is empty, for a context that has no encounter."""

    def last_result(self) -> Result | None:
        """Of the command that an undo would take back."""
        return None

    def put_seen_cards_back(self) -> bool:
        """Whether an undo has returned cards that everyone has seen to the top of a deck, where they still are."""
        return False

    def rewind(self, context: "Context", keep: tuple[str, ...]) -> tuple[Command, Result]:
        """Takes back that command with its amendments, but for the parts of the state in `keep`.

        Gives the command as last amended, and its result with `amends`, the `seq` that had it.
        """
        raise Refusal("not-allowed", say("There is nothing to amend."))


_NO_HISTORY = History()
#: Makes a named tuple in half the time that its own constructor takes.
_record = tuple.__new__


class Context:
    """One command's working copy. Nothing counts until the encounter commits it, so a rule may refuse late.

    Every game's state has `title`, `options`, `pack`, `combatants` (by id, in listed order, each with `name`,
    `kind`, `side` and `hidden`), `doors`, `waiting`, `sealed` and `ended`.
    """

    __slots__ = ("chance", "clears_undo", "events", "ground", "happened", "history", "state", "viewer")

    def __init__(
        self, state: State, ground: object = None, viewer: Viewer = None, chance: Chance | None = None
    ) -> None:
        self.state = state
        #: The map, which the core carries without knowing what it is.
        self.ground = ground
        self.viewer = viewer
        self.chance = chance or Chance()
        self.events: list[Event] = []
        #: Fields, such as `dice`, that make this command turn out the same when an export is replayed.
        self.happened: Json = {}
        #: Set by a change, such as a new grid, that earlier commands can't be undone across.
        self.clears_undo = False
        self.history = _NO_HISTORY

    def put(self, path: tuple[str, ...], value: Any) -> None:
        # Every change comes through here, so the way down is walked once, copying as it goes.
        state = holder = self.state.copy()
        for key in path[:-1]:
            inner = holder[key] = holder[key].copy()
            holder = inner
        last = path[-1]
        before = holder.get(last, ABSENT)
        if before == value:
            return
        if value is ABSENT:
            del holder[last]
        else:
            holder[last] = value
        self.events.append(_record(Event, (path, before, value)))
        self.state = state

    def drop(self, path: tuple[str, ...]) -> None:
        """Removes a key by replacing its whole mapping, so that an undo puts it back in its place."""
        holder = self.state
        for key in path[:-1]:
            holder = holder[key]
        self.put(path[:-1], {key: value for key, value in holder.items() if key != path[-1]})

    def update(self, combatant: str, /, **values: Any) -> None:
        had = self.state["combatants"][combatant]
        for field, value in values.items():
            if had.get(field, ABSENT) != value:
                self.put(("combatants", combatant, field), value)

    @property
    def is_gm(self) -> bool:
        return self.viewer is None

    def controls(self, combatant: str) -> bool:
        return self.viewer is None or combatant in self.viewer

    def sees(self, combatant: str | None) -> bool:
        found = self.state["combatants"].get(combatant)
        if found is None or combatant is None:
            return False
        return self.controls(combatant) or not found["hidden"]

    def seen(self) -> list[str]:
        """The combatants that the viewer knows of, in listed order."""
        return [combatant for combatant in self.state["combatants"] if self.sees(combatant)]

    def combatant(self, combatant: str) -> Json:
        """To a player, a hidden combatant is refused exactly as one that doesn't exist."""
        if not self.sees(combatant):
            raise unknown(say("combatant"), combatant, self.seen())
        found: Json = self.state["combatants"][combatant]
        return found

    def name(self, combatant: str) -> str:
        found = self.state["combatants"].get(combatant)
        return str(found["name"]) if found else combatant

    def names(self, combatants: Iterable[str]) -> str:
        return ", ".join(map(self.name, combatants))

"""One command in progress, with its dealer and its notes of what else happened on the way."""

from collections.abc import Callable
from typing import Any

from phasekeeper.engine.context import Context
from phasekeeper.engine.values import Command, Json, Result
from phasekeeper.games.shared.roster import ensure_running
from phasekeeper.games.towers import hidden_time
from phasekeeper.games.towers.flips import Dealer
from phasekeeper.games.towers.state import Combatant, Fight


class Play:
    __slots__ = ("context", "dealer", "notes")

    def __init__(self, context: Context, command: Command) -> None:
        self.context = context
        self.dealer = Dealer(context, command.get("flips"))
        self.notes: list[Json] = []

    @property
    def fight(self) -> Fight:
        return self.context.state  # type: ignore[return-value]

    def __getitem__(self, combatant: str) -> Combatant:
        """A combatant as it is now, whether or not the caller may know of it."""
        found: Combatant = self.context.state["combatants"][combatant]
        return found

    def note(self, note: str, actor: str, **details: Any) -> None:
        self.notes.append({"note": note, "actor": actor, **details})


Rule = Callable[[Play, Command], Result]


def playing(rule: Rule) -> Callable[[Context, Command], Result]:
    def run(context: Context, command: Command) -> Result:
        ensure_running(context)
        play = Play(context, command)
        result = rule(play, command)
        play.dealer.finish()
        if "hidden_time" in context.state:
            result = result | hidden_time.disclose(context)
        return {**result, "notes": play.notes} if play.notes else result

    return run

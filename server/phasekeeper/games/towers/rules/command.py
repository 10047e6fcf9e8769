"""What every command that changes a 99 Towers fight does before and after its own part."""

from collections.abc import Sequence
from typing import Generic, TypeVar, cast

from phasekeeper.engine.command import Command, returned_by
from phasekeeper.engine.records import Record
from phasekeeper.engine.report import Report
from phasekeeper.games.towers.model.results import Affected, Result
from phasekeeper.games.towers.rules import hidden_time
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.flips import RealCards, by_owner, require_all_dealt, reshuffle_used
from phasekeeper.games.towers.rules.reports import whole_report
from phasekeeper.games.towers.rules.secrecy import action_seen, notes_seen, reactions_seen

Own = TypeVar("Own", bound=Result)


def open_command(play: Play, real_cards: RealCards | None = None) -> None:
    play.require_running()
    play.notes, play.decks_used, play.spent, play.earlier = [], [], [], None
    play.is_read, play.reacted, play.paused = True, [], None
    play.entered = by_owner(real_cards) if real_cards else None


def close_command(play: Play, result: Own) -> Own:
    if play.entered:
        require_all_dealt(play.entered)
    if play.state.options.reshuffle == "every-action":
        reshuffle_used(play)
    if play.state.hidden_time:
        result.disclosed = hidden_time.disclose(play.state) or None
    if play.notes:
        result.notes = play.notes
    if play.reacted:
        result.reactions, play.reacted = play.reacted, []
    return result


class TowersCommand(Command[Play, Result], Generic[Own]):
    def perform(self, play: Play) -> Own:
        raise NotImplementedError

    def seen(self, play: Play, result: Own) -> Own | None:
        """Its own part of the result as a player may know it, built from the fields allowed."""
        raise NotImplementedError

    def worded(self, play: Play, result: Own) -> Report | None:
        """Its own part of the report."""
        raise NotImplementedError

    def affected(self, result: Own) -> Sequence[Affected]:
        """The targets that its own part of the report has a line for."""
        return ()

    @classmethod
    def result_type(cls) -> type[Record]:
        return returned_by(cls.perform)

    def run(self, context: Play) -> Own:
        open_command(context)
        return close_command(context, self.perform(context))

    def tell(self, context: Play, result: Result) -> Result | None:
        told: Result | None = self.seen(context, cast(Own, result))
        if resumed := result.resumed and action_seen(context, result.resumed):
            told = told or Result()
            told.resumed = resumed
        if reacted := reactions_seen(context, result.reactions or ()):
            told = told or Result()
            told.reactions = reacted
        if notes := notes_seen(context, [*(result.disclosed or ()), *((told and result.notes) or ())]):
            told = told or Result()
            told.notes = notes
        return told

    def report(self, context: Play, result: Result) -> Report | None:
        if type(result) is Result:
            return whole_report(context, result, None, ())
        own = cast(Own, result)
        return whole_report(context, result, self.worded(context, own), self.affected(own))


class Flipping(TowersCommand[Own], kw_only=True):
    """One that can turn cards, and so can be given real ones."""

    flips: RealCards | None = None

    def run(self, context: Play) -> Own:
        open_command(context, self.flips)
        return close_command(context, self.perform(context))

"""`remove`: a fighter leaves. Declarations against it stay sealed, since dropping them would show their aim."""

from phasekeeper.engine.command import Command
from phasekeeper.engine.declaring import Id
from phasekeeper.engine.records import Record
from phasekeeper.engine.report import Report
from phasekeeper.games.shared.corrections import removal_report
from phasekeeper.games.shared.roster import dismiss
from phasekeeper.games.tactics.model.state import TacticsContext


class FighterRemoved(Record):
    actor: str
    name: str
    #: It wasn't hidden.
    public: bool


class RemoveFighter(Command[TacticsContext, FighterRemoved]):
    """It is offered beside each `set`."""

    names = ("remove",)

    actor: Id

    def run(self, context: TacticsContext) -> FighterRemoved:
        leaving = dismiss(context, self.actor)
        return FighterRemoved(self.actor, leaving.name, public=not leaving.hidden)

    def tell(self, context: TacticsContext, result: FighterRemoved) -> FighterRemoved | None:
        return result if result.public else None

    def report(self, context: TacticsContext, result: FighterRemoved) -> Report:
        return removal_report(result.actor, result.name)

"""`set`: the GM corrects a fighter."""

from collections.abc import Iterable
from typing import Annotated

from phasekeeper.engine import sealed
from phasekeeper.engine.command import Command
from phasekeeper.engine.declaring import INLINE, Id, Some
from phasekeeper.engine.forms import form_of
from phasekeeper.engine.offers import Offer
from phasekeeper.engine.records import Record, clone
from phasekeeper.engine.report import Report
from phasekeeper.games.shared.blind.correcting import correction_offers
from phasekeeper.games.shared.corrections import Change, assign, changes_report, changes_seen, corrected
from phasekeeper.games.tactics.model.fighter import WOUNDS_FORM, FighterSpec, traits_form
from phasekeeper.games.tactics.model.state import TacticsContext
from phasekeeper.games.tactics.rules.fighters import weapons_of
from phasekeeper.games.tactics.rules.wounds import set_wounds

_OUT_AND_HIDDEN = form_of(FighterSpec, only=("out", "hidden"))


class FighterCorrection(FighterSpec, kw_only=True):
    #: The virtual tabletop's word for `out`.
    defeated: bool | None = None


class FighterCorrected(Record):
    actor: str
    changes: list[Change]


class CorrectFighter(Command[TacticsContext, FighterCorrected]):
    names = ("set",)
    adjusts = True

    actor: Id
    values: Annotated[FighterCorrection, Some(FighterCorrection, but=("profile",)), INLINE]

    @classmethod
    def offers(cls, context: TacticsContext) -> Iterable[Offer]:
        return correction_offers(context, WOUNDS_FORM + traits_form(context.pack.weapons) + _OUT_AND_HIDDEN)

    def run(self, context: TacticsContext) -> FighterCorrected:
        context.require_seen(self.actor)
        fighter, values = context.state.combatants[self.actor], self.values
        before = clone(fighter)
        # The same weapons in another order are no change, and so must keep the order that is stored.
        if values.weapons is not None and (weapons := weapons_of(context, values.weapons)) != fighter.weapons:
            fighter.weapons = weapons
        if values.wounds is not None:
            set_wounds(context.state.options, fighter, values.wounds)
        assign(fighter, values, but=("weapons", "wounds", "defeated"))
        if values.defeated is not None:
            fighter.out = values.defeated
        if fighter.out:
            sealed.discard(context, self.actor)
        return FighterCorrected(self.actor, corrected(context, before, fighter))

    def tell(self, context: TacticsContext, result: FighterCorrected) -> FighterCorrected | None:
        changes = changes_seen(context, result.actor, result.changes)
        return FighterCorrected(result.actor, changes) if changes else None

    def report(self, context: TacticsContext, result: FighterCorrected) -> Report | None:
        return changes_report(context, result.actor, result.changes)

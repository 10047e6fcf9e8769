"""`add`: a newcomer."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from phasekeeper.engine.declaring import INLINE, Some
from phasekeeper.engine.offers import Offer
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.blind.correcting import Added, Addition, addition_offer
from phasekeeper.games.shared.blind.setting_up import profile_field
from phasekeeper.games.shared.roster import enlist
from phasekeeper.games.tactics.model.fighter import FighterKeepsake, FighterSpec, traits_form
from phasekeeper.games.tactics.model.state import TacticsContext
from phasekeeper.games.tactics.rules.fighters import recruit
from phasekeeper.games.tactics.rules.wounds import restore


class AddFighter(Addition[TacticsContext], kw_only=True):
    spec: Annotated[Json, Some(FighterSpec), INLINE]
    carried: FighterKeepsake | None = None

    @classmethod
    def offers(cls, context: TacticsContext) -> Iterator[Offer]:
        if context.is_gm:
            yield addition_offer([profile_field(context.pack.profiles), *traits_form(context.pack.weapons)])

    def run(self, context: TacticsContext) -> Added:
        enlist(context, self.actor, self.spec, partial(recruit, context))
        if self.carried:
            restore(context.state.combatants[self.actor], self.carried)
        return Added(self.actor)

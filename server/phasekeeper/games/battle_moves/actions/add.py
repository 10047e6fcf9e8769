"""`add`: a newcomer, who is in no battle yet."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated

from phasekeeper.engine.declaring import INLINE, Some
from phasekeeper.engine.offers import Offer
from phasekeeper.engine.values import Json
from phasekeeper.games.battle_moves.model.combatant import TRAITS_FORM, MovesKeepsake, MovesSpec
from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.battle_moves.rules.recruiting import recruit, restore
from phasekeeper.games.shared.blind.correcting import Added, Addition, addition_offer
from phasekeeper.games.shared.blind.setting_up import profile_field
from phasekeeper.games.shared.roster import enlist


class AddBattler(Addition[MovesContext], kw_only=True):
    spec: Annotated[Json, Some(MovesSpec), INLINE]
    carried: MovesKeepsake | None = None

    @classmethod
    def offers(cls, context: MovesContext) -> Iterator[Offer]:
        if context.is_gm:
            yield addition_offer([profile_field(context.pack.profiles), *TRAITS_FORM])

    def run(self, context: MovesContext) -> Added:
        enlist(context, self.actor, self.spec, partial(recruit, context))
        if self.carried:
            restore(context.state.combatants[self.actor], self.carried)
        return Added(self.actor)

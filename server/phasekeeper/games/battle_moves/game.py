"""The battle moves, as the engine knows them."""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar

from phasekeeper.engine.game import Game, Opening
from phasekeeper.engine.mirror import Mirror
from phasekeeper.engine.offers import Field, Offer
from phasekeeper.engine.records import typed
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.games.battle_moves import actions
from phasekeeper.games.battle_moves.analysis.suggest import SuggestMove
from phasekeeper.games.battle_moves.model.combatant import TRAITS_FORM, MovesKeepsake, MovesPack, MovesSpec
from phasekeeper.games.battle_moves.model.options import MovesOptions
from phasekeeper.games.battle_moves.model.state import MovesContext, MovesState
from phasekeeper.games.battle_moves.present.menu import battle_offers
from phasekeeper.games.battle_moves.present.mirror import MIRRORED_FORM, PBTA_PATHS, mirror
from phasekeeper.games.battle_moves.present.view import MovesView, view
from phasekeeper.games.battle_moves.rules.commands import OfferedInBattle
from phasekeeper.games.battle_moves.rules.recruiting import recruit, restore
from phasekeeper.games.shared.blind.setting_up import commands_in, house_rules_first, profile_field
from phasekeeper.games.shared.roster import enlist_all


class BattleMoves(Game[MovesContext]):
    name = "battle-moves"
    title = say("Battle moves")
    board = "phasekeeper-battle"
    defeat_field = "out"
    presets: ClassVar[Mapping[str, Json]] = {"pbta": PBTA_PATHS}

    context_type = MovesContext
    state_type = MovesState
    options_type = MovesOptions
    pack_type = MovesPack
    combatant_type = MovesSpec
    keepsake_type = MovesKeepsake
    command_types = (*commands_in(actions), SuggestMove)

    def begin(self, context: MovesContext, opening: Opening) -> None:
        enlist_all(context, opening.combatants, partial(recruit, context))
        for each in context.state.combatants.values():
            if each.kind == "pc" and each.character in opening.carried:
                restore(each, typed(opening.carried[each.character], MovesKeepsake))

    def keepsakes(self, context: MovesContext) -> dict[str, MovesKeepsake]:
        pcs = [each for each in context.state.combatants.values() if each.kind == "pc"]
        return {each.character: MovesKeepsake(each.harm, each.out, each.dead) for each in pcs}

    def offers(self, context: MovesContext, lean: bool = False) -> list[Offer]:
        if context.state.ended:
            return []
        in_battle = [each for each in self.command_types if issubclass(each, OfferedInBattle)]
        return [*battle_offers(context, in_battle, lean), *super().offers(context)]

    def lean_offers(self, context: MovesContext) -> list[Offer]:
        return self.offers(context, lean=True)

    def view(self, context: MovesContext) -> MovesView:
        return view(context)

    def mirror(self, context: MovesContext) -> Mirror:
        return mirror(context)

    def forms(self, pack: Json) -> dict[str, list[Field]]:
        profile = [profile_field(pack["profiles"]), *TRAITS_FORM]
        return {"profile": profile, "options": house_rules_first(MovesOptions), "mirrored": MIRRORED_FORM}


GAME = BattleMoves()

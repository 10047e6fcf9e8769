"""Tactical exchanges, as the engine knows them."""

from functools import partial

from phasekeeper.engine.forms import form_of
from phasekeeper.engine.game import Game, Opening, PackFault
from phasekeeper.engine.mirror import Mirror
from phasekeeper.engine.offers import Field, Offer
from phasekeeper.engine.records import typed
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.engine.worksheets import PROFILES, WEAPONS
from phasekeeper.games.shared.blind.setting_up import commands_in, house_rules_first, profile_field
from phasekeeper.games.shared.blind.showing import sees_odds
from phasekeeper.games.shared.roster import enlist_all
from phasekeeper.games.tactics import actions, present
from phasekeeper.games.tactics.actions.declare import EXPLAINED_PAIRS
from phasekeeper.games.tactics.analysis.hints import with_odds
from phasekeeper.games.tactics.analysis.suggest import SuggestTactic
from phasekeeper.games.tactics.model.fighter import (
    WOUNDS_FORM,
    FighterKeepsake,
    FighterSpec,
    Weapon,
    traits_form,
)
from phasekeeper.games.tactics.model.options import TacticsOptions
from phasekeeper.games.tactics.model.pack import ChartedPack, TacticsPack
from phasekeeper.games.tactics.model.state import TacticsContext, TacticsState
from phasekeeper.games.tactics.rules.chart import charted
from phasekeeper.games.tactics.rules.fighters import recruit
from phasekeeper.games.tactics.rules.pack_faults import faults_of
from phasekeeper.games.tactics.rules.wounds import keepsake_of, restore


class Tactics(Game[TacticsContext]):
    name = "tactics"
    title = say("Tactical exchanges")
    board = "phasekeeper-tactics"
    defeat_field = "out"

    context_type = TacticsContext
    state_type = TacticsState
    options_type = TacticsOptions
    pack_type = TacticsPack
    worksheets = (WEAPONS, PROFILES)
    combatant_type = FighterSpec
    keepsake_type = FighterKeepsake
    command_types = (*commands_in(actions), SuggestTactic)

    def compile(self, pack: Json) -> ChartedPack:
        return charted(typed(pack, TacticsPack))

    def pack_faults(self, pack: Json) -> list[PackFault]:
        return faults_of(typed(pack, TacticsPack))

    def begin(self, context: TacticsContext, opening: Opening) -> None:
        enlist_all(context, opening.combatants, partial(recruit, context))
        for each in context.state.combatants.values():
            if each.kind == "pc" and each.character in opening.carried:
                restore(each, typed(opening.carried[each.character], FighterKeepsake))

    def keepsakes(self, context: TacticsContext) -> dict[str, FighterKeepsake]:
        return {
            each.character: keepsake_of(each)
            for each in context.state.combatants.values()
            if each.kind == "pc"
        }

    def offers(self, context: TacticsContext) -> list[Offer]:
        found = [] if context.state.ended else super().offers(context)
        return [with_odds(context, each) for each in found] if sees_odds(context) else found

    def lean_offers(self, context: TacticsContext) -> list[Offer]:
        crowded = sum(map(context.controls, context.state.standing())) > EXPLAINED_PAIRS
        return super().offers(context) if crowded and not context.state.ended else self.offers(context)

    def view(self, context: TacticsContext) -> present.TacticsView:
        return present.view(context)

    def mirror(self, context: TacticsContext) -> Mirror:
        return present.mirror(context.state)

    def forms(self, pack: Json) -> dict[str, list[Field]]:
        return {
            "profile": [profile_field(pack["profiles"]), *traits_form(typed(pack, TacticsPack).weapons)],
            "options": house_rules_first(TacticsOptions),
            "weapons": form_of(Weapon),
            "mirrored": WOUNDS_FORM,
        }


GAME = Tactics()

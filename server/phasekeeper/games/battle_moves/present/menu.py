"""The offers that belong to a battle: each member's, and then the MC's."""

from collections.abc import Iterator, Sequence

from phasekeeper.engine.offers import Offer
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.analysis.odds import with_odds
from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.battle_moves.rules.battle import all_battles
from phasekeeper.games.battle_moves.rules.commands import OfferedInBattle
from phasekeeper.games.shared.blind.showing import sees_odds


def battle_offers(
    context: MovesContext, commands: Sequence[type[OfferedInBattle]], lean: bool
) -> Iterator[Offer]:
    battles = all_battles(context)
    offering = [each.lean_member_offers if lean else each.member_offers for each in commands]
    for battle in battles:
        # A decision stays with whoever was asked, even if an earlier one of their squad is back on their feet.
        acting = {*battle.choosers(), *battle.owing()}
        for actor in (each for each in battle.standing() if each in acting and context.controls(each)):
            for offer in (each for offers_of in offering for each in offers_of(battle, actor)):
                yield with_odds(battle, actor, offer) if sees_odds(context) else offer
    for battle in battles if context.is_gm else ():
        for offer in (each for command in commands for each in command.mc_offers(battle)):
            if len(battles) > 1:
                offer["command"] |= {"battle": battle.name}
                offer["label"] = say("{action} ({battle})", action=offer["label"], battle=battle.label)
            yield offer

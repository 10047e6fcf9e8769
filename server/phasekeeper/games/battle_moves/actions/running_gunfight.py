"""`running-gunfight`: it has no rules here, so members leave the battle, and the MC is given their positions."""

from collections.abc import Iterator
from typing import Annotated

from phasekeeper.engine import limits
from phasekeeper.engine.declaring import Id, Items, Word
from phasekeeper.engine.offers import Offer, offer
from phasekeeper.engine.report import Report, line, report
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.model import words
from phasekeeper.games.battle_moves.model.moves import ROLLED
from phasekeeper.games.battle_moves.model.results import BattleResult
from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.battle_moves.rules.battle import Battle, battle_with, named_battle, with_squads
from phasekeeper.games.battle_moves.rules.cat_and_mouse import followed_breaks
from phasekeeper.games.battle_moves.rules.chase import switch_is_offered
from phasekeeper.games.battle_moves.rules.commands import BattleCommand
from phasekeeper.games.battle_moves.rules.narration import positions_line
from phasekeeper.games.battle_moves.rules.rounds import hand_over
from phasekeeper.games.battle_moves.rules.secrecy import summary_seen
from phasekeeper.games.shared.blind.showing import entries_seen, those_seen

GivenRoles = (
    Annotated[list[Id], Items(most=limits.COMBATANTS)]
    | dict[Word, Annotated[list[Id], Items(most=limits.COMBATANTS, single=True)]]
)
NO_RULES = say("It has no rules here: the positions are listed, and you run it.")


class HandedOver(BattleResult):
    positions: dict[str, int]
    handed_over: list[str]


class RunningGunfight(BattleCommand[HandedOver], kw_only=True):
    names = ("running-gunfight",)

    #: Who leaves. By default, those in a followed break, or else everyone.
    roles: GivenRoles | None = None

    @classmethod
    def mc_offers(cls, battle: Battle) -> Iterator[Offer]:
        """For a followed break, `begin` offers it beside the chase."""
        if switch_is_offered(battle):
            yield offer(
                {"do": "running-gunfight"}, say("Switch to a running gunfight"), "aside", hint=NO_RULES
            )

    def run(self, context: MovesContext) -> HandedOver:
        battle, positions, leaving = start_gunfight(context, self.battle, self.roles or [])
        return HandedOver(**battle.summary(), positions=positions, handed_over=leaving)

    def tell_own(self, context: MovesContext, result: HandedOver) -> HandedOver:
        positions, leaving = entries_seen(context, result.positions), those_seen(context, result.handed_over)
        return HandedOver(**summary_seen(context, result), positions=positions, handed_over=leaving)

    def report_own(self, context: MovesContext, result: HandedOver) -> Report:
        return gunfight_report(context, result)


def start_gunfight(
    context: MovesContext, name: str | None, roles: GivenRoles
) -> tuple[Battle, dict[str, int], list[str]]:
    """Gives the battle, the positions that everyone had in it, and who left."""
    context.require_running()
    named = roles if isinstance(roles, list) else [each for members in roles.values() for each in members]
    battle = (battle_with(context, named[0]) if named else None) or named_battle(context, name)
    battle.require_move(*ROLLED)
    for member in named:
        battle.require_member(member)
    breaking = [each for breaker, after in followed_breaks(battle).items() for each in (breaker, *after)]
    leaving, positions = with_squads(context, named or breaking or battle.members()), battle.positions()
    hand_over(battle, leaving)
    return battle, positions, leaving


def gunfight_report(context: MovesContext, result: HandedOver) -> Report:
    handed = line(say("Handed over to the MC: {names}.", names=context.names(result.handed_over)), "gm")
    return report(words.MOVES["running-gunfight"], handed, *positions_line(context, result.positions))

"""`end`: the MC ends one battle, at any stage."""

from collections.abc import Iterator

from phasekeeper.engine.offers import Offer, offer
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.model import words
from phasekeeper.games.battle_moves.model.results import BattleResult
from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.battle_moves.rules.battle import Battle, named_battle
from phasekeeper.games.battle_moves.rules.cat_and_mouse import let_escape
from phasekeeper.games.battle_moves.rules.commands import BattleCommand
from phasekeeper.games.battle_moves.rules.narration import positions_line
from phasekeeper.games.battle_moves.rules.secrecy import summary_seen
from phasekeeper.games.shared.blind.showing import entries_seen, those_seen


class BattleEnded(BattleResult):
    positions: dict[str, int]
    escaped: list[str]


class EndBattle(BattleCommand[BattleEnded]):
    names = ("end",)

    @classmethod
    def mc_offers(cls, battle: Battle) -> Iterator[Offer]:
        yield offer(
            {"do": "end"}, say("End the battle"), "flow" if battle.state.stage == "resolved" else "correction"
        )

    def run(self, context: MovesContext) -> BattleEnded:
        battle = named_battle(context, self.battle)
        positions, escaped = battle.positions(), let_escape(battle)
        battle.close("cut-short" if battle.state.stage == "resolving" else "over")
        return BattleEnded(**battle.summary(), positions=positions, escaped=escaped)

    def tell_own(self, context: MovesContext, result: BattleEnded) -> BattleEnded:
        positions, escaped = entries_seen(context, result.positions), those_seen(context, result.escaped)
        return BattleEnded(**summary_seen(context, result), positions=positions, escaped=escaped)

    def report_own(self, context: MovesContext, result: BattleEnded) -> Report:
        return report(
            say("{move} ends", move=words.MOVES[result.move]), *positions_line(context, result.positions)
        )

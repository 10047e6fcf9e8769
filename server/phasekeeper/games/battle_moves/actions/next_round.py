"""`next-round`: closes a resolved round, and opens another if enough members are left."""

from collections.abc import Iterator

from phasekeeper.engine import sealed
from phasekeeper.engine.offers import Offer, offer
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.model import words
from phasekeeper.games.battle_moves.model.results import BattleResult
from phasekeeper.games.battle_moves.model.state import MovesContext, new_round
from phasekeeper.games.battle_moves.rules.battle import Battle, named_battle
from phasekeeper.games.battle_moves.rules.cat_and_mouse import escaping, let_escape
from phasekeeper.games.battle_moves.rules.commands import BattleCommand
from phasekeeper.games.battle_moves.rules.secrecy import summary_seen
from phasekeeper.games.shared.blind.showing import those_seen


class RoundOpened(BattleResult):
    #: None if the battle ended instead.
    round: int | None
    escaped: list[str]


class NextRound(BattleCommand[RoundOpened]):
    names = ("next-round",)

    @classmethod
    def mc_offers(cls, battle: Battle) -> Iterator[Offer]:
        state = battle.state
        if (
            state.stage == "resolved"
            and len(battle.choosers()) > 1
            and all(map(battle.standing, state.roles))
        ):
            found = offer({"do": "next-round"}, say("Next round"), "flow")
            hint = say("Anyone whose break is followed stays here, unless you hand them over first.")
            if free := escaping(battle):
                hint = say("Nobody follows {names}: that is an escape.", names=battle.context.names(free))
            yield {**found, "hint": hint} if state.breaks else found

    def run(self, context: MovesContext) -> RoundOpened:
        battle = named_battle(context, self.battle)
        if battle.state.stage in ("terrain", "choosing"):
            # This is refused either way, but the refusal should name whoever has yet to choose.
            sealed.reveal(context, context.state.sealed, battle.choosers())
        battle.require_stage("resolved")
        escaped = let_escape(battle)
        battle.close_if_deserted()
        if not battle.running:
            return RoundOpened(**battle.summary(), round=None, escaped=escaped)
        for member in battle.members():
            battle.combatants[member].in_sight = True
        number = battle.state.round + 1
        context.state.battles[battle.name] = new_round(
            battle.move, number, battle.state.roles, battle.state.squads
        )
        return RoundOpened(**battle.summary(), round=number, escaped=escaped)

    def tell_own(self, context: MovesContext, result: RoundOpened) -> RoundOpened:
        escaped = those_seen(context, result.escaped)
        return RoundOpened(**summary_seen(context, result), round=result.round, escaped=escaped)

    def report_own(self, context: MovesContext, result: RoundOpened) -> Report:
        move = words.MOVES[result.move]
        if result.round is None:
            return report(say("{move} ends", move=move))
        return report(say("{move}: round {round} begins", move=move, round=result.round))

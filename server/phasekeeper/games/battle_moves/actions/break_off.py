"""`break-off`: a hunter gives up the chase."""

from collections.abc import Iterator

from phasekeeper.engine.offers import Offer, offer
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.model.results import ActorResult
from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.battle_moves.rules.battle import Battle
from phasekeeper.games.battle_moves.rules.commands import MemberCommand
from phasekeeper.games.battle_moves.rules.secrecy import summary_seen


class BreakOff(MemberCommand[ActorResult]):
    names = ("break-off",)
    who = "actor"

    @classmethod
    def member_offers(cls, battle: Battle, actor: str) -> Iterator[Offer]:
        if battle.state.stage == "resolved" and battle.role_of(actor) == "hunters":
            hint = say("With no hunters left, the chase is over.")
            yield offer(
                {"do": "break-off", "actor": actor}, say("Break off"), "aside", hint=hint, fleeting=True
            )

    def run(self, context: MovesContext) -> ActorResult:
        battle = self.own_battle(context, "hunters-chase")
        if battle.role_of(self.actor) != "hunters":
            raise Refusal("not-allowed", say("Only a hunter can break off."))
        battle.require_stage("resolved")
        battle.take_out_squad(self.actor)
        if not battle.standing("hunters"):
            battle.close("no-hunters")
        return ActorResult(**battle.summary(), actor=self.actor)

    def tell_own(self, context: MovesContext, result: ActorResult) -> ActorResult:
        return ActorResult(**summary_seen(context, result), actor=result.actor)

    def report_own(self, context: MovesContext, result: ActorResult) -> Report:
        return report(say("{name} breaks off", name=context.name(result.actor)), actor=result.actor)

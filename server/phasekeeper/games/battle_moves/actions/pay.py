"""`pay`: whether one who has fired from hiding stays out of sight."""

from collections.abc import Iterator

from phasekeeper.engine import waiting
from phasekeeper.engine.offers import Offer, offer
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.model.results import ActorResult
from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.battle_moves.rules.battle import Battle
from phasekeeper.games.battle_moves.rules.cat_and_mouse import PRICE_OF_HIDING, can_pay, expose, resume
from phasekeeper.games.battle_moves.rules.commands import MemberCommand
from phasekeeper.games.battle_moves.rules.secrecy import summary_seen


class Paid(ActorResult):
    stay_hidden: bool


class Pay(MemberCommand[Paid], kw_only=True):
    names = ("pay",)
    who = "actor"

    stay_hidden: bool

    @classmethod
    def member_offers(cls, battle: Battle, actor: str) -> Iterator[Offer]:
        if not waiting.owes(battle.context, actor, "pay"):
            return
        command = {"do": "pay", "actor": actor}
        if can_pay(battle, actor):
            label, hint = say("Pay 2 position to stay hidden"), say("Later shooters still can't see you.")
            yield offer({**command, "stay_hidden": True}, label, "prompt", hint=hint)
        hint = say("Keep your position. Later shooters can harm you.")
        yield offer({**command, "stay_hidden": False}, say("Come into sight"), "prompt", hint=hint)

    def run(self, context: MovesContext) -> Paid:
        battle, actor = self.own_battle(context, "cat-and-mouse"), self.actor
        waiting.answer(context, actor, "pay")
        if not self.stay_hidden:
            expose(battle, actor, "exposed")
        elif can_pay(battle, actor):
            battle.shift(actor, -PRICE_OF_HIDING, "paid")
        else:
            raise Refusal("not-allowed", say("{name} hasn't 2 position to pay.", name=context.name(actor)))
        resume(battle)
        return Paid(**battle.summary(), actor=actor, stay_hidden=self.stay_hidden)

    def tell_own(self, context: MovesContext, result: Paid) -> Paid:
        return Paid(**summary_seen(context, result), actor=result.actor, stay_hidden=result.stay_hidden)

    def report_own(self, context: MovesContext, result: Paid) -> Report:
        return report(
            say("{name} has fired from hiding", name=context.name(result.actor)), actor=result.actor
        )

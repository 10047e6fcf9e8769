"""`perk`: what a victim gets for fighting back when the others don't."""

from collections.abc import Iterator
from typing import Literal

from phasekeeper.engine import waiting
from phasekeeper.engine.declaring import Id
from phasekeeper.engine.offers import Offer, field, offer
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.model import words
from phasekeeper.games.battle_moves.model.results import ActorResult, Beat
from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.battle_moves.rules import massacre
from phasekeeper.games.battle_moves.rules.battle import Battle
from phasekeeper.games.battle_moves.rules.commands import Description, MemberCommand
from phasekeeper.games.battle_moves.rules.secrecy import summary_seen
from phasekeeper.games.shared.blind.choosing import aim_field, check_target
from phasekeeper.games.shared.blind.showing import if_seen

Perk = Literal["action", "armor"]


class PerkPicked(ActorResult):
    perk: Perk
    target: str | None


class PickPerk(MemberCommand[PerkPicked], kw_only=True):
    names = ("perk",)
    who = "actor"

    perk: Perk
    target: Id | None = None
    description: Description | None = None

    @classmethod
    def member_offers(cls, battle: Battle, actor: str) -> Iterator[Offer]:
        if not waiting.owes(battle.context, actor, "perk"):
            return
        command = {"do": "perk", "actor": actor}
        if others := battle.targets.of(actor, battle.members("attackers")):
            whom, hint = (
                aim_field(say("Whom"), battle.targets.options(others)),
                say("They get +1 armor this round."),
            )
            yield offer(command | {"perk": "armor"}, say("Shield another victim"), "prompt", whom, hint=hint)
        what, about = field("description", "text", say("Your action")), words.POINT_HINTS["action"]
        yield offer(command | {"perk": "action"}, say("Take an action"), "prompt", what, hint=about)

    def run(self, context: MovesContext) -> PerkPicked:
        battle, target = self.own_battle(context, "massacre"), None
        waiting.answer(context, self.actor, "perk")
        if self.perk == "armor":
            if (target := self.target) is None:
                raise Refusal("invalid", say('Name the "target": another victim, who gets the armor.'))
            battle.require_member(target, "victims")
            check_target(context, self.actor, target)
            battle.state.shielded = [*battle.state.shielded, target]
            battle.note(Beat("shields", self.actor, target))
        else:
            battle.note(Beat("action", self.actor, description=self.description))
        massacre.resume(battle)
        return PerkPicked(**battle.summary(), actor=self.actor, perk=self.perk, target=target)

    def tell_own(self, context: MovesContext, result: PerkPicked) -> PerkPicked:
        target = if_seen(context, result.target)
        return PerkPicked(
            **summary_seen(context, result), actor=result.actor, perk=result.perk, target=target
        )

    def report_own(self, context: MovesContext, result: PerkPicked) -> Report:
        return report(say("{name} fights back", name=context.name(result.actor)), actor=result.actor)

"""`leave`: withdrawing from cat and mouse, or making a break for it."""

from collections.abc import Iterator
from typing import Literal

from phasekeeper.engine.offers import Offer, offer
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, line, report
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.model.results import ActorResult
from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.battle_moves.rules.battle import Battle
from phasekeeper.games.battle_moves.rules.cat_and_mouse import breaks_without_follower
from phasekeeper.games.battle_moves.rules.commands import MemberCommand
from phasekeeper.games.battle_moves.rules.narration import overruling
from phasekeeper.games.battle_moves.rules.secrecy import summary_seen

WayOut = Literal["withdraw", "break"]


class Left(ActorResult):
    how: WayOut
    overruled: bool


class Leave(MemberCommand[Left], kw_only=True):
    names = ("leave",)
    who = "actor"

    how: WayOut
    overrule: bool = False

    @classmethod
    def member_offers(cls, battle: Battle, actor: str) -> Iterator[Offer]:
        if battle.move != "cat-and-mouse" or battle.state.stage != "resolved" or actor in battle.state.breaks:
            return
        command = {"do": "leave", "actor": actor}
        if battle.position(actor) >= battle.highest:
            hint = say("You have the highest position, so nobody can follow.")
            yield offer(command | {"how": "withdraw"}, say("Withdraw"), "aside", hint=hint, fleeting=True)
        else:
            hint = say("Others may follow, and then it is a chase or a running gunfight.")
            yield offer(command | {"how": "break"}, say("Make a break"), "aside", hint=hint, fleeting=True)

    def run(self, context: MovesContext) -> Left:
        battle, actor = self.own_battle(context, "cat-and-mouse"), self.actor
        battle.require_stage("resolved")
        battle.require_chooser(actor)
        if self.how == "withdraw":
            self._withdraw(battle)
        elif actor in battle.state.breaks:
            raise Refusal("not-allowed", say("{name} has already made a break.", name=context.name(actor)))
        else:
            battle.state.breaks = breaks_without_follower(battle, actor) | {actor: []}
        return Left(**battle.summary(), actor=actor, how=self.how, overruled=self.overrule)

    def _withdraw(self, battle: Battle) -> None:
        if not self.overrule:
            if battle.position(self.actor) < battle.highest:
                reason = say("Only the highest position may withdraw. Others can make a break.")
                raise Refusal("not-allowed", reason, can_overrule=True)
            battle.state.withdrawn = battle.position(self.actor)
        battle.take_out_squad(self.actor)
        battle.close_if_deserted()

    def tell_own(self, context: MovesContext, result: Left) -> Left:
        return Left(
            **summary_seen(context, result), actor=result.actor, how=result.how, overruled=result.overruled
        )

    def report_own(self, context: MovesContext, result: Left) -> Report:
        name, blocks = context.name(result.actor), overruling(result.overruled)
        if result.how == "withdraw":
            return report(say("{name} withdraws, unfollowed", name=name), *blocks, actor=result.actor)
        blocks.append(line(say("Others may follow."), "note"))
        return report(say("{name} makes a break", name=name), *blocks, actor=result.actor)

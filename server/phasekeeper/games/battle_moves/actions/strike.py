"""`strike`: the prey's tooth and claw."""

from collections.abc import Iterator
from typing import Annotated

from phasekeeper.engine import waiting
from phasekeeper.engine.declaring import NULL, Id
from phasekeeper.engine.offers import Offer, offer
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.model.results import ActorResult, Beat
from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.battle_moves.rules import chase, harm
from phasekeeper.games.battle_moves.rules.battle import Battle
from phasekeeper.games.battle_moves.rules.commands import MemberCommand
from phasekeeper.games.battle_moves.rules.narration import overruling
from phasekeeper.games.battle_moves.rules.secrecy import summary_seen
from phasekeeper.games.shared.blind.choosing import target_field
from phasekeeper.games.shared.blind.showing import if_seen, those_seen

_WAYS = (
    (False, say("Strike"), say("Deal your harm to that hunter.")),
    (True, say("Drop back 1 and strike"), say("The position is lost for good.")),
)


class HunterStruck(ActorResult):
    target: str | None
    drop_back: bool
    overruled: bool


class StrikeHunter(MemberCommand[HunterStruck], kw_only=True):
    names = ("strike",)
    who = "actor"

    target: Annotated[Id | None, NULL] = None
    drop_back: bool = False
    decline: bool = False
    overrule: bool = False

    @classmethod
    def member_offers(cls, battle: Battle, actor: str) -> Iterator[Offer]:
        if not waiting.owes(battle.context, actor, "strike"):
            return
        command = {"do": "strike", "actor": actor}
        for drop_back, label, hint in _WAYS:
            if hunters := those_seen(battle.context, chase.in_reach(battle, actor, drop_back)):
                whom = target_field(battle.context, say("Hunter"), hunters)
                yield offer({**command, "drop_back": drop_back}, label, "prompt", whom, hint=hint)
        yield offer(
            {**command, "decline": True}, say("Don't strike"), "prompt", hint=say("The point is lost.")
        )

    def run(self, context: MovesContext) -> HunterStruck:
        battle, actor = self.own_battle(context, "hunters-chase"), self.actor
        waiting.answer(context, actor, "strike")
        target = None if self.decline else self._hunter(battle)
        drop_back = target is not None and self.drop_back
        if drop_back:
            battle.shift(actor, -1, "dropped-back")
        if target is None:
            battle.note(Beat("strike-declined", actor))
        else:
            harm.deal(battle, battle.with_squad(actor), target)
        chase.resume(battle)
        return HunterStruck(
            **battle.summary(), actor=actor, target=target, drop_back=drop_back, overruled=self.overrule
        )

    def _hunter(self, battle: Battle) -> str | None:
        """None if no hunter is named and none is in reach."""
        context, reachable = battle.context, chase.in_reach(battle, self.actor, self.drop_back)
        if self.target is None:
            known = those_seen(context, reachable)
            if len(known) > 1:
                raise Refusal("invalid", say('Name the "target": the hunter to strike.'))
            return known[0] if known else None
        battle.require_member(self.target, "hunters")
        if self.target not in reachable and not self.overrule:
            target, name = context.name(self.target), context.name(self.actor)
            reason = say("{target} isn't where {name} would be.", target=target, name=name)
            raise Refusal("out-of-reach", reason, can_overrule=True)
        return self.target

    def tell_own(self, context: MovesContext, result: HunterStruck) -> HunterStruck:
        return HunterStruck(
            **summary_seen(context, result),
            actor=result.actor,
            target=if_seen(context, result.target),
            drop_back=result.drop_back,
            overruled=result.overruled,
        )

    def report_own(self, context: MovesContext, result: HunterStruck) -> Report:
        title = say("{name}: tooth and claw", name=context.name(result.actor))
        return report(title, *overruling(result.overruled), actor=result.actor)

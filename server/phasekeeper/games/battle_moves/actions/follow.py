"""`follow`: going after someone who has made a break."""

from collections.abc import Iterable, Iterator

from phasekeeper.engine.declaring import Id
from phasekeeper.engine.offers import Offer, field, offer
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.model.results import ActorResult
from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.battle_moves.rules.battle import Battle
from phasekeeper.games.battle_moves.rules.cat_and_mouse import breaks_without_follower
from phasekeeper.games.battle_moves.rules.commands import MemberCommand
from phasekeeper.games.battle_moves.rules.narration import name_or_someone
from phasekeeper.games.battle_moves.rules.secrecy import summary_seen
from phasekeeper.games.shared.blind.showing import if_seen, those_seen

#: With more breaks than this, a button for each gives way to one with a list.
_BUTTONS = 3
_ALSO = field("also", "toggle", say("Go on following the others too"))


class Followed(ActorResult):
    #: None for a viewer who can't see it.
    target: str | None
    #: The others whom it was following, and whether it goes on.
    others: list[str] = []
    also: bool = False


class Follow(MemberCommand[Followed], kw_only=True):
    names = ("follow",)
    who = "actor"

    target: Id | None = None
    #: Goes on following the others too.
    also: bool = False

    @classmethod
    def member_offers(cls, battle: Battle, actor: str) -> Iterator[Offer]:
        if not (breaks := battle.state.breaks) or actor in breaks:
            return
        for breaker in battle.breakers_seen:
            if actor in breaks[breaker["value"]]:
                continue
            command, name = {"do": "follow", "actor": actor, "target": breaker["value"]}, breaker["label"]
            if actor in battle.followers:
                yield offer(
                    command | {"also": True}, say("Follow {name} too", name=name), "aside", fleeting=True
                )
                yield offer(command, say("Follow {name} instead", name=name), "aside", fleeting=True)
            else:
                yield offer(command, say("Follow {name}", name=name), "aside", fleeting=True)

    @classmethod
    def lean_member_offers(cls, battle: Battle, actor: str) -> Iterable[Offer]:
        if len(breakers := battle.breakers_seen) <= _BUTTONS or actor in battle.state.breaks:
            return cls.member_offers(battle, actor)
        whom = field("target", "choice", say("Whom"), options=breakers, required=True)
        fields = [whom, _ALSO] if actor in battle.followers else [whom]
        return [offer({"do": "follow", "actor": actor}, say("Follow"), "aside", *fields, fleeting=True)]

    def run(self, context: MovesContext) -> Followed:
        battle, actor = self.own_battle(context, "cat-and-mouse"), self.actor
        battle.require_stage("resolved")
        breaks = breaks_without_follower(battle, actor)
        known = those_seen(context, breaks)
        if self.target is None and len(known) != 1:
            raise Refusal("invalid", say('Name the "target": someone who has made a break.'))
        target = self.target or known[0]
        context.require_seen(target)
        if target not in breaks:
            raise Refusal("not-allowed", say("{name} hasn't made a break.", name=context.name(target)))
        if actor in breaks:
            raise Refusal("not-allowed", say("{name} has already made a break.", name=context.name(actor)))
        battle.require_chooser(actor)
        others = [each for each, after in battle.state.breaks.items() if actor in after and each != target]
        battle.state.breaks = {
            **(battle.state.breaks if self.also else breaks),
            target: [*breaks[target], actor],
        }
        return Followed(**battle.summary(), actor=actor, target=target, others=others, also=self.also)

    def tell_own(self, context: MovesContext, result: Followed) -> Followed:
        others = those_seen(context, result.others)
        return Followed(
            **summary_seen(context, result),
            actor=result.actor,
            target=if_seen(context, result.target),
            others=others,
            also=result.also and bool(others),
        )

    def report_own(self, context: MovesContext, result: Followed) -> Report:
        name, target = context.name(result.actor), name_or_someone(context, result.target)
        if not result.others:
            title = say("{name} follows {target}", name=name, target=target)
        elif result.also:
            title = say("{name} follows {target} too", name=name, target=target)
        else:
            title = say("{name} follows {target} instead", name=name, target=target)
        return report(title, actor=result.actor)

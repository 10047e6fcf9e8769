"""Saying whether someone defeated is dead or wounded. It is narration, and holds nothing up."""

from collections.abc import Iterable
from typing import Literal

from phasekeeper.engine.declaring import Id
from phasekeeper.engine.offers import Offer, field, offer, option
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.engine.values import ONLOOKER
from phasekeeper.games.towers.model.results import Result
from phasekeeper.games.towers.rules.command import TowersCommand
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.form_fields import target_field


class FateTold(Result, kw_only=True):
    target: str
    fate: str


class Fate(TowersCommand[FateTold], kw_only=True):
    names = ("fate",)
    who = "anyone"

    target: Id
    fate: Literal["dead", "wounded"]

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        fallen = [
            name
            for name, each in context.state.combatants.items()
            if each.defeated and each.kind == "npc" and each.fate is None and context.sees(name)
        ]
        if fallen and context.viewer != ONLOOKER:
            fates = [option("wounded", say("Wounded")), option("dead", say("Dead"))]
            which = field("fate", "choice", say("Fate"), options=fates, default="wounded", required=True)
            yield offer(
                {"do": "fate"}, say("Dead or wounded?"), "aside", target_field(context, fallen), which
            )

    def perform(self, play: Play) -> FateTold:
        target = play.known(self.target)
        # Only the GM can say it of a PC or a major NPC.
        if not target.defeated or not (target.kind == "npc" or play.is_gm):
            raise Refusal("not-allowed", say("Only a defeated NPC's fate can be told."))
        if target.fate == "fled":
            raise Refusal("not-allowed", say("{name} has fled.", name=target.name))
        if target.fate == "surrendered" and not play.is_gm:
            reason = say("{name} has surrendered, so its fate is for the GM to tell.", name=target.name)
            raise Refusal("not-allowed", reason)
        target.fate = self.fate
        return FateTold(target=self.target, fate=self.fate)

    def seen(self, play: Play, result: FateTold) -> FateTold | None:
        return FateTold(target=result.target, fate=result.fate) if play.sees(result.target) else None

    def worded(self, play: Play, result: FateTold) -> Report:
        name = play.name(result.target)
        return report(
            say("{name} is dead", name=name) if result.fate == "dead" else say("{name} is wounded", name=name)
        )

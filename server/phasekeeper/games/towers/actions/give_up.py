"""Leaving the fight undefeated by wounds: by fleeing, or by surrendering."""

from collections.abc import Iterable
from typing import Literal

from phasekeeper.engine import waiting
from phasekeeper.engine.declaring import Id
from phasekeeper.engine.offers import Offer, field, offer, option
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.results import About
from phasekeeper.games.towers.rules import wounds
from phasekeeper.games.towers.rules.acting import settle
from phasekeeper.games.towers.rules.command import TowersCommand
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.form_fields import target_field

GivingUp = Literal["fled", "surrendered"]


class GaveUp(About, kw_only=True):
    fate: GivingUp


class GiveUp(TowersCommand[GaveUp], kw_only=True):
    names = ("give-up", "gm-give-up")
    gives_way = True

    actor: Id
    fate: GivingUp

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        standing = [name for name, each in context.state.combatants.items() if each.stands]
        if context.gm_directs and standing and (do := context.free_name(cls)):
            fates = [option("surrendered", say("Has surrendered")), option("fled", say("Has fled"))]
            how = field("fate", "choice", say("Fate"), options=fates, default="surrendered", required=True)
            yield offer(
                {"do": do},
                say("Surrender or flee"),
                "correction",
                target_field(context, standing, "actor"),
                how,
                hint=say("It counts as defeated, with no more wounds than it has."),
            )

    def perform(self, play: Play) -> GaveUp:
        me = play.known(self.actor)
        waiting.require_none(play)
        if not me.stands:
            raise Refusal("not-allowed", say("{name} isn't in the fight.", name=me.name))
        wounds.defeat(play, self.actor)
        me.fate = self.fate
        return GaveUp(actor=self.actor, fate=self.fate, resumed=settle(play))

    def seen(self, play: Play, result: GaveUp) -> GaveUp | None:
        return GaveUp(actor=result.actor, fate=result.fate) if play.sees(result.actor) else None

    def worded(self, play: Play, result: GaveUp) -> Report:
        name = play.name(result.actor)
        title = (
            say("{name} flees", name=name) if result.fate == "fled" else say("{name} surrenders", name=name)
        )
        return report(title, actor=result.actor)

"""The GM gives a combatant a condition."""

from collections.abc import Iterable
from typing import Annotated

from phasekeeper.engine.declaring import INLINE, Id, Word
from phasekeeper.engine.forms import form_of
from phasekeeper.engine.offers import Field, Offer, field, offer
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.pack import PackCondition
from phasekeeper.games.towers.model.results import About
from phasekeeper.games.towers.model.specs import ConditionDetails
from phasekeeper.games.towers.rules import conditions
from phasekeeper.games.towers.rules.command import TowersCommand
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.form_fields import condition_options, target_field

_AMOUNT, _PHASES = form_of(ConditionDetails)


def _has_amount(condition: PackCondition) -> bool:
    """It stacks, as Aiming does, or has an X, as Bleeding does."""
    return (condition.stacks_to or 1) > 1 or any(
        effect.lose_stun or effect.lose_lethal for effect in condition.effects
    )


class ConditionCommand(TowersCommand[About], kw_only=True):
    """What it did is in the result's notes."""

    actor: Id
    condition: Word

    def seen(self, play: Play, result: About) -> About | None:
        return About(actor=result.actor) if play.sees(result.actor) else None

    def worded(self, play: Play, result: About) -> Report:
        return report(say("The GM corrects {name}", name=play.name(result.actor)), actor=result.actor)


class AddCondition(ConditionCommand, kw_only=True):
    names = ("add-condition",)

    details: Annotated[ConditionDetails, INLINE]
    #: Even if it is immune.
    overrule: bool = False

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        if context.is_gm and context.state.combatants and context.pack.conditions:
            who, options = list(context.state.combatants), condition_options(context, context.pack.conditions)
            which = field("condition", "choice", say("Condition"), options=options, required=True)
            counted = [name for name, each in context.pack.conditions.items() if _has_amount(each)]
            amount: Field = {**_AMOUNT, "only_with": {"condition": counted}}
            fields = [target_field(context, who, "actor"), which, amount, _PHASES]
            if context.pack.has_immunities:
                fields.append(field("overrule", "toggle", say("Even if immune"), advanced=True))
            yield offer({"do": "add-condition"}, say("Give a condition"), "correction", *fields)

    def perform(self, play: Play) -> About:
        play.require_seen(self.actor)
        conditions.gain(play, self.actor, self.condition, self.details, self.overrule)
        return About(actor=self.actor)

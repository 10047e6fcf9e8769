"""The GM ends a combatant's condition."""

from collections.abc import Iterable

from phasekeeper.engine.offers import Offer, field, offer, option
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.games.towers.actions.add_condition import ConditionCommand
from phasekeeper.games.towers.model.results import About
from phasekeeper.games.towers.rules import conditions
from phasekeeper.games.towers.rules.context import Play


class EndCondition(ConditionCommand):
    names = ("end-condition",)

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        for name, each in context.state.combatants.items() if context.is_gm else ():
            if has := list(each.conditions):
                options = [
                    option(key, context.pack.condition_words(key, ill.amount, ill.until))
                    for key, ill in each.conditions.items()
                ]
                which = field(
                    "condition", "choice", say("Condition"), options=options, required=True, default=has[0]
                )
                label = say("End a condition on {name}", name=each.name)
                yield offer(
                    {"do": "end-condition", "actor": name}, label, "correction", which, role="end-condition"
                )

    def perform(self, play: Play) -> About:
        me = play.known(self.actor)
        if self.condition not in me.conditions:
            raise Refusal("invalid", say("{name} isn't {condition}.", name=me.name, condition=self.condition))
        conditions.lose(play, self.actor, self.condition)
        return About(actor=self.actor)

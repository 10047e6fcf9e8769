"""Ending a minor condition."""

from collections.abc import Sequence

from msgspec.structs import replace

from phasekeeper.engine.declaring import Word
from phasekeeper.engine.offers import Field, field
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.results import Acted
from phasekeeper.games.towers.rules import conditions
from phasekeeper.games.towers.rules.acting import Action
from phasekeeper.games.towers.rules.action import ActionPlan
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.form_fields import condition_options
from phasekeeper.games.towers.rules.ruling import Ruling


def _minor(play: Play, actor: str) -> list[str]:
    return [
        name
        for name in play.state.combatants[actor].conditions
        if play.pack.conditions[name].severity == "minor"
    ]


class ShakeOff(Action, kw_only=True):
    pack_kind = "shake-off"

    #: Left out, the first.
    condition: Word | None = None

    @classmethod
    def fields(cls, play: Play, plans: Sequence[ActionPlan], placed: bool) -> list[Field]:
        minor = _minor(play, plans[0].command.actor)
        which = field(
            "condition", "choice", say("Condition"), options=condition_options(play, minor), default=minor[0]
        )
        return [which, *super().fields(play, plans, placed)]

    def planned(self, play: Play, ruling: Ruling) -> ActionPlan:
        minor = _minor(play, self.actor)
        if not minor:
            raise Refusal(
                "not-allowed", say("{name} has no minor condition to shake off.", name=play.name(self.actor))
            )
        if self.condition not in (None, *minor):
            raise Refusal(
                "not-allowed", say("Only these can be shaken off: {names}.", names=", ".join(minor))
            )
        return Action.planned(replace(self, condition=self.condition or minor[0]), play, ruling)

    def deed(self, play: Play, result: Acted, plan: ActionPlan | None) -> None:
        conditions.lose(play, self.actor, self.condition or "")

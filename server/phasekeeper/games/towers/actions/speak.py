"""Saying something."""

from collections.abc import Sequence
from typing import Annotated

from phasekeeper.engine import limits
from phasekeeper.engine.declaring import Spelling
from phasekeeper.engine.offers import Field, field
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.results import Acted
from phasekeeper.games.towers.rules.acting import Action
from phasekeeper.games.towers.rules.action import ActionPlan
from phasekeeper.games.towers.rules.context import Play


class Speak(Action, kw_only=True):
    pack_kind = "speak"

    text: Annotated[str, Spelling("text", limits.TEXT_LENGTH)] | None = None

    @classmethod
    def fields(cls, play: Play, plans: Sequence[ActionPlan], placed: bool) -> list[Field]:
        return [field("text", "text", say("Words"))]

    def describe(self, result: Acted) -> None:
        result.text = self.text

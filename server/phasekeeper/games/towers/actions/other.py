"""Whatever the rules don't cover, at a cost that its giver names."""

from collections.abc import Sequence

from phasekeeper.engine.declaring import Count
from phasekeeper.engine.offers import Field, field
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.pack_actions import PackAction
from phasekeeper.games.towers.model.results import Acted
from phasekeeper.games.towers.rules.acting import Action
from phasekeeper.games.towers.rules.action import ActionPlan
from phasekeeper.games.towers.rules.context import Play


class Other(Action, kw_only=True):
    pack_kind = "other"

    label: str | None = None
    cost: Count | None = None
    mana: Count | None = None

    @classmethod
    def fields(cls, play: Play, plans: Sequence[ActionPlan], placed: bool) -> list[Field]:
        mana = play.state.combatants[plans[0].command.actor].mana
        return [
            field("label", "text", say("What it is")),
            field("cost", "number", say("Phases"), min=0, default=plans[0].entry.cost),
            *([field("mana", "number", say("Mana"), min=0, max=mana)] if mana else ()),
            *super().fields(play, plans, placed),
        ]

    def price(self, entry: PackAction) -> tuple[int, int]:
        return entry.cost if self.cost is None else self.cost, entry.mana if self.mana is None else self.mana

    def describe(self, result: Acted) -> None:
        result.label = self.label or result.label

"""The GM heals, as for first aid."""

from collections.abc import Iterable

from phasekeeper.engine.offers import Offer, offer
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.towers.actions.damage import Dealing, Dealt
from phasekeeper.games.towers.model.results import Affected
from phasekeeper.games.towers.rules import wounds
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.power_reports import affected_line


class Heal(Dealing):
    names = ("heal", "gm-heal")

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        state = context.state
        if context.is_gm and state.combatants and (do := context.free_name(cls)):
            yield offer(
                {"do": do}, say("Heal"), "correction", *cls.fields(context), hint=say("For first aid.")
            )
        for name, each in state.combatants.items() if context.is_gm else ():
            if each.tended and each.defeated and not wounds.is_spent(state.options, each):
                command, hint = (
                    {"do": "set", "actor": name, "defeated": False},
                    say("Healing doesn't undo a defeat by itself."),
                )
                yield offer(
                    command, say("{name} gets back up", name=each.name), "aside", hint=hint, fleeting=True
                )

    def affect(self, play: Play, name: str) -> Affected:
        return Affected(target=name, hit=True, healed=wounds.regain(play, name, self.stun, self.lethal))

    def worded(self, play: Play, result: Dealt) -> Report:
        return report(
            say("The GM heals"), *(affected_line(play, each, heals=True) for each in result.targets)
        )

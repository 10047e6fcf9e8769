"""`rest`: outside any battle, and not for the dead."""

from phasekeeper.engine.text import Text, say
from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.battle_moves.rules.battle import battle_with
from phasekeeper.games.shared.blind.resting import Resting, cures_of


class RestBattlers(Resting[MovesContext]):
    @classmethod
    def cures(cls, context: MovesContext, actor: str) -> list[Text]:
        combatant = context.state.combatants[actor]
        if combatant.dead or battle_with(context, actor):
            return []
        return cures_of(combatant.out, (say("Harm"), combatant.harm))

    def heal(self, context: MovesContext, actor: str) -> None:
        combatant = context.state.combatants[actor]
        combatant.harm, combatant.out = 0, False

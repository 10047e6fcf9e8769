"""`rest`: before the first reveal."""

from phasekeeper.engine.text import Text, say
from phasekeeper.games.shared.blind.resting import Resting, cures_of
from phasekeeper.games.tactics.model.state import TacticsContext
from phasekeeper.games.tactics.rules.wounds import set_wounds


class RestFighters(Resting[TacticsContext]):
    @classmethod
    def cures(cls, context: TacticsContext, actor: str) -> list[Text]:
        fighter = context.state.combatants[actor]
        tracks = (say("Times shaken"), fighter.wounds.shaken), (say("Serious wounds"), fighter.wounds.serious)
        return cures_of(fighter.out, *tracks) if context.state.exchange == 1 else []

    def heal(self, context: TacticsContext, actor: str) -> None:
        set_wounds(context.state.options, context.state.combatants[actor], [])

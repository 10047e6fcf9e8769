"""`end-fight`: the whole encounter is over, and every battle with it."""

from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.shared.blind.correcting import Ending, FightEnded


class EndAllBattles(Ending[MovesContext]):
    def run(self, context: MovesContext) -> FightEnded:
        context.state.battles = {}
        return super().run(context)

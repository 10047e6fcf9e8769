"""`measure`, for a target who may be lying behind a prop."""

from phasekeeper.games.shared.arena import Arena
from phasekeeper.games.shared.measuring import Measure, Measured
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.hidden_time import as_known


class TowersMeasure(Measure):
    def run(self, context: Arena) -> Measured:
        assert isinstance(context, Play)
        play = as_known(context)
        prone = isinstance(self.to, str) and play.effects_on(play.known(self.to)).soft_props_are_hard
        return self.measured(play, prone)

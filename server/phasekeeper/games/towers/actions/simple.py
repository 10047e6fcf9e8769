"""An action that does only what its entry in the pack says."""

from phasekeeper.games.towers.rules.acting import Action


class Simple(Action):
    pack_kind = "simple"

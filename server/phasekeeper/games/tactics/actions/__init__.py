"""Every command, in the order that they are offered in."""

# isort: skip_file
# ruff: noqa: F401
from phasekeeper.games.tactics.actions.declare import Declare
from phasekeeper.games.tactics.actions.reveal import RevealTactics
from phasekeeper.games.tactics.actions.rest import RestFighters
from phasekeeper.games.shared.map_commands import Door, EditMap
from phasekeeper.games.shared.measuring import Measure, ViewMap
from phasekeeper.games.shared.renaming import Rename
from phasekeeper.games.tactics.actions.correct import CorrectFighter
from phasekeeper.games.tactics.actions.remove import RemoveFighter
from phasekeeper.games.tactics.actions.add import AddFighter
from phasekeeper.games.shared.blind.correcting import SetHouseRules
from phasekeeper.games.shared.blind.correcting import Ending

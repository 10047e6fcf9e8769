"""Every command, in the order that they are offered in."""

# isort: skip_file
# ruff: noqa: F401
from phasekeeper.games.battle_moves.actions.choose import Choose
from phasekeeper.games.battle_moves.actions.roll import Roll
from phasekeeper.games.battle_moves.actions.spend import Spend
from phasekeeper.games.battle_moves.actions.perk import PickPerk
from phasekeeper.games.battle_moves.actions.pay import Pay
from phasekeeper.games.battle_moves.actions.strike import StrikeHunter
from phasekeeper.games.battle_moves.actions.break_off import BreakOff
from phasekeeper.games.battle_moves.actions.leave import Leave
from phasekeeper.games.battle_moves.actions.follow import Follow
from phasekeeper.games.battle_moves.actions.complication import GiveComplication
from phasekeeper.games.battle_moves.actions.confirm_deaths import ConfirmDeaths
from phasekeeper.games.battle_moves.actions.terrain import DescribeTerrain
from phasekeeper.games.battle_moves.actions.reveal import RevealChoices
from phasekeeper.games.battle_moves.actions.bonus import GrantBonus
from phasekeeper.games.battle_moves.actions.budget import SetBudget
from phasekeeper.games.battle_moves.actions.begin import Begin
from phasekeeper.games.battle_moves.actions.running_gunfight import RunningGunfight
from phasekeeper.games.battle_moves.actions.next_round import NextRound
from phasekeeper.games.battle_moves.actions.end import EndBattle
from phasekeeper.games.battle_moves.actions.join import JoinBattle
from phasekeeper.games.battle_moves.actions.rest import RestBattlers
from phasekeeper.games.shared.map_commands import Door, EditMap
from phasekeeper.games.shared.measuring import Measure, ViewMap
from phasekeeper.games.shared.renaming import Rename
from phasekeeper.games.battle_moves.actions.correct import CorrectBattler
from phasekeeper.games.battle_moves.actions.remove import RemoveBattler
from phasekeeper.games.battle_moves.actions.add import AddBattler
from phasekeeper.games.shared.blind.correcting import SetHouseRules
from phasekeeper.games.battle_moves.actions.end_fight import EndAllBattles

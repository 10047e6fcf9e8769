"""The options. The series leaves dice and damage to the host game, so each is a house rule."""

from typing import Annotated

from phasekeeper.engine import limits
from phasekeeper.engine.declaring import Ask, Bounds, Count, Positive
from phasekeeper.engine.state import Options
from phasekeeper.engine.text import Text, say

Pool = Annotated[int, Bounds(0, limits.DICE_IN_A_ROLL)]


def _house(label: Text, most: int = 20) -> Ask:
    return Ask(label, max=most, house=True)


class TacticsOptions(Options, frozen=True, kw_only=True):
    success_on: Annotated[int, Bounds(2, 6), Ask(say("A die succeeds on"), house=True)] = 5
    default_pool: Annotated[Pool, _house(say("Pool of a fighter who is given none"))] = 4
    unarmed_damage: Annotated[Count, _house(say("Damage of bare hands"))] = 0
    spaces_per_distance: Annotated[Positive, _house(say("Spaces to each point of distance"), 100)] = 5
    soft_cover: Annotated[Count, _house(say("Soft cover takes off"))] = 1
    hard_cover: Annotated[Count, _house(say("Hard cover takes off"))] = 2
    serious_at: Annotated[Count, _house(say("Severity of a serious wound"))] = 3
    out_at: Annotated[Count, _house(say("Severity that puts a fighter out"))] = 5
    serious_limit: Annotated[Positive, _house(say("Serious wounds that put a fighter out"))] = 2

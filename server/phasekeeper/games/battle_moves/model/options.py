"""The options. Each settles something that the moves leave open, so each is a house rule."""

from typing import Annotated

from phasekeeper.engine.declaring import Ask, Positive
from phasekeeper.engine.state import Options
from phasekeeper.engine.text import Text, say


def _house(label: Text) -> Ask:
    return Ask(label, house=True)


class MovesOptions(Options, frozen=True, kw_only=True):
    pc_harm_limit: Annotated[Positive, _house(say("A PC is out at"))] = 6
    npc_harm_limit: Annotated[Positive, _house(say("An NPC is out at"))] = 3
    gang_harm_limit: Annotated[Positive, _house(say("A gang is out at"))] = 5
    best_harm_only: Annotated[bool, _house(say("A side deals only its best single figure of harm"))] = True
    gather_modifiers: Annotated[bool, _house(say("Spare armor counts against a massacre's extra harm"))] = (
        True
    )
    once_caps: Annotated[bool, _house(say("Hide, tooth and claw, an action and dread each count once"))] = (
        True
    )
    points_add_up: Annotated[bool, _house(say("A side's points on harm or on cover add up"))] = True
    ties_fire_together: Annotated[bool, _house(say("Equal positions fire together"))] = True
    out_loses_shot: Annotated[bool, _house(say("A shooter who is already out loses the shot"))] = True
    pay_only_if_able: Annotated[bool, _house(say("Staying out of sight needs 2 position in hand"))] = True
    unfollowed_break_escapes: Annotated[bool, _house(say("A break that nobody follows is an escape"))] = True
    carry_negative_position: Annotated[bool, _house(say("A negative position is carried into a chase"))] = (
        False
    )
    simultaneous_chase: Annotated[bool, _house(say("A hunter felled by a strike still deals harm"))] = True

"""The options of a fight. All but the last are house rules."""

from typing import Annotated, Literal

from phasekeeper.engine.declaring import Ask, Bounds, Count
from phasekeeper.engine.state import Options
from phasekeeper.engine.text import Text, say


def _house(label: Text, *choices: Text) -> Ask:
    return Ask(label, *choices, house=True)


class TowersOptions(Options, frozen=True, kw_only=True):
    attack_tie: Annotated[
        Literal["attacker", "defender"],
        _house(say("A tied attack goes to"), say("The attacker"), say("The defender")),
    ] = "attacker"
    hearts: Annotated[
        Literal["each", "once"],
        _house(say("Several Hearts deal"), say("1 LETHAL each"), say("1 LETHAL in all")),
    ] = "each"
    stun_per_heart: Annotated[Count, _house(say("Extra STUN for each Heart"))] = 0
    zero_cards: Annotated[
        Literal["keep-worst", "one-card"],
        _house(say("A flip of no cards"), say("Keeps the worse of two"), say("Turns one card")),
    ] = "keep-worst"
    zero_card_hearts: Annotated[
        Literal["kept", "any"], _house(say("Its Hearts count"), say("On the kept card"), say("On any card"))
    ] = "kept"
    reshuffle: Annotated[
        Literal["when-empty", "every-action"],
        _house(say("Reshuffle a deck"), say("When it is empty"), say("After every action")),
    ] = "when-empty"
    earliest_phase: Annotated[int, Bounds(0, 20), _house(say("Earliest first phase"))] = 0
    flat_footed: Annotated[
        Literal["all", "half", "none"],
        _house(say("SS lost when flat-footed"), say("All"), say("Half"), say("None")),
    ] = "all"
    second_shot: Annotated[
        Literal["always", "after-hit"], _house(say("A second gun fires"), say("Always"), say("After a hit"))
    ] = "always"
    two_gun_hearts: Annotated[
        Literal["first-hit", "each-hit"],
        _house(say("With two guns, Hearts count"), say("On the first hit"), say("On each hit")),
    ] = "first-hit"
    defeat: Annotated[
        Literal["anyone", "npcs-only"], _house(say("Defeated at 0"), say("Anyone"), say("NPCs, at 0 STUN"))
    ] = "anyone"
    door_cost: Annotated[Count, _house(say("Phases to open a door on the way"))] = 0
    free_actions_hurt: Annotated[bool, _house(say("Bleeding and burning hurt on actions of 0 phases"))] = True
    opportunity_attacks: Annotated[bool, _house(say("Opportunity attacks"))] = True
    npc_opportunity_attacks: Annotated[
        Literal["ask", "automatic"],
        Ask(say("NPCs' opportunity attacks and reactions"), say("Ask the GM"), say("Automatic")),
    ] = "ask"

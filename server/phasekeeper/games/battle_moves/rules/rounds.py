"""Carrying a round on, in whichever move."""

from phasekeeper.engine import sealed, waiting
from phasekeeper.games.battle_moves.rules import cat_and_mouse, chase, massacre
from phasekeeper.games.battle_moves.rules.battle import Battle
from phasekeeper.games.battle_moves.rules.points import void_wrong_spending

_RESUME = {"massacre": massacre.resume, "cat-and-mouse": cat_and_mouse.resume, "hunters-chase": chase.resume}


def resume(battle: Battle) -> None:
    """Resolves the round as far as the decisions still owed allow."""
    _RESUME[battle.move](battle)


def settle(battle: Battle) -> None:
    """Lets a battle go on after the MC has changed who is in it, or what they are."""
    for member in set(battle.members()) - set(battle.standing()):
        waiting.excuse(battle.context, member)
    for member in battle.members():
        if battle.combatants[member].kind != "npc":
            battle.ungroup(member)
    sealed.discard(battle.context, *set(battle.members()) - set(battle.choosers()))
    void_wrong_spending(battle)
    battle.close_if_deserted()
    if battle.running and battle.state.stage == "resolving":
        resume(battle)


def hand_over(battle: Battle, leaving: list[str]) -> None:
    for member in leaving:
        battle.take_out(member)
    settle(battle)

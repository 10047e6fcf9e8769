"""Several tokens that are one NPC: its leader chooses, and takes harm, for them all."""

from collections.abc import Mapping

from phasekeeper.games.battle_moves.model.combatant import Battler


def share_with_tokens(combatants: Mapping[str, Battler], leader: str) -> None:
    """The other tokens show the leader's harm, and fall with it."""
    own = combatants[leader]
    for token in combatants.values():
        if token.part_of == leader:
            token.harm, token.out, token.dead = own.harm, own.out, own.dead


def group_under(combatants: Mapping[str, Battler], token: str, leader: str) -> None:
    """Any tokens that `token` led go with it."""
    for name, each in combatants.items():
        if token in (name, each.part_of):
            each.part_of = leader
    share_with_tokens(combatants, leader)

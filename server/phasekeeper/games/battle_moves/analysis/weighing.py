"""What the autopilot reckons with in a battle: who is against whom, and what harm would mean."""

from typing import NamedTuple

from phasekeeper.engine.text import Text
from phasekeeper.engine.values import Json
from phasekeeper.games.battle_moves.rules import harm
from phasekeeper.games.battle_moves.rules.battle import Battle
from phasekeeper.games.shared.blind.suggesting import foes_of, is_contested, knows_of


class Pick(NamedTuple):
    """A command without its `actor`, and the words for it."""

    command: Json
    label: Text
    why: Text


def opponents(battle: Battle, actor: str) -> list[str]:
    """Those it knows of in the other role. In cat and mouse, those of another side, if the battle has one."""
    context = battle.context
    known = [each for each in battle.standing() if knows_of(context, actor, each)]
    if battle.move != "cat-and-mouse":
        return [each for each in known if battle.role_of(each) != battle.role_of(actor)]
    if is_contested(context, battle.members(), fallen_too=True):
        return foes_of(context, actor, known)
    return [each for each in known if each not in battle.squad(actor)]


def harm_left(battle: Battle, member: str) -> int:
    """How much more puts it out."""
    combatant = battle.combatants[member]
    return max(1, harm.limit_of(battle.options, combatant) - combatant.harm)


def harm_from(battle: Battle, attacker: str, target: str, more: int = 0) -> int:
    """By the best weapon of its squad."""
    return max(
        0, more + max(harm.as_established(battle, each, target) for each in battle.with_squad(attacker))
    )


def toll(battle: Battle, attacker: str, target: str, more: int = 0) -> float:
    """The share of what the target can still take, from 0 to 1."""
    return min(1, harm_from(battle, attacker, target, more) / harm_left(battle, target))

"""The points that cat and mouse and the chase are played with."""

from phasekeeper.engine import sealed
from phasekeeper.engine.report import Term, term, total
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.model import words
from phasekeeper.games.battle_moves.model.moves import ROLLED, Point
from phasekeeper.games.battle_moves.model.results import Beat
from phasekeeper.games.battle_moves.rules.battle import Battle


def points_for(roll: int) -> int:
    return 3 if roll >= 10 else 2 if roll >= 7 else 1


def roll_terms(battle: Battle, actor: str) -> list[Term]:
    """What is added to the dice."""
    stat, bonuses = ROLLED[battle.move], battle.state.bonuses
    terms = [term(battle.combatants[actor].stats[stat], words.STATS[stat])]
    if helped := sum(each.bonus == "roll" and each.actor == actor for each in bonuses):
        terms.append(term(helped, say("Using the terrain")))
    if hindered := sum(each.bonus == "enemy-roll" and each.target == actor for each in bonuses):
        terms.append(term(-hindered, say("An enemy uses the terrain")))
    return terms


def points_of(battle: Battle, actor: str) -> int | None:
    """None for a PC who has yet to roll, and in a massacre."""
    combatant, dice = battle.combatants[actor], battle.state.dice.get(actor)
    if battle.move not in ROLLED:
        return None
    if combatant.kind == "npc":
        return battle.combatants[battle.chooser_for(actor)].budget
    return points_for(sum(dice) + total(roll_terms(battle, actor))) if dice else None


def void_wrong_spending(battle: Battle) -> None:
    """After someone's points have changed. How many were spent is no secret, so this gives nothing away."""
    for actor in battle.members():
        choice = battle.context.state.sealed.get(actor)
        if choice and choice.points and sum(choice.points.values()) != points_of(battle, actor):
            sealed.discard(battle.context, actor)
            battle.note(Beat("spend-again", actor))


def take_ground(battle: Battle, member: str, point: Point) -> None:
    """The points that resolve at once: position, and the personal action."""
    if gained := battle.spent(member, point):
        battle.shift(member, gained, "gained")
    if battle.spent(member, "action"):
        battle.note(Beat("action", member, description=battle.state.choices[member].description))

"""Terrain and points: how a round of cat and mouse or of the chase comes to its blind spending."""

from collections import Counter

from phasekeeper.engine import sealed
from phasekeeper.engine.context import Context
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Term, term, total
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Command, Json, Result, pick
from phasekeeper.games.battle_moves import words
from phasekeeper.games.battle_moves.play import Play, actor_play, named_play, play_with
from phasekeeper.games.battle_moves.state import ONCE, POINTS, STATS, Bonus, combatants_of
from phasekeeper.games.shared import blind
from phasekeeper.games.shared.roster import ensure_running


def points_for(roll: int) -> int:
    return 3 if roll >= 10 else 2 if roll >= 7 else 1


def roll_terms(play: Play, actor: str) -> list[Term]:
    """What is added to the dice."""
    stat, bonuses = STATS[play.move], play.battle["bonuses"]
    helped = sum(each["bonus"] == "roll" and each["actor"] == actor for each in bonuses)
    hindered = sum(each["bonus"] == "enemy-roll" and each["target"] == actor for each in bonuses)
    terrain = [term(helped, say("Using the terrain")), term(-hindered, say("An enemy uses the terrain"))]
    own = term(combatants_of(play.context)[actor]["stats"][stat], words.STATS[stat])
    return [own, *(each for each in terrain if each["amount"])]


def points_of(play: Play, actor: str) -> int | None:
    """None for a PC who has yet to roll, and in a massacre."""
    combatant, dice = combatants_of(play.context)[actor], play.battle["dice"].get(actor)
    if play.move not in STATS:
        return None
    if combatant["kind"] == "npc":
        return combatant["budget"]
    return points_for(sum(dice) + total(roll_terms(play, actor))) if dice else None


def void_wrong_spending(play: Play) -> None:
    """After a budget has changed. The total of a spending is no secret, so this gives nothing away."""
    for actor in play.members():
        spending = play.context.state["sealed"].get(actor, {}).get("points")
        if spending and sum(spending.values()) != points_of(play, actor):
            sealed.discard(play.context, actor)
            play.note("spend-again", actor=actor)


def terrain(context: Context, command: Command) -> Result:
    play = named_play(context, command)
    play.require_move(*STATS)
    play.require_stage("terrain", "choosing")
    ground = {"features": command["features"], "description": command.get("description")}
    play.change(terrain=ground, stage="choosing")
    return play.result(round=play.battle["round"], **ground)


def bonus(context: Context, command: Command) -> Result:
    play = actor_play(context, command, *STATS)
    play.require_stage("choosing")
    actor, kind = command["actor"], command["bonus"]
    target = command.get("target") if kind == "enemy-roll" else None
    if kind == "enemy-roll":
        if target is None:
            raise Refusal("invalid", say('Name the "target" whose roll is lowered.'))
        play.require_member(target)
        blind.check_target(context, actor, target)
    granted: Bonus = {
        "actor": actor,
        "bonus": kind,
        "target": target,
        "description": command.get("description"),
    }
    before = points_of(play, target or actor)
    play.change(bonuses=[*play.battle["bonuses"], granted])
    if kind == "position":
        play.shift(actor, 1, "gained")
    if (points := points_of(play, target or actor)) != before:
        play.note("new-points", actor=target or actor, amount=points)
        void_wrong_spending(play)
    return play.result(**granted)


def roll(context: Context, command: Command) -> Result:
    play = actor_play(context, command, *STATS)
    play.require_stage("choosing")
    actor = command["actor"]
    if combatants_of(context)[actor]["kind"] == "npc":
        raise Refusal("not-allowed", say("An NPC doesn't roll: it has a budget."))
    if actor in play.battle["dice"]:
        raise Refusal("not-allowed", say("{name} has already rolled this round.", name=context.name(actor)))
    dice = context.happened["dice"] = command.get("dice") or context.chance.roll(2)
    play.change(dice=play.battle["dice"] | {actor: dice})
    terms = [term(sum(dice), say("Dice")), *roll_terms(play, actor)]
    return play.result(
        actor=actor, dice=dice, terms=terms, total=total(terms), points=points_for(total(terms))
    )


def budget(context: Context, command: Command) -> Result:
    """It describes the NPC, so it stands until the MC changes it again."""
    ensure_running(context)
    actor, given = command["actor"], set(pick(command, "points", "budget").values())
    if context.combatant(actor)["kind"] != "npc":
        raise Refusal("not-allowed", say("Only an NPC has a budget. A PC rolls."))
    if len(given) != 1:
        raise Refusal("invalid", say('Give the budget as "points": 1, 2 or 3.'))
    points = given.pop()
    context.update(actor, budget=points)
    result = {"actor": actor, "points": points, "budget": points, "description": command.get("reason")}
    if (play := play_with(context, actor)) is None:
        return result
    void_wrong_spending(play)
    return play.result(**result)


def _check_points(play: Play, actor: str, spending: dict[str, int]) -> None:
    allowed, name = POINTS[play.role_of(actor)], play.context.name(actor)
    points = points_of(play, actor)
    if points is None:
        raise Refusal("not-allowed", say("{name} has to roll first.", name=name))
    for point, count in spending.items():
        if point not in allowed:
            raise Refusal(
                "invalid", say("{name} can only spend on {points}.", name=name, points=", ".join(allowed))
            )
        if count > 1 and point in ONCE and play.house("once_caps"):
            raise Refusal(
                "invalid", say("{point} can be taken only once (house).", point=words.POINTS[point])
            )
    if sum(spending.values()) != points:
        raise Refusal("invalid", say("{name} must spend exactly {points}.", name=name, points=points))


def spend(context: Context, command: Command) -> Result:
    play = actor_play(context, command, *STATS)
    play.require_stage("choosing")
    actor = command["actor"]
    counted: Counter[str] = Counter(command["points"])
    spending = {point: count for point, count in counted.items() if count}
    _check_points(play, actor, spending)
    choice: Json = {"points": pick(spending, *POINTS[play.role_of(actor)])}
    if "shoot" in spending:
        if command.get("target") is None:
            raise Refusal("invalid", say('Name the "target" to shoot at.'))
        play.require_member(command["target"])
        blind.check_target(context, actor, command["target"])
        choice["target"] = command["target"]
    if "action" in spending:
        choice |= pick(command, "description")
    return blind.seal(context, actor, choice)


def take_ground(play: Play, member: str, point: str) -> None:
    """The points that resolve at once: position, and the personal action."""
    if gained := play.spent(member, point):
        play.shift(member, gained, "gained")
    if play.spent(member, "action"):
        play.note("action", actor=member, description=play.battle["choices"][member].get("description"))

"""The decisions that follow a reveal, when every choice is open."""

from collections.abc import Callable

from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.analysis.weighing import Pick, harm_from, harm_left, opponents, toll
from phasekeeper.games.battle_moves.rules import chase
from phasekeeper.games.battle_moves.rules.battle import Battle
from phasekeeper.games.battle_moves.rules.cat_and_mouse import can_pay
from phasekeeper.games.shared.blind.suggesting import knows_of


def _perk(battle: Battle, actor: str) -> Pick:
    context = battle.context
    others = [each for each in battle.standing("victims") if each != actor and knows_of(context, actor, each)]
    if not others:
        why = say("There is nobody else to shield.")
        return Pick({"do": "perk", "perk": "action"}, say("Take an action"), why)
    side = battle.combatants[actor].side
    ward = min(others, key=lambda each: (battle.combatants[each].side != side, harm_left(battle, each)))
    name = context.name(ward)
    why = say("{name} is out after {harm} more harm.", name=name, harm=harm_left(battle, ward))
    return Pick({"do": "perk", "perk": "armor", "target": ward}, say("Shield {name}", name=name), why)


def _pay(battle: Battle, actor: str) -> Pick:
    context, state = battle.context, battle.state
    later = [each for volley in state.volleys for each in volley if knows_of(context, actor, each)]
    threats = [
        each
        for each in later
        if (target := state.choices[each].target)
        and target in battle.with_squad(actor)
        and not (battle.combatants[each].out and battle.options.out_loses_shot)
        and harm_from(battle, each, target, battle.spent(each, "shoot") - 1)
    ]
    if threats and can_pay(battle, actor):
        why = say("{name} has yet to shoot at it.", name=context.name(threats[0]))
        return Pick({"do": "pay", "stay_hidden": True}, say("Pay 2 position to stay hidden"), why)
    why = say("It can't pay.") if threats else say("No shot that is still to come can harm it.")
    return Pick({"do": "pay", "stay_hidden": False}, say("Come into sight"), why)


def _strike(battle: Battle, actor: str) -> Pick:
    known = opponents(battle, actor)
    ways = [
        (hunter, drop_back)
        for drop_back in (False, True)
        for hunter in chase.in_reach(battle, actor, drop_back)
        if hunter in known and harm_from(battle, actor, hunter)
    ]
    if not ways:
        return Pick(
            {"do": "strike", "decline": True}, say("Don't strike"), say("It can harm no hunter in reach.")
        )
    hunter, drop_back = max(ways, key=lambda way: toll(battle, actor, way[0]))
    name = battle.context.name(hunter)
    label = say("Drop back 1 and strike {name}", name=name) if drop_back else say("Strike {name}", name=name)
    why = say(
        "It deals {harm} harm, and {name} is out after {left}.",
        harm=harm_from(battle, actor, hunter),
        name=name,
        left=harm_left(battle, hunter),
    )
    return Pick({"do": "strike", "target": hunter, "drop_back": drop_back}, label, why)


def pursuit(battle: Battle, actor: str) -> Pick | None:
    """It follows a foe who has made a break, if it has the better of them."""
    breaks = battle.state.breaks
    if actor in breaks or any(actor in followers for followers in breaks.values()):
        return None
    for foe in opponents(battle, actor):
        if foe in breaks and toll(battle, actor, foe) > toll(battle, foe, actor):
            name = battle.context.name(foe)
            why = say("It has the better of {name}.", name=name)
            return Pick({"do": "follow", "target": foe}, say("Follow {name}", name=name), why)
    return None


#: By the name of the decision owed.
ANSWERS: dict[str, Callable[[Battle, str], Pick]] = {"perk": _perk, "pay": _pay, "strike": _strike}

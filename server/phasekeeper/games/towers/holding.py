"""Holding an action, and coming back in just before or just after someone else."""

from phasekeeper.engine import waiting
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Command, Result
from phasekeeper.games.towers import clock
from phasekeeper.games.towers.actions import aftermath
from phasekeeper.games.towers.planning import cost_of, effects_during
from phasekeeper.games.towers.play import Play
from phasekeeper.games.towers.ruling import Ruling, require_turn
from phasekeeper.games.towers.state import Fight, combatant_of


def released(fight: Fight) -> list[str]:
    return [name for name in fight["front"] if fight["combatants"][name]["held"] is not None]


def hold(play: Play, command: Command) -> Result:
    actor = command["actor"]
    ruling = Ruling(command)
    require_turn(play.context, actor, ruling)
    latest = max(combatant["held"] or 0 for combatant in play.fight["combatants"].values())
    clock.place(play, actor, None)
    play.context.update(actor, held=latest + 1)
    play.context.put(("holding",), [*play.fight["holding"], actor])
    clock.move_on(play, play.fight["stopped"])
    return {"actor": actor, "overruled": ruling.overruled}


def release(play: Play, command: Command) -> Result:
    actor = command["actor"]
    combatant = combatant_of(play.context, actor)
    waiting.require_none(play.context)
    if actor not in play.fight["holding"]:
        raise Refusal("not-allowed", say("{name} isn't holding.", name=combatant["name"]))
    behind = 0
    for place, other in enumerate(play.fight["front"], 1):
        held = play[other]["held"]
        if held is not None and held < (combatant["held"] or 0):
            behind = place
    clock.put_up(play, actor, behind)
    return {"actor": actor, "phase": play.fight["phase"]}


def defer(play: Play, command: Command) -> Result:
    actor, target = command["actor"], command["target"]
    require_turn(play.context, actor, Ruling({}))
    combatant_of(play.context, target)
    if actor == target or not {actor, target} <= set(released(play.fight)):
        raise Refusal("not-allowed", say("Only a released holder can defer, and only to another."))
    clock.put_up(play, target)
    return {"actor": actor, "target": target}


def advance(play: Play, command: Command) -> Result:
    waiting.require_none(play.context)
    if play.fight["holding"] and not clock.schedule(play.fight):
        raise Refusal("not-allowed", say("Everyone is holding. Release someone, or force a delay."))
    if not play.fight["stopped"]:
        raise Refusal("not-allowed", say("The clock isn't waiting for holders."))
    clock.move_on(play, stop_for_holders=False)
    return {"phase": play.fight["phase"]}


def force_delay(play: Play, command: Command) -> Result:
    waiting.require_none(play.context)
    fight = play.fight
    # Released holders who keep deferring to each other are a stand-off too.
    holders = fight["holding"] or released(fight)
    if not holders:
        raise Refusal("not-allowed", say("Nobody is holding."))
    if "delay" not in fight["pack"]["actions"]:
        raise Refusal("not-allowed", say("This fight's pack has no delay."))
    phases = {}
    for name in holders:
        delay = {"do": "delay", "actor": name}
        effects = effects_during(fight, delay)
        cost, _ = cost_of(fight["pack"]["actions"]["delay"], delay, effects)
        phases[name] = fight["phase"] + cost
        clock.place(play, name, phases[name])
        aftermath(play, delay, cost, effects)
    play.context.put(("latest_action",), fight["phase"])
    clock.move_on(play, stop_for_holders=False)
    return {"phases": {name: phase for name, phase in phases.items() if not play[name]["defeated"]}}

"""Carrying an action out, step by step, and pausing it wherever it provokes."""

from phasekeeper.engine import waiting
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.values import Command, Json, Result, pick
from phasekeeper.games.shared.roster import label
from phasekeeper.games.towers import clock, conditions, wounds
from phasekeeper.games.towers.attack import resolve_attack
from phasekeeper.games.towers.attack_plan import AttackPlan, plan_attack
from phasekeeper.games.towers.effects import Effect
from phasekeeper.games.towers.movement import body
from phasekeeper.games.towers.opportunity import DECISION, plan_opportunity_attack, provoked
from phasekeeper.games.towers.planning import ActionPlan, effects_during, kind_of, names_of, plan_action
from phasekeeper.games.towers.play import Play
from phasekeeper.games.towers.ruling import Ruling
from phasekeeper.games.towers.state import Pending, combatant_of, stands
from phasekeeper.games.towers.walking import walk


def act(play: Play, command: Command) -> Result:
    return carry_out(play, plan_action(play.context, command))


def carry_out(play: Play, plan: ActionPlan) -> Result:
    command, action = plan.command, plan.action
    actor, do = command["actor"], command["do"]
    result: Result = {
        "actor": actor,
        "action": do,
        "label": command.get("label") or label(do, action),
        "phase": play.fight["phase"],
        "cost": plan.cost,
        "costs": plan.costs,
        **pick(command, "text", "weapon"),
    }
    if plan.overruled:
        result["overruled"] = plan.overruled
    if plan.route:
        result |= {"from": play[actor]["at"], "moved": 0, "path": []}
    play.context.put(("latest_action",), play.fight["phase"])
    if "use" in command or "uses" in action:
        _spend_uses(play, command, do if "uses" in action else None)
    if mana := command.get("mana", action.get("mana")):
        play.context.update(actor, mana=max(play[actor]["mana"] - mana, 0))
        result["mana"] = mana
    for name in action.get("gain", ()):
        conditions.gain(play, actor, name)
    if "flips" in command or "shuffles" in command:
        command = {key: value for key, value in command.items() if key not in ("flips", "shuffles")}
    pending: Pending = {
        "command": command,
        "steps": [[*step.to, step.cost, list(step.doors)] for step in plan.route] if plan.route else [],
        "steps_provoke": plan.steps_provoke,
        "deed_provokes": plan.deed_provokes,
        "offered": [],
        "result": result,
    }
    return _proceed(play, pending, None if "gain" in action or "end" in action else plan)


def _spend_uses(play: Play, command: Command, action: str | None = None) -> None:
    for name in (*command.get("use", ()), *([action] if action else ())):
        used = play[command["actor"]]["used"].get(name, 0)
        play.context.put(("combatants", command["actor"], "used", name), used + 1)


def _proceed(play: Play, pending: Pending, plan: ActionPlan | None = None) -> Result:
    """Takes the action as far as it can go now: to its end, or to the next decision.

    Anything gained or met on the way can change an attack, so `plan` is kept only while nothing is.
    """
    actor = pending["command"]["actor"]
    struck: list[Json] = []
    while stands(play[actor]):
        pending, enemies = walk(play, pending)
        if "stopped_by" in pending["result"]:
            plan = None
        if not enemies and pending["deed_provokes"] and play[actor]["at"] is not None:
            enemies = provoked(play.context, actor, body(play[actor]), pending["offered"])
        if not enemies:
            break
        plan = None
        pending = {**pending, "offered": pending["offered"] + enemies}
        play.context.put(("pending",), pending)
        struck += _offer(play, actor, enemies)
        if play.fight["waiting"] and stands(play[actor]):
            return _with_strikes(pending["result"] | {"paused": True, "provokes": enemies}, struck)
    if play.fight["pending"]:
        play.context.put(("pending",), None)
        play.context.put(("waiting",), [])
    return _with_strikes(_finish(play, pending, plan), struck)


def _with_strikes(result: Result, struck: list[Json]) -> Result:
    return result | {"opportunity_attacks": struck} if struck else result


def _offer(play: Play, actor: str, enemies: list[str]) -> list[Json]:
    """Asks each enemy, or strikes at once for an NPC if the GM has chosen that. Gives those strikes."""
    struck = []
    for enemy in enemies:
        if play[enemy]["kind"] == "pc" or play.fight["options"]["npc_opportunity_attacks"] == "ask":
            waiting.ask(play.context, enemy, DECISION)
        elif stands(play[actor]):
            # The enemy was found in reach, and nobody is there to hear a refusal.
            plan = plan_opportunity_attack(play.context, {"actor": enemy}, Ruling({"overrule": True}))
            struck.append(resolve_attack(play, plan))
    return struck


def _deed(play: Play, command: Command, attack: AttackPlan | None) -> Result:
    actor, action = command["actor"], play.fight["pack"]["actions"][command["do"]]
    kind, done = kind_of(action), {}
    if kind in ("attack", "charge"):
        try:
            if attack is None:
                attack = plan_attack(
                    play.context, command, names_of(play.fight, command["do"]), Ruling(command)
                )
        except Refusal as refusal:
            done["lost"] = {"code": refusal.code, "reason": refusal.reason, "target": command["target"]}
        else:
            done["attack"] = resolve_attack(play, attack)
    elif kind == "reload" and command["weapon"] in play[actor]["ammo"]:
        shots = play[actor]["weapons"][command["weapon"]]["shots"]
        play.context.put(("combatants", actor, "ammo", command["weapon"]), shots)
        play.note("reloaded", actor, weapon=play[actor]["weapons"][command["weapon"]]["name"], amount=shots)
    elif kind == "shake-off":
        conditions.lose(play, actor, command["condition"])
    for name in action.get("end", ()):
        conditions.lose(play, actor, name)
    if "regain_stun" in action:
        _regain(play, actor, action["regain_stun"])
    return done


def _regain(play: Play, actor: str, most: int) -> None:
    if (regained := min(most, play[actor]["stats"]["STUN"] - play[actor]["stun"])) > 0:
        play.context.update(actor, stun=play[actor]["stun"] + regained)
        play.note("regained", actor, amount=regained)


def aftermath(play: Play, command: Command, cost: int, effects: list[Effect]) -> None:
    actor = command["actor"]
    if effects and (cost or play.fight["options"]["free_actions_hurt"]):
        wounds.suffer(play, actor, effects)
    if cost and play[actor]["conditions"]:
        action = play.fight["pack"]["actions"][command["do"]]
        conditions.end_those_until(play, actor, "next-action", but=action.get("gain", ()))
    for effect in effects:
        for name in effect.does.get("gain", ()):
            conditions.gain(play, actor, name)


def _finish(play: Play, pending: Pending, plan: ActionPlan | None) -> Result:
    command, result = pending["command"], pending["result"]
    actor, cost = command["actor"], result["cost"]
    if not stands(play[actor]):
        result = result | {"fell": True}
    else:
        result = result | _deed(play, command, plan.attack if plan else None)
        if plan and plan.attack:
            effects = plan.effects
        else:
            effects = effects_during(play.fight, command, command.get("weapon") in play[actor]["weapons"])
        aftermath(play, command, cost, effects)
        if cost and stands(play[actor]):
            result["next"] = (play[actor]["next"] or play.fight["phase"]) + cost
            clock.place(play, actor, result["next"])
    clock.move_on(play, stop_for_holders=True)
    return result


def resume(play: Play) -> Result:
    """Goes on with a paused action once nobody owes an answer. Gives it as `resumed`, or else nothing."""
    pending = play.fight["pending"]
    if pending is None:
        return {}
    if play.fight["waiting"] and stands(play[pending["command"]["actor"]]):
        return {}
    return {"resumed": _proceed(play, pending)}


def opportunity_attack(play: Play, command: Command, plan: AttackPlan | None = None) -> Result:
    """`plan` is for a caller that has just made it."""
    combatant_of(play.context, command["actor"])
    waiting.answer(play.context, command["actor"], DECISION)
    ruling = Ruling(command)
    plan = plan or plan_opportunity_attack(play.context, command, ruling)
    _spend_uses(play, command)
    result = {"actor": command["actor"], "attack": resolve_attack(play, plan), "overruled": ruling.overruled}
    then = resume(play)
    return result | pick(then.get("resumed", {}), "moved") | then


def decline(play: Play, command: Command) -> Result:
    combatant_of(play.context, command["actor"])
    waiting.answer(play.context, command["actor"], DECISION)
    then = resume(play)
    return {"actor": command["actor"]} | pick(then.get("resumed", {}), "moved", "attack") | then

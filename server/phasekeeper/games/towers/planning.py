"""The one legality check for an action. Commands, previews, offers and the simulator all go through it."""

import math
from typing import NamedTuple

from phasekeeper.engine import limits
from phasekeeper.engine.context import Context
from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.report import Term, term, total
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Command, Json
from phasekeeper.games.shared.maps import battle_map
from phasekeeper.games.shared.roster import ensure_running, label
from phasekeeper.games.towers.attack_plan import AttackPlan, plan_attack, weapon_of
from phasekeeper.games.towers.effects import Effect, Situation, effects_on, grants, qualifies, terms
from phasekeeper.games.towers.movement import allowance, body, find_route, leeway, melee_weapons, mover_for
from phasekeeper.games.towers.ruling import Ruling, require_turn
from phasekeeper.games.towers.state import Combatant, Fight, combatant_of, fight_of
from phasekeeper.geometry.records import Cell, Mover, Route

#: Each costs a cover test, and the offers try a charge at every enemy.
_SQUARES_TRIED = 8


class ActionPlan(NamedTuple):
    #: With whatever was left to a default filled in.
    command: Command
    action: Json
    cost: int
    costs: list[Term]
    effects: list[Effect]
    route: Route
    attack: AttackPlan | None
    #: Whether the steps provoke, and whether the shot or reload at their end does.
    steps_provoke: bool
    deed_provokes: bool
    overruled: list[Json]


def kind_of(action: Json) -> str:
    return str(action.get("kind", "simple"))


def names_of(fight: Fight, do: str) -> tuple[str, ...]:
    """What `when: {action: …}` matches. A charge is a move too."""
    kind = kind_of(fight["pack"]["actions"][do])
    return (do, kind, "move") if kind == "charge" else (do, kind)


def effects_during(fight: Fight, command: Command, armed: bool = True) -> list[Effect]:
    combatant = fight["combatants"][command["actor"]]
    weapon = weapon_of(combatant, command["weapon"]) if armed and "weapon" in command else None
    return effects_on(
        fight, combatant, Situation(names_of(fight, command["do"]), weapon, command.get("use", ()))
    )


def uses_left(combatant: Combatant, name: str, entry: Json) -> int:
    return int(entry["uses"] - combatant["used"].get(name, 0))


def _check_use(combatant: Combatant, name: str, entry: Json, ruling: Ruling) -> None:
    if "uses" in entry and uses_left(combatant, name, entry) < 1:
        reason = say("{name} has no uses left in this fight.", name=label(name, entry))
        ruling.refuse(Refusal("not-allowed", reason))


def _check_trait(fight: Fight, combatant: Combatant, name: str, ruling: Ruling) -> None:
    traits = fight["pack"]["traits"]
    if name not in traits:
        raise unknown(say("trait"), name, combatant["traits"])
    if name not in combatant["traits"] or not qualifies(combatant, traits[name]):
        ruling.refuse(Refusal("missing-trait", say("That needs {trait}.", trait=label(name, traits[name]))))


def check_uses(fight: Fight, combatant: Combatant, command: Command, ruling: Ruling) -> None:
    for name in command.get("use", ()):
        _check_trait(fight, combatant, name, ruling)
        _check_use(combatant, name, fight["pack"]["traits"][name], ruling)


def check_available(fight: Fight, command: Command, ruling: Ruling) -> None:
    """Whether the actor can take this action at all, whatever its target."""
    combatant, action = fight["combatants"][command["actor"]], fight["pack"]["actions"][command["do"]]
    if "trait" in action:
        _check_trait(fight, combatant, action["trait"], ruling)
    _check_use(combatant, command["do"], action, ruling)
    check_uses(fight, combatant, command, ruling)
    if "only_with" in action and action["only_with"] not in combatant["conditions"]:
        reason = say("{name} isn't {condition}.", name=combatant["name"], condition=action["only_with"])
        ruling.refuse(Refusal("not-allowed", reason))
    if action.get("only_without") in combatant["conditions"]:
        reason = say(
            "{name} is already {condition}.", name=combatant["name"], condition=action["only_without"]
        )
        ruling.refuse(Refusal("not-allowed", reason))
    if (mana := command.get("mana", action.get("mana", 0))) > combatant["mana"]:
        reason = say(
            "That takes {mana} mana, and {name} has {left}.",
            mana=mana,
            name=combatant["name"],
            left=combatant["mana"],
        )
        ruling.refuse(Refusal("not-allowed", reason))


def minor_conditions(fight: Fight, combatant: Combatant) -> list[str]:
    entries = fight["pack"]["conditions"]
    return [name for name in combatant["conditions"] if entries[name].get("severity") == "minor"]


def _with_condition(fight: Fight, combatant: Combatant, command: Command) -> Command:
    minor = minor_conditions(fight, combatant)
    if not minor:
        raise Refusal(
            "not-allowed", say("{name} has no minor condition to shake off.", name=combatant["name"])
        )
    if command.get("condition", minor[0]) not in minor:
        raise Refusal("not-allowed", say("Only these can be shaken off: {names}.", names=", ".join(minor)))
    return {"condition": minor[0], **command}


def _with_gun(combatant: Combatant, command: Command) -> Command:
    ammo, weapons = combatant["ammo"], combatant["weapons"]
    emptiest = min(ammo, key=lambda name: ammo[name] - (weapons[name]["shots"] or 0), default=None)
    name = command.get("weapon", emptiest)
    if name is None or weapon_of(combatant, name)["shots"] is None:
        raise Refusal("invalid", say("There is no gun to reload."))
    return {**command, "weapon": name}


def _first_legal(context: Context, commands: list[Command], if_none: Refusal) -> ActionPlan:
    refusals = []
    for command in commands:
        try:
            return plan_action(context, command)
        except Refusal as refusal:
            refusals.append(refusal)
    raise refusals[0] if refusals else if_none


def _with_any_weapon(context: Context, combatant: Combatant, command: Command) -> ActionPlan:
    """With no weapon named, the first that can make the attack; a charge tries melee weapons first."""
    charging = kind_of(fight_of(context)["pack"]["actions"][command["do"]]) == "charge"
    names = dict.fromkeys([*(melee_weapons(combatant) if charging else ()), *combatant["weapons"]])
    unarmed = Refusal("invalid", say("{name} has no weapon.", name=combatant["name"]))
    return _first_legal(context, [{**command, "weapon": name} for name in names], unarmed)


def charge_squares(context: Context, command: Command, mover: Mover | None = None) -> list[Cell]:
    """Where this charge could stop: for melee, next to the target, cheapest first; else nearest first."""
    fight, ground = fight_of(context), battle_map(context)
    combatant, action = fight["combatants"][command["actor"]], fight["pack"]["actions"][command["do"]]
    here, target = body(combatant), body(fight["combatants"][command["target"]])
    limit = min(allowance(combatant, action, effects_during(fight, command)), limits.SPACES_SURVEYED)
    melee, diagonals = (
        weapon_of(combatant, command["weapon"])["increment"] is None,
        fight["options"]["diagonals"],
    )
    if melee and ground.distance(here, target, diagonals) > limit + 2:
        return []
    mover = mover or mover_for(context, command["actor"], opens_doors=command.get("open_doors", False))
    (x, y), apart = target.at, 1 + leeway(here.span, target.span) if melee else math.inf
    stops = [
        (ground.distance(here._replace(at=square), target, diagonals), cost, square)
        for square, cost in ground.reach(mover, limit, action.get("straight_finish", 0)).items()
        if abs(square[0] - x) <= apart and abs(square[1] - y) <= apart and square != here.at
    ]
    return [square for distance, _, square in sorted(stops) if distance <= 1 or not melee]


def _with_any_square(context: Context, command: Command) -> ActionPlan:
    """With no square named, a charge takes the best that it can attack from."""
    squares = charge_squares(context, command)[:_SQUARES_TRIED]
    beyond = Refusal("out-of-reach", say("No charge ends within reach of that target."))
    return _first_legal(context, [{**command, "to": list(square)} for square in squares], beyond)


def cost_of(action: Json, command: Command, effects: list[Effect]) -> tuple[int, list[Term]]:
    """An action that takes any time at all never drops below 1 phase."""
    base: int = command["cost"] if "cost" in command else action["cost"]
    house = action.get("house", False)
    costs = [term(base, label(command["do"], action), house), *terms(effects, "cost")]
    return max(total(costs), min(base, 1)), costs


def plan_action(context: Context, command: Command) -> ActionPlan:
    ensure_running(context)
    fight, ruling = fight_of(context), Ruling(command)
    actor, action = command["actor"], fight["pack"]["actions"][command["do"]]
    combatant, kind = require_turn(context, actor, ruling), kind_of(action)
    attacks = kind in ("attack", "charge")
    if attacks:
        combatant_of(context, command["target"])
        if "weapon" not in command:
            return _with_any_weapon(context, combatant, command)
    elif kind == "reload":
        command = _with_gun(combatant, command)
    elif kind == "shake-off":
        command = _with_condition(fight, combatant, command)
    check_available(fight, command, ruling)

    effects = effects_during(fight, command)
    cost, costs = cost_of(action, command, effects)
    provokes = action.get("provokes", False)
    shoots = attacks and combatant["weapons"][command["weapon"]]["increment"] is not None
    if kind == "charge" and shoots and not grants(effects, "allow", "ranged-charge"):
        ruling.refuse(Refusal("missing-trait", say("Ending a charge with a shot needs a trait for it.")))

    if kind == "charge" and "to" not in command and "path" not in command:
        return _with_any_square(context, command)
    route: Route = ()
    standing, steps_provoke = None, False
    if kind in ("move", "charge"):
        # A talent with a weapon waives the shot's opportunity attack, not the run-up's.
        unarmed = effects_during(fight, command, armed=False) if attacks else effects
        steps_provoke = provokes and not grants(unarmed, "waive", "opportunity-attack")
        mover = mover_for(context, actor, steps_provoke, command.get("open_doors", False))
        limit = allowance(combatant, action, effects)
        route = find_route(context, mover, command, limit, action.get("straight_finish", 0), ruling)
        standing = mover.body._replace(at=route[-1].to)
        if opened := [door for step in route for door in step.doors]:
            if extra := len(opened) * fight["options"]["door_cost"]:
                cost, costs = cost + extra, [*costs, term(extra, say("Opening doors"), house=True)]
            context = Context(context.state, context.ground, context.viewer)
            context.put(("doors",), context.state["doors"] | dict.fromkeys(opened, "open"))

    attack = (
        plan_attack(context, command, names_of(fight, command["do"]), ruling, standing) if attacks else None
    )
    exposed = shoots if attacks else kind != "move"
    deed_provokes = provokes and exposed and not grants(effects, "waive", "opportunity-attack")
    return ActionPlan(
        command, action, cost, costs, effects, route, attack, steps_provoke, deed_provokes, ruling.overruled
    )


def legal(context: Context, command: Command) -> ActionPlan | None:
    try:
        return plan_action(context, command)
    except Refusal:
        return None


def actions_of_kind(fight: Fight, *kinds: str) -> list[str]:
    return [do for do, action in fight["pack"]["actions"].items() if kind_of(action) in kinds]

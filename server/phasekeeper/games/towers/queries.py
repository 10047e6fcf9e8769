"""Questions that change nothing: what an action would do, and what someone could do from where it stands."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from phasekeeper.engine import limits, waiting
from phasekeeper.engine.authority import authorise
from phasekeeper.engine.context import Context
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import total
from phasekeeper.engine.ruleset import CommandRule
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Command, Json, Result, pick
from phasekeeper.games.shared.maps import battle_map, cover_between, cover_json, measure
from phasekeeper.games.shared.roster import label
from phasekeeper.games.towers import offers
from phasekeeper.games.towers.attack import described
from phasekeeper.games.towers.attack_plan import AttackPlan, increment, last_band, lies_low, plan_attack
from phasekeeper.games.towers.attack_reports import preview_blocks
from phasekeeper.games.towers.effects import Situation, amount, effects_on
from phasekeeper.games.towers.hidden_time import as_known
from phasekeeper.games.towers.movement import allowance, body, mover_for
from phasekeeper.games.towers.opportunity import DECISION, plan_opportunity_attack, would_provoke
from phasekeeper.games.towers.planning import (
    ActionPlan,
    actions_of_kind,
    charge_squares,
    effects_during,
    kind_of,
    legal,
    names_of,
    plan_action,
)
from phasekeeper.games.towers.reports import cost_block
from phasekeeper.games.towers.ruling import Ruling
from phasekeeper.games.towers.state import combatant_of, fight_of
from phasekeeper.geometry.records import Cell, Mover

#: Exact odds live a layer up, and are handed in.
Odds = Callable[[Context, AttackPlan], Json]


def _odds(odds: Odds | None, context: Context, plan: AttackPlan) -> Json:
    allowed = context.is_gm or context.state["options"]["players_see_odds"]
    return {"odds": odds(context, plan)} if odds and allowed else {}


def _attack_preview(odds: Odds | None, context: Context, plan: AttackPlan) -> Result:
    attack = described(context, plan) | pick(cover_json(context, plan.sight), "causes", "lines")
    attack["defense_cards"] = total(plan.defense_flips)
    attack["shots"] = [pick(shot._asdict(), "weapon", "shifts", "damage") for shot in plan.shots]
    return {"attack": attack, "blocks": preview_blocks(context, attack), **_odds(odds, context, plan)}


def _outline(context: Context, plan: ActionPlan) -> Json:
    found = {
        "cost": plan.cost,
        "lands": offers.lands(context, plan),
        "provokes": would_provoke(context, plan),
    }
    if plan.route:
        found |= {"moved": plan.route[-1].cost, "path": [list(step.to) for step in plan.route]}
    return found


def preview(odds: Odds | None, context: Context, query: Command) -> Result:
    command = query["command"]
    authorise(context, CommandRule(lambda context, command: {}, who="actor"), command)
    if command["do"] == DECISION:
        if not waiting.owes(context, command["actor"], DECISION):
            raise Refusal("not-allowed", say("Nobody has provoked an opportunity attack."))
        attack = plan_opportunity_attack(context, command, Ruling(command))
        return {"cost": 0, "provokes": [], **_attack_preview(odds, context, attack)}
    if command["do"] not in fight_of(context)["pack"]["actions"]:
        raise Refusal("invalid", say("Only an action can be previewed."))
    plan = plan_action(context, command)
    found = _attack_preview(odds, context, plan.attack) if plan.attack else {"blocks": []}
    found["blocks"] += cost_block(plan.cost, plan.costs)
    return _outline(context, plan) | found | {"command": plan.command, "overruled": plan.overruled}


def _target(odds: Odds | None, context: Context, actor: str, target: str) -> Json:
    fight = fight_of(context)
    me = fight["combatants"][actor]
    there = body(fight["combatants"][target])
    distance = battle_map(context).distance(body(me), there, fight["options"]["diagonals"])
    weapons, seen = {}, None
    for name, weapon in me["weapons"].items():
        if weapon["increment"] is None and distance > 1:
            continue
        aimed = {"actor": actor, "target": target, "weapon": name}
        try:
            plan = plan_attack(context, aimed, ("attack",), Ruling(aimed))
        except Refusal:
            continue
        seen = plan.sight
        counts = {"band": plan.band, "cards": total(plan.flips), "defense_cards": total(plan.defense_flips)}
        weapons[name] = counts | _odds(odds, context, plan)
    cover = cover_json(context, seen or cover_between(context, actor, target))
    return {"distance": distance, **cover, "weapons": weapons}


def _bands(context: Context, actor: str) -> dict[str, list[int]]:
    fight = fight_of(context)
    me, found = fight["combatants"][actor], {}
    for name, weapon in me["weapons"].items():
        if weapon["increment"] is not None:
            effects = effects_on(fight, me, Situation(("attack",), weapon))
            step, nearer = increment(weapon, effects), amount(effects, "band")
            found[name] = [max(band - nearer, 0) * step for band in range(1, last_band(fight) + 1)]
    return found


def survey(odds: Odds | None, context: Context, command: Command) -> Result:
    """Reach by each move, range bands, melee charges, and how every enemy stands."""
    fight, actor = fight_of(context), command["actor"]
    me = combatant_of(context, actor)
    mover, reach = mover_for(context, actor, opens_doors=command.get("open_doors", False)), {}
    for do in actions_of_kind(fight, "move"):
        effects = effects_during(fight, {"do": do, "actor": actor})
        limit = allowance(me, fight["pack"]["actions"][do], effects)
        squares = battle_map(context).reach(mover, min(limit, limits.SPACES_SURVEYED))
        reach[do] = [list(square) for square in squares if square != mover.body.at]
    targets = offers.enemies(context, actor)
    charger = mover._replace(opens_doors=False)
    charges: Json = {}
    for do in actions_of_kind(fight, "charge")[:1]:
        for weapon in [name for name, each in me["weapons"].items() if each["increment"] is None][:1]:
            for target in targets:
                aimed = {"do": do, "actor": actor, "target": target, "weapon": weapon}
                if stops := _charges(context, aimed, charger, cleared=bool(charges)):
                    charges[target] = stops
    return {
        "reach": reach,
        "bands": _bands(context, actor),
        "charges": charges,
        "targets": {target: _target(odds, context, actor, target) for target in targets},
    }


def _attacks_from(context: Context, command: Command, square: Cell) -> bool:
    fight = fight_of(context)
    standing = body(fight["combatants"][command["actor"]])._replace(at=square)
    try:
        plan_attack(context, command, names_of(fight, command["do"]), Ruling(command), standing)
    except Refusal:
        return False
    return True


def _charges(
    context: Context, command: Command, mover: Mover | None = None, cleared: bool = False
) -> list[list[int]]:
    """The map vouches for the way to each square, so once one charge is `cleared`, only the attack can fail."""
    found = []
    for square in charge_squares(context, command, mover):
        # A door opened on the way can change the attack, and only the whole plan knows of it.
        if cleared and not command.get("open_doors"):
            allowed = _attacks_from(context, command, square)
        else:
            allowed = legal(context, {**command, "to": list(square)}) is not None
        if allowed:
            found.append(list(square))
            cleared = True
    return found


def charges(context: Context, query: Command) -> Result:
    """Every square from which a charge could attack the target, by weapon."""
    combatant_of(context, query["target"])
    found: Json = {}
    for do in actions_of_kind(fight_of(context), "charge")[:1]:
        for weapon in combatant_of(context, query["actor"])["weapons"]:
            found[weapon] = _charges(context, {**query, "do": do, "weapon": weapon})
    return {"charges": found}


def propose(context: Context, query: Command) -> Result:
    """What a drag to a square, or along a path, can be."""
    fight, actor = fight_of(context), query["actor"]
    combatant_of(context, actor)
    found, refusals = [], []
    for do in actions_of_kind(fight, "move", "charge"):
        action = fight["pack"]["actions"][do]
        command = {**query, "do": do}
        aims = (
            [{"target": each} for each in offers.enemies(context, actor)]
            if kind_of(action) == "charge"
            else [{}]
        )
        plans, refused = [], None
        for aim in aims:
            try:
                plans.append(plan_action(context, command | aim))
            except Refusal as refusal:
                refused = refused or refusal
        if plans:
            found.append({**offers.action_offer(context, command, plans), **_outline(context, plans[0])})
        elif refused:
            refusals.append({"label": label(do, action), "command": command, "error": refused.to_json()})
    return {"offers": found, "refusals": refusals}


def _measure(context: Context, command: Command) -> Result:
    """The map's own answer, for a target who may be lying behind a prop."""
    target = combatant_of(context, command["to"]) if isinstance(command["to"], str) else None
    return measure(context, command, target is not None and lies_low(effects_on(fight_of(context), target)))


def _query(answer: Callable[[Context, Command], Result], who: Literal["actor", "anyone"]) -> CommandRule:
    return CommandRule(lambda context, query: answer(as_known(context), query), who, "query")


def query_commands(odds: Odds | None = None) -> dict[str, CommandRule]:
    return {
        "preview": _query(partial(preview, odds), "anyone"),
        "survey": _query(partial(survey, odds), "actor"),
        "measure": _query(_measure, "anyone"),
        "charges": _query(charges, "actor"),
        "propose": _query(propose, "actor"),
    }

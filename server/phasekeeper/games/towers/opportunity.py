"""Who gets an opportunity attack, and the attack itself."""

from collections.abc import Collection

from phasekeeper.engine.context import Context
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Command
from phasekeeper.games.shared.maps import battle_map
from phasekeeper.games.towers.attack_plan import AttackPlan, plan_attack, weapon_of
from phasekeeper.games.towers.movement import body, melee_weapons, others_near, threatens
from phasekeeper.games.towers.planning import ActionPlan, check_uses
from phasekeeper.games.towers.ruling import Ruling
from phasekeeper.games.towers.state import fight_of
from phasekeeper.geometry.records import Body

DECISION = "opportunity-attack"


def provoked(context: Context, actor: str, where: Body, offered: Collection[str]) -> list[str]:
    """The enemies who could strike `actor` at `where`, and haven't yet had their offer."""
    fight = fight_of(context)
    return [
        name
        for name, other in others_near(fight, actor, where)
        if name not in offered
        and threatens(fight, other, fight["combatants"][actor])
        and battle_map(context).in_reach(body(other), where, fight["options"]["diagonals"])
    ]


def would_provoke(context: Context, plan: ActionPlan) -> list[str]:
    """Of those whom the viewer can see."""
    actor = plan.command["actor"]
    me = fight_of(context)["combatants"][actor]
    if me["at"] is None:
        return []
    start = body(me)
    squares = [start.at, *(step.to for step in plan.route)]
    found: list[str] = []
    for square in (squares[:-1] if plan.steps_provoke else []) + (squares[-1:] if plan.deed_provokes else []):
        found += provoked(context, actor, start._replace(at=square), found)
    return [name for name in found if context.sees(name)]


def plan_opportunity_attack(context: Context, command: Command, ruling: Ruling) -> AttackPlan:
    fight = fight_of(context)
    attacker, pending = fight["combatants"][command["actor"]], fight["pending"]
    if pending is None:
        raise Refusal("not-allowed", say("Nobody has provoked an opportunity attack."))
    name = command.get("weapon") or next(iter(melee_weapons(attacker)), None)
    if name is None or weapon_of(attacker, name)["increment"] is not None:
        ruling.refuse(Refusal("invalid", say("An opportunity attack needs a melee weapon.")))
    check_uses(fight, attacker, command, ruling)
    aimed = {**command, "weapon": name or "", "target": pending["command"]["actor"]}
    return plan_attack(context, aimed, (DECISION,), ruling)

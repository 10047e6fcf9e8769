"""One exchange: blind declarations, one roll each, and every attack compared on its own pair."""

from typing import Literal, NamedTuple, cast

from phasekeeper.engine import sealed
from phasekeeper.engine.context import Context
from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.report import Term, term, total
from phasekeeper.engine.text import say, titled
from phasekeeper.engine.values import Command, Result
from phasekeeper.games.shared import blind
from phasekeeper.games.shared.roster import ensure_running, from_pack
from phasekeeper.games.tactics import chart, ranges
from phasekeeper.games.tactics.state import Attack, Declaration, Weapon, fighters_of, standing
from phasekeeper.games.tactics.wounds import suffer, wound_for

NoAttack = Literal["held", "no-target", "no-line-of-fire"]


class _Exchange(NamedTuple):
    command: Command
    choices: dict[str, Declaration]
    successes: dict[str, int]


def _only_opponent(context: Context, actor: str) -> str:
    fighters = fighters_of(context)
    others = blind.targets_for(context, actor, fighters)
    opponents = [other for other in others if fighters[other]["side"] != fighters[actor]["side"]] or others
    if len(opponents) != 1:
        raise Refusal("invalid", say("Name a target, or declare that there is no attack."))
    return opponents[0]


def declare(context: Context, command: Command) -> Result:
    ensure_running(context)
    actor, attack = command["actor"], command.get("attack", True)
    blind.require_standing(context, actor)
    from_pack(context.state["pack"], "tactics", command["tactic"], say("tactic"), "tactic")
    target = command.get("target") or (_only_opponent(context, actor) if attack else None)
    if target is not None:
        blind.check_target(context, actor, target)
    weapons = fighters_of(context)[actor]["weapons"]
    weapon = command.get("weapon", next(iter(weapons), None))
    if weapon is not None and weapon not in weapons:
        raise unknown(say("weapon"), weapon, weapons)
    choice: Declaration = {"tactic": command["tactic"], "target": target, "attack": attack, "weapon": weapon}
    return blind.seal(context, actor, dict(choice))


def protagonist_of(context: Context, one: str, other: str) -> str:
    """The PC, else the first listed."""
    fighters = fighters_of(context)
    pair = [name for name in fighters if name in (one, other)]
    return min(pair, key=lambda name: fighters[name]["kind"] != "pc")


def controls_range(successes: dict[str, int]) -> str | None:
    """Whoever alone has the highest raw roll."""
    best = max(successes.values(), default=0)
    leaders = [name for name, count in successes.items() if count == best]
    return leaders[0] if len(leaders) == 1 else None


def _roll(
    context: Context, command: Command, fighters: list[str]
) -> tuple[dict[str, int], dict[str, list[int]]]:
    entered, real = command.get("successes", {}), command.get("dice", {})
    for key in ("successes", "dice", "distance", "cover"):
        for name in command[key] if isinstance(command.get(key), dict) else ():
            context.combatant(name)
    if both := [name for name in entered if name in real]:
        raise Refusal("invalid", say("Give {name} successes or dice, not both.", name=context.name(both[0])))
    dice = {
        name: real[name] if name in real else context.chance.roll(fighters_of(context)[name]["pool"])
        for name in fighters
        if name not in entered
    }
    if dice:
        context.happened["dice"] = dice
    needed = context.state["options"]["success_on"]
    rolled = {name: sum(die >= needed for die in faces) for name, faces in dice.items()}
    return {name: (entered | rolled)[name] for name in fighters}, dice


def _weapon(context: Context, attacker: str, declared: str | None) -> tuple[str | None, Weapon]:
    """Bare hands, for someone with no weapon or whose weapon the GM has since taken away."""
    weapons = fighters_of(context)[attacker]["weapons"]
    if declared is not None and declared in weapons:
        return declared, weapons[declared]
    return None, {"damage": context.state["options"]["unarmed_damage"], "ranged": False}


def _severity(context: Context, weapon: str | None, damage: int, margin: int, target: str) -> list[Term]:
    terms = [term(damage, titled(weapon) if weapon else say("Unarmed")), term(margin, say("Margin"))]
    armor = fighters_of(context)[target]["armor"]
    return [*terms, term(-armor, say("Armor"))] if armor else terms


def _attack(context: Context, exchange: _Exchange, attacker: str) -> Attack | NoAttack:
    choice, pack = exchange.choices[attacker], context.state["pack"]
    target = choice["target"]
    if not choice["attack"]:
        return "held"
    if target is None or target not in exchange.choices:
        return "no-target"
    name, weapon = _weapon(context, attacker, choice["weapon"])
    distance: list[Term] = []
    cover: list[Term] | None = []
    if weapon["ranged"]:
        distance = ranges.distance_terms(context, attacker, target, exchange.command.get("distance"))
        cover = ranges.cover_terms(context, attacker, target, exchange.command.get("cover"))
    if cover is None:
        return "no-line-of-fire"

    offense, defense = ([term(exchange.successes[each], say("Successes"))] for each in (attacker, target))
    protagonist = protagonist_of(context, attacker, target)
    mine = exchange.choices[protagonist]["tactic"]
    theirs = exchange.choices[target if protagonist == attacker else attacker]["tactic"]
    cell = chart.cell(pack, mine, theirs)
    cause = say("{mine} against {theirs}", mine=chart.label(pack, mine), theirs=chart.label(pack, theirs))
    # Only the protagonist's side of the pair is modified: both would count it twice.
    modified, amount = (offense, cell["offense"]) if protagonist == attacker else (defense, cell["defense"])
    modified.append(term(amount, cause, house=cell["basis"] == "house"))
    offense += distance

    margin = total(offense) - total(cover) - total(defense)
    terms = {"offense": offense, "cover": cover, "defense": defense}
    if margin >= 0:
        terms["severity"] = _severity(context, name, weapon["damage"], margin, target)
    return {
        "target": target,
        "weapon": name,
        "protagonist": protagonist,
        "cell": cell,
        "distance": -total(distance),
        "offense": total(offense),
        "cover": total(cover),
        "defense": total(defense),
        "margin": margin,
        "hit": margin >= 0,
        "severity": total(terms["severity"]) if margin >= 0 else None,
        "wound": None,
        "worsened": False,
        "controls_range": controls_range({each: exchange.successes[each] for each in (attacker, target)}),
        "terms": terms,
    }


def reveal(context: Context, command: Command) -> Result:
    ensure_running(context)
    fighters = standing(context)
    if not fighters:
        raise Refusal("not-allowed", say("Nobody is left standing."))
    choices = cast(dict[str, Declaration], sealed.reveal(context, fighters))
    successes, dice = _roll(context, command, fighters)
    exchange = _Exchange(command, choices, successes)
    # Every attack is compared before any wound is marked, so whoever falls still strikes.
    outcomes = {name: _attack(context, exchange, name) for name in fighters}
    for attack in outcomes.values():
        if not isinstance(attack, str) and attack["severity"] is not None:
            wound = wound_for(context.state["options"], attack["severity"])
            attack["wound"] = suffer(context, attack["target"], wound)
            attack["worsened"] = attack["wound"] != wound
    for name in fighters_of(context):
        context.update(name, revealed=choices.get(name))
    number = context.state["exchange"]
    context.put(("exchange",), number + 1)
    return {
        "exchange": number,
        "choices": choices,
        "dice": dice,
        "successes": successes,
        "controls_range": controls_range(successes),
        "attacks": {name: None if isinstance(each, str) else each for name, each in outcomes.items()},
        "no_attack": {name: each for name, each in outcomes.items() if isinstance(each, str)},
    }

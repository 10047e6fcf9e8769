"""The reveal: what each viewer may know of it, and its card with all the arithmetic."""

from phasekeeper.engine.context import Context
from phasekeeper.engine.report import Block, Report, line, report, summed
from phasekeeper.engine.text import Text, say
from phasekeeper.engine.values import Command, Json, Result
from phasekeeper.games.shared.blind import figure, with_known_target
from phasekeeper.games.tactics import chart
from phasekeeper.games.tactics.exchange import controls_range
from phasekeeper.games.tactics.state import Attack

_WOUNDS: dict[str | None, Text] = {
    "shaken": say("shaken"),
    "serious": say("seriously wounded"),
    "out": say("out"),
}
_BASES: dict[str, Text] = {"source": say("source"), "inferred": say("inferred"), "house": say("house")}


def tell_reveal(context: Context, command: Command, result: Result) -> Result:
    """A wound from a hidden fighter is told, in `unseen`, with nothing of who gave it."""

    def seen(by_fighter: Json) -> Json:
        return {name: value for name, value in by_fighter.items() if context.sees(name)}

    on_seen = {
        name: each for name, each in result["attacks"].items() if each and context.sees(each["target"])
    }
    choices = {name: with_known_target(context, choice) for name, choice in seen(result["choices"]).items()}
    return {
        "exchange": result["exchange"],
        "choices": choices,
        "dice": seen(result["dice"]),
        "successes": seen(result["successes"]),
        "controls_range": controls_range(seen(result["successes"])),
        "attacks": {name: on_seen.get(name) for name in choices},
        "no_attack": {
            name: why
            for name, why in seen(result["no_attack"]).items()
            if why == "held" or choices[name]["target"]
        },
        "unseen": [
            {"target": each["target"], "wound": each["wound"]}
            for name, each in on_seen.items()
            if each["hit"] and not context.sees(name)
        ],
    }


def _declared(context: Context, result: Result, fighter: str) -> Block:
    label = say(
        "{name}: {tactic}. Successes: {count}",
        name=context.name(fighter),
        tactic=chart.label(context.state["pack"], result["choices"][fighter]["tactic"]),
        count=result["successes"][fighter],
    )
    if not (dice := result["dice"].get(fighter)):
        return line(label)
    kept = [place for place, die in enumerate(dice) if die >= context.state["options"]["success_on"]]
    return {"kind": "dice", "label": label, "dice": dice, "kept": kept}


def _attacked(context: Context, attacker: str, attack: Attack) -> list[Block]:
    name, target, terms = context.name(attacker), context.name(attack["target"]), attack["terms"]
    blocks: list[Block] = [summed(say("{name}'s offense", name=name), terms["offense"])]
    if terms["cover"]:
        blocks.append(summed(say("{name}'s cover", name=target), terms["cover"]))
    blocks.append(summed(say("{name}'s defense", name=target), terms["defense"]))
    offense: Text = figure(attack["offense"])
    if attack["cover"]:
        offense = say("{offense} − {cover} for cover", offense=offense, cover=attack["cover"])
    against = say(
        "{offense} against {defense} (chart: {basis})",
        offense=offense,
        defense=figure(attack["defense"]),
        basis=_BASES[attack["cell"]["basis"]],
    )
    if not attack["hit"]:
        return [
            *blocks,
            line(say("{name} misses {target}: {sums}.", name=name, target=target, sums=against), "miss"),
        ]
    wound = say("{name} is {wound} (house).", name=target, wound=_WOUNDS[attack["wound"]])
    if attack["worsened"]:
        wound = say("{name} is out: one serious wound too many (house).", name=target)
    return [
        *blocks,
        line(say("{name} hits {target}: {sums}.", name=name, target=target, sums=against), "hit"),
        summed(say("Severity"), terms["severity"]),
        line(wound, "critical" if attack["wound"] == "out" else "hit"),
    ]


def _no_attack(name: str, why: str) -> Text:
    if why == "held":
        return say("{name} makes no attack.", name=name)
    if why == "no-target":
        return say("{name}'s target is no longer in the fight.", name=name)
    return say("{name} has no line of fire, and makes no attack.", name=name)


def report_reveal(context: Context, command: Command, result: Result) -> Report:
    blocks = [_declared(context, result, fighter) for fighter in result["choices"]]
    for attacker, attack in result["attacks"].items():
        if attack:
            blocks += _attacked(context, attacker, attack)
        elif why := result["no_attack"].get(attacker):
            blocks.append(line(_no_attack(context.name(attacker), why), "note"))
    for hit in result.get("unseen", ()):
        hurt = say(
            "{name} is hit, and is {wound}.", name=context.name(hit["target"]), wound=_WOUNDS[hit["wound"]]
        )
        blocks.append(line(hurt, "hit"))
    advice = say("The rolls tie, so nobody controls the range.")
    if leader := result["controls_range"]:
        advice = say(
            "{name} controls the range, and says whether to close or part.", name=context.name(leader)
        )
    return report(say("Exchange {number}", number=result["exchange"]), *blocks, line(advice, "note"))

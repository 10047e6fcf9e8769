"""The card for each command of the battle moves, but for its beats."""

from collections.abc import Callable

from phasekeeper.engine.context import Context
from phasekeeper.engine.report import Block, Report, line, report, summed
from phasekeeper.engine.text import Text, listed, say
from phasekeeper.engine.values import Command, Json, Result
from phasekeeper.games.battle_moves import words
from phasekeeper.games.battle_moves.beats import narration
from phasekeeper.games.battle_moves.state import LEADS
from phasekeeper.games.shared.blind import figure


def _name(context: Context, combatant: str | None) -> Text:
    return context.name(combatant) if combatant else say("someone")


def _by_actor(context: Context, result: Result, title: Text, *blocks: Block) -> Report:
    overruled = [line(say("The MC overrules the move."), "gm")] if result.get("overruled") else []
    return report(title, *overruled, *blocks, *narration(result), actor=result["actor"])


def _positions(context: Context, result: Result) -> list[Block]:
    each = ", ".join(f"{context.name(name)} {figure(at)}" for name, at in result["positions"].items())
    return [line(say("Positions: {positions}.", positions=each))] if each else []


def _gunfight(context: Context, result: Result) -> Report:
    handed = say("Handed over to the MC: {names}.", names=context.names(result["handed_over"]))
    return report(words.MOVES["running-gunfight"], line(handed, "gm"), *_positions(context, result))


def _begin(context: Context, result: Result) -> Report:
    if "roles" not in result:
        return _gunfight(context, result)
    blocks: list[Block] = [
        line(say("{role}: {names}.", role=words.ROLES[role], names=context.names(members)))
        for role, members in result["roles"].items()
        if members
    ]
    if lead := result["lead"]:
        blocks.append(
            line(say("The prey's lead: {lead}, +{amount}.", lead=words.LEADS[lead], amount=LEADS[lead]))
        )
    if lead and result["handed_over"]:
        carried = say("Positions from cat and mouse are added.")
        if not context.state["options"]["carry_negative_position"]:
            carried = say("Positions from cat and mouse are added, unless negative (house).")
        blocks.append(line(carried, "note"))
    return report(
        say("{move} begins", move=words.MOVES[result["move"]]), *blocks, *_positions(context, result)
    )


def _terrain(context: Context, result: Result) -> Report:
    features = listed([words.FEATURES[feature] for feature in result["features"]])
    return report(
        say("Round {round}: the terrain", round=result["round"]), line(features), *narration(result)
    )


def _bonus(context: Context, result: Result) -> Report:
    what = words.BONUSES[result["bonus"]]
    if result["target"]:
        what = say("−1 to {name}'s roll", name=context.name(result["target"]))
    return _by_actor(
        context, result, say("{name} uses the terrain", name=_name(context, result["actor"])), line(what)
    )


def _roll(context: Context, result: Result) -> Report:
    return _by_actor(
        context,
        result,
        say("{name} rolls", name=context.name(result["actor"])),
        {"kind": "dice", "label": say("2d6"), "dice": result["dice"], "kept": [0, 1]},
        summed(say("Roll"), result["terms"]),
        line(say("Points to spend: {points}.", points=result["points"]), "hit"),
    )


def _budget(context: Context, result: Result) -> Report:
    title = say(
        "{name}'s points each round: {points}", name=context.name(result["actor"]), points=result["points"]
    )
    return _by_actor(context, result, title, line(words.BUDGETS[result["points"]]))


def _chosen(context: Context, name: str, choice: Json) -> Text:
    if "want" in choice:
        want, dread = words.OUTCOMES[choice["want"]], words.OUTCOMES[choice["dread"]]
        return say("{name} wants: {want}. Dreads: {dread}.", name=name, want=want, dread=dread)
    if "outcome" in choice:
        return say("{name}: {choice}.", name=name, choice=words.OUTCOMES[choice["outcome"]])
    spent = []
    for point, count in choice["points"].items():
        what = (
            words.POINTS[point]
            if count == 1
            else say("{point} ×{count}", point=words.POINTS[point], count=count)
        )
        spent.append(
            say("{shot} at {target}", shot=what, target=_name(context, choice["target"]))
            if point == "shoot"
            else what
        )
    return say("{name}: {choice}.", name=name, choice=listed(spent))


def _reveal(context: Context, result: Result) -> Report:
    blocks: list[Block] = [
        line(_chosen(context, context.name(name), each)) for name, each in result["choices"].items()
    ]
    if outcome := result.get("unanimous"):
        blocks.append(
            line(say("The victims are of one mind: {outcome}.", outcome=words.OUTCOMES[outcome]), "hit")
        )
    if outcome == "die":
        blocks.append(line(say("The MC confirms the deaths."), "gm"))
    for victim, complication in result.get("complications", {}).items():
        if complication:
            question = words.COMPLICATIONS[complication]
            blocks.append(
                line(say("MC, for {name}: {question}", name=context.name(victim), question=question), "gm")
            )
    if result["move"] == "cat-and-mouse" and len(result["order"]) > 1:
        order = say("Lowest position shoots first: {names}.", names=context.names(result["order"]))
        blocks.append(line(order, "note"))
    return report(
        say("{move}, round {round}", move=words.MOVES[result["move"]], round=result["round"]), *blocks
    )


def _leave(context: Context, result: Result) -> Report:
    name = context.name(result["actor"])
    if result["how"] == "withdraw":
        return _by_actor(context, result, say("{name} withdraws, unfollowed", name=name))
    return _by_actor(
        context, result, say("{name} makes a break", name=name), line(say("Others may follow."), "note")
    )


def _next_round(context: Context, result: Result) -> Report:
    move = words.MOVES[result["move"]]
    if result["round"] is None:
        return report(say("{move} ends", move=move))
    return report(say("{move}: round {round} begins", move=move, round=result["round"]))


def _end(context: Context, result: Result) -> Report:
    return report(say("{move} ends", move=words.MOVES[result["move"]]), *_positions(context, result))


_CARDS: dict[str, Callable[[Context, Result], Report]] = {
    "begin": _begin,
    "running-gunfight": _gunfight,
    "terrain": _terrain,
    "bonus": _bonus,
    "roll": _roll,
    "budget": _budget,
    "reveal": _reveal,
    "leave": _leave,
    "next-round": _next_round,
    "end": _end,
    "confirm-deaths": lambda context, result: report(say("The MC confirms the deaths")),
}
#: The commands whose card is a title, given the actor's name and the target's.
_TITLES: dict[str, Callable[[Text, Text], Text]] = {
    "join": lambda name, target: say("{name} joins the battle", name=name),
    "perk": lambda name, target: say("{name} fights back", name=name),
    "complication": lambda name, target: say("A complication for {name}", name=name),
    "pay": lambda name, target: say("{name} has fired from hiding", name=name),
    "follow": lambda name, target: say("{name} follows {target}", name=name, target=target),
    "strike": lambda name, target: say("{name}: tooth and claw", name=name),
    "break-off": lambda name, target: say("{name} breaks off", name=name),
}


def report_own(context: Context, command: Command, result: Result) -> Report:
    if card := _CARDS.get(command["do"]):
        return card(context, result)
    title = _TITLES[command["do"]](context.name(result["actor"]), _name(context, result.get("target")))
    return _by_actor(context, result, title)

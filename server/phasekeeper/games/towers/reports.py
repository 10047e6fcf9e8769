"""What each command did, in words. Only the result is read, so a player's report can't say more than it."""

from phasekeeper.engine.context import Context
from phasekeeper.engine.report import Block, Report, Term, line, report, summed, term
from phasekeeper.engine.text import Phrase, Text, say
from phasekeeper.engine.values import Command, Json, Result
from phasekeeper.games.shared.corrections import CORRECTIONS, report_correction
from phasekeeper.games.shared.maps import MAP_COMMANDS, report_map
from phasekeeper.games.towers.attack_reports import attack_blocks, card_blocks, spaces
from phasekeeper.games.towers.flips import VALUES
from phasekeeper.games.towers.state import GM_DECK
from phasekeeper.games.towers.view import condition_words


def cost_block(cost: int, costs: list[Term]) -> list[Block]:
    """Spelt out only when there is more to it than the book's figure."""
    return [summed(say("Phases"), costs, cost)] if len(costs) > 1 or costs[0].get("house") else []


def _note(context: Context, note: Json) -> Phrase:
    name, kind = context.name(note["actor"]), note["note"]
    if kind in ("gained", "lost"):
        condition = condition_words(
            context.state["pack"], note["condition"], note.get("amount", 1), note.get("until")
        )
        if kind == "gained":
            return say("{name} gains {condition}.", name=name, condition=condition)
        return say("{condition} ends for {name}.", name=name, condition=condition)
    if kind == "suffered":
        loss = ", ".join(f"{note[pool]} {pool.upper()}" for pool in ("stun", "lethal") if note[pool])
        return say("{cause}: {name} loses {loss}.", cause=note["cause"], name=name, loss=loss or 0)
    if kind == "mana":
        return say("A new round: {name} regains {amount} mana.", name=name, amount=note["amount"])
    if kind == "regained":
        return say("{name} regains {amount} STUN.", name=name, amount=note["amount"])
    if kind == "reloaded":
        return say("{weapon} holds {amount} shots.", weapon=note["weapon"], amount=note["amount"])
    if kind == "opened":
        return say("{name} opens a door.", name=name)
    return say("{name} is defeated.", name=name)


def _initiative(context: Context, result: Result) -> list[Block]:
    found: list[Block] = []
    for each in result.get("initiative", ()):
        card = each["flip"]["kept"][0]
        sums = [summed(say("Initiative"), [term(VALUES[card], card), term(each["bonus"], "N")])]
        if len(each["flips"]) > 1:
            sums.insert(0, summed(say("Cards"), each["flips"]))
        found += card_blocks(context.names(each["actors"]), each["flip"], sums)
    for each in result.get("ties", ()):
        found += card_blocks(
            say("{names}, to break a tie", names=context.names(each["actors"])), each["flip"], []
        )
    for name, phase in sorted(result.get("phases", {}).items(), key=lambda item: item[1]):
        found.append(line(say("{name} acts on phase {phase}.", name=context.name(name), phase=phase)))
    return found


def _action(context: Context, result: Result) -> list[Block]:
    found: list[Block] = []
    if result.get("text"):
        found.append(line(result["text"], "speech"))
    if "mana" in result:
        found.append(line(say("Spends {mana} mana.", mana=result["mana"])))
    if result.get("path"):
        x, y = result["path"][-1]
        found.append(line(say("Moves {spaces}, to [{x}, {y}].", spaces=spaces(result["moved"]), x=x, y=y)))
    if "stopped_by" in result:
        found.append(
            line(say("The move stops short at {name}.", name=context.name(result["stopped_by"])), "gm")
        )
    for attack in result.get("opportunity_attacks", ()):
        found.append(
            line(say("{name} makes an opportunity attack.", name=context.name(attack["actor"])), "note")
        )
        found += attack_blocks(context, attack)
    if result.get("paused"):
        names = context.names(result["provokes"])
        words = (
            say("That provokes {names} (house rule).", names=names) if names else say("Waiting for the GM.")
        )
        found.append(line(words, "note"))
    if "attack" in result:
        found += attack_blocks(context, result["attack"])
    if "lost" in result:
        found.append(line(say("The attack is lost. {reason}", reason=result["lost"]["reason"]), "miss"))
    return found


def _timing(result: Result) -> list[Block]:
    if "next" not in result:
        return []
    cost = say("1 phase") if result["cost"] == 1 else say("{count} phases", count=result["cost"])
    words = say("{cost}: next up on phase {next}.", cost=cost, next=result["next"])
    return [*cost_block(result["cost"], result["costs"]), line(words, "note")]


def _action_title(context: Context, result: Result) -> Text:
    name = context.name(result["actor"])
    if "attack" in result:
        target = context.name(result["attack"]["target"])
        return say("{name}: {action} at {target}", name=name, action=result["label"], target=target)
    return say("{name}: {action}", name=name, action=result["label"])


def _title(context: Context, do: str, result: Result) -> Text | None:
    """For all but the pack's actions and the corrections. None for what needs no report."""
    name, target = context.name(result.get("actor", "")), context.name(result.get("target", ""))
    match do:
        case "start":
            return say("Initiative")
        case "join":
            return say("{name} joins the fight", name=name)
        case "ambush":
            return say("Ambush: {name} is up", name=name)
        case "hold":
            return say("{name} holds", name=name)
        case "release":
            return say("{name} acts now, on phase {phase}", name=name, phase=result["phase"])
        case "defer":
            return say("{name} defers to {target}", name=name, target=target or say("another"))
        case "force-delay":
            return say("The GM forces a delay")
        case "opportunity-attack":
            return say("{name}: Opportunity Attack", name=name)
        case "decline":
            return say("{name} lets the opportunity pass", name=name)
        case "add-condition" | "end-condition":
            return say("The GM corrects {name}", name=name)
        case "reshuffle":
            decks = ", ".join("GM" if deck == GM_DECK else context.name(deck) for deck in result["decks"])
            if result.get("keep_discards"):
                return say("The GM shuffles the cards left: {decks}", decks=decks)
            return say("The GM reshuffles: {decks}", decks=decks)
        case "fate":
            return (
                say("{name} is dead", name=target)
                if result["fate"] == "dead"
                else say("{name} is wounded", name=target)
            )
        case "end" | "end-fight":
            return say("The fight is over")
    return None


def _carried(context: Context, result: Result) -> list[Block]:
    if not result.get("carried"):
        return []
    words = {
        "carry": say("Wounds, mana, ammunition, conditions and decks are carried over."),
        "reshuffle": say("Wounds, mana, ammunition and conditions are carried over. The decks are whole."),
        "rest": say("The PCs have rested."),
    }
    healed = [
        line(say("{name}: {changes}", name=context.name(name), changes=changes), "note")
        for name, changes in result["carried"].get("healed", {}).items()
    ]
    return [line(words[result["carried"]["how"]], "note"), *healed]


def _opening(context: Context, command: Command, result: Result) -> Report | None:
    """The command's own part, without an action that it let go on."""
    do: str = result.get("amended") or command["do"]
    # A player is told no more than these of a hidden combatant's command.
    if result and result.keys() <= {"resumed", "notes"} and do not in ("end", "end-fight"):
        return None
    if do in CORRECTIONS:
        return report_correction(context, command, result)
    if "action" in result:
        return report(_action_title(context, result), *_action(context, result), actor=result["actor"])
    title = _title(context, do, result)
    if title is None:
        return None
    strike = (
        attack_blocks(context, result["attack"]) if do == "opportunity-attack" and "attack" in result else []
    )
    return report(title, *_carried(context, result), *strike, actor=result.get("actor"))


def report_of(context: Context, command: Command, result: Result) -> Report | None:
    if command["do"] in MAP_COMMANDS:
        return report_map(context, command, result)
    found = _opening(context, command, result)
    blocks = _initiative(context, result)
    if resumed := result.get("resumed"):
        title = _action_title(context, resumed)
        blocks += [line(title)] if found else []
        blocks += _action(context, resumed)
        found = found or report(title, actor=resumed["actor"])
    for refusal in result.get("overruled", ()):
        blocks.append(
            line(say("Overruled by the GM: {reason}", reason=refusal.get("reason", refusal["code"])), "gm")
        )
    for note in result.get("notes", ()):
        blocks.append(line(_note(context, note), "hit" if note["note"] == "defeated" else "note"))
    blocks += _timing(resumed or result)
    if found is None:
        return report(say("Phase {phase}", phase=context.state["phase"]), *blocks) if blocks else None
    title = say("Amended by the GM: {title}", title=found["title"]) if "amends" in result else found["title"]
    return report(title, *found["blocks"], *blocks, actor=found["actor"])

"""Words for each thing that can happen in a round."""

from collections.abc import Callable
from typing import TypedDict

from phasekeeper.engine.context import Context
from phasekeeper.engine.report import Block, Tone, line, summed
from phasekeeper.engine.text import Text, say
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.blind import figure


class _Facts(TypedDict):
    name: str
    target: Text
    amount: str
    position: str


#: By kind, its tone and its words.
_WORDS: dict[str, tuple[Tone, Callable[[_Facts], Text]]] = {
    "gained": ("plain", lambda facts: say("{name} gains {amount} position, to {position}.", **facts)),
    "action": ("plain", lambda facts: say("{name} takes an action.", **facts)),
    "new-points": ("note", lambda facts: say("{name}'s roll now gives points: {amount}.", **facts)),
    "spend-again": (
        "gm",
        lambda facts: say("{name}'s points have changed, and must be spent again.", **facts),
    ),
    "owes-perk": ("note", lambda facts: say("{name} picks a perk before the harm is dealt.", **facts)),
    "shields": ("plain", lambda facts: say("{name} gives {target} +1 armor this round.", **facts)),
    "dies": ("critical", lambda facts: say("{name} dies.", **facts)),
    "missed": (
        "miss",
        lambda facts: say(
            "{name} shoots at {target}, who is out of sight: −1 position, to {position}.", **facts
        ),
    ),
    "together": ("note", lambda facts: say("Equal positions fire together (house).")),
    "shot-lost": ("miss", lambda facts: say("{name} is out, and loses the shot (house).", **facts)),
    "target-gone": ("miss", lambda facts: say("{name}'s target is no longer in the battle.", **facts)),
    "owes-pay": ("note", lambda facts: say("{name} must pay 2 position, or come into sight.", **facts)),
    "cannot-pay": (
        "plain",
        lambda facts: say("{name} hasn't 2 position to pay, and comes into sight (house).", **facts),
    ),
    "exposed": ("plain", lambda facts: say("{name} comes into sight.", **facts)),
    "paid": ("plain", lambda facts: say("{name} stays out of sight: −2 position, to {position}.", **facts)),
    "escaped": ("plain", lambda facts: say("Nobody follows {name}, who escapes (house).", **facts)),
    "owes-strike": ("note", lambda facts: say("{name} strikes before the hunters deal harm.", **facts)),
    "strike-lost": (
        "miss",
        lambda facts: say("{name} has no hunter in reach, and loses the point.", **facts),
    ),
    "strike-declined": ("miss", lambda facts: say("{name} doesn't strike.", **facts)),
    "dropped-back": ("plain", lambda facts: say("{name} drops back to {position}.", **facts)),
    "over": ("note", lambda facts: say("The battle is over.")),
    "cut-short": ("gm", lambda facts: say("The battle is over. Harm that was still to come is not dealt.")),
    "deserted": (
        "note",
        lambda facts: say("That ends the battle that they were in."),
    ),
    "no-hunters": ("note", lambda facts: say("No hunters are left, so the chase is over.")),
    "fought-back": ("note", lambda facts: say("The massacre is over. The MC picks another move.")),
}


def _harm(context: Context, beat: Json) -> list[Block]:
    target = context.name(beat["target"])
    blocks: list[Block] = []
    if beat["kind"] == "unseen-harm":
        blocks.append(line(say("{name} takes {amount} harm.", name=target, amount=beat["amount"]), "hit"))
    else:
        pair = {"target": target, "name": context.name(beat["actor"])}
        label = say("{name} harms {target}", **pair)
        if beat["kind"] == "best-harm":
            label = say("{name} harms {target}, as the side's best (house)", **pair)
        blocks.append(summed(label, beat["terms"], beat["amount"]))
    return [*blocks, line(say("{name} is out (house).", name=target), "critical")] if beat["out"] else blocks


def blocks_for(context: Context, beat: Json) -> list[Block]:
    if beat["kind"] not in _WORDS:
        return _harm(context, beat)
    tone, wording = _WORDS[beat["kind"]]
    facts: _Facts = {
        "name": context.name(beat.get("actor", "")),
        "target": context.name(beat["target"]) if beat.get("target") else say("someone"),
        "amount": figure(beat.get("amount", 0)),
        "position": figure(beat.get("position", 0)),
    }
    return [line(wording(facts), tone), *narration(beat)]


def narration(told: Json) -> list[Block]:
    return [line(told["description"], "speech")] if told.get("description") else []

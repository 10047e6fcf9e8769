"""Words for each thing that can happen in a round, and the lines that several cards share."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import TypedDict

from phasekeeper.engine.context import Context
from phasekeeper.engine.report import Block, Cue, Report, Tone, line, report, summed
from phasekeeper.engine.text import Text, say
from phasekeeper.games.battle_moves.model.results import Beat, BeatKind
from phasekeeper.games.shared.blind.showing import figure


class _Facts(TypedDict):
    name: str
    target: Text
    amount: str
    position: str


_WORDS: dict[BeatKind, tuple[Tone, Callable[[_Facts], Text]]] = {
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
    "deserted": ("note", lambda facts: say("That ends the battle that they were in.")),
    "no-hunters": ("note", lambda facts: say("No hunters are left, so the chase is over.")),
    "fought-back": ("note", lambda facts: say("The massacre is over. The MC picks another move.")),
}


def name_or_someone(context: Context, combatant: str | None) -> Text:
    return context.name(combatant) if combatant else say("someone")


def spoken(description: str | None) -> list[Block]:
    return [line(description, "speech")] if description else []


def overruling(overruled: bool) -> list[Block]:
    return [line(say("The MC overrules the move."), "gm")] if overruled else []


def positions_line(context: Context, positions: Mapping[str, int]) -> list[Block]:
    each = ", ".join(f"{context.name(name)} {figure(at)}" for name, at in positions.items())
    return [line(say("Positions: {positions}.", positions=each))] if each else []


def _blocks(context: Context, beat: Beat) -> Iterator[Block]:
    name, target = context.name(beat.actor or ""), name_or_someone(context, beat.target or None)
    amount = beat.amount or 0
    cue = Cue(on=beat.target or "", kind="harm", text=say("{amount} harm", amount=amount))
    if beat.kind in _WORDS:
        tone, wording = _WORDS[beat.kind]
        facts = _Facts(name=name, target=target, amount=figure(amount), position=figure(beat.position or 0))
        yield line(wording(facts), tone)
    elif beat.terms is None:
        yield line(say("{name} takes {amount} harm.", name=target, amount=amount), "hit", cue)
    elif beat.kind == "best-harm":
        label = say("{name} harms {target}, as the side's best (house)", name=name, target=target)
        yield {**summed(label, beat.terms, amount), "cue": cue}
    else:
        yield {
            **summed(say("{name} harms {target}", name=name, target=target), beat.terms, amount),
            "cue": cue,
        }
    yield from spoken(beat.description or None)
    if beat.out:
        yield line(say("{name} is out (house).", name=target), "critical")


def with_beats(context: Context, card: Report | None, beats: Iterable[Beat]) -> Report | None:
    blocks = [block for beat in beats for block in _blocks(context, beat)]
    if card is None:
        return report(say("The battle goes on"), *blocks) if blocks else None
    return {**card, "blocks": card["blocks"] + blocks}

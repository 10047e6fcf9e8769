"""A power or a reaction in words: a line for each target, with how it came about folded under it."""

from collections.abc import Iterable

from phasekeeper.engine.report import Block, Cue, Line, Tone, line, missed, summed
from phasekeeper.engine.text import Text, listed, say
from phasekeeper.games.shared.cover import cover_words
from phasekeeper.games.towers.model.notes import (
    Defeated,
    Gained,
    Lost,
    Note,
    Regained,
    amounts,
    lost,
    regained,
)
from phasekeeper.games.towers.model.results import Affected, Defense, Flip, PowerUsed, Reacted
from phasekeeper.games.towers.rules.attack_reports import (
    attack_blocks,
    card_blocks,
    card_value,
    damage_sum,
    hearts_line,
    immune,
    spaces,
    tie_lines,
)
from phasekeeper.games.towers.rules.context import Play


def _contest(play: Play, name: str, defense: Defense, turned: Flip) -> list[Block]:
    sums = [
        summed(say("Cards"), defense.flips),
        card_value(say("Defense"), defense.flip.kept[0], defense.defense_shifts),
    ]
    return [
        *(line(cause, "note") for cause in cover_words(defense.causes)),
        card_value(say("Attack"), turned.kept[0], defense.shifts),
        *card_blocks(say("{name} defends", name=play.name(name)), defense.flip, sums),
        *tie_lines(defense.attack, defense.defense),
    ]


def _outcomes(play: Play, done: Affected, heals: bool) -> list[Text]:
    found: list[Text] = []
    if done.immune:
        found.append(say("immune ({cause})", cause=done.immune))
    if defense := done.defense:
        values = {"attack": defense.attack, "defense": defense.defense}
        found.append(
            say("hit, {attack} against {defense}", **values)
            if done.hit
            else say("missed, {attack} against {defense}", **values)
        )
    if done.damage is not None:
        found.append(say("loses {loss}", loss=amounts(done.stun, done.lethal) or "0 STUN"))
    if done.healed is not None:
        found.append(say("regains {amounts}", amounts=amounts(*done.healed) or "0 STUN"))
    elif heals and done.hit:
        # Said even of someone unhurt, or its absence would tell a player that.
        found.append(say("is healed"))
    found += (say("gains {condition}", condition=play.pack.condition_words(name)) for name in done.gained)
    found += (say("{condition} ends", condition=play.pack.condition_words(name)) for name in done.ended)
    if done.pushed:
        found.append(say("is pushed {spaces}", spaces=spaces(len(done.pushed))))
    if done.marked:
        found.append(say("is marked"))
    return [*found, say("is defeated")] if done.defeated else found


def _cue(done: Affected) -> Cue | None:
    if done.immune or not done.hit:
        return (immune if done.immune else missed)(done.target)
    if done.damage is not None:
        return lost(done.target, done.stun, done.lethal)
    return None if done.healed is None else regained(done.target, *done.healed)


def affected_line(play: Play, done: Affected, turned: Flip | None = None, heals: bool = False) -> Line:
    outcomes = _outcomes(play, done, heals) or [say("is affected")]
    harmed: Tone = "critical" if done.lethal and turned else "hit" if done.defense or done.damage else "plain"
    words = say("{name}: {outcome}.", name=play.name(done.target), outcome=listed(outcomes))
    details = _contest(play, done.target, done.defense, turned) if done.defense and turned else []
    if done.damage:
        details.append(damage_sum(done.damage))
    if done.lethal and turned:
        details.append(hearts_line(done.lethal, done.heart_causes))
    told: Line = {**line(words, harmed if done.hit else "miss", _cue(done)), "about": done.target}
    return {**told, "details": details} if details else told


def power_blocks(play: Play, actor: str, used: PowerUsed, heals: bool) -> list[Block]:
    found: list[Block] = []
    if used.at:
        found.append(line(say("Aimed at [{x}, {y}].", x=used.at[0], y=used.at[1]), "note"))
    if used.elevation is not None:
        found.append(line(say("It bursts at elevation {elevation}.", elevation=used.elevation), "note"))
    if used.left_out:
        found.append(line(say("The GM leaves out {names}.", names=play.names(used.left_out)), "gm"))
    if used.flip:
        label = say("{name} attacks", name=play.name(actor))
        found += card_blocks(label, used.flip, [summed(say("Cards"), used.flips or ())])
    return [*found, *(affected_line(play, each, used.flip, heals) for each in used.targets)]


def price_lines(mana: int | None, fate_cards: int | None) -> list[Block]:
    return [
        *([line(say("Spends {mana} mana.", mana=mana))] if mana else ()),
        *([line(say("Fate cards spent: {count}.", count=fate_cards))] if fate_cards else ()),
    ]


def reaction_title(play: Play, done: Reacted) -> Text:
    return say("{name}: {action}", name=play.name(done.actor), action=done.label)


def reaction_blocks(play: Play, done: Reacted) -> list[Block]:
    found = price_lines(done.mana, done.fate_cards) + (
        attack_blocks(play, done.attack) if done.attack else []
    )
    if done.affected:
        found.append(affected_line(play, done.affected))
    if done.halted:
        found.append(line(say("{name}'s move ends there.", name=play.name(done.other or ""))))
    if done.stepped:
        found.append(line(say("Steps to [{x}, {y}].", x=done.stepped[0], y=done.stepped[1])))
    if done.stopped_by:
        found.append(line(say("{name} is in the way of the step.", name=play.name(done.stopped_by)), "gm"))
    if done.temporary:
        found.append(
            line(say("Has {count} temporary STUN and LETHAL, for this fight.", count=done.temporary))
        )
    if done.refunded:
        found.append(line(say("Keeps the {mana} mana.", mana=done.refunded)))
    return found


def is_told_by(note: Note, affected: Iterable[Affected]) -> bool:
    """Whether a target's own line says it already."""
    return any(
        each.target == note.actor
        and (
            (
                isinstance(note, Gained)
                and note.condition in each.gained
                and note.until is None
                and note.amount == 1
            )
            or (isinstance(note, Lost) and note.condition in each.ended)
            or (isinstance(note, Regained) and each.healed is not None)
            or (isinstance(note, Defeated) and each.defeated)
        )
        for each in affected
    )

"""An attack in words and cards, with the cause of every number."""

from collections.abc import Sequence

from phasekeeper.engine.context import Context
from phasekeeper.engine.report import Block, Cards, Cue, Sum, Term, line, missed, summed, term, total
from phasekeeper.engine.text import Text, say
from phasekeeper.games.shared.cover import cover_words
from phasekeeper.games.towers.model.notes import lost
from phasekeeper.games.towers.model.results import AttackMade, Flip, Setting, Shot
from phasekeeper.games.towers.rules.flips import VALUES


def immune(combatant: str) -> Cue:
    return Cue(on=combatant, kind="miss", text=say("Immune"))


def spaces(count: float) -> Text:
    return say("1 space") if count == 1 else say("{count} spaces", count=count)


def card_blocks(label: Text, flip: Flip, sums: list[Sum]) -> list[Block]:
    cards: Cards = {
        "kind": "cards",
        "label": label,
        "cards": list(flip.cards),
        "kept": list(flip.kept),
        "sums": sums,
    }
    found: list[Block] = [cards]
    if flip.count < 1 < len(flip.cards):
        found.append(line(say("With no cards to flip, the worst counts (house rule)."), "note"))
    if flip.reshuffled:
        found.append(line(say("The deck ran out and was reshuffled (house rule)."), "note"))
    if flip.entered:
        found.append(line(say("Entered from real cards."), "note"))
    return found


def card_value(label: Text, card: str, shifts: Sequence[Term]) -> Sum:
    return summed(label, [term(VALUES[card], card), *shifts])


def setting_lines(attack: Setting, thrown: bool) -> list[Block]:
    cover = {"none": say("no cover"), "soft": say("soft cover"), "hard": say("hard cover")}[attack.cover]
    values: dict[str, Text] = {
        "weapons": " + ".join(attack.weapons),
        "distance": spaces(attack.distance),
        "cover": cover,
    }
    if attack.band is None:
        words = say("{weapons}, in melee, {cover}.", **values)
    elif thrown:
        words = say("{weapons}, thrown {distance}: band {band}, {cover}.", band=attack.band, **values)
    else:
        words = say("{weapons}, at {distance}: band {band}, {cover}.", band=attack.band, **values)
    return [line(words), *(line(cause, "note") for cause in cover_words(attack.causes))]


def damage_sum(terms: Sequence[Term], label: Text = "STUN") -> Sum:
    return summed(label, terms, max(total(terms), 0))


def tie_lines(attack: int, defense: int) -> list[Block]:
    return [line(say("Who wins a tie is a house rule."), "note")] if attack == defense else []


def hearts_line(lethal: int, causes: Sequence[str]) -> Block:
    if causes:
        return line(
            say("The Hearts count as {count} ({causes}).", count=lethal, causes=", ".join(causes)), "note"
        )
    why = say("1 LETHAL for each Heart (house rule).") if lethal > 1 else say("A Heart deals 1 LETHAL.")
    return line(why, "note")


def _outcome(shot: Shot, target: str) -> list[Block]:
    values = {"attack": shot.attack, "defense": shot.defense, "stun": shot.stun}
    tie = tie_lines(shot.attack, shot.defense)
    if not shot.hit:
        return [
            line(
                say("Miss: {attack} against {defense}.", attack=shot.attack, defense=shot.defense),
                "miss",
                missed(target),
            ),
            *tie,
        ]
    if not shot.critical:
        return [
            line(
                say("Hit: {attack} against {defense}. {stun} STUN.", **values),
                "hit",
                lost(target, shot.stun, 0),
            ),
            *tie,
            damage_sum(shot.damage),
        ]
    words = say(
        "Critical hit: {attack} against {defense}. {stun} STUN and {lethal} LETHAL.",
        lethal=shot.lethal,
        **values,
    )
    return [
        line(words, "critical", lost(target, shot.stun, shot.lethal)),
        *tie,
        damage_sum(shot.damage),
        hearts_line(shot.lethal, shot.heart_causes),
    ]


def attack_blocks(context: Context, attack: AttackMade) -> list[Block]:
    shots = attack.shots
    names = [say("Attack")] if len(shots) == 1 else [say("First shot"), say("Second shot")]
    values = [card_value(name, shot.card, shot.shifts) for name, shot in zip(names, shots, strict=True)]
    attacker, target = context.name(attack.actor), context.name(attack.target)
    found = setting_lines(attack, attack.thrown)
    sums = [summed(say("Cards"), attack.flips), *values]
    found += card_blocks(say("{name} attacks", name=attacker), attack.flip, sums)
    for shot in shots:
        if shot.immune:
            found.append(
                line(
                    say("{name} is immune ({cause}).", name=target, cause=shot.immune),
                    "miss",
                    immune(attack.target),
                )
            )
            continue
        flip = shot.defense_flip
        defense = card_value(say("Defense"), flip.kept[0], attack.defense_shifts)
        sums = [summed(say("Cards"), attack.defense_flips), defense]
        found += card_blocks(say("{name} defends", name=target), flip, sums) + _outcome(shot, attack.target)
    return found

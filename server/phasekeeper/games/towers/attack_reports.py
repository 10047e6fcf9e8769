"""An attack in words and cards, before and after the flip, with the cause of every number."""

from phasekeeper.engine.context import Context
from phasekeeper.engine.report import Block, Cards, Sum, Term, line, summed, term, total
from phasekeeper.engine.text import Text, say
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.maps import cover_words
from phasekeeper.games.towers.flips import VALUES


def spaces(count: float) -> Text:
    return say("1 space") if count == 1 else say("{count} spaces", count=count)


def card_blocks(label: Text, flip: Json, sums: list[Sum]) -> list[Block]:
    cards: Cards = {
        "kind": "cards",
        "label": label,
        "cards": flip["cards"],
        "kept": flip["kept"],
        "sums": sums,
    }
    found: list[Block] = [cards]
    if flip["count"] < 1 < len(flip["cards"]):
        found.append(line(say("With no cards to flip, the worst counts (house rule)."), "note"))
    if flip.get("reshuffled"):
        found.append(line(say("The deck ran out and was reshuffled (house rule)."), "note"))
    if flip.get("entered"):
        found.append(line(say("Entered from real cards."), "note"))
    return found


def _value(label: Text, card: str, shifts: list[Term]) -> Sum:
    return summed(label, [term(VALUES[card], card), *shifts])


def _setting(attack: Json) -> list[Block]:
    cover = {"none": say("no cover"), "soft": say("soft cover"), "hard": say("hard cover")}[attack["cover"]]
    values = {
        "weapons": " + ".join(attack["weapons"]),
        "distance": spaces(attack["distance"]),
        "cover": cover,
    }
    if attack["band"] is None:
        words = say("{weapons}, in melee, {cover}.", **values)
    else:
        words = say("{weapons}, at {distance}: band {band}, {cover}.", band=attack["band"], **values)
    return [line(words), *(line(cause, "note") for cause in cover_words(attack["causes"]))]


def _damage(terms: list[Term], label: Text = "STUN") -> Sum:
    return summed(label, terms, max(total(terms), 0))


def preview_blocks(context: Context, attack: Json) -> list[Block]:
    found = [*_setting(attack), summed(say("Attack cards"), attack["flips"])]
    shots = attack["shots"]
    for place, shot in enumerate(shots):
        if shot["shifts"] and (place == 0 or shot["shifts"] != shots[0]["shifts"]):
            found.append(summed(say("Second gun's shift") if place else say("Attack shift"), shot["shifts"]))
    found.append(summed(say("Defense cards"), attack["defense_flips"]))
    if attack["defense_shifts"]:
        found.append(summed(say("Defense shift"), attack["defense_shifts"]))
    labels = (say("STUN on a hit"), say("Second gun's STUN"))
    return found + [_damage(shot["damage"], label) for shot, label in zip(shots, labels, strict=False)]


def _outcome(shot: Json) -> list[Block]:
    values = {key: shot[key] for key in ("attack", "defense", "stun", "lethal")}
    tie = [line(say("Who wins a tie is a house rule."), "note")] if shot["attack"] == shot["defense"] else []
    if not shot["hit"]:
        return [
            line(
                say("Miss: {attack} against {defense}.", attack=shot["attack"], defense=shot["defense"]),
                "miss",
            ),
            *tie,
        ]
    if not shot["critical"]:
        del values["lethal"]
        return [
            line(say("Hit: {attack} against {defense}. {stun} STUN.", **values), "hit"),
            *tie,
            _damage(shot["damage"]),
        ]
    words = say("Critical hit: {attack} against {defense}. {stun} STUN and {lethal} LETHAL.", **values)
    why = (
        say("1 LETHAL for each Heart (house rule).") if shot["lethal"] > 1 else say("A Heart deals 1 LETHAL.")
    )
    return [line(words, "critical"), *tie, _damage(shot["damage"]), line(why, "note")]


def attack_blocks(context: Context, attack: Json) -> list[Block]:
    shots = attack["shots"]
    names = [say("Attack")] if len(shots) == 1 else [say("First shot"), say("Second shot")]
    values = [_value(name, shot["card"], shot["shifts"]) for name, shot in zip(names, shots, strict=True)]
    attacker, target = context.name(attack["actor"]), context.name(attack["target"])
    found = _setting(attack)
    sums = [summed(say("Cards"), attack["flips"]), *values]
    found += card_blocks(say("{name} attacks", name=attacker), attack["flip"], sums)
    for shot in shots:
        flip = shot["defense_flip"]
        defense = _value(say("Defense"), flip["kept"][0], attack["defense_shifts"])
        sums = [summed(say("Cards"), attack["defense_flips"]), defense]
        found += card_blocks(say("{name} defends", name=target), flip, sums) + _outcome(shot)
    return found

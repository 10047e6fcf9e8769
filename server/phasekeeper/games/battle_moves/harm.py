"""Harm as established, and taking it."""

from collections.abc import Sequence

from phasekeeper.engine.context import Context
from phasekeeper.engine.report import Term, term, total
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.games.battle_moves.play import Play
from phasekeeper.games.battle_moves.state import SIZES, Combatant, combatants_of


def limit_of(options: Json, combatant: Combatant) -> int:
    kind = "pc" if combatant["kind"] == "pc" else "npc" if combatant["size"] == "individual" else "gang"
    return combatant["harm_limit"] or int(options[f"{kind}_harm_limit"])


def share_with_tokens(context: Context, leader: str) -> None:
    """The other tokens of an NPC group show its harm, and fall with it."""
    own = combatants_of(context)[leader]
    for name, token in combatants_of(context).items():
        if token["part_of"] == leader:
            context.update(name, harm=own["harm"], out=own["out"], dead=own["dead"])


def group_under(context: Context, token: str, leader: str) -> None:
    """Any tokens that `token` stood for go with it."""
    for name, each in combatants_of(context).items():
        if token in (name, each["part_of"]):
            context.update(name, part_of=leader)
    share_with_tokens(context, leader)


def _granted(play: Play, member: str, bonus: str) -> int:
    return sum(each["actor"] == member and each["bonus"] == bonus for each in play.battle["bonuses"])


def _figure(
    play: Play, attacker: str, target: str, more: Sequence[Term], shelter: Sequence[Term]
) -> list[Term]:
    dealer, taker = (combatants_of(play.context)[each] for each in (attacker, target))
    additions = [
        term(SIZES.index(dealer["size"]) - SIZES.index(taker["size"]), say("Difference in size")),
        term(_granted(play, attacker, "harm"), say("Harm from the terrain")),
        *more,
    ]
    armor = [
        term(-taker["armor"], say("Armor")),
        term(-_granted(play, target, "armor"), say("Armor from the terrain")),
        *shelter,
    ]
    if dealer["ap"]:
        armor.append(term(-total(armor), say("Armor-piercing")))
    counted = [each for each in (*additions, *armor) if each["amount"]]
    return [term(dealer["weapon_harm"], say("Weapon")), *counted]


def _take(play: Play, attacker: str, target: str, terms: list[Term], kind: str) -> None:
    context, amount = play.context, max(0, total(terms))
    taker = combatants_of(context)[target]
    harm = taker["harm"] + amount
    felled = amount > 0 and not taker["out"] and harm >= limit_of(context.state["options"], taker)
    context.update(target, harm=harm, out=taker["out"] or felled)
    share_with_tokens(context, target)
    play.note(kind, actor=attacker, target=target, amount=amount, terms=terms, out=felled)


def deal(
    play: Play,
    attackers: Sequence[str],
    target: str,
    *,
    more: Sequence[Term] = (),
    shelter: Sequence[Term] = (),
    changes: Sequence[Term] = (),
) -> None:
    """`more` adds to the harm, and `shelter`, in negative amounts, to the armor. `changes` are the move's own."""
    figures = {attacker: _figure(play, attacker, target, more, shelter) for attacker in attackers}
    best_only = len(figures) > 1 and play.house("best_harm_only")
    if best_only:
        best = max(figures, key=lambda attacker: total(figures[attacker]))
        figures = {best: figures[best]}
    for attacker, terms in figures.items():
        if total(terms) < 0 and not play.house("gather_modifiers"):
            terms.append(term(-total(terms), say("Never below 0")))
        changed = [*terms, *(each for each in changes if each["amount"])]
        _take(play, attacker, target, changed, "best-harm" if best_only else "harm")

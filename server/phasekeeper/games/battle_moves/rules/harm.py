"""Harm as established, and taking it."""

from collections.abc import Sequence
from typing import get_args

from phasekeeper.engine.report import Term, term, total
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.model.combatant import Battler
from phasekeeper.games.battle_moves.model.moves import BonusKind, Size
from phasekeeper.games.battle_moves.model.options import MovesOptions
from phasekeeper.games.battle_moves.model.results import Beat, BeatKind
from phasekeeper.games.battle_moves.rules.battle import Battle
from phasekeeper.games.battle_moves.rules.groups import share_with_tokens

_SIZES = get_args(Size)


def limit_of(options: MovesOptions, combatant: Battler) -> int:
    as_npc = options.npc_harm_limit if combatant.size == "individual" else options.gang_harm_limit
    return combatant.harm_limit or (options.pc_harm_limit if combatant.kind == "pc" else as_npc)


def is_at_limit(options: MovesOptions, combatant: Battler) -> bool:
    return combatant.harm >= limit_of(options, combatant)


def _granted(battle: Battle, member: str, bonus: BonusKind) -> int:
    return sum(each.actor == member and each.bonus == bonus for each in battle.state.bonuses)


def _figure(
    battle: Battle, attacker: str, target: str, more: Sequence[Term], shelter: Sequence[Term]
) -> list[Term]:
    dealer, taker = battle.combatants[attacker], battle.combatants[target]
    additions = [
        term(_SIZES.index(dealer.size) - _SIZES.index(taker.size), say("Difference in size")),
        term(_granted(battle, attacker, "harm"), say("Harm from the terrain")),
        *more,
    ]
    armor = [
        term(-taker.armor, say("Armor")),
        term(-_granted(battle, target, "armor"), say("Armor from the terrain")),
        *shelter,
    ]
    if dealer.ap:
        armor.append(term(-total(armor), say("Armor-piercing")))
    return [term(dealer.weapon_harm, say("Weapon")), *_counting([*additions, *armor])]


def as_established(battle: Battle, attacker: str, target: str) -> int:
    """Before any points. Spare armor makes it less than 0."""
    return total(_figure(battle, attacker, target, (), ()))


def _counting(terms: Sequence[Term]) -> list[Term]:
    return [each for each in terms if each["amount"]]


def _take(battle: Battle, attacker: str, target: str, terms: list[Term], kind: BeatKind) -> None:
    amount, taker = max(0, total(terms)), battle.combatants[target]
    taker.harm += amount
    felled = amount > 0 and not taker.out and is_at_limit(battle.options, taker)
    taker.out = taker.out or felled
    share_with_tokens(battle.combatants, target)
    battle.note(Beat(kind, attacker, target, amount, terms=terms, out=felled))


def deal(
    battle: Battle,
    attackers: Sequence[str],
    target: str,
    *,
    more: Sequence[Term] = (),
    shelter: Sequence[Term] = (),
    changes: Sequence[Term] = (),
) -> None:
    """`more` adds to the harm, and `shelter`, in negative amounts, to the armor. `changes` are the move's own."""
    figures = {attacker: _figure(battle, attacker, target, more, shelter) for attacker in attackers}
    best_only = len(figures) > 1 and battle.options.best_harm_only
    if best_only:
        best = max(figures, key=lambda attacker: total(figures[attacker]))
        figures = {best: figures[best]}
    for attacker, terms in figures.items():
        if total(terms) < 0 and not battle.options.gather_modifiers:
            terms.append(term(-total(terms), say("Never below 0")))
        _take(battle, attacker, target, terms + _counting(changes), "best-harm" if best_only else "harm")

"""The massacre: attackers say what they want and dread, and each victim what they do."""

from phasekeeper.engine import waiting
from phasekeeper.engine.report import Term, term
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.model import words
from phasekeeper.games.battle_moves.model.moves import VictimOutcome
from phasekeeper.games.battle_moves.model.results import Beat
from phasekeeper.games.battle_moves.rules import harm
from phasekeeper.games.battle_moves.rules.battle import Battle


def outcomes_of(battle: Battle) -> dict[str, VictimOutcome]:
    """As they were revealed, so that a victim who is removed afterwards changes nobody's harm."""
    return {name: choice.outcome for name, choice in battle.state.choices.items() if choice.outcome}


def unanimous(battle: Battle) -> VictimOutcome | None:
    chosen = set(outcomes_of(battle).values())
    return chosen.pop() if len(chosen) == 1 else None


def reveal(battle: Battle) -> None:
    outcomes, shared = outcomes_of(battle), unanimous(battle)
    if shared == "die":
        battle.state.dying = list(outcomes)
    if shared is None:
        outcomes = {name: outcomes[name] for name in battle.one_of_each(outcomes)}
        battle.state.complications = {
            name: each for name, each in outcomes.items() if each in words.COMPLICATIONS
        }
        for victim, outcome in outcomes.items():
            if outcome == "fight-back":
                waiting.ask(battle.context, victim, "perk")
                battle.note(Beat("owes-perk", victim))


def _changes_for_all(battle: Battle) -> list[Term]:
    attackers = [choice for choice in battle.state.choices.values() if choice.want]
    dreads = {choice.dread for choice in attackers}
    outcomes = outcomes_of(battle)
    dreaded = sum(outcomes[each] in dreads for each in battle.one_of_each(outcomes))
    counted = min(dreaded, 1) if battle.options.once_caps else dreaded
    obliging = {choice.want for choice in attackers} == {unanimous(battle)}
    return [
        term(-1 if obliging else 0, say("Everyone chose what the attackers want")),
        term(counted, say("A victim chose what an attacker dreads"), house=counted != dreaded),
    ]


def resume(battle: Battle) -> None:
    """Deals the harm, once every perk has been picked."""
    if battle.owing():
        return
    outcomes, shared, for_all = outcomes_of(battle), unanimous(battle), _changes_for_all(battle)
    attackers = [each for each in battle.standing("attackers") if each in battle.state.choices]
    for victim in (each for each in battle.standing("victims") if each in outcomes):
        alone = shared is None and outcomes[victim] in ("die", "fight-back")
        own = term(int(alone), say("{outcome}, when others didn't", outcome=words.OUTCOMES[outcomes[victim]]))
        shield = term(-battle.state.shielded.count(victim), say("Shielded by another victim"))
        harm.deal(battle, attackers, victim, shelter=[shield], changes=[*for_all, own])
    battle.state.stage = "resolved"
    if shared == "fight-back":
        battle.close("fought-back")

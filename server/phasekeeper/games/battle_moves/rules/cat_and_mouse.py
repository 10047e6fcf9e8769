"""Cat and mouse: hiding, high ground and shots in the dark, then who gets away."""

from collections.abc import Sequence
from itertools import groupby

from phasekeeper.engine import waiting
from phasekeeper.engine.report import term
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.model.results import Beat, BeatKind
from phasekeeper.games.battle_moves.rules import harm
from phasekeeper.games.battle_moves.rules.battle import Battle
from phasekeeper.games.battle_moves.rules.points import take_ground

PRICE_OF_HIDING = 2


def reveal(battle: Battle) -> list[str]:
    """Gives the order of shooting."""
    for member in battle.state.choices:
        battle.combatants[member].in_sight = not battle.spent(member, "hide")
        take_ground(battle, member, "high-ground")
    order = sorted(
        (each for each in battle.state.choices if battle.spent(each, "shoot")), key=battle.position
    )
    together = [list(volley) for _, volley in groupby(order, key=battle.position)]
    battle.state.volleys = together if battle.options.ties_fire_together else [[each] for each in order]
    return order


def can_pay(battle: Battle, shooter: str) -> bool:
    return battle.position(shooter) >= PRICE_OF_HIDING or not battle.options.pay_only_if_able


def expose(battle: Battle, shooter: str, why: BeatKind) -> None:
    battle.combatants[shooter].in_sight = True
    battle.note(Beat(why, shooter))


def _fire(battle: Battle, volley: Sequence[str]) -> None:
    """They fire at once: one felled by this volley still shoots, and nobody is exposed until all have."""
    combatants, fired = battle.combatants, []
    already_out = [each for each in volley if combatants[each].out]
    if len(volley) > 1:
        battle.note(Beat("together", members=list(volley)))
    for shooter in volley:
        target = battle.state.choices[shooter].target
        if shooter in already_out and battle.options.out_loses_shot:
            battle.note(Beat("shot-lost", shooter))
        elif not target or target not in battle.members():
            battle.note(Beat("target-gone", shooter))
        else:
            fired.append(shooter)
            if combatants[target].in_sight:
                further = term(battle.spent(shooter, "shoot") - 1, say("Further points on the shot"))
                harm.deal(battle, [shooter], target, more=[further])
            else:
                battle.shift(shooter, -1, "missed", target)
    for shooter in fired:
        if combatants[shooter].in_sight or combatants[shooter].out:
            continue
        if can_pay(battle, shooter):
            waiting.ask(battle.context, shooter, "pay")
            battle.note(Beat("owes-pay", shooter))
        else:
            expose(battle, shooter, "cannot-pay")


def resume(battle: Battle) -> None:
    """Fires volley after volley, stopping wherever a shooter must say whether they stay hidden."""
    while not battle.owing():
        if not battle.state.volleys:
            battle.state.stage = "resolved"
            return
        volley, *battle.state.volleys = battle.state.volleys
        _fire(battle, volley)


def breaks_without_follower(battle: Battle, member: str) -> dict[str, list[str]]:
    return {name: [each for each in after if each != member] for name, after in battle.state.breaks.items()}


def followed_breaks(battle: Battle) -> dict[str, list[str]]:
    """Each standing breaker who has standing followers, with those followers."""
    standing = battle.standing()
    breaks = {
        name: [each for each in after if each in standing] for name, after in battle.state.breaks.items()
    }
    return {name: after for name, after in breaks.items() if after and name in standing}


def let_escape(battle: Battle) -> list[str]:
    """For when the round closes, since until then someone might still follow."""
    if not battle.options.unfollowed_break_escapes:
        return []
    followed = followed_breaks(battle)
    escaped = [each for each in battle.standing() if each in battle.state.breaks and each not in followed]
    for member in escaped:
        battle.take_out(member)
        battle.note(Beat("escaped", member))
    return escaped

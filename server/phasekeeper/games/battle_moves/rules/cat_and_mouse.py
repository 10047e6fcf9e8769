"""Cat and mouse: hiding, high ground and shots in the dark, then who gets away."""

from collections.abc import Sequence
from itertools import groupby

from phasekeeper.engine import waiting
from phasekeeper.engine.report import term
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.model.results import Beat, BeatKind
from phasekeeper.games.battle_moves.rules import harm
from phasekeeper.games.battle_moves.rules.battle import Battle, with_squads
from phasekeeper.games.battle_moves.rules.points import take_ground

PRICE_OF_HIDING = 2


def reveal(battle: Battle) -> list[str]:
    """Gives the order of shooting."""
    for member in battle.state.choices:
        battle.combatants[member].in_sight = not battle.spent(member, "hide")
    for member in battle.choosers():
        take_ground(battle, member, "high-ground")
    shooters = sorted(
        (each for each in battle.state.choices if battle.spent(each, "shoot")), key=battle.position
    )
    together = [list(volley) for _, volley in groupby(shooters, key=battle.position)]
    battle.state.volleys = together if battle.options.ties_fire_together else battle.by_squad(shooters)
    return battle.one_of_each(shooters)


def can_pay(battle: Battle, shooter: str) -> bool:
    return battle.position(shooter) >= PRICE_OF_HIDING or not battle.options.pay_only_if_able


def expose(battle: Battle, shooter: str, why: BeatKind) -> None:
    for each in battle.squad(shooter):
        battle.combatants[each].in_sight = True
    battle.note(Beat(why, shooter))


def _fire(battle: Battle, volley: Sequence[str]) -> None:
    """They fire at once: one felled by this volley still shoots, and nobody is exposed until all have."""
    combatants, fired = battle.combatants, []
    already_out = [each for each in volley if combatants[each].out]
    if len(squads := battle.by_squad(volley)) > 1:
        battle.note(Beat("together", members=battle.one_of_each(volley)))
    for squad in squads:
        able = [each for each in squad if each not in already_out or not battle.options.out_loses_shot]
        shooter = (able or squad)[0]
        target = battle.state.choices[shooter].target
        if not able:
            battle.note(Beat("shot-lost", shooter))
        elif not target or target not in battle.members():
            battle.note(Beat("target-gone", shooter))
        else:
            fired.append(able)
            if combatants[target].in_sight:
                further = term(battle.spent(shooter, "shoot") - 1, say("Further points on the shot"))
                harm.deal(battle, able, target, more=[further])
            else:
                battle.shift(shooter, -1, "missed", target)
    for shooter in battle.one_of_each(each for able in fired for each in able if not combatants[each].out):
        if combatants[shooter].in_sight:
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


def breakers(battle: Battle) -> list[str]:
    return [each for each in battle.standing() if each in battle.state.breaks]


def followed_breaks(battle: Battle) -> dict[str, list[str]]:
    """Each standing breaker who has standing followers, with those followers."""
    standing = battle.standing()
    breaks = {
        name: [each for each in after if each in standing] for name, after in battle.state.breaks.items()
    }
    return {name: after for name, after in breaks.items() if after and name in standing}


def pursuits(battle: Battle) -> list[tuple[list[str], list[str]]]:
    """The prey and the hunters of each chase that the MC can call: of one breaker, or of several at once."""
    followed = followed_breaks(battle)
    found = [([breaker], followers) for breaker, followers in followed.items()]
    # Until the round closes nobody has escaped, so the MC may sweep the unfollowed into the only chase.
    fleeing = list(followed) if len(followed) > 1 else breakers(battle)
    if followed and len(fleeing) > 1:
        following = [each for after in followed.values() for each in after]
        hunters = list(dict.fromkeys(following))
        # Someone who follows several can only be in one chase, so the joint one is then the obvious choice.
        found.insert(0 if len(hunters) < len(following) else len(found), (fleeing, hunters))
    return found


def escaping(battle: Battle) -> list[str]:
    """Those who would get away if the round closed now."""
    if not battle.options.unfollowed_break_escapes:
        return []
    followed = followed_breaks(battle)
    unfollowed = [each for each in breakers(battle) if each not in followed]
    return with_squads(battle.context, unfollowed)


def let_escape(battle: Battle) -> list[str]:
    """For when the round closes, since until then someone might still follow."""
    escaped = escaping(battle)
    for member in escaped:
        battle.take_out(member)
        battle.note(Beat("escaped", member))
    return escaped

"""Cat and mouse: hiding, high ground and shots in the dark, then who gets away."""

from itertools import groupby

from phasekeeper.engine import waiting
from phasekeeper.engine.context import Context
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import term
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Command, Json, Result
from phasekeeper.games.battle_moves import harm
from phasekeeper.games.battle_moves.budget import take_ground
from phasekeeper.games.battle_moves.play import Play, actor_play
from phasekeeper.games.battle_moves.state import combatants_of

PRICE_OF_HIDING = 2


def reveal(play: Play) -> Json:
    for member in play.battle["choices"]:
        play.context.update(member, in_sight=not play.spent(member, "hide"))
        take_ground(play, member, "high-ground")
    order = sorted((each for each in play.battle["choices"] if play.spent(each, "shoot")), key=play.position)
    together = [list(volley) for _, volley in groupby(order, key=play.position)]
    play.change(volleys=together if play.house("ties_fire_together") else [[each] for each in order])
    return {"order": order}


def can_pay(play: Play, shooter: str) -> bool:
    return play.position(shooter) >= PRICE_OF_HIDING or not play.house("pay_only_if_able")


def _expose(play: Play, shooter: str, kind: str) -> None:
    play.context.update(shooter, in_sight=True)
    play.note(kind, actor=shooter)


def _fire(play: Play, volley: list[str]) -> None:
    """Who is out and who is in sight is read once, before any of them fires."""
    before = combatants_of(play.context)
    if len(volley) > 1:
        play.note("together", members=volley)
    fired = []
    for shooter in volley:
        target = play.battle["choices"][shooter]["target"]
        if before[shooter]["out"] and play.house("out_loses_shot"):
            play.note("shot-lost", actor=shooter)
        elif target not in play.members():
            play.note("target-gone", actor=shooter)
        else:
            fired.append(shooter)
            if before[target]["in_sight"]:
                further = term(play.spent(shooter, "shoot") - 1, say("Further points on the shot"))
                harm.deal(play, [shooter], target, more=[further])
            else:
                play.shift(shooter, -1, "missed", target=target)
    for shooter in fired:
        if before[shooter]["in_sight"] or combatants_of(play.context)[shooter]["out"]:
            continue
        if can_pay(play, shooter):
            waiting.ask(play.context, shooter, "pay")
            play.note("owes-pay", actor=shooter)
        else:
            _expose(play, shooter, "cannot-pay")


def resume(play: Play) -> None:
    """Fires volley after volley, stopping wherever a shooter must say whether they stay hidden."""
    while not play.owing():
        if not play.battle["volleys"]:
            play.change(stage="resolved")
            return
        volley, *later = play.battle["volleys"]
        play.change(volleys=later)
        _fire(play, volley)


def pay(context: Context, command: Command) -> Result:
    play = actor_play(context, command, "cat-and-mouse")
    actor = command["actor"]
    waiting.answer(context, actor, "pay")
    if not command["stay_hidden"]:
        _expose(play, actor, "exposed")
    elif can_pay(play, actor):
        play.shift(actor, -PRICE_OF_HIDING, "paid")
    else:
        raise Refusal("not-allowed", say("{name} hasn't 2 position to pay.", name=context.name(actor)))
    resume(play)
    return play.result(actor=actor, stay_hidden=command["stay_hidden"])


def may_withdraw(play: Play, member: str) -> bool:
    """Whoever has already withdrawn still counts, or everyone could go in turn."""
    gone = play.battle["withdrawn"]
    rivals = [play.position(each) for each in play.standing()] + ([] if gone is None else [gone])
    return play.position(member) >= max(rivals)


def _stop_following(play: Play, member: str) -> dict[str, list[str]]:
    return {name: [each for each in after if each != member] for name, after in play.battle["breaks"].items()}


def _withdraw(play: Play, member: str) -> None:
    if not may_withdraw(play, member):
        raise Refusal(
            "not-allowed",
            say("Only the highest position may withdraw. Others can make a break."),
            can_overrule=True,
        )
    play.change(withdrawn=play.position(member))


def leave(context: Context, command: Command) -> Result:
    play = actor_play(context, command, "cat-and-mouse")
    play.require_stage("resolved")
    actor, how = command["actor"], command["how"]
    if how == "break":
        if actor in play.battle["breaks"]:
            raise Refusal("not-allowed", say("{name} has already made a break.", name=context.name(actor)))
        play.change(breaks=_stop_following(play, actor) | {actor: []})
    else:
        if not command.get("overrule"):
            _withdraw(play, actor)
        play.take_out(actor)
        play.close_if_deserted()
    return play.result(actor=actor, how=how, overruled=command.get("overrule", False))


def follow(context: Context, command: Command) -> Result:
    play = actor_play(context, command, "cat-and-mouse")
    play.require_stage("resolved")
    actor, breaks = command["actor"], _stop_following(play, command["actor"])
    known = [breaker for breaker in breaks if context.sees(breaker)]
    if "target" not in command and len(known) != 1:
        raise Refusal("invalid", say('Name the "target": someone who has made a break.'))
    target = command["target"] if "target" in command else known[0]
    context.combatant(target)
    if target not in breaks:
        raise Refusal("not-allowed", say("{name} hasn't made a break.", name=context.name(target)))
    if actor in breaks:
        raise Refusal("not-allowed", say("{name} has already made a break.", name=context.name(actor)))
    play.change(breaks=breaks | {target: [*breaks[target], actor]})
    return play.result(actor=actor, target=target)


def followed_breaks(play: Play) -> dict[str, list[str]]:
    """Each standing breaker who has standing followers, with those followers."""
    standing = play.standing()
    breaks = {
        name: [each for each in after if each in standing] for name, after in play.battle["breaks"].items()
    }
    return {name: after for name, after in breaks.items() if after and name in standing}


def let_escape(play: Play) -> list[str]:
    """When the round closes, since until then someone might still follow."""
    if not play.house("unfollowed_break_escapes"):
        return []
    followed = followed_breaks(play)
    escaped = [each for each in play.standing() if each in play.battle["breaks"] and each not in followed]
    for member in escaped:
        play.take_out(member)
        play.note("escaped", actor=member)
    return escaped

"""The hunter's chase: ground gained and lost, the prey's strikes, and the hunters' harm each round."""

from phasekeeper.engine import waiting
from phasekeeper.engine.context import Context
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Term, term
from phasekeeper.engine.text import Text, say
from phasekeeper.engine.values import Command, Json, Result
from phasekeeper.games.battle_moves import harm, words
from phasekeeper.games.battle_moves.budget import take_ground
from phasekeeper.games.battle_moves.play import Play, actor_play
from phasekeeper.games.battle_moves.state import ROLES


def _in_round(play: Play, role: str) -> list[str]:
    """Those who stood at the reveal, felled since or not."""
    return [each for each in play.members(role) if each in play.battle["choices"]]


def _hunters(play: Play) -> list[str]:
    felled_count = play.house("simultaneous_chase")
    return [each for each in _in_round(play, "hunters") if felled_count or each in play.standing()]


def in_reach(play: Play, prey: str, drop_back: bool) -> list[str]:
    return [each for each in _hunters(play) if play.position(each) == play.position(prey) - drop_back]


def reveal(play: Play) -> Json:
    order = [each for role in ROLES[play.move] for each in sorted(_in_round(play, role), key=play.position)]
    for member in order:
        take_ground(play, member, "ground")
    for prey in (each for each in order if play.spent(each, "tooth-and-claw")):
        if in_reach(play, prey, False) or in_reach(play, prey, True):
            waiting.ask(play.context, prey, "strike")
            play.note("owes-strike", actor=prey)
        else:
            play.note("strike-lost", actor=prey)
    return {"order": order}


def _for_the_side(play: Play, role: str, point: str, sign: int) -> Term:
    counts = [count for each in _in_round(play, role) if (count := play.spent(each, point))]
    amount = sum(counts) if play.house("points_add_up") else max(counts, default=0)
    cause: Text = words.POINTS[point]
    return term(sign * amount, cause, house=len(counts) > 1)


def resume(play: Play) -> None:
    """The hunters' harm, once every strike is made."""
    if play.owing():
        return
    hunters = _hunters(play)
    to_kill = _for_the_side(play, "hunters", "shoot-to-kill", 1)
    cover = _for_the_side(play, "prey", "take-cover", -1)
    for prey in (each for each in _in_round(play, "prey") if each in play.standing()):
        harm.deal(play, hunters, prey, more=[to_kill], shelter=[cover])
    play.change(stage="resolved")


def _struck(play: Play, command: Command) -> str | None:
    """None lets the point go, as does naming nobody when nobody is there."""
    context, actor, target = play.context, command["actor"], command.get("target")
    reachable = in_reach(play, actor, command.get("drop_back", False))
    if command.get("decline"):
        return None
    if target is None:
        known = [each for each in reachable if context.sees(each)]
        if len(known) > 1:
            raise Refusal("invalid", say('Name the "target": the hunter to strike.'))
        return known[0] if known else None
    play.require_member(target, "hunters")
    if target not in reachable and not command.get("overrule"):
        reason = say(
            "{target} isn't where {name} would be.", target=context.name(target), name=context.name(actor)
        )
        raise Refusal("out-of-reach", reason, can_overrule=True)
    return str(target)


def strike(context: Context, command: Command) -> Result:
    play = actor_play(context, command, "hunters-chase")
    actor = command["actor"]
    waiting.answer(context, actor, "strike")
    target = _struck(play, command)
    drop_back = target is not None and command.get("drop_back", False)
    if drop_back:
        play.shift(actor, -1, "dropped-back")
    if target is None:
        play.note("strike-declined", actor=actor)
    else:
        harm.deal(play, [actor], target)
    resume(play)
    return play.result(
        actor=actor, target=target, drop_back=drop_back, overruled=command.get("overrule", False)
    )


def break_off(context: Context, command: Command) -> Result:
    play = actor_play(context, command, "hunters-chase")
    actor = command["actor"]
    if play.role_of(actor) != "hunters":
        raise Refusal("not-allowed", say("Only a hunter can break off."))
    play.require_stage("resolved")
    play.take_out(actor)
    if not play.standing("hunters"):
        play.close("no-hunters")
    return play.result(actor=actor)


def gaps(play: Play) -> dict[str, int]:
    """How far each prey is ahead of the foremost hunter, among those whom the viewer can see."""
    hunters, prey = (
        [each for each in play.standing(role) if play.context.sees(each)] for role in ROLES[play.move]
    )
    if not hunters:
        return {}
    foremost = max(map(play.position, hunters))
    return {each: play.position(each) - foremost for each in prey}

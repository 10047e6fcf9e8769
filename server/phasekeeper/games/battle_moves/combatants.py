"""Bringing combatants in, correcting them and taking them out, without ever stranding a round."""

from phasekeeper.engine.context import Context
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Command, Json, Result, Setup
from phasekeeper.games.battle_moves import harm
from phasekeeper.games.battle_moves.play import play_with
from phasekeeper.games.battle_moves.rounds import settle
from phasekeeper.games.battle_moves.state import Combatant, combatants_of
from phasekeeper.games.shared import corrections, roster
from phasekeeper.games.shared.blind import corrections_in
from phasekeeper.games.shared.corrections import corrected


def _is_spent(context: Context, combatant: Combatant) -> bool:
    return combatant["harm"] >= harm.limit_of(context.state["options"], combatant)


def _recruit(context: Context, name: str, spec: Json) -> Combatant:
    combatant: Combatant = {
        **roster.identity(name, spec),
        "stats": {"hard": 0, "sharp": 0} | spec.get("stats", {}),
        "weapon_harm": spec.get("weapon_harm", 0),
        "armor": spec.get("armor", 0),
        "ap": spec.get("ap", False),
        "size": spec.get("size", "individual"),
        "harm": spec.get("harm", 0),
        "harm_limit": spec.get("harm_limit"),
        "out": False,
        "dead": False,
        "budget": spec.get("budget", 2),
        "part_of": None,
        "position": 0,
        "in_sight": True,
    }
    combatant["out"] = spec.get("out", _is_spent(context, combatant))
    return combatant


def begin(context: Context, setup: Setup) -> None:
    context.put(("battles",), {})
    roster.enlist_all(context, setup, _recruit)


def add(context: Context, command: Command) -> Result:
    return corrections.add(context, command, _recruit)


def remove(context: Context, command: Command) -> Result:
    """Choices aimed at the combatant stay sealed: dropping them would show whom they were aimed at."""
    actor = command["actor"]
    play = play_with(context, actor)
    if play:
        play.take_out(actor)
    for name, token in combatants_of(context).items():
        if token["part_of"] == actor:
            context.update(name, part_of=None)
    result = roster.dismiss(context, actor)
    if play:
        settle(play)
    return result | {"beats": play.beats if play else []}


def _check_group(context: Context, token: str, leader: str) -> None:
    pair = [context.combatant(token), context.combatant(leader)]
    if token == leader or pair[1]["part_of"] or any(each["kind"] != "npc" for each in pair):
        raise Refusal("invalid", say("Only an NPC can be part of a group, and only of another NPC's."))
    if play_with(context, token):
        raise Refusal("not-allowed", say("{name} is already in a battle.", name=context.name(token)))


def correct(context: Context, command: Command) -> Result:
    actor, values = command["actor"], corrections_in(command)
    before, was = context.combatant(actor), combatants_of(context)[actor]
    if "stats" in values:
        values["stats"] = before["stats"] | values["stats"]
    if values.get("part_of"):
        _check_group(context, actor, values["part_of"])
        harm.group_under(context, actor, values["part_of"])
    context.update(actor, **values)
    now = combatants_of(context)[actor]
    if "out" not in values and _is_spent(context, now) != _is_spent(context, was):
        context.update(actor, out=_is_spent(context, now))
    if values.get("dead"):
        context.update(actor, out=True)
    elif not combatants_of(context)[actor]["out"]:
        context.update(actor, dead=False)
    harm.share_with_tokens(context, actor)
    result = corrected(context, actor, before)
    play = play_with(context, actor)
    if play:
        settle(play)
    return result | {"beats": play.beats if play else []}

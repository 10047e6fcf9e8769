"""Beginning a battle, joining one, and the hand-overs from one move to another."""

from collections import Counter
from itertools import count

from phasekeeper.engine.context import Context
from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Command, Result
from phasekeeper.games.battle_moves import harm, words
from phasekeeper.games.battle_moves.cat_and_mouse import followed_breaks
from phasekeeper.games.battle_moves.play import Play, all_plays, named_play, play_with
from phasekeeper.games.battle_moves.rounds import settle
from phasekeeper.games.battle_moves.state import (
    LEADS,
    ROLES,
    STATS,
    Battle,
    battles_of,
    combatants_of,
    new_round,
)
from phasekeeper.games.shared.blind import require_standing
from phasekeeper.games.shared.roster import ensure_running

Roles = dict[str, list[str]]


def _everyone(roles: Roles) -> list[str]:
    return [each for members in roles.values() for each in members]


def _busy(context: Context, combatant: str) -> Refusal:
    return Refusal("not-allowed", say("{name} is already in a battle.", name=context.name(combatant)))


def _roles(context: Context, command: Command) -> Roles:
    move, given = command["move"], command.get("roles", {})
    if isinstance(given, list):
        given = {ROLES[move][0]: given}
    if not given and move == "hunters-chase":
        breaks = [each for play in all_plays(context) for each in followed_breaks(play).items()]
        if len(breaks) == 1:
            given = {"hunters": breaks[0][1], "prey": [breaks[0][0]]}
    for role in given:
        if role not in ROLES[move]:
            raise unknown(say("role"), role, ROLES[move])
    roles = {role: given.get(role, []) for role in ROLES[move]}
    for member, times in Counter(_everyone(roles)).items():
        require_standing(context, member)
        if times > 1:
            raise Refusal("invalid", say("{name} can have only one role.", name=context.name(member)))
    return roles


def _group_npcs(context: Context, members: list[str], as_one: bool) -> list[str]:
    """With `as_one`, the first NPC of each side stands for the rest. Otherwise each is a group of its own."""
    leaders: dict[str, str] = {}
    kept = []
    for member in members:
        combatant = combatants_of(context)[member]
        grouped = as_one and combatant["kind"] == "npc" and not combatant["hidden"]
        leader = leaders.setdefault(combatant["side"], member) if grouped else member
        if leader == member:
            context.update(member, part_of=None)
            kept.append(member)
        else:
            harm.group_under(context, member, leader)
    return kept


def may_switch(source: Play) -> bool:
    """The prey can shoot back, turning the chase into cat and mouse, once a round has been played."""
    return source.move == "hunters-chase" and (
        source.battle["round"] > 1 or source.battle["stage"] == "resolved"
    )


def _check_hand_over(source: Play, move: str, roles: Roles) -> None:
    leaving = [each for each in _everyone(roles) if each in source.members()]
    if move == "hunters-chase":
        breaks = {name: after for name, after in source.battle["breaks"].items() if name in roles["prey"]}
        allowed = [
            *breaks,
            *(each for after in breaks.values() for each in after if each in roles["hunters"]),
        ]
    else:
        both_sides = {source.role_of(each) for each in leaving} == set(source.battle["roles"])
        allowed = leaving if move == "cat-and-mouse" and may_switch(source) and both_sides else []
    for member in leaving:
        if member not in allowed:
            raise _busy(source.context, member)
    source.require_stage("terrain", "choosing", "resolved")


def _hand_over(source: Play, leaving: list[str]) -> None:
    for member in leaving:
        source.take_out(member)
    settle(source)


def _starting_position(context: Context, command: Command, role: str, member: str, handed_over: bool) -> int:
    held = combatants_of(context)[member]["position"] if handed_over else 0
    if command["move"] != "hunters-chase":
        return held if command.get("keep_positions") else 0
    carried = held if context.state["options"]["carry_negative_position"] else max(held, 0)
    return carried + (LEADS[command.get("lead", "same-room")] if role == "prey" else 0)


def _free_name(context: Context, command: Command, sources: list[Play]) -> str:
    battles, name, move = battles_of(context), command.get("battle"), command["move"]
    # In a hand-over, `battle` may as well be naming where they come from.
    if name is None or any(name == source.name for source in sources):
        numbered = (move if number == 1 else f"{move}-{number}" for number in count(1))
        return next(each for each in numbered if each not in battles)
    if name in battles:
        raise Refusal("invalid", say('There is already a battle "{name}".', name=name))
    return str(name)


def begin(context: Context, command: Command) -> Result:
    ensure_running(context)
    move = command["move"]
    if move == "running-gunfight":
        return running_gunfight(context, command)
    roles = _roles(context, command)
    everyone = _everyone(roles)
    sources = [play for play in all_plays(context) if set(play.members()) & set(everyone)]
    handed_over = [each for source in sources for each in source.members() if each in everyone]
    for source in sources:
        _check_hand_over(source, move, roles)
    name = _free_name(context, command, sources)
    for source in sources:
        _hand_over(source, [each for each in source.members() if each in everyone])

    roles = {
        role: _group_npcs(context, members, command.get("npcs_as_one", False))
        for role, members in roles.items()
    }
    if len(_everyone(roles)) < 2 or not all(roles.values()):
        reason = say("A battle needs two or more, and someone in each role: {roles}.", roles=", ".join(roles))
        raise Refusal("invalid", reason)
    for role, members in roles.items():
        for member in members:
            position = _starting_position(context, command, role, member, member in handed_over)
            context.update(member, position=position, in_sight=True)
    battle: Battle = {"move": move, "round": 1, "roles": roles, **new_round(move)}
    context.put(("battles", name), battle)

    play = Play(context, name)
    play.beats += [beat for source in sources for beat in source.beats]
    lead = command.get("lead", "same-room") if move == "hunters-chase" else None
    positions = play.positions() if move in STATS else {}
    return play.result(roles=roles, lead=lead, positions=positions, handed_over=handed_over)


def running_gunfight(context: Context, command: Command) -> Result:
    """It has no rules here. Those named, else those in a followed break, else all, leave with their positions."""
    ensure_running(context)
    roles = command.get("roles", [])
    named = roles if isinstance(roles, list) else _everyone(roles)
    play = (play_with(context, named[0]) if named else None) or named_play(context, command)
    play.require_move(*STATS)
    for member in named:
        play.require_member(member)
    breaking = [each for breaker, after in followed_breaks(play).items() for each in (breaker, *after)]
    leaving = list(dict.fromkeys(named or breaking or play.members()))
    positions = play.positions()
    _hand_over(play, leaving)
    return play.result(positions=positions, handed_over=leaving)


def join(context: Context, command: Command) -> Result:
    """A latecomer chooses this round if the choices are still sealed, and otherwise from the next."""
    play, actor = named_play(context, command), command["actor"]
    require_standing(context, actor)
    if play_with(context, actor):
        raise _busy(context, actor)
    roles = play.battle["roles"]
    role = command.get("role", next(iter(roles)) if len(roles) == 1 else None)
    if role not in roles:
        reason = say('Give a "role" of {move}: {roles}.', move=words.MOVES[play.move], roles=", ".join(roles))
        raise Refusal("invalid", reason)
    choices = {name: choice for name, choice in play.battle["choices"].items() if name != actor}
    play.change(roles=roles | {role: [*roles[role], actor]}, choices=choices)
    context.update(actor, position=command.get("position", 0), in_sight=True, part_of=None)
    return play.result(actor=actor, role=role)

"""Getting onto the clock: initiative, latecomers and ties."""

from collections.abc import Iterable

from phasekeeper.engine.report import term, total
from phasekeeper.games.towers.model.results import InitiativeFlip, Scheduled, TieFlip
from phasekeeper.games.towers.model.state import TowersState
from phasekeeper.games.towers.rules import clock
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.flips import VALUES, flip

#: The first phase is this, less the initiative total.
INITIATIVE_BASE = 20


def groups_of(state: TowersState, members: Iterable[str]) -> list[list[str]]:
    """Those who share a flip, in listed order. A group's latecomers are a group of their own."""
    groups: dict[object, list[str]] = {}
    for name in members:
        combatant = state.combatants[name]
        shared = combatant.group is not None and combatant.kind != "pc"
        groups.setdefault((combatant.group, combatant.latecomer) if shared else name, []).append(name)
    return list(groups.values())


def flip_initiative(play: Play, group: list[str]) -> InitiativeFlip:
    """The first listed flips for the whole group."""
    members = [play.state.combatants[name] for name in group]
    stats = members[0].stats
    count = [term(stats.N, "N"), *play.effects_on(members[0]).initiative_flip]
    turned = flip(play, group[0], total(count), secret=all([member.hidden for member in members]))  # noqa: C419
    initiative = VALUES[turned.kept[0]] + stats.N
    for member in members:
        member.initiative, member.precedence = initiative, (initiative, stats.SS)
    return InitiativeFlip(group, turned, count, stats.N, initiative)


def break_ties(play: Play) -> list[TieFlip]:
    """One-card flips until no two precedences are alike. Earlier flips stand, so a latecomer flips alone at first."""
    combatants = play.state.combatants
    placed = {
        name: each.precedence[:2] for name, each in combatants.items() if each.precedence and each.stands
    }
    if len(set(placed.values())) == len(placed):
        return []
    groups = groups_of(play.state, placed)
    made: list[TieFlip] = []
    while True:
        precedences = [combatants[group[0]].precedence for group in groups]
        sharing: dict[tuple[int, ...], list[list[str]]] = {precedence: [] for precedence in precedences}
        for group, precedence in zip(groups, precedences, strict=True):
            for length in range(2, len(precedence) + 1):
                sharing.get(precedence[:length], []).append(group)
        tied = [
            (group, precedence)
            for group, precedence in zip(groups, precedences, strict=True)
            if len(sharing[precedence]) > 1
        ]
        if not tied:
            return made
        for group, precedence in tied:
            # A tie with someone hidden would give them away.
            secret = any(all(combatants[name].hidden for name in rival) for rival in sharing[precedence])
            turned = flip(play, group[0], 1, secret=secret)
            for name in group:
                combatants[name].precedence = (*precedence, VALUES[turned.kept[0]])
            made.append(TieFlip(group, turned, secret))


def bring_in(play: Play, actor: str, phase: int | None, result: Scheduled) -> None:
    """Puts a latecomer on the clock: on `phase` if given, else where its initiative says."""
    state = play.state
    me = state.combatants[actor]
    me.reserve, me.latecomer = False, True
    mates = next(group for group in groups_of(state, state.combatants) if actor in group)
    result.initiative = []
    if flipped := next((mate for name in mates if (mate := state.combatants[name]).precedence), None):
        me.initiative, me.precedence = flipped.initiative, flipped.precedence
    else:
        result.initiative = [flip_initiative(play, [actor])]
    result.ties = break_ties(play)
    phase = max(
        state.latest_action + INITIATIVE_BASE - me.precedence[0] if phase is None else phase, state.phase
    )
    clock.place(state, actor, phase)
    result.phases = {actor: phase}

"""Getting onto the clock: initiative, latecomers and ties."""

from collections.abc import Iterable
from itertools import pairwise

from phasekeeper.engine.report import term, total
from phasekeeper.games.towers.model.results import InitiativeFlip, Scheduled, TieFlip
from phasekeeper.games.towers.model.state import Combatant, TowersState
from phasekeeper.games.towers.rules import clock
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.flips import VALUES, flip

#: The first phase is this, less the initiative total.
INITIATIVE_BASE = 20


def _group_of(name: str, each: Combatant) -> object:
    """A group's latecomers are a group of their own."""
    return name if each.group is None or each.kind == "pc" else (each.group, each.latecomer)


def groups_of(state: TowersState, members: Iterable[str]) -> list[list[str]]:
    """Those who share a flip, in listed order."""
    groups: dict[object, list[str]] = {}
    for name in members:
        groups.setdefault(_group_of(name, state.combatants[name]), []).append(name)
    return list(groups.values())


def _are_hidden(state: TowersState, group: list[str]) -> bool:
    return all(state.combatants[name].hidden for name in group)


def flip_initiative(play: Play, group: list[str]) -> InitiativeFlip:
    """The first listed flips for the whole group."""
    combatants = play.state.combatants
    stats = (first := combatants[group[0]]).stats
    count = [term(stats.N, "N"), *play.effects_on(first).initiative_flip]
    turned = flip(play, group[0], total(count), secret=first.hidden and _are_hidden(play.state, group))
    initiative = VALUES[turned.kept[0]] + stats.N
    for name in group:
        combatants[name].initiative, combatants[name].precedence = initiative, (initiative, stats.SS)
    return InitiativeFlip(group, turned, count, stats.N, initiative)


def _any_alike(precedences: Iterable[tuple[int, ...]]) -> bool:
    """The same, or one the start of another."""
    for one, other in pairwise(sorted(precedences)):  # noqa: SIM110
        if other[: len(one)] == one:
            return True
    return False


def break_ties(play: Play) -> list[TieFlip]:
    """One-card flips until no two precedences are alike. Earlier flips stand, so a latecomer flips alone at first."""
    combatants = play.state.combatants
    placed = {name: each.precedence for name, each in combatants.items() if each.precedence and each.stands}
    if not _any_alike(placed.values()):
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
            secret = any(_are_hidden(play.state, rival) for rival in sharing[precedence])
            turned = flip(play, group[0], 1, secret=secret)
            for name in group:
                combatants[name].precedence = (*precedence, VALUES[turned.kept[0]])
            made.append(TieFlip(group, turned, secret))


def bring_in(play: Play, actor: str, phase: int | None, result: Scheduled) -> None:
    """Puts a latecomer on the clock: on `phase` if given, else where its initiative says."""
    state = play.state
    me = state.combatants[actor]
    me.reserve, me.latecomer = False, True
    mine, result.initiative = _group_of(actor, me), []
    for name, mate in state.combatants.items():
        if mate.precedence and _group_of(name, mate) == mine:
            me.initiative, me.precedence = mate.initiative, mate.precedence
            break
    else:
        result.initiative = [flip_initiative(play, [actor])]
    result.ties = break_ties(play)
    phase = max(
        state.latest_action + INITIATIVE_BASE - me.precedence[0] if phase is None else phase, state.phase
    )
    clock.place(state, actor, phase)
    result.phases = {actor: phase}

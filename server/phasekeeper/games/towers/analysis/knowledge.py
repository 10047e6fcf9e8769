"""Who is fighting whom, and what one of them may know."""

from msgspec.structs import replace

from phasekeeper.games.towers.model.state import Combatant, TowersState
from phasekeeper.games.towers.rules.context import Play


def warring_sides(state: TowersState) -> frozenset[str]:
    """Neutrals stay out of a fight between two others."""
    sides = frozenset(each.side for each in state.combatants.values())
    return sides - {"neutral"} if len(sides - {"neutral"}) > 1 else sides


def sides_left(state: TowersState, warring: frozenset[str]) -> set[str]:
    return {each.side for each in state.combatants.values() if not each.defeated} & warring


def is_contested(state: TowersState, warring: frozenset[str]) -> bool:
    """Whether two sides are left."""
    side = None
    for each in state.combatants.values():
        if not each.defeated and each.side != side and each.side in warring:
            if side is not None:
                return True
            side = each.side
    return False


def are_enemies(warring: frozenset[str], one: Combatant, other: Combatant) -> bool:
    return one.side != other.side and one.side in warring and other.side in warring


def is_unknown_to(me: Combatant, other: Combatant) -> bool:
    return other.hidden and other.side != me.side


def as_known_to(play: Play, actor: str) -> Play:
    """The fight without those who are hidden from it or have no square. It is `play` itself if there are none."""
    everyone = play.state.combatants
    me = everyone[actor]
    absent = {
        name: replace(each, at=None, reserve=True, next=None, rides=None)
        for name, each in everyone.items()
        if each is not me and (is_unknown_to(me, each) or (each.stands and not each.at))
    }
    return play.seen_by(None, replace(play.state, combatants=everyone | absent)) if absent else play


def as_if_up(play: Play, actor: str) -> Play:
    return play if play.state.up == actor else play.seen_by(None, replace(play.state, front=[actor]))


def with_changed(play: Play, changed: dict[str, Combatant]) -> Play:
    """To be read and not changed."""
    return play.seen_by(None, replace(play.state, combatants=play.state.combatants | changed))

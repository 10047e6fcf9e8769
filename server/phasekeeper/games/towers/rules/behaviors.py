"""Which behavior a combatant has."""

from phasekeeper.games.towers.model.pack_behaviors import PLAIN, PackBehavior
from phasekeeper.games.towers.rules.context import Play


def behavior_of(play: Play, actor: str) -> PackBehavior:
    """Its own, or else the first that anyone in its group has."""
    me = play.state.combatants[actor]
    mates = (
        each for each in play.state.combatants.values() if (each.group, each.side) == (me.group, me.side)
    )
    name = me.behavior or (me.group and next(filter(None, (each.behavior for each in mates)), None))
    return play.pack.behaviors[name or PLAIN]


def ward_of(play: Play, actor: str) -> str | None:
    """The one that it `guards`. With none named, the first major NPC on its side, or else the first caster."""
    everyone = play.state.combatants
    me = everyone[actor]
    mates = [name for name, each in everyone.items() if each.side == me.side and each is not me]
    leaders = [name for name in mates if everyone[name].kind == "major"]
    casters = [name for name in mates if everyone[name].powers]
    wards = [me.guards] if me.guards else leaders + casters
    return next(
        (name for name in wards if name in everyone and everyone[name].stands and everyone[name].at), None
    )

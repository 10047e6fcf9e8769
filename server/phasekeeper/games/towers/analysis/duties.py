"""What a behavior with character adds to `cunning`: a place to keep near, and those whom it minds most."""

from typing import NamedTuple

from phasekeeper.games.towers.analysis import manoeuvres
from phasekeeper.games.towers.analysis.blows import powers_of
from phasekeeper.games.towers.analysis.outlook import Outlook
from phasekeeper.games.towers.analysis.policy import Choice, Motive
from phasekeeper.games.towers.model.pack_behaviors import PackBehavior
from phasekeeper.games.towers.model.state import Combatant
from phasekeeper.games.towers.rules.behaviors import ward_of
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.movement import body, others_standing
from phasekeeper.geometry.records import Body, Cell

#: How many times as much it minds its prey, and its ward and whoever is nearest to that.
_PREY = 4
_GUARDED = 2


class Tether(NamedTuple):
    to: Body
    length: int
    motive: Motive

    def _gap(self, outlook: Outlook, square: Cell) -> float:
        return outlook.ground.distance(outlook.here.moved_to(square), self.to, outlook.diagonals)

    def allows(self, outlook: Outlook, square: Cell) -> bool:
        """One who is too far off already may go anywhere that is no farther."""
        return self._gap(outlook, square) <= max(self.length, self._gap(outlook, outlook.here.at))

    def way_back(self, outlook: Outlook) -> Choice | None:
        """For one who is too far off, unless an enemy is at its throat."""
        gap = self._gap(outlook, outlook.here.at)
        if gap <= self.length or (outlook.foes and outlook.foes[0].gap <= 1):
            return None
        plan = manoeuvres.walk_towards(outlook, self.to, self.length)
        return Choice(plan, motive=self.motive) if plan else None


def tether_of(play: Play, actor: str, behavior: PackBehavior) -> Tether | None:
    me = play.state.combatants[actor]
    if behavior.near_ward is not None and (ward := ward_of(play, actor)):
        return Tether(body(play.state.combatants[ward]), max(behavior.near_ward, 1), "guard")
    if behavior.near_post is not None:
        return Tether(body(me).moved_to(me.post) if me.post else body(me), behavior.near_post, "post")
    return None


def _is_prey(play: Play, behavior: PackBehavior, other: Combatant) -> bool:
    if behavior.hunts == "wounded":
        return 2 * other.stun <= other.stats.STUN or 2 * other.lethal <= other.stats.LETHAL
    powers = [play.pack.actions[do] for do in powers_of(play, other)]
    return any(power.heals if behavior.hunts == "healers" else power.mana for power in powers)


def prey_of(play: Play, actor: str, behavior: PackBehavior) -> list[str]:
    side = play.state.combatants[actor].side
    others = others_standing(play.state, actor) if behavior.hunts else []
    return [name for name, each in others if each.side != side and _is_prey(play, behavior, each)]


def cares_of(play: Play, actor: str, behavior: PackBehavior) -> dict[str, float]:
    cares: dict[str, float] = dict.fromkeys(prey_of(play, actor, behavior), _PREY)
    if behavior.near_ward is not None and (ward := ward_of(play, actor)):
        state, there = play.state, body(play.state.combatants[ward])
        gaps = {
            name: play.map.distance(body(each), there, state.options.diagonals)
            for name, each in others_standing(state, actor)
            if each.side != state.combatants[actor].side
        }
        nearest = [name for name, gap in gaps.items() if gap == min(gaps.values())]
        cares = dict.fromkeys([ward, *nearest], _GUARDED) | cares
    return cares

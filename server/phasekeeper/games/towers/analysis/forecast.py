"""Where the enemy is likely to go, and what each side could then do to the other."""

from typing import NamedTuple

from msgspec.structs import replace

from phasekeeper.games.towers.analysis.blows import Stance, guns_fired
from phasekeeper.games.towers.analysis.knowledge import as_if_up
from phasekeeper.games.towers.analysis.policy import Policy
from phasekeeper.games.towers.analysis.prospects import Prospects, Station
from phasekeeper.games.towers.analysis.recollection import Recollection
from phasekeeper.games.towers.analysis.worth import Worth, gaining, later
from phasekeeper.games.towers.rules.action import ActionPlan
from phasekeeper.games.towers.rules.climbing import places_along

_FOES_FORESEEN = 6
_FRIENDS_MINDED = 3
_MOVES_FORESEEN = 3
#: Only the nearest few are followed round corners, since finding a way is most of the work.
_FOES_FOLLOWED = 3
#: One who has neither moved nor attacked for this many phases is taken to be staying where it is.
_LYING_LOW = 15
#: An attack worth this share of a foe's best is enough for it to stop closing in.
_FAIR = 0.3


class Course(NamedTuple):
    """A foe's, with what it could do to friends from each of its stations."""

    stations: list[Station]
    on_friends: float
    #: The first station from which it has a fair attack on one.
    engages: int


class Outcome(NamedTuple):
    gain: float
    loss: float
    #: In how many phases it could first attack, if ever.
    contact: float | None


def station_of(worth: Worth, stance: Stance, arrives: float, ready: float) -> Station:
    me, conditions = stance.combatant, worth.play.pack.conditions
    settled = gaining(worth.play, me, (), [name for name in me.conditions if conditions[name].until])
    if me.flat_footed:
        settled = replace(settled, flat_footed=False)
    lasting = stance if settled is me else worth.blows.stance(stance.name, settled, stance)
    return Station(arrives, ready, stance, lasting)


def after(worth: Worth, station: Station, plan: ActionPlan) -> Station:
    """As that action would leave it."""
    stance, entry, book = station.fresh, plan.entry, worth.play.pack
    me = stance.combatant
    over = ("next-up", "next-action") if plan.cost else ("next-up",)
    ended = [name for name in me.conditions if book.conditions[name].until in over and name not in entry.gain]
    me = gaining(worth.play, me, entry.gain, [*ended, *(() if plan.power else entry.end)])
    if plan.attack:
        fired = guns_fired(me, plan.attack)
        me = replace(me, ammo={gun: max(left - (gun in fired), 0) for gun, left in me.ammo.items()})
    elif entry.kind == "reload" and (gun := plan.command.weapon_used):
        me = replace(me, ammo={**me.ammo, gun: me.full_ammo[gun]})
    if me.flat_footed:
        me = replace(me, flat_footed=False)
    if plan.steps:
        doors = [door for step in plan.steps for door in step.doors]
        stance = stance.moved(places_along(stance.body, plan.steps)[-1], doors)
    if me is not stance.combatant:
        stance = worth.blows.stance(stance.name, me, stance)
    return station_of(worth, stance, station.ready, station.ready + plan.cost)


class Forecast:
    """Foes are taken to play as `plain` does: they close in until they have a fair attack, and then keep at it."""

    def __init__(self, worth: Worth, policy: Policy, past: Recollection) -> None:
        self.worth, self.prospects, self._policy = worth, Prospects(worth), policy
        phase = worth.play.state.phase
        self._friends = [self._now(each) for each in worth.friends[:_FRIENDS_MINDED]]
        self.courses = []
        for place, foe in enumerate(worth.foes[:_FOES_FORESEEN]):
            active = max(past.moved.get(foe.name, past.began), past.last_blow)
            moves = _MOVES_FORESEEN if phase - active <= _LYING_LOW and place < _FOES_FOLLOWED else 0
            self.courses.append(self._course(foe, moves))

    def _now(self, stance: Stance) -> Station:
        phase = self.worth.play.state.phase
        return station_of(self.worth, stance, 0, max((stance.combatant.next or phase) - phase, 0))

    def _course(self, foe: Stance, moves: int) -> Course:
        stations = [self._now(foe)]
        for _ in range(moves):
            play = as_if_up(self.worth.blows.as_if(stations[-1].settled), foe.name)
            choice = self._policy.choose(play, foe.name, must_attack=len(stations) > 1)
            if not (choice and choice.plan.steps):
                break
            stations.append(after(self.worth, stations[-1], choice.plan))
        best, engages = 0.0, len(stations) - 1
        for place, station in enumerate(stations):
            for friend in self._friends:
                prospect = self.prospects.between(station, friend, station.ready)
                best = max(best, later(station.ready) * prospect.opening)
                if prospect.share >= _FAIR:
                    engages = min(engages, place)
        return Course(stations, best, engages)

    def outcome(self, me: Station, foes: int = _FOES_FORESEEN, has_struck: bool = False) -> Outcome:
        """If it did what leaves it as `me`. `has_struck` says that its next blow isn't its first."""
        gain, loss, contact = 0.0, 0.0, None
        between = self.prospects.between
        for stations, on_friends, engages in self.courses[:foes]:
            on_me, last = 0.0, engages
            for place, station in enumerate(stations):
                prospect = between(station, me, station.ready)
                on_me = max(on_me, later(station.ready) * prospect.opening)
                if prospect.share >= _FAIR and place <= last:
                    last = place
                    break
            loss += max(on_me, on_friends)
            stays = stations[last]
            time = max(me.ready, stays.arrives)
            lasting = between(me, stays, time)
            gain = max(gain, later(time) * (lasting.steady if has_struck else lasting.opening))
            if lasting.share and (contact is None or time < contact):
                contact = time
            for station in stations[:last]:
                time = max(me.ready, station.arrives)
                if time < station.ready and (passing := between(me, station, time)).cost:
                    then = max(time + passing.cost, stays.arrives)
                    gain = max(gain, later(time) * passing.first + later(then) * lasting.steady)
                    contact = time if contact is None else min(contact, time)
        return Outcome(gain, loss, contact)

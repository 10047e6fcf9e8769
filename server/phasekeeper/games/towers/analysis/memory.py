"""What the policy keeps from one fight to the next, each thing filed under no more than it depends on.

A turn can depend on the whole `Situation`. Most of the work behind it depends only on the one who is up and one
foe, and some of that not even on where the two stand.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from functools import wraps
from typing import Any, Protocol, TypeAlias, TypeVar, TypeVarTuple

from phasekeeper.engine.records import Record
from phasekeeper.games.towers.analysis.knowledge import are_enemies
from phasekeeper.games.towers.model.state import Combatant
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.movement import body
from phasekeeper.geometry.records import Body

T = TypeVar("T")
Details = TypeVarTuple("Details")
Known: TypeAlias = dict[Hashable, Any]
#: All that changes in a fight and that a plan can depend on: everyone's stance in listed order, then who is
#: up with its means, and last the doors.
Situation: TypeAlias = tuple[Any, ...]

#: In things remembered, each some hundreds of bytes. When it is used up, all is forgotten.
_ROOM = 300_000


def _stance(play: Play, each: Combatant) -> tuple[Hashable, ...]:
    """Its square, and then its posture."""
    if each.conditions:
        return each.at, each.hidden, each.flat_footed, *each.conditions, *play.in_force(each)
    return each.at, each.hidden, each.flat_footed


def is_intricate(play: Play) -> bool:
    """Whether a plan can depend on more than who stands where. Nothing that the policy does makes that so."""
    book = play.pack
    return book.others_are_intricate or any(
        each.rides or each.offset or each.throwable or not book.intricate_traits.isdisjoint(each.all_traits)
        for each in play.state.combatants.values()
    )


def _details(play: Play, me: Combatant) -> Hashable:
    """What talents can look at, whose weapon still threatens, and what moves can change besides a square."""
    others = [
        (
            each.stun < each.stats.STUN or each.lethal < each.stats.LETHAL,
            each.rides,
            each.offset,
            *map(bool, each.ammo.values()),
            *each.marks.items(),
        )
        for each in play.state.combatants.values()
    ]
    return me.mana, me.fate_cards, *me.ammo.values(), *map(bool, me.spare.values()), *me.used.items(), *others


def situation_of(play: Play, actor: str, intricate: bool) -> Situation:
    state = play.state
    me = state.combatants[actor]
    # Nearly always a combatant's square is all that there is to say. A plan asks no more of an ally in sight.
    stances: list[Hashable] = []
    for each in state.combatants.values():
        if each.defeated or each.reserve:
            stances.append(None)
        elif each.hidden or (
            (each.flat_footed or each.conditions) and (each.side != me.side or each is me or intricate)
        ):
            stances.append(_stance(play, each))
        else:
            stances.append(each.at)
    mana = me.mana and min(me.mana, play.pack.most_mana)
    means: Hashable = actor
    if intricate:
        means = actor, _details(play, me), *stances
    elif mana or me.used or me.spare or 0 in me.ammo.values():
        means = actor, mana, *map(bool, (*me.ammo.values(), *me.spare.values())), *me.used.items()
    stances.append(means)
    stances.append(play.map.changed_doors if state.doors else None)
    return tuple(stances)


def without_allies(play: Play, actor: str, situation: Situation) -> Situation:
    me, stances = play.state.combatants[actor], zip(play.state.combatants.values(), situation, strict=False)
    return *[stance for each, stance in stances if each.side != me.side or each is me], *situation[-2:]


class Foe(Record, eq=False):
    """An enemy in one stance, seen from one standpoint."""

    name: str
    body: Body
    gap: float
    #: What holds for these two wherever they stand, and what holds where they do.
    anywhere: Known
    known: Known = {}


class Standpoint(Record):
    """A combatant in one stance, with its means and the doors as they are."""

    here: Body
    anywhere: Known
    #: Each enemy's id, by its place in the list of combatants.
    enemies: Mapping[int, str]
    #: By its place and stance.
    met: dict[Hashable, Foe] = {}

    def foes(self, play: Play, situation: Situation, memory: "Memory") -> list[Foe]:
        """Those who stand and aren't hidden."""
        found = []
        for place, name in self.enemies.items():
            if (stance := situation[place]) is None:
                continue
            if (foe := self.met.get((place, stance))) is None:
                if (other := play.state.combatants[name]).hidden:
                    continue
                there, anywhere = body(other), self.anywhere.setdefault((name, _stance(play, other)[1:]), {})
                gap = play.map.distance(self.here, there, play.state.options.diagonals)
                foe = self.met[place, stance] = Foe(name, there, gap, anywhere)
                memory.room -= 1
            found.append(foe)
        return found


class Memory:
    def __init__(self, warring: frozenset[str]) -> None:
        self.warring = warring
        self.forget()

    def forget(self) -> None:
        self.room = _ROOM
        #: By the question, and then by the situation.
        self.decided: dict[Hashable, dict[Situation, Any]] = defaultdict(dict)
        self._standpoints: dict[Hashable, Standpoint] = {}
        self._postures: dict[Hashable, Known] = {}

    def keep(self, question: Hashable, situation: Situation, answer: T) -> T:
        if self.room < 0:
            self.forget()
        self.room -= 1 + len(situation) // 10
        self.decided[question][situation] = answer
        return answer

    def standpoint(self, play: Play, me: Combatant, situation: Situation) -> Standpoint:
        who = situation[-2], _stance(play, me)[1:]
        # Where creatures give cover, a shot depends on everyone.
        key = situation if play.state.options.creature_cover else (who, me.at, situation[-1])
        if (found := self._standpoints.get(key)) is None:
            others = enumerate(play.state.combatants.items())
            enemies = {place: name for place, (name, other) in others if are_enemies(self.warring, me, other)}
            found = self._standpoints[key] = Standpoint(body(me), self._postures.setdefault(who, {}), enemies)
            self.room -= len(situation)
        return found


class _Remembers(Protocol):
    memory: Memory


Asker = TypeVar("Asker", bound=_Remembers)


def remembered(work_out: Callable[[Asker, Foe, *Details], T]) -> Callable[[Asker, Foe, *Details], T]:
    """For an answer that depends only on the one who is up and that foe, and so holds wherever the rest stand."""

    @wraps(work_out)
    def recall(asker: Asker, foe: Foe, *details: *Details) -> T:
        # A key of plain values is nothing for the cycle collector to look at.
        answer: T | None = foe.known.get(question := (work_out.__name__, *details))
        if answer is None:
            answer = foe.known[question] = work_out(asker, foe, *details)
            asker.memory.room -= 1
        return answer

    return recall

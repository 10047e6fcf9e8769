"""What harm, healing and conditions are worth to the side of the one who is choosing.

Someone's strength is the harm that it deals, times the square root of what it has left. So a wound counts for
more on one who is nearly down, which is what focuses fire. A worth is a share of that one's whole side's strength.
"""

from collections.abc import Iterable, Mapping
from math import exp, sqrt

from msgspec.structs import replace

from phasekeeper.games.towers.analysis.blows import Blows, Harm, Stance
from phasekeeper.games.towers.analysis.knowledge import are_enemies
from phasekeeper.games.towers.model.state import Combatant, Condition
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.geometry.records import Cell

#: In STUN a phase. Even the unarmed are worth something.
_LEAST_HARM = 0.1
#: How many more actions someone is likely to take, for a condition that hurts on each.
_ACTIONS_LEFT = 2.5
#: The share of the rest of the fight that a condition holds for: if it ends with a turn, and if it has no end.
_BRIEF = 0.25
_LASTING = 0.7
#: What being slowed to nothing takes from one's strength.
_SPEED = 0.1
#: A worth that comes this many phases later counts for 1/e as much.
_HORIZON = 5
#: The strength that a blow to come takes, for each share of its target's track.
_SLOPE = 0.75
#: A side's whole strength is what its enemies would take from it in this long.
_PHASES_TO_WIN = 25


def later(phases: float) -> float:
    """What is left of a worth that comes after so many phases. The fight may be over by then."""
    return exp(-phases / _HORIZON)


def gaining(play: Play, me: Combatant, gained: Iterable[str], ended: Iterable[str] = ()) -> Combatant:
    """A copy with these conditions, and without those."""
    conditions = {name: each for name, each in me.conditions.items() if name not in ended}
    for name in gained:
        had = conditions[name].amount if name in conditions else 0
        most = play.pack.conditions[name].stacks_to or max(had, 1)
        conditions[name] = Condition(min(had + 1, most), None, None)
    return me if conditions == me.conditions else replace(me, conditions=conditions)


def share_left(me: Combatant, stun: float = 0, lethal: float = 0) -> float:
    """Of whichever track is lower, after losing this much."""
    has_stun, has_lethal = me.left
    return max(
        min((has_stun - stun) / (me.stats.STUN or 1), (has_lethal - lethal) / (me.stats.LETHAL or 1)), 0
    )


class Worth:
    """For one choice. `foes` is nearest first, and `cares` multiplies the worth of some."""

    def __init__(
        self, play: Play, blows: Blows, actor: str, warring: frozenset[str], cares: Mapping[str, float]
    ) -> None:
        self.play, self.blows, self._warring, self._cares = play, blows, warring, cares
        everyone = play.state.combatants
        self.stances = {
            name: blows.stance(name, each) for name, each in everyone.items() if each.stands and each.at
        }
        self.me = me = self.stances[actor]
        others = sorted(self.stances.values(), key=lambda each: blows.gap(me, each))
        self.foes = [each for each in others if are_enemies(warring, me.combatant, each.combatant)]
        self.friends = [
            each for each in others if each.combatant.side == me.combatant.side and each is not me
        ]
        self._harms: dict[tuple[Harm, str], float] = {}
        #: By combatant, what it would be worth unhurt.
        self._weights: dict[str, float] = {}
        sides = ([me, *self.friends], self.foes) if self.foes else ()
        paces = {each.name: self._pace(each, self._opponent(each)) for side in sides for each in side}
        for side, other in zip(sides, reversed(sides), strict=True):
            strengths = {each.name: paces[each.name] * sqrt(each.combatant.stats.STUN) for each in side}
            # So that both sides' attacks come to the same, and putting the fight off is no gain to the weaker.
            suffered = sum(paces[each.name] for each in other)
            frailty = sum(strengths[each.name] / (each.combatant.stats.STUN or 1) for each in side) / len(
                side
            )
            whole = _PHASES_TO_WIN * suffered * frailty or 1
            self._weights |= {name: each / whole * cares.get(name, 1) for name, each in strengths.items()}

    def from_square(self, square: Cell) -> "Worth":
        """As it would be if the one choosing stood there."""
        play = self.blows.as_if(self.me.moved(self.me.body.moved_to(square)))
        return Worth(play, self.blows, self.me.name, self._warring, self._cares)

    def _opponent(self, stance: Stance) -> Stance:
        return self.foes[0] if stance.combatant.side == self.me.combatant.side else self.me

    def _pace(self, attacker: Stance, target: Stance) -> float:
        blows = self.blows.at_best(attacker, target)
        return max([_LEAST_HARM, *(blow.harm.stun / blow.cost for blow in blows)])

    def _left(self, me: Combatant, stun: float = 0, lethal: float = 0) -> float:
        """The share of its strength that it would have after losing this much."""
        return sqrt(share_left(me, stun, lethal))

    def of_harm(self, harm: Harm, target: Stance) -> float:
        if (found := self._harms.get((harm, target.name))) is None:
            me = target.combatant
            now = self._left(me)
            lost = sum([chance * (now - self._left(me, stun, lethal)) for chance, stun, lethal in harm.hits])
            found = self._harms[harm, target.name] = lost * self._weights.get(target.name, 0)
        return found

    def on_average(self, harm: Harm, target: Stance) -> float:
        """Of one blow among many, whatever wounds the target has by then."""
        stats = target.combatant.stats
        share = max(harm.stun / (stats.STUN or 1), harm.lethal / (stats.LETHAL or 1))
        return share * self._weights.get(target.name, 0) * _SLOPE

    def of_healing(self, target: Stance, stun: int, lethal: int) -> float:
        me = target.combatant
        stun, lethal = min(stun, me.stats.STUN - me.stun), min(lethal, me.stats.LETHAL - me.lethal)
        return (self._left(me, -stun, -lethal) - self._left(me)) * self._weights.get(target.name, 0)

    def _fitness(self, stance: Stance, against: Stance) -> float:
        """Its strength, with its conditions' part in the harm that it deals, takes and suffers."""
        me = stance.combatant
        effects = self.play.effects_on(me)
        stun = sum(loss.stun for loss in effects.losses) * _ACTIONS_LEFT
        lethal = sum(loss.lethal for loss in effects.losses) * _ACTIONS_LEFT
        slowed = _SPEED * bool(effects.speed_at_most or min(effects.speed_times, default=1) < 1)
        edge = sqrt(self._pace(stance, against) / self._pace(against, stance))
        return edge * self._left(me, stun, lethal) * (1 - slowed)

    def of_becoming(
        self, stance: Stance, changed: Combatant, lasts: float = _LASTING, against: Stance | None = None
    ) -> float:
        """How much better off it would be as `changed`."""
        if changed is stance.combatant or stance.name not in self._weights:
            return 0
        against = against or self._opponent(stance)
        now, then = (
            self._fitness(each, against) for each in (stance, self.blows.stance(stance.name, changed))
        )
        gain = min(then / now - 1, 1) if now else 1
        return gain * lasts * self._left(stance.combatant) * self._weights[stance.name]

    def of_conditions(self, stance: Stance, gained: Iterable[str], ended: Iterable[str] = ()) -> float:
        """How much better off it would be."""
        me, book = stance.combatant, self.play.pack
        found = self.of_becoming(stance, gaining(self.play, me, (), ended))
        for name in gained:
            entry = book.conditions[name]
            if not self.play.effects_on(me).immunity_to((name, entry.ends_with or name)):
                lasts = _BRIEF if entry.until else 1 - later(entry.phases) if entry.phases else _LASTING
                found += self.of_becoming(stance, gaining(self.play, me, (name,)), lasts)
        return found

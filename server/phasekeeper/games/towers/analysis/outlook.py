"""How a fight looks to whoever is up: its enemies, and what each of its attacks is worth."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import permutations
from typing import Any, NamedTuple, TypeVar

from phasekeeper.engine.refusal import Refusal
from phasekeeper.games.towers.actions.move import Move
from phasekeeper.games.towers.analysis.odds import falls, net_shots, stakes_of
from phasekeeper.games.towers.model.options import TowersOptions
from phasekeeper.games.towers.model.state import Combatant, TowersState
from phasekeeper.games.towers.rules.attack_plan import Aim, AttackPlan, plan_attack
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.movement import allowance, body, others_standing
from phasekeeper.games.towers.rules.ruling import Ruling
from phasekeeper.geometry.records import Body, Cell, CoverLevel, Mover

T = TypeVar("T")
#: Gives the list that holds what is remembered under a key: empty, or the one answer.
Memory = Callable[[Hashable], list[Any]]

#: So that a turn in a crowd takes no longer to think about than one in a skirmish.
_ENEMIES_MINDED = 12


def memory(size: int) -> Memory:
    return lru_cache(maxsize=size)(lambda key: [])


class Harm(NamedTuple):
    """Mean damage."""

    stun: float
    lethal: float


class Arms(NamedTuple):
    """A weapon, or two guns fired together."""

    weapon: str
    second: str | None = None


@lru_cache(maxsize=1024)
def _mean_harm(
    options: TowersOptions, cards: int, defense_cards: int, shots: tuple[tuple[int, int], ...]
) -> Harm:
    found = falls(stakes_of(options, (cards, defense_cards), shots))
    every = sum(fall.ways for fall in found)
    stun = sum(fall.ways * fall.stun for fall in found)
    return Harm(stun / every, sum(fall.ways * sum(fall.lethal) for fall in found) / every)


def has_gun(combatant: Combatant) -> bool:
    return len(combatant.melee_weapons) < len(combatant.weapons)


def stances(state: TowersState) -> list[Hashable]:
    """For each combatant, all that changes in a fight and that anyone's plan can depend on."""
    return [
        None
        if each.defeated or each.reserve
        else (each.at, each.hidden, each.flat_footed, _ills(state, each) if each.conditions else ())
        for each in state.combatants.values()
    ]


def _ills(state: TowersState, combatant: Combatant) -> Hashable:
    ills = combatant.conditions.items()
    return tuple([(name, each.amount, (each.starts or 0) <= state.phase) for name, each in ills])


def means(state: TowersState, actor: str) -> Hashable:
    """What else changes that this one's own plans depend on."""
    me = state.combatants[actor]
    return (actor, me.mana, *map(bool, me.ammo.values()), *me.used.items(), *state.doors.items())


class Outlook:
    """It counts no cards and reads no wounds, so what it concludes holds in any fight that stands the same."""

    def __init__(self, play: Play, actor: str, remembered: Memory) -> None:
        state = play.state
        self.play, self.actor, self.me = play, actor, state.combatants[actor]
        self.here = body(self.me)
        self.ground, self.diagonals = play.map, state.options.diagonals
        self.bodies = {
            name: body(other)
            for name, other in others_standing(state, actor)
            if other.side != self.me.side and not other.hidden
        }
        #: By enemy, how far it is from here.
        self.gaps = {
            name: self.ground.distance(self.here, there, self.diagonals)
            for name, there in self.bodies.items()
        }
        #: Nearest first.
        self.enemies = sorted(self.gaps, key=self.gaps.__getitem__)[:_ENEMIES_MINDED]
        self._remembered = remembered
        self._stances = dict(zip(state.combatants, stances(state), strict=True))
        minded = tuple(self._stances.values()) if state.options.creature_cover else self._stances[actor]
        self._footing = (means(state, actor), minded)
        self.blades = tuple([Arms(name) for name in self.me.melee_weapons])
        self.guns = self.recall("guns", (), lambda: tuple(self._guns()))

    def recall(self, question: Hashable, about: tuple[str, ...], work_out: Callable[[], T]) -> T:
        """For what depends only on this one and those it is `about`, and so holds wherever the rest stand."""
        kept: list[T] = self._remembered((question, self._footing, about, *map(self._stances.get, about)))
        if not kept:
            kept.append(work_out())
        return kept[0]

    def _guns(self) -> Iterator[Arms]:
        paired = []
        for name, weapon in self.me.weapons.items():
            if weapon.increment is not None:
                yield Arms(name)
                if "two-guns" in self.play.effects_on(self.me, ("attack",), weapon).allow:
                    paired.append(name)
        yield from (Arms(*pair) for pair in permutations(paired, 2))

    def at(self, square: Cell) -> Body:
        return Body(square, self.me.span, self.me.elevation, self.me.level)

    def distance_to(self, enemy: str, square: Cell) -> float:
        return self.ground.distance(self.at(square), self.bodies[enemy], self.diagonals)

    def actions(self, *kinds: str) -> Sequence[str]:
        return self.play.pack.quickest_first(*kinds)

    def harm(self, attack: AttackPlan) -> Harm:
        return _mean_harm(self.play.state.options, attack.cards, attack.defense_cards, net_shots(attack))

    def worth(self, attack: AttackPlan) -> float:
        """The share of an unhurt target that it takes away."""
        harm, stats = self.harm(attack), self.play.state.combatants[attack.target].stats
        return max(harm.stun / max(stats.STUN, 1), harm.lethal / max(stats.LETHAL, 1))

    def _best(
        self, standing: Body, arms: Sequence[Arms], target: str, cover: CoverLevel | None = None
    ) -> float:
        """Giving the `cover` overrules any refusal too."""
        best = 0.0
        for weapon, second in arms:
            aim = Aim(self.actor, target, weapon, second, cover=cover)
            try:
                attack = plan_attack(self.play, aim, ("attack",), Ruling(cover is not None), standing)
            except Refusal:
                continue
            best = max(best, self.worth(attack))
        return best

    def shot_from(self, square: Cell, target: str) -> float:
        """The worth of its best shot, if it stood there."""
        return self.recall(square, (target,), lambda: self._best(self.at(square), self.guns, target))

    def at_best(self, target: str) -> list[float]:
        """The worth of its best blade and its best shot: loaded, at point-blank range and with no cover."""
        there, sorts = self.bodies[target], (self.blades, self.guns)
        return self.recall(
            "at best", (target,), lambda: [self._best(there, arms, target, "none") for arms in sorts]
        )

    def speed(self, do: str) -> int:
        return allowance(
            self.me, self.play.pack.actions[do], Move(do=do, actor=self.actor).effects(self.play)
        )

    def alone(self, opens_doors: bool) -> Mover:
        """Itself with no other token in the way, which the map will often have answered for already."""
        return Mover(self.here, self.diagonals, opens_doors=opens_doors)

    def ways_to_aim(self, kind: str, arms: Sequence[Arms]) -> list[tuple[str, Arms, tuple[str, ...] | None]]:
        """Each attack or charge with these arms, with and without each bonus that has uses left."""
        traits, used = self.play.pack.traits, self.me.used
        bonuses = [(name,) for name in self.me.traits if (traits[name].uses or 0) > used.get(name, 0)]
        return [(do, each, use) for do in self.actions(kind) for each in arms for use in (None, *bonuses)]

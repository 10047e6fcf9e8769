"""How a fight looks to whoever is up: its foes, and what each of its attacks is worth."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import permutations
from operator import attrgetter

from phasekeeper.engine.records import Frozen
from phasekeeper.engine.refusal import Refusal
from phasekeeper.games.towers.actions.move import Move
from phasekeeper.games.towers.analysis.memory import Foe, Memory, Situation, remembered
from phasekeeper.games.towers.analysis.odds import Stakes, falls, stakes_in
from phasekeeper.games.towers.model.attack_sums import Sums
from phasekeeper.games.towers.model.options import TowersOptions
from phasekeeper.games.towers.rules.attack_plan import Aim, AttackPlan, plan_attack
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.movement import allowance
from phasekeeper.games.towers.rules.ruling import Ruling
from phasekeeper.games.towers.rules.uses import callable_traits
from phasekeeper.geometry.records import Body, Cell, CoverLevel, Mover

#: So that a turn in a crowd takes no longer to think about than one in a skirmish.
_FOES_MINDED = 12
_gap = attrgetter("gap")


class Arms(Frozen, frozen=True, cache_hash=True):
    """A weapon, or two guns fired together."""

    weapon: str
    second: str | None = None


#: An action, its arms, and the traits called on.
WayToAim = tuple[str, Arms, tuple[str, ...] | None]


@lru_cache(maxsize=1024)
def _mean_harm(stakes: Stakes) -> tuple[float, float]:
    found = falls(stakes)
    every = sum(fall.ways for fall in found)
    stun = sum(fall.ways * fall.stun for fall in found)
    return stun / every, sum(fall.ways * sum(fall.lethal) for fall in found) / every


@lru_cache(maxsize=1024)
def _harm_of(options: TowersOptions, sums: Sums) -> tuple[float, float]:
    return _mean_harm(stakes_in(options, sums.cards, sums))


def speed_of(play: Play, name: str, do: str) -> int:
    me = play.state.combatants[name]
    return allowance(me, play.pack.actions[do], Move(do=do, actor=name).effects(play))


class Outlook:
    """It counts no cards and reads no wounds, so what it concludes holds in any fight that stands the same."""

    def __init__(self, play: Play, actor: str, situation: Situation, memory: Memory) -> None:
        self.play, self.memory, self.ground = play, memory, play.map
        self.actor, self.diagonals = actor, play.state.options.diagonals
        self.me, self.has_routed = play.state.combatants[self.actor], False
        standpoint = memory.standpoint(play, self.me, situation)
        self.here, self._anywhere = standpoint.here, standpoint.anywhere
        #: Nearest first.
        self.foes = sorted(standpoint.foes(play, situation, memory), key=_gap)[:_FOES_MINDED]
        self.blades: tuple[Arms, ...]
        self.guns: tuple[Arms, ...]
        if (arms := standpoint.anywhere.get(Arms)) is None:
            blades = tuple(map(Arms, self.me.melee_weapons))
            arms = standpoint.anywhere[Arms] = blades, tuple(self._guns())
        self.blades, self.guns = arms

    def _guns(self) -> Iterator[Arms]:
        paired = []
        for name, weapon in self.me.weapons.items():
            if weapon.increment is not None:
                yield Arms(name)
                if "two-guns" in self.play.effects_on(self.me, ("attack",), weapon).allow:
                    paired.append(name)
        yield from (Arms(*pair) for pair in permutations(paired, 2))

    def among_others(self) -> Play:
        """The fight, for planning a route. That depends on where its allies stand, as nothing else does."""
        self.has_routed = True
        return self.play

    def distance_to(self, foe: Foe, square: Cell) -> float:
        return self.ground.distance(self.here.moved_to(square), foe.body, self.diagonals)

    def actions(self, *kinds: str) -> Sequence[str]:
        return self.play.pack.quickest_first(*kinds)

    def weigh(self, attack: AttackPlan) -> tuple[float, float, float]:
        """Its mean STUN and LETHAL, and its worth: the share of an unhurt target that it takes away."""
        state = self.play.state
        (stun, lethal), stats = _harm_of(state.options, attack.sums), state.combatants[attack.target].stats
        return stun, lethal, max(stun / (stats.STUN or 1), lethal / (stats.LETHAL or 1))

    def _best(self, standing: Body, arms: Sequence[Arms], foe: Foe, cover: CoverLevel | None = None) -> float:
        """Giving the `cover` overrules any refusal too."""
        best = 0.0
        for each in arms:
            aim = Aim(self.actor, foe.name, each.weapon, each.second, None, cover)
            try:
                attack = plan_attack(self.play, aim, ("attack",), Ruling(cover is not None), standing)
            except Refusal:
                continue
            best = max(best, self.weigh(attack)[2])
        return best

    @remembered
    def shot_from(self, foe: Foe, square: Cell) -> float:
        """The worth of its best shot, if it stood there."""
        standing = self.here.moved_to(square)
        return 0 if self.is_walled_off(foe, standing) else self._best(standing, self.guns, foe)

    def is_walled_off(self, foe: Foe, standing: Body) -> bool:
        """One question spares asking the rules about each weapon."""
        return self.ground.cover(standing, foe.body, self.diagonals).level == "total"

    def at_best(self, foe: Foe) -> tuple[float, float]:
        """The worth of its best blade and its best shot: loaded, at point-blank range and with no cover."""
        found: tuple[float, float] | None = foe.anywhere.get(Outlook.at_best)
        if found is None:
            blade, shot = (self._best(foe.body, arms, foe, "none") for arms in (self.blades, self.guns))
            found = foe.anywhere[Outlook.at_best] = blade, shot
        return found

    def speed(self, do: str) -> int:
        return speed_of(self.play, self.actor, do)

    def fires_on_the_run(self, gun: str) -> bool:
        effects = self.play.effects_on(self.me, ("charge", "move"), self.me.weapons[gun])
        return "ranged-charge" in effects.allow

    def alone(self, opens_doors: bool) -> Mover:
        """Itself with no other token in the way, which the map will often have answered for already."""
        return Mover(self.here, self.diagonals, opens_doors=opens_doors)

    def ways_to_aim(self, kind: str, arms: tuple[Arms, ...]) -> list[WayToAim]:
        """Each attack or charge with these arms, with and without each trait that it can call on."""
        play = self.play
        found: list[WayToAim] | None = self._anywhere.get((kind, arms))
        if found is None:
            found = self._anywhere[kind, arms] = [
                (do, each, use)
                for do in self.actions(kind)
                for uses in [[None, *zip(callable_traits(play, self.me, play.pack.known_as[do]))]]
                for each in arms
                for use in uses
            ]
        return found

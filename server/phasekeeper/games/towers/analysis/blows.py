"""What one combatant could do to another, wherever and however the two stood. The rules are asked, with whole decks."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from itertools import permutations
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from phasekeeper.engine.records import Record
from phasekeeper.engine.refusal import Refusal
from phasekeeper.games.towers.actions.attack import Attack
from phasekeeper.games.towers.actions.power import Power
from phasekeeper.games.towers.analysis.odds import Stakes, falls, stakes_in
from phasekeeper.games.towers.model.attack_sums import Sums
from phasekeeper.games.towers.model.options import TowersOptions
from phasekeeper.games.towers.model.state import Combatant
from phasekeeper.games.towers.rules.action import ActionPlan
from phasekeeper.games.towers.rules.attack_plan import AttackPlan
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.movement import body
from phasekeeper.games.towers.rules.power_plan import PowerPlan, TargetPlan
from phasekeeper.games.towers.rules.ruling import Ruling
from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.geometry.records import Body, CoverLevel

#: In answers kept. When it is used up, all are forgotten.
_ROOM = 100_000


class Harm(Record, eq=False):
    """`hits` has the chance of each STUN and LETHAL that a hit can deal. The rest is the chance, and the means."""

    hits: tuple[tuple[float, int, int], ...]
    chance: float
    stun: float
    lethal: float


class Blow(NamedTuple):
    harm: Harm
    cost: int
    #: Those that each lose a shot.
    guns: tuple[str, ...]
    provokes: bool
    melee: bool
    #: It isn't the last that its uses or mana allow.
    repeats: bool


class Stance(NamedTuple):
    """Someone as they would stand."""

    name: str
    combatant: Combatant
    body: Body
    #: Those with the same number fight alike.
    kind: int
    #: Those that it has opened to get there.
    doors: tuple[str, ...] = ()

    def moved(self, to: Body, doors: Iterable[str] = ()) -> "Stance":
        return Stance(self.name, self.combatant, to, self.kind, (*self.doors, *doors))


@lru_cache(maxsize=2048)
def _harm(stakes: Stakes) -> Harm:
    found = falls(stakes)
    every = sum(fall.ways for fall in found)
    ways: Counter[tuple[int, int]] = Counter()
    for fall in found:
        if any(fall.hits):
            ways[fall.stun, sum(fall.lethal)] += fall.ways
    hits = tuple([(count / every, stun, lethal) for (stun, lethal), count in ways.items()])
    return Harm(
        hits,
        sum(chance for chance, _, _ in hits),
        sum(chance * stun for chance, stun, _ in hits),
        sum(chance * lethal for chance, _, lethal in hits),
    )


@lru_cache(maxsize=2048)
def harm_of(options: TowersOptions, sums: Sums, cards: int | None = None) -> Harm:
    return _harm(stakes_in(options, sums.cards if cards is None else cards, sums))


def power_harm(options: TowersOptions, plan: PowerPlan, on: TargetPlan) -> Harm:
    shot, power = on.sums.shots[0], plan.entry
    if shot.immunity:
        return Harm((), 0, 0, 0)
    if not power.attack:
        stun = 0 if power.damage is None else max(shot.stun, 0)
        return Harm(((1, stun, 0),), 1, stun, 0)
    harm = harm_of(options, on.sums, plan.sums.cards)
    return Harm(((harm.chance, 0, 0),), harm.chance, 0, 0) if power.damage is None else harm


def powers_of(play: Play, me: Combatant) -> list[str]:
    if not (me.powers or play.pack.powers):
        return []
    traits = play.traits_on(me)
    return [do for do, each in play.pack.powers.items() if do in me.powers or each.trait in traits]


class Blows:
    """Its answers are filed by kind, distance and cover, so it must be told of anything else that counts.

    `look_at` does that. Guns are taken to be loaded, and nobody else gives cover.
    """

    def __init__(self, play: Play) -> None:
        self._kinds: dict[Hashable, int] = {}
        self._known: dict[Hashable, tuple[Blow, ...]] = {}
        self.look_at(play, afresh=True)

    def look_at(self, play: Play, afresh: bool) -> None:
        """`afresh` forgets all, for a fight in which a blow depends on more than its two parties."""
        if afresh or len(self._known) > _ROOM:
            self._kinds, self._known = {}, {}
        options = play.state.options
        alone = replace(options, creature_cover=False) if options.creature_cover else options
        self._play = play.seen_by(None, replace(play.state, options=alone))
        self._diagonals = options.diagonals
        self._grounds: dict[tuple[str, ...], BattleMap] = {(): play.map}

    def stance(self, name: str, me: Combatant, like: Stance | None = None) -> Stance:
        """Where it is, or else where `like` is."""
        kind = (
            me.stats, me.size, me.armor, me.all_traits, me.class_rank, me.powers, me.mana, me.flat_footed,
            self._play.in_force(me), *me.weapons.items(), *me.ranks.items(), *me.used.items(), *me.marks.items(),
            # Talents can ask about anything, such as whom a mark is on.
            name if self._play.pack.traits_ask_facts or self._play.pack.auras else None,
        )  # fmt: skip
        number = self._kinds.setdefault(kind, len(self._kinds))
        return Stance(name, me, like.body if like else body(me), number, like.doors if like else ())

    def _ground(self, doors: tuple[str, ...]) -> BattleMap:
        if doors not in self._grounds:
            self._grounds[doors] = self._play.with_doors(dict.fromkeys(doors, "open")).map
        return self._grounds[doors]

    def _alike(self, blows: Iterable[Blow]) -> tuple[Blow, ...]:
        """One tuple stands for all that equal it, so that it can be known by its identity."""
        found = tuple(dict.fromkeys(blows))
        return self._known.setdefault(found, found)

    def gap(self, one: Stance, other: Stance) -> float:
        return self._play.map.distance(one.body, other.body, self._diagonals)

    def between(self, attacker: Stance, target: Stance) -> tuple[Blow, ...] | None:
        """None if walls are in the way."""
        ground, ends = self._ground(attacker.doors + target.doors), (attacker.body, target.body)
        cover: str = ground.cover(*ends, self._diagonals).level
        if cover == "total":
            return None
        if cover == "soft":
            cover += ground.cover(*ends, self._diagonals, (), True).level
        key = attacker.kind, target.kind, ceil(ground.distance(*ends, self._diagonals)), cover
        if (found := self._known.get(key)) is None:
            found = self._known[key] = self._alike(self._asked(attacker, target, None))
        return found

    def at_best(self, attacker: Stance, target: Stance) -> tuple[Blow, ...]:
        """At arm's length, with no cover."""
        key = attacker.kind, target.kind
        if (found := self._known.get(key)) is None:
            found = self._known[key] = self._alike(self._asked(attacker.moved(target.body), target, "none"))
        return found

    def as_if(self, *stances: Stance) -> Play:
        """To be read and not changed."""
        state = self._play.state
        changed = {
            name: replace(me, at=at.at, elevation=at.elevation, level=at.level, ammo=me.full_ammo,
                          offset=at.offset if any(at.offset) else None)
            for name, me, at, _, _ in stances
        }  # fmt: skip
        doors = {**state.doors, **{door: "open" for each in stances for door in each.doors}}
        return self._play.seen_by(None, replace(state, combatants=state.combatants | changed, doors=doors))

    def _asked(self, attacker: Stance, target: Stance, cover: CoverLevel | None) -> Iterator[Blow]:
        play, me = self.as_if(attacker, target), attacker.combatant
        guns = [name for name, weapon in me.weapons.items() if weapon.increment is not None]
        paired = [
            gun for gun in guns if "two-guns" in play.effects_on(me, ("attack",), me.weapons[gun]).allow
        ]
        arms = [*((name, None) for name in me.weapons), *permutations(paired, 2)]
        attacks = [
            Attack(do=do, actor=attacker.name, target=target.name, weapon=weapon, second=second, cover=cover)
            for do in play.pack.quickest_first("attack")
            for weapon, second in arms
        ]
        powers = [
            Power(do=do, actor=attacker.name, target=target.name, cover=cover)
            for do in powers_of(play, me)
            if play.pack.actions[do].damage is not None
        ]
        for command in (*attacks, *powers):
            try:
                plan = command.planned(play, Ruling())
            except Refusal:
                continue
            if blow := _blow(play.state.options, me, plan, target.name):
                yield blow


def guns_fired(me: Combatant, attack: AttackPlan) -> list[str]:
    return [shot.weapon for shot in attack.sums.shots if shot.uses_ammo and shot.weapon in me.ammo]


def _blow(options: TowersOptions, me: Combatant, plan: ActionPlan, target: str) -> Blow | None:
    repeats = not plan.price or not (plan.price.uses or 2 * plan.price.mana > me.mana)
    if attack := plan.attack:
        guns = tuple(sorted(guns_fired(me, attack)))
        harm, melee = harm_of(options, attack.sums), attack.band is None
        return Blow(harm, plan.cost or 1, guns, plan.deed_provokes, melee, repeats)
    assert plan.power
    for each in plan.power.targets:
        if each.target == target:
            harm = power_harm(options, plan.power, each)
            return Blow(harm, plan.cost or 1, (), plan.deed_provokes, False, repeats)
    return None

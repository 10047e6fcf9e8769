"""How a fight looks to whoever is up: its enemies, and what each of its attacks is worth."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import permutations, product
from typing import Any, NamedTuple, TypeVar

from phasekeeper.analysis.attack_odds import Stakes, outcomes, planned_stakes
from phasekeeper.analysis.piles import WHOLE_DECK
from phasekeeper.engine.context import Context
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.values import Command, Json
from phasekeeper.games.shared.maps import battle_map
from phasekeeper.games.towers.attack_plan import AttackPlan, plan_attack
from phasekeeper.games.towers.effects import Situation, effects_on, grants, in_force
from phasekeeper.games.towers.movement import allowance, body, melee_weapons, others_standing
from phasekeeper.games.towers.planning import ActionPlan, actions_of_kind, effects_during, legal, uses_left
from phasekeeper.games.towers.ruling import Ruling
from phasekeeper.games.towers.state import Combatant, Fight, fight_of
from phasekeeper.geometry.memo import Memo
from phasekeeper.geometry.records import Body, Cell, Mover

T = TypeVar("T")

#: So that a turn in a crowd takes no longer to think about than one in a skirmish.
_ENEMIES_MINDED = 12


class Harm(NamedTuple):
    """Mean damage."""

    stun: float
    lethal: float


@lru_cache(maxsize=1024)
def _mean_harm(stakes: Stakes) -> Harm:
    found = outcomes(stakes)
    every = sum(outcome.ways for outcome in found)
    stun = sum(outcome.ways * outcome.stun for outcome in found)
    return Harm(stun / every, sum(outcome.ways * sum(outcome.lethal) for outcome in found) / every)


def has_gun(weapons: Json) -> bool:
    return any(weapon["increment"] is not None for weapon in weapons.values())


def stances(fight: Fight) -> list[object]:
    """For each combatant, all that changes in a fight and that anyone's plan can depend on."""
    return [
        None
        if each["defeated"] or each["reserve"]
        else (
            *(each["at"] or ()),
            each["hidden"],
            each["flat_footed"],
            _ills(fight, each) if each["conditions"] else (),
        )
        for each in fight["combatants"].values()
    ]


def _ills(fight: Fight, combatant: Combatant) -> tuple[object, ...]:
    active = in_force(fight, combatant)
    return tuple([(name, each["amount"], name in active) for name, each in combatant["conditions"].items()])


def means(context: Context, actor: str) -> tuple[object, ...]:
    """What else changes that this one's own plans depend on."""
    me, doors = context.state["combatants"][actor], context.state["doors"]
    return (actor, me["mana"], *map(bool, me["ammo"].values()), *me["used"].items(), *doors.items())


class Outlook:
    """It counts no cards and reads no wounds, so what it concludes holds in any fight that stands the same."""

    def __init__(self, context: Context, actor: str, memory: Memo[object, Any]) -> None:
        self.context = context
        self.fight = fight_of(context)
        self.actor = actor
        self.me = self.fight["combatants"][actor]
        self.here = body(self.me)
        self.ground = battle_map(context)
        self.diagonals: str = self.fight["options"]["diagonals"]
        self.bodies = {
            name: body(other)
            for name, other in others_standing(self.fight, actor)
            if other["side"] != self.me["side"] and not other["hidden"]
        }
        #: Nearest first.
        self.enemies = sorted(self.bodies, key=self.distance_to)[:_ENEMIES_MINDED]
        self._memory = memory
        self._stances = dict(zip(self.fight["combatants"], stances(self.fight), strict=True))
        minded = self._stances if self.fight["options"]["creature_cover"] else [actor]
        self._footing = (means(context, actor), *[self._stances[name] for name in minded])
        self.blades = [{"weapon": name} for name in melee_weapons(self.me)]
        self.guns = self.recall("guns", (), lambda: list(self._guns()))

    def recall(self, question: object, about: Iterable[str], work_out: Callable[[], T]) -> T:
        """For what depends only on this one and those it is `about`, and so holds wherever the rest stand."""
        key = (question, self._footing, *[(name, self._stances[name]) for name in about])
        found: T = self._memory[key] if key in self._memory else self._memory.keep(key, work_out())
        return found

    def _guns(self) -> Iterator[Json]:
        """Each gun, and each pair that can be fired together."""
        paired = []
        for name, weapon in self.me["weapons"].items():
            if weapon["increment"] is not None:
                yield {"weapon": name}
                effects = effects_on(self.fight, self.me, Situation(("attack",), weapon))
                if grants(effects, "allow", "two-guns"):
                    paired.append(name)
        for first, second in permutations(paired, 2):
            yield {"weapon": first, "second": second}

    def at(self, square: Cell) -> Body:
        return Body(square, *self.here[1:])

    def distance_to(self, enemy: str, standing: Body | None = None) -> float:
        return self.ground.distance(standing or self.here, self.bodies[enemy], self.diagonals)

    def plan(self, do: str, **fields: object) -> ActionPlan | None:
        return legal(self.context, {"do": do, "actor": self.actor, **fields})

    def actions(self, *kinds: str) -> list[str]:
        """Quickest first."""
        entries = self.fight["pack"]["actions"]
        return sorted(actions_of_kind(self.fight, *kinds), key=lambda do: entries[do].get("cost", 0))

    def harm(self, attack: AttackPlan) -> Harm:
        return _mean_harm(planned_stakes(self.fight["options"], attack, (WHOLE_DECK, WHOLE_DECK)))

    def worth(self, attack: AttackPlan) -> float:
        """The share of an unhurt target that it takes away."""
        harm, stats = self.harm(attack), self.fight["combatants"][attack.target]["stats"]
        return max(harm.stun / max(stats["STUN"], 1), harm.lethal / max(stats["LETHAL"], 1))

    def _best(self, standing: Body, arms: list[Json], target: str, **overrides: object) -> float:
        best = 0.0
        for each in arms:
            command: Command = {"actor": self.actor, "target": target, **each, **overrides}
            try:
                attack = plan_attack(self.context, command, ("attack",), Ruling(command), standing)
            except Refusal:
                continue
            best = max(best, self.worth(attack))
        return best

    def shot_from(self, square: Cell, target: str) -> float:
        """The worth of its best shot, if it stood there."""
        return self.recall(square, [target], lambda: self._best(self.at(square), self.guns, target))

    def at_best(self, target: str) -> list[float]:
        """The worth of its best blade and its best shot: loaded, at point-blank range and with no cover."""

        def work_out() -> list[float]:
            there = self.bodies[target]
            return [
                self._best(there, arms, target, overrule=True, cover="none")
                for arms in (self.blades, self.guns)
            ]

        return self.recall("at best", [target], work_out)

    def speed(self, do: str) -> int:
        effects = effects_during(self.fight, {"do": do, "actor": self.actor})
        return allowance(self.me, self.fight["pack"]["actions"][do], effects)

    def alone(self, opens_doors: bool) -> Mover:
        """Itself with no other token in the way, which the map will often have answered for already."""
        return Mover(self.here, self.diagonals, opens_doors=opens_doors)

    def aims(self, kind: str, arms: list[Json], target: str) -> Iterator[Command]:
        """Each attack or charge with these arms, with and without each bonus that has uses left."""
        traits = self.fight["pack"]["traits"]
        limited = [name for name in self.me["traits"] if "uses" in traits[name]]
        bonuses = [{}, *({"use": [name]} for name in limited if uses_left(self.me, name, traits[name]) > 0)]
        for do, each, bonus in product(self.actions(kind), arms, bonuses):
            yield {"do": do, "target": target, **each, **bonus}

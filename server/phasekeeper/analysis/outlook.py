"""How a fight looks to whoever is up: its enemies, and what each of its attacks is worth."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from phasekeeper.analysis.attack_odds import Stakes, outcomes, planned_stakes
from phasekeeper.analysis.piles import WHOLE_DECK
from phasekeeper.core.context import Context
from phasekeeper.core.refusal import Refusal
from phasekeeper.core.values import Command, Json
from phasekeeper.geometry.records import Body
from phasekeeper.rules.shared.maps import battle_map
from phasekeeper.rules.towers.attack_plan import AttackPlan, plan_attack
from phasekeeper.rules.towers.effects import Situation, effects_on, grants
from phasekeeper.rules.towers.movement import body, others_standing
from phasekeeper.rules.towers.planning import ActionPlan, actions_of_kind, legal, uses_left
from phasekeeper.rules.towers.ruling import Ruling
from phasekeeper.rules.towers.state import fight_of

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


class Outlook:
    """It counts no cards and reads no wounds, so what it concludes holds in any fight that stands the same."""

    def __init__(self, context: Context, actor: str) -> None:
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
        weapons = self.me["weapons"]
        self.blades = [{"weapon": name} for name in weapons if weapons[name]["increment"] is None]
        self.guns = list(self._guns())

    def _guns(self) -> Iterator[Json]:
        """Each gun, and each pair that can be fired together."""
        paired = []
        for name, weapon in self.me["weapons"].items():
            if weapon["increment"] is not None:
                yield {"weapon": name}
                if grants(
                    effects_on(self.fight, self.me, Situation(("attack",), weapon)), "allow", "two-guns"
                ):
                    paired.append(name)
        for first, second in permutations(paired, 2):
            yield {"weapon": first, "second": second}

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

    def worth_from(self, standing: Body, arms: list[Json], target: str, **overrides: object) -> float:
        """Of the best attack with any of these arms, if it stood there."""
        best = 0.0
        for each in arms:
            command: Command = {"actor": self.actor, "target": target, **each, **overrides}
            try:
                attack = plan_attack(self.context, command, ("attack",), Ruling(command), standing)
            except Refusal:
                continue
            best = max(best, self.worth(attack))
        return best

    def worth_at_best(self, arms: list[Json], target: str) -> float:
        """Loaded, at point-blank range and with no cover."""
        return self.worth_from(self.bodies[target], arms, target, overrule=True, cover="none")

    def attacks(self, kind: str, arms: list[Json], target: str) -> Iterator[ActionPlan]:
        """Every legal attack or charge with these arms, with and without the bonuses that have uses left."""
        traits = self.fight["pack"]["traits"]
        limited = [name for name in self.me["traits"] if "uses" in traits[name]]
        bonuses = [{}, *({"use": [name]} for name in limited if uses_left(self.me, name, traits[name]) > 0)]
        for do in self.actions(kind):
            for each in arms:
                for bonus in bonuses:
                    if plan := self.plan(do, target=target, **each, **bonus):
                        yield plan

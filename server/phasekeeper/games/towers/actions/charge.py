"""A move with a straight finish, and an attack at its end."""

import math
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from phasekeeper.engine import limits
from phasekeeper.engine.declaring import Amount, Square
from phasekeeper.engine.offers import Field
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.games.shared.roster import Offset
from phasekeeper.games.towers.actions.attack import Attack
from phasekeeper.games.towers.actions.move import add_steps
from phasekeeper.games.towers.model.state import Combatant
from phasekeeper.games.towers.rules.action import ActionPlan, first_legal
from phasekeeper.games.towers.rules.attack_plan import (
    plan_attack,
    weapon_of,
)
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.form_fields import (
    way_fields,
)
from phasekeeper.games.towers.rules.movement import allowance, body, leeway, mover_for
from phasekeeper.games.towers.rules.routes import Path
from phasekeeper.games.towers.rules.ruling import Ruling
from phasekeeper.geometry.records import Cell, Mover

#: Each costs a cover test, and the offers try a charge at every enemy.
_SQUARES_TRIED = 8


class Charge(Attack, kw_only=True):
    pack_kind = "charge"
    role = "move"
    brief = False

    to: Square | None = None
    path: Path | None = None
    open_doors: bool | None = None
    elevation: Amount | None = None
    offset: Offset | None = None

    @classmethod
    def fields(cls, play: Play, plans: Sequence[ActionPlan], placed: bool) -> list[Field]:
        fields = super().fields(play, plans, placed)
        if placed:
            return fields
        square, *more = way_fields(optional=True)
        return [square, *fields, *more]

    def weapons_to_try(self, me: Combatant) -> Iterable[str]:
        return dict.fromkeys([*me.melee_weapons, *me.weapons])

    def squares(self, play: Play, mover: Mover | None = None) -> list[Cell]:
        """Where it could stop: for melee, next to the target, cheapest first; else nearest first."""
        state, ground, entry = play.state, play.map, play.pack.actions[self.do]
        me, diagonals = state.combatants[self.actor], state.options.diagonals
        here, target = body(me), body(state.combatants[self.target])
        if self.elevation is not None:
            here = replace(here, elevation=self.elevation)
        limit = min(allowance(me, entry, self.effects(play)), limits.SPACES_SURVEYED)
        weapon = weapon_of(play, me, self.weapon or "", self.throw)
        melee = weapon.increment is None
        if melee and ground.distance(here, target, diagonals) > limit + weapon.reach + 1:
            return []
        mover = mover or mover_for(play, self.actor, opens_doors=self.open_doors)
        mover = replace(mover, body=here)
        (x, y), apart = target.at, weapon.reach + leeway(here.span, target.span) if melee else math.inf
        stops = [
            (ground.distance(here.moved_to(square), target, diagonals), cost, square)
            for square, cost in ground.reach(mover, limit, entry.straight_finish).items()
            if abs(square[0] - x) <= apart and abs(square[1] - y) <= apart and square != here.at
        ]
        return [square for distance, _, square in sorted(stops) if distance <= weapon.reach or not melee]

    def aimed(self, play: Play, plan: ActionPlan, shoots: bool, ruling: Ruling) -> ActionPlan:
        if shoots and "ranged-charge" not in plan.effects.allow:
            ruling.refuse(Refusal("missing-trait", say("Ending a charge with a shot needs a trait for it.")))
        if self.to is None and self.path is None:
            beyond = Refusal("out-of-reach", say("No charge ends within reach of that target."))
            return first_legal(
                play, [replace(self, to=at) for at in self.squares(play)[:_SQUARES_TRIED]], beyond
            )
        arrived, standing = add_steps(play, plan, self, ruling)
        plan.attack = plan_attack(arrived, self.aim, play.pack.known_as[self.do], ruling, standing)
        return plan

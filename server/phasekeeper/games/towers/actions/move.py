"""A move, to a square or along a path."""

from collections.abc import Iterator, Sequence
from typing import Self

from msgspec.structs import replace

from phasekeeper.engine import limits
from phasekeeper.engine.declaring import Amount, Square
from phasekeeper.engine.offers import Field
from phasekeeper.engine.report import term
from phasekeeper.engine.text import say
from phasekeeper.games.shared.roster import Offset
from phasekeeper.games.towers.rules.acting import Action
from phasekeeper.games.towers.rules.action import ActionPlan
from phasekeeper.games.towers.rules.climbing import places_along, steps_of
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.form_fields import way_fields
from phasekeeper.games.towers.rules.movement import allowance, mover_for
from phasekeeper.games.towers.rules.routes import Path, Way
from phasekeeper.games.towers.rules.ruling import Ruling
from phasekeeper.geometry.records import Body


def add_steps(play: Play, plan: ActionPlan, way: Way, ruling: Ruling) -> tuple[Play, Body]:
    """Gives a plan its route. Returns the fight with the doors on the way open, and where the mover ends up."""
    state, entry, actor = play.state, plan.entry, plan.command.actor
    # A talent with a weapon waives the shot's opportunity attack, not the run-up's.
    plan.steps_provoke = (
        entry.provokes and "opportunity-attack" not in plan.command.effects(play, armed=False).waive
    )
    mover = mover_for(play, actor, plan.steps_provoke, way.open_doors)
    limit = allowance(state.combatants[actor], entry, plan.effects)
    if way.offset and play.map.grid.family == "gridless":
        mover = replace(mover, lands=way.offset)
    plan.steps = steps_of(play.map, mover, way, limit, entry.straight_finish, ruling)
    if opened := [door for step in plan.steps for door in step.doors]:
        if extra := len(opened) * state.options.door_cost:
            plan.cost, plan.costs = (
                plan.cost + extra,
                [*plan.costs, term(extra, say("Opening doors"), house=True)],
            )
        play = play.with_doors(dict.fromkeys(opened, "open"))
    return play, places_along(mover.body, plan.steps)[-1]


class Move(Action, kw_only=True):
    pack_kind = "move"
    role = "move"

    to: Square | None = None
    path: Path | None = None
    open_doors: bool | None = None
    #: To end at, by climbing or flying.
    elevation: Amount | None = None
    #: On a gridless map, how far from `to` it really ends.
    offset: Offset | None = None

    @classmethod
    def candidates(cls, play: Play, do: str, actor: str) -> Iterator[Self]:
        """One square is enough to show that it can move. `survey` gives them all."""
        me, entry = play.state.combatants[actor], play.pack.actions[do]
        if me.at is None:
            return
        mover, limit = (
            mover_for(play, actor),
            allowance(me, entry, cls(do=do, actor=actor).effects(play)),
        )
        # One step will nearly always do, and is quick to find.
        for within in (min(limit, 2), min(limit, limits.SPACES_SURVEYED)):
            for square in play.map.reach(mover, within, entry.straight_finish):
                if square != me.at:
                    yield cls(do=do, actor=actor, to=square)
                    return

    @classmethod
    def fields(cls, play: Play, plans: Sequence[ActionPlan], placed: bool) -> list[Field]:
        return ([] if placed else way_fields(optional=False)) + super().fields(play, plans, placed)

    def planned(self, play: Play, ruling: Ruling) -> ActionPlan:
        plan = super().planned(play, ruling)
        plan.deed_provokes = False
        add_steps(play, plan, self, ruling)
        return plan

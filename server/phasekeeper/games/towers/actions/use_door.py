"""Opening or closing a door."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from phasekeeper.engine.declaring import Named
from phasekeeper.engine.offers import Field, field
from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.text import say
from phasekeeper.games.shared.arena import doors_view, set_door
from phasekeeper.games.shared.map_commands import door_option
from phasekeeper.games.towers.model.notes import Closed, Opened
from phasekeeper.games.towers.model.results import Acted
from phasekeeper.games.towers.rules.acting import Action
from phasekeeper.games.towers.rules.action import ActionPlan
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.movement import body
from phasekeeper.games.towers.rules.ruling import Ruling


class UseDoor(Action, kw_only=True):
    pack_kind = "door"
    role = "door"

    wall: Annotated[str, Named("obstacle")]

    @classmethod
    def candidates(cls, play: Play, do: str, actor: str) -> Iterator[Self]:
        me, doors = play.state.combatants[actor], play.map.layout.walls.doors
        for name in play.map.doors_beside(body(me)) if me.at and doors else ():
            if not doors[name].secret:
                yield cls(do=do, actor=actor, wall=name)

    @classmethod
    def offered_plans(cls, play: Play, do: str, actor: str) -> list[ActionPlan]:
        """A player finds that a door is locked only by trying it."""
        if play.is_gm:
            return super().offered_plans(play, do, actor)
        tries = list(cls.candidates(play, do, actor))
        return [
            plan
            for each in tries
            if (plan := each.legal(play.with_doors({each.wall: doors_view(play)[each.wall]})))
        ]

    @classmethod
    def fields(cls, play: Play, plans: Sequence[ActionPlan], placed: bool) -> list[Field]:
        walls = [plan.command.wall for plan in plans if isinstance(plan.command, UseDoor)]
        options = [
            door_option(play, name, say("Close it") if play.map.doors[name] == "open" else say("Open it"))
            for name in walls
        ]
        which = field("wall", "choice", say("Door"), options=options, default=walls[0], required=True)
        return [which, *super().fields(play, plans, placed)]

    def planned(self, play: Play, ruling: Ruling) -> ActionPlan:
        plan, me = super().planned(play, ruling), play.state.combatants[self.actor]
        beside = play.map.doors_beside(body(me))
        if self.wall not in (known := doors_view(play)):
            raise unknown(say("door"), self.wall, [name for name in beside if name in known])
        if self.wall not in beside:
            ruling.refuse(Refusal("out-of-reach", say("{name} isn't next to that door.", name=me.name)))
        if play.map.layout.walls.doors[self.wall].secret:
            ruling.refuse(Refusal("not-allowed", say("That door is secret.")))
        if play.map.doors[self.wall] == "locked":
            ruling.refuse(Refusal("not-allowed", say("That door is locked.")))
        return plan

    def deed(self, play: Play, result: Acted, plan: ActionPlan | None) -> None:
        # The GM may have redrawn it while the action was paused.
        if state := play.map.doors.get(self.wall):
            set_door(play, self.wall, "closed" if state == "open" else "open")
            play.notes.append(Closed(self.actor) if state == "open" else Opened(self.actor))

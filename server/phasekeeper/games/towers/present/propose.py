"""`propose`: what a drag to a square, or along a path, can be."""

from collections.abc import Sequence

from phasekeeper.engine.command import Command
from phasekeeper.engine.declaring import Amount, Id, Square
from phasekeeper.engine.offers import Offer
from phasekeeper.engine.records import Record, plain
from phasekeeper.engine.refusal import Failure, Refusal
from phasekeeper.engine.values import WrittenCommand
from phasekeeper.games.shared.roster import Offset
from phasekeeper.games.towers.actions.charge import Charge
from phasekeeper.games.towers.actions.move import Move
from phasekeeper.games.towers.rules.acting import would_provoke
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.form_fields import elevation_field
from phasekeeper.games.towers.rules.hidden_time import as_known
from phasekeeper.games.towers.rules.movement import enemies_seen
from phasekeeper.games.towers.rules.routes import Path


class RefusedMove(Record):
    label: str
    command: WrittenCommand
    error: Failure


class Proposed(Record):
    offers: list[Offer]
    refusals: list[RefusedMove]


class Propose(Command[Play, Proposed], kw_only=True):
    names = ("propose",)
    who = "actor"
    kind = "query"

    actor: Id
    overrule: bool | None = None
    to: Square | None = None
    path: Path | None = None
    open_doors: bool | None = None
    elevation: Amount | None = None
    offset: Offset | None = None

    def run(self, context: Play) -> Proposed:
        play, found = as_known(context), Proposed([], [])
        play.require_seen(self.actor)
        for do in play.pack.of_kind("move", "charge"):
            command, entry = plain(self) | {"do": do}, play.pack.actions[do]
            tries: Sequence[Move | Charge] = [Move.read(command)]
            if entry.kind == "charge":
                tries = [Charge.read(command | {"target": each}) for each in enemies_seen(play, self.actor)]
            plans, refusals = [], []
            for each in tries:
                try:
                    plans.append(each.plan(play))
                except Refusal as refusal:
                    refusals.append(refusal)
            if plans:
                made, steps = tries[0].offer(play, command, plans, placed=True), plans[0].steps
                if self.elevation is None:
                    made["fields"] = [elevation_field(), *made["fields"]]
                path, provokes = [(step.x, step.y) for step in steps], would_provoke(play, plans[0])
                found.offers.append({**made, "moved": steps[-1].cost, "path": path, "provokes": provokes})
            elif refusals:
                found.refusals.append(RefusedMove(entry.name, command, refusals[0].to_json()))
        return found

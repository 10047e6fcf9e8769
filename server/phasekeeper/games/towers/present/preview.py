"""`preview`: what a command would do, with the cause of every number."""

from collections.abc import Sequence

from phasekeeper.engine import waiting
from phasekeeper.engine.authority import authorise
from phasekeeper.engine.command import Command
from phasekeeper.engine.declaring import Amount, Square
from phasekeeper.engine.records import Record, plain
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Block, Term, line, summed
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json, WrittenCommand
from phasekeeper.games.shared.cover import CoverLine, causes_seen, lines_of
from phasekeeper.games.towers.actions.opportunity_attack import OpportunityAttack
from phasekeeper.games.towers.actions.react import React
from phasekeeper.games.towers.analysis.odds import Odds, odds_seen
from phasekeeper.games.towers.model.results import (
    Overruled,
    Setting,
)
from phasekeeper.games.towers.present.power_preview import PowerPreview, power_preview
from phasekeeper.games.towers.rules.acting import Action, would_provoke
from phasekeeper.games.towers.rules.attack_plan import AttackPlan
from phasekeeper.games.towers.rules.attack_reports import damage_sum, setting_lines
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.hidden_time import as_known
from phasekeeper.games.towers.rules.opportunity import DECISION
from phasekeeper.games.towers.rules.reports import cost_block, rough_lines
from phasekeeper.games.towers.rules.ruling import Ruling


class ShotPreview(Record):
    weapon: str
    shifts: Sequence[Term]
    damage: Sequence[Term]


class AttackPreview(Setting):
    lines: list[CoverLine]
    defense_cards: int
    shots: list[ShotPreview]


class Previewed(Record, kw_only=True):
    cost: int
    provokes: list[str]
    blocks: list[Block]
    attack: AttackPreview | None = None
    odds: Odds | None = None
    power: PowerPreview | None = None
    #: These are for an action, and not for an opportunity attack.
    lands: int | None = None
    moved: Amount | None = None
    path: list[Square] | None = None
    #: With whatever was left to a default filled in.
    command: WrittenCommand | None = None
    overruled: Sequence[Overruled] | None = None


def _blocks(attack: AttackPreview, thrown: bool) -> list[Block]:
    found = [*setting_lines(attack, thrown), summed(say("Attack cards"), attack.flips)]
    for place, shot in enumerate(attack.shots):
        if shot.shifts and (place == 0 or shot.shifts != attack.shots[0].shifts):
            found.append(summed(say("Second gun's shift") if place else say("Attack shift"), shot.shifts))
    found.append(summed(say("Defense cards"), attack.defense_flips))
    if attack.defense_shifts:
        found.append(summed(say("Defense shift"), attack.defense_shifts))
    labels = (say("STUN on a hit"), say("Second gun's STUN"))
    return found + [damage_sum(shot.damage, label) for shot, label in zip(attack.shots, labels, strict=False)]


def _of_attack(play: Play, plan: AttackPlan | None) -> Previewed:
    if plan is None:
        return Previewed(cost=0, provokes=[], blocks=[])
    sums = plan.sums
    attack = AttackPreview(
        plan.actor, plan.target, sums.weapons, plan.distance, plan.band, plan.cover, causes_seen(play, plan.sight),
        sums.cards, sums.flips, sums.defense_flips, sums.defense_shifts, lines_of(plan.sight), sums.defense_cards,
        [ShotPreview(shot.weapon, shot.shifts, shot.damage) for shot in sums.shots],
    )  # fmt: skip
    name = play.name(plan.target)
    causes = dict.fromkeys(shot.immunity for shot in sums.shots if shot.immunity)
    blocks = [
        *(line(say("{name} is immune ({cause}).", name=name, cause=each), "miss") for each in causes),
        *_blocks(attack, plan.thrown),
    ]
    return Previewed(cost=0, provokes=[], blocks=blocks, attack=attack, odds=odds_seen(play, plan))


class Preview(Command[Play, Previewed], kw_only=True):
    names = ("preview",)
    who = "anyone"
    kind = "query"

    command: Json

    def run(self, context: Play) -> Previewed:
        play = as_known(context)
        authorise(play, "actor", self.command)
        command = play.read_command(self.command)
        if isinstance(command, OpportunityAttack):
            if not waiting.owes(play, command.actor, DECISION):
                raise Refusal("not-allowed", say("Nobody has provoked an opportunity attack."))
            return _of_attack(play, command.plan(play, Ruling(command.overrule)))
        if isinstance(command, React):
            return _of_attack(play, command.plan(play, Ruling(command.overrule)).attack)
        if not isinstance(command, Action):
            raise Refusal("invalid", say("Only an action can be previewed."))
        plan = command.plan(play)
        found = _of_attack(play, plan.attack)
        if plan.power:
            found.power, found.blocks = power_preview(play, plan.power)
        found.cost, found.lands, found.provokes = plan.cost, plan.lands(play), would_provoke(play, plan)
        found.blocks += cost_block(plan.cost, plan.costs)
        found.command, found.overruled = plain(plan.command), plan.overruled
        if plan.steps:
            found.moved, found.path = plan.steps[-1].cost, [(step.x, step.y) for step in plan.steps]
            if all(step.elevation is None for step in plan.steps):
                found.blocks += rough_lines(play, command.actor, found.path)
        return found

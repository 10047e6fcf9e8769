"""`set`: the MC corrects a combatant, and its battle goes on from there."""

from collections.abc import Iterable
from typing import Annotated

from phasekeeper.engine.declaring import INLINE, Id, Some
from phasekeeper.engine.offers import Offer
from phasekeeper.engine.records import clone
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.model.combatant import CORRECTION_FORM, MovesCorrection
from phasekeeper.games.battle_moves.model.results import Beats
from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.battle_moves.rules.battle import already_in_battle, battle_with
from phasekeeper.games.battle_moves.rules.commands import WithBeats
from phasekeeper.games.battle_moves.rules.groups import group_under, share_with_tokens
from phasekeeper.games.battle_moves.rules.harm import is_at_limit
from phasekeeper.games.battle_moves.rules.rounds import settle
from phasekeeper.games.battle_moves.rules.secrecy import beats_seen
from phasekeeper.games.shared.blind.correcting import correction_offers
from phasekeeper.games.shared.corrections import Change, assign, changes_report, changes_seen, corrected


class BattlerCorrected(Beats):
    actor: str
    changes: list[Change]


class CorrectBattler(WithBeats[BattlerCorrected]):
    names = ("set",)
    adjusts = True

    actor: Id
    values: Annotated[MovesCorrection, Some(MovesCorrection, but=("profile",)), INLINE]

    @classmethod
    def offers(cls, context: MovesContext) -> Iterable[Offer]:
        return correction_offers(context, CORRECTION_FORM)

    def run(self, context: MovesContext) -> BattlerCorrected:
        context.require_seen(self.actor)
        everyone, options, values = context.state.combatants, context.state.options, self.values
        combatant = everyone[self.actor]
        before = clone(combatant)
        if values.part_of:
            self._group_under(context, values.part_of)
        assign(combatant, values, but=("stats", "defeated"))
        combatant.stats = {**combatant.stats, **(values.stats or {})}
        if values.defeated is not None:
            combatant.out = values.defeated
        elif values.out is None and is_at_limit(options, combatant) != is_at_limit(options, before):
            combatant.out = is_at_limit(options, combatant)
        # It is a step to undo even if the next lines put the value back, as for `dead` with `out: false`.
        context.counts = combatant != before
        combatant.out = combatant.out or bool(values.dead)
        combatant.dead = combatant.dead and combatant.out
        share_with_tokens(everyone, self.actor)
        changes = corrected(context, before, combatant)
        if battle := battle_with(context, self.actor):
            battle.place(self.actor, combatant.position)
            settle(battle)
        return BattlerCorrected(battle.beats if battle else [], self.actor, changes)

    def _group_under(self, context: MovesContext, leader: str) -> None:
        context.require_seen(leader)
        everyone = context.state.combatants
        kinds = {everyone[self.actor].kind, everyone[leader].kind}
        if self.actor == leader or everyone[leader].part_of or kinds != {"npc"}:
            raise Refusal("invalid", say("Only an NPC can be part of a group, and only of another NPC's."))
        if battle_with(context, self.actor):
            raise already_in_battle(context, self.actor)
        group_under(everyone, self.actor, leader)

    def tell_own(self, context: MovesContext, result: BattlerCorrected) -> BattlerCorrected | None:
        # Whose group a token is in could name somebody hidden.
        changes = changes_seen(
            context, result.actor, [each for each in result.changes if each.field != "part_of"]
        )
        return BattlerCorrected(beats_seen(context, result.beats), result.actor, changes) if changes else None

    def report_own(self, context: MovesContext, result: BattlerCorrected) -> Report | None:
        return changes_report(context, result.actor, result.changes)

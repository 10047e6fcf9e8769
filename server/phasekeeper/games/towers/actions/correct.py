"""`set`: the GM gives a combatant other values, another square or another phase."""

from collections.abc import Iterable
from copy import copy
from typing import Annotated

from phasekeeper.engine import waiting
from phasekeeper.engine.adjusting import adjustable
from phasekeeper.engine.declaring import INLINE, Id, Some
from phasekeeper.engine.forms import form_of
from phasekeeper.engine.offers import Field, Offer, field, offer, option
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report
from phasekeeper.engine.text import Text, say
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.corrections import (
    Change,
    changes_between,
    changes_report,
    changes_seen,
    resettle,
)
from phasekeeper.games.towers.model.results import Entered
from phasekeeper.games.towers.model.specs import Correction, TowersSpec
from phasekeeper.games.towers.model.state import Combatant
from phasekeeper.games.towers.rules import clock, flips, initiative, mana, wounds
from phasekeeper.games.towers.rules.acting import settle
from phasekeeper.games.towers.rules.command import TowersCommand
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.form_fields import target_field
from phasekeeper.games.towers.rules.gauges import gauges_of
from phasekeeper.games.towers.rules.recruiting import apply_spec
from phasekeeper.games.towers.rules.secrecy import with_schedule_seen

#: Bookkeeping, which isn't reported.
_UNREPORTED = ("rank", "held", "latecomer", "talents", "mana_spent", "mana_follows_pool", "tended")
POOLS = form_of(TowersSpec, only=("stun", "lethal", "mana", "fate_cards"))


class Corrected(Entered, kw_only=True):
    changes: list[Change]


def _yes_or_no(name: str, label: Text) -> Field:
    """Unlike a toggle, this can be left empty, to change nothing."""
    return field(name, "choice", label, options=[option(True, say("Yes")), option(False, say("No"))])


def _mana_by_type(play: Play) -> list[Field]:
    pools = {
        name: mana.pool_of(play.pack, each) for name, each in play.state.combatants.items() if each.stats.MANA
    }
    fields = [
        field(
            f"mana_left.{kind}",
            "number",
            say("{type} mana", type=label),
            min=0,
            advanced=True,
            only_with={"actor": holders},
        )
        for kind, label in mana.TYPE_NAMES.items()
        if (holders := [name for name, pool in pools.items() if len(pool) > 1 and pool.get(kind)])
    ]
    return adjustable(fields)


def _mount_field(play: Play) -> Field:
    mounts = [option(name, each.name) for name, each in play.state.combatants.items() if each.at]
    hint = say("It moves with its mount, until it makes a move of its own.")
    return field("rides", "choice", say("Rides"), options=mounts, hint=hint, advanced=True)


def _changes(play: Play, before: Combatant, after: Combatant) -> list[Change]:
    """Under the names that `set` takes."""
    found = [change for change in changes_between(before, after) if change.field not in _UNREPORTED]
    for change in found:
        if change.field == "class_rank":
            change.field = "rank"
        if change.field == "stats":
            change.before, change.after = before.stats.by_name(), after.stats.by_name()
    if before.mana_spent != after.mana_spent:
        found.append(Change("mana_left", *(mana.mana_left(play.pack, each) for each in (before, after))))
    return found


def _reschedule(play: Play, stood: bool, phase: int | None, result: Corrected) -> None:
    """Puts the clock right for a combatant whose values have just been set. `phase` is its new `next`."""
    state, actor = play.state, result.actor
    me = state.combatants[actor]
    if phase is not None and phase < state.phase:
        raise Refusal("invalid", say("The clock is already on phase {phase}.", phase=state.phase))
    if stood and not me.stands:
        waiting.excuse(play, actor)
        clock.place(state, actor, None)
    if not (state.started and me.stands):
        # Kept for when it starts or joins.
        if phase is not None and not me.defeated:
            me.next = phase
        return
    if not stood and phase is None:
        phase = me.next
    if not me.precedence:
        initiative.bring_in(play, actor, phase, result)
        return
    if not stood or phase not in (None, me.next):
        clock.place(state, actor, max(phase or 0, state.phase))
    result.ties = initiative.break_ties(play)


class Correct(TowersCommand[Corrected], kw_only=True):
    names = ("set",)
    adjusts = True

    actor: Id
    values: Annotated[Correction, Some(Correction, but=("profile",)), INLINE]

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        if context.is_gm and context.state.combatants:
            yield offer(
                {"do": "set"},
                say("Correct a combatant"),
                "correction",
                target_field(context, list(context.state.combatants), "actor"),
                *adjustable([*POOLS, field("next", "number", say("Next phase"), min=context.state.phase)]),
                *_mana_by_type(context),
                _mount_field(context),
                field(
                    "elevation",
                    "number",
                    say("Elevation"),
                    hint=say("In squares."),
                    fractional=True,
                    advanced=True,
                ),
                *form_of(TowersSpec, only=("height",)),
                _yes_or_no("defeated", say("Defeated")),
                _yes_or_no("hidden", say("Hidden")),
                _yes_or_no("reserve", say("In reserve")),
                _yes_or_no("flat_footed", say("Flat-footed")),
                hint=say("Type +8 for 8 more, or -3 for 3 less."),
                role="correct",
            )

    @classmethod
    def present_values(cls, context: Play, actor: str, stored: Json) -> Json:
        me = context.state.combatants[actor]
        return stored | {
            "stats": me.stats.by_name(),
            "rank": me.class_rank,
            "mana_left": mana.mana_left(context.pack, me),
        }

    @classmethod
    def full_values(cls, context: Play, checked: Json) -> dict[str, float]:
        # A command that changes what is full is taken at its word.
        if "stats" in checked or "weapons" in checked:
            return {}
        return {gauge.name: gauge.max for gauge in gauges_of(context.known(checked["actor"]))}

    def perform(self, play: Play) -> Corrected:
        state, values, me = play.state, self.values, play.known(self.actor)
        before, result = copy(me), Corrected(actor=self.actor, changes=[])
        apply_spec(play, self.actor, me, values)
        flips.ensure_deck(play, state.deck_of(self.actor))
        if values.defeated is None and before.left != me.left:
            me.defeated = wounds.is_spent(state.options, me)
        me.tended &= me.defeated
        if not me.defeated:
            me.fate = None
        if me.initiative is not None and (values.initiative is not None or before.stats.SS != me.stats.SS):
            me.precedence = (me.initiative, me.stats.SS)
        if me.at != before.at and state.pending and state.pending.result.actor == self.actor:
            # A paused mover whom the GM puts elsewhere stays there.
            state.pending.steps = []
        _reschedule(play, before.stands, values.next, result)
        resettle(play, before, me)
        result.changes = _changes(play, before, me) if play.is_read else []
        result.resumed = settle(play)
        return result

    def seen(self, play: Play, result: Corrected) -> Corrected | None:
        changes = changes_seen(play, result.actor, result.changes)
        return (
            with_schedule_seen(play, result, Corrected(actor=result.actor, changes=changes))
            if changes
            else None
        )

    def worded(self, play: Play, result: Corrected) -> Report | None:
        return changes_report(play, result.actor, result.changes)

"""Starting the fight: what the PCs carry over, and then initiative."""

from collections.abc import Iterable, Mapping
from typing import Literal

from phasekeeper.engine.declaring import Id
from phasekeeper.engine.offers import Field, Offer, field, offer, option
from phasekeeper.engine.records import Record
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, line, report
from phasekeeper.engine.text import Text, listed, say
from phasekeeper.games.shared.roster import knows_values
from phasekeeper.games.towers.model.results import Scheduled
from phasekeeper.games.towers.model.specs import Phase
from phasekeeper.games.towers.rules import carry_over, clock, initiative
from phasekeeper.games.towers.rules.command import Flipping
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.form_fields import real_cards
from phasekeeper.games.towers.rules.secrecy import with_schedule_seen

#: `carry` keeps everything, `reshuffle` all but the discards, and `rest` nothing.
Carry = Literal["carry", "reshuffle", "rest"]
_CARRIED = {
    "carry": say("Wounds, mana, ammunition, conditions and decks are carried over."),
    "reshuffle": say("Wounds, mana, ammunition and conditions are carried over. The decks are whole."),
    "rest": say("The PCs have rested."),
}


class CarriedOver(Record):
    how: Carry
    #: For the GM.
    actors: list[str] | None = None
    #: By PC, what a rest changed.
    healed: Mapping[str, Text] | None = None


class Started(Scheduled, kw_only=True):
    carried: CarriedOver | None


def _carry_field(play: Play) -> Field:
    healed = [
        say("{name} ({changes})", name=play.name(name), changes=changes)
        for name, changes in carry_over.healed_by_rest(play.state).items()
    ]
    rest = (
        say("Heals {who}. Conditions end, and the decks are whole", who=listed(healed))
        if healed
        else say("Nobody needs healing. Conditions end, and the decks are whole")
    )
    ways = [
        option("carry", say("Carry over"), say("Wounds, mana, ammunition, conditions and decks")),
        option("reshuffle", say("Reshuffle"), say("Carry over, but with whole decks")),
        option("rest", say("Rest"), rest),
    ]
    return field("carry", "choice", say("From the last fight"), options=ways, default="carry")


def _take_up(play: Play, how: Carry) -> CarriedOver | None:
    state = play.state
    carried = carry_over.carried_in(state)
    healed = carry_over.healed_by_rest(state) if how == "rest" else None
    for name, kept in carried.items():
        if how == "rest":
            carry_over.rest(state.combatants[name])
        else:
            carry_over.restore(play, name, kept, with_discards=how == "carry")
    state.carried = {}
    return CarriedOver(how, list(carried), healed) if carried else None


class Start(Flipping[Started], kw_only=True):
    names = ("start",)

    carry: Carry = "carry"
    #: First phases, for surprise.
    phases: dict[Id, Phase] = {}

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        state = context.state
        if state.started or not context.is_gm:
            return
        fighting = [name for name, each in state.combatants.items() if each.stands]
        fields = [_carry_field(context)] if state.carried else []
        hint = say("For surprise. Leave it empty to go by initiative.")
        for name in fighting:
            first = say("First phase: {name}", name=context.name(name))
            fields.append(field(f"phases.{name}", "number", first, hint=hint, min=0, advanced=True))
        if fighting:
            yield offer(
                {"do": "start"}, say("Start"), "flow", *fields, *real_cards(context, fighting), role="start"
            )

    def perform(self, play: Play) -> Started:
        state = play.state
        if state.started:
            raise Refusal("not-allowed", say("This fight has already started."))
        for name in self.phases:
            play.require_seen(name)
        carried = _take_up(play, self.carry)
        fighting = {name: each for name, each in state.combatants.items() if each.stands}
        if not fighting:
            raise Refusal("not-allowed", say("Nobody is in this fight yet. Add a combatant first."))
        turned = [initiative.flip_initiative(play, group) for group in initiative.groups_of(state, fighting)]
        ties, phases = initiative.break_ties(play), {}
        for name, each in fighting.items():
            first = max(initiative.INITIATIVE_BASE - each.precedence[0], state.options.earliest_phase)
            each.next = phases[name] = self.phases.get(name, first if each.next is None else each.next)
        state.started = True
        clock.give_mana(play, 1)
        clock.move_on(play, stop_for_holders=False)
        return Started(initiative=turned, ties=ties, phases=phases, carried=carried)

    def seen(self, play: Play, result: Started) -> Started | None:
        told = with_schedule_seen(play, result, Started(carried=None))
        if carried := result.carried:
            healed = {name: each for name, each in (carried.healed or {}).items() if knows_values(play, name)}
            told.carried = CarriedOver(carried.how, healed=healed if carried.healed else None)
        return told if told.phases or told.carried else None

    def worded(self, play: Play, result: Started) -> Report:
        words: list[Text] = []
        if result.carried:
            healed = (result.carried.healed or {}).items()
            words = [say("{name}: {changes}", name=play.name(name), changes=each) for name, each in healed]
            words.insert(0, _CARRIED[result.carried.how])
        return report(say("Initiative"), *(line(each, "note") for each in words))

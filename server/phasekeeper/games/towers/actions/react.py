"""Taking a reaction that is owed."""

from collections.abc import Iterable

from msgspec.structs import replace

from phasekeeper.engine.declaring import Id, Square, Word
from phasekeeper.engine.offers import Field, Offer, field, offer, option
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import Text, say
from phasekeeper.games.towers.model.results import Deed
from phasekeeper.games.towers.rules import pushing, reactions, uses
from phasekeeper.games.towers.rules.acting import settle
from phasekeeper.games.towers.rules.attack_plan import Modifiers
from phasekeeper.games.towers.rules.command import Flipping
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.form_fields import (
    attack_extras,
    condition_options,
    target_field,
    weapon_field,
)
from phasekeeper.games.towers.rules.opportunity import DECISION
from phasekeeper.games.towers.rules.reaction_plan import (
    Choices,
    ReactionPlan,
    entry_of,
    plan_reaction,
    spill_targets,
)
from phasekeeper.games.towers.rules.ruling import Ruling
from phasekeeper.games.towers.rules.secrecy import answer_seen
from phasekeeper.geometry.records import CoverLevel


def _fields(play: Play, command: "React", plan: ReactionPlan) -> list[Field]:
    reaction, does, found = plan.reaction, entry_of(play, plan.reaction), list[Field]()
    me = play.state.combatants[reaction.actor]
    if plan.step_to:
        squares = pushing.free_steps(play, reaction.actor, does.step)
        options = [option(list(at), f"[{at[0]}, {at[1]}]") for at in squares]
        found.append(
            field("to", "square", say("To"), hint=say("Pick a square."), options=options, required=True)
        )
    if plan.spill_onto:
        found.append(target_field(play, spill_targets(play, reaction)))
    if plan.inflict and does.inflict_one_of:
        options, first = condition_options(play, does.inflict_one_of), does.inflict_one_of[0]
        found.append(
            field("condition", "choice", say("Condition"), options=options, default=first, required=True)
        )
    if plan.attack:
        able = [name for name in me.weapons if replace(command, weapon=name).legal(play)]
        if len(able) > 1:
            found.append({**weapon_field(me, able), "default": able[0]})
        found += attack_extras(play, reaction.actor, [plan.attack.target])
    return found


def _hint(play: Play, plan: ReactionPlan) -> Text:
    name = plan.reaction.trait
    text = play.pack.traits[name].text or say("A reaction. It costs no phases.")
    price = uses.price_words(play, play.state.combatants[plan.reaction.actor], name)
    return say("{text} ({price})", text=text, price=price) if price else text


class React(Flipping[Deed], kw_only=True):
    names = ("react", "take-reaction")
    who = "actor"
    gives_way = True

    actor: Id
    #: Its trait. Left out, the first that is owed.
    reaction: Word | None = None
    weapon: Word | None = None
    to: Square | None = None
    target: Id | None = None
    condition: Word | None = None
    overrule: bool | None = None
    cover: CoverLevel | None = None
    modifiers: Modifiers | None = None

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        do = context.free_name(cls)
        for owed in context.state.waiting if do else ():
            command = cls(do=do, actor=owed.actor, reaction=owed.decision)
            if (
                owed.decision != DECISION
                and context.controls(owed.actor)
                and (plan := command.legal(context))
            ):
                name, trait, other = (
                    context.name(owed.actor),
                    context.pack.traits[owed.decision],
                    plan.reaction.other,
                )
                label = (
                    say(
                        "{name}: {action} at {target}",
                        name=name,
                        action=trait.name,
                        target=context.name(other),
                    )
                    if other and entry_of(context, plan.reaction).needs_other and not plan.spill_onto
                    else say("{name}: {action}", name=name, action=trait.name)
                )
                fields, hint = _fields(context, command, plan), _hint(context, plan)
                yield offer(command.written(), label, "prompt", *fields, hint=hint, preview=bool(plan.attack))

    def plan(self, play: Play, ruling: Ruling) -> ReactionPlan:
        for name in (self.actor, *([self.target] if self.target else ())):
            play.require_seen(name)
        choices = Choices(self.weapon, self.to, self.target, self.condition, self.cover, self.modifiers)
        return plan_reaction(play, reactions.owed_by(play, self.actor, self.reaction), choices, ruling)

    def legal(self, play: Play) -> ReactionPlan | None:
        try:
            return self.plan(play, Ruling())
        except Refusal:
            return None

    def perform(self, play: Play) -> Deed:
        ruling = Ruling(self.overrule)
        plan = self.plan(play, ruling)
        if plan.step_to and self.to is None:
            raise Refusal("invalid", say('Say where to step, with "to".'))
        done, resumed = reactions.take(play, plan), settle(play)
        return Deed(
            actor=self.actor, reaction=done.reaction, attack=done.attack, overruled=ruling.overruled or None,
            moved=resumed.moved if resumed else None, resumed=resumed,
        )  # fmt: skip

    def seen(self, play: Play, result: Deed) -> Deed | None:
        return answer_seen(play, result)

    def worded(self, play: Play, result: Deed) -> Report:
        """What it did is told with the result's other reactions."""
        label = play.pack.traits[result.reaction or ""].name
        return report(say("{name}: {action}", name=play.name(result.actor), action=label), actor=result.actor)

"""`roll`: a PC rolls for this round's points."""

from collections.abc import Iterator
from typing import Annotated

from phasekeeper.engine.authority import may_enter_cards
from phasekeeper.engine.declaring import Bounds, Items
from phasekeeper.engine.offers import Offer, field, offer
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, Term, line, report, summed, term, total
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.model import words
from phasekeeper.games.battle_moves.model.moves import ROLLED
from phasekeeper.games.battle_moves.model.results import ActorResult
from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.battle_moves.rules.battle import Battle
from phasekeeper.games.battle_moves.rules.commands import MemberCommand
from phasekeeper.games.battle_moves.rules.points import points_for, points_of, roll_terms
from phasekeeper.games.battle_moves.rules.secrecy import summary_seen
from phasekeeper.games.shared.blind.showing import figure


class Rolled(ActorResult):
    dice: list[int]
    terms: list[Term]
    total: int
    points: int


class Roll(MemberCommand[Rolled], kw_only=True):
    names = ("roll",)
    who = "actor"

    dice: Annotated[list[Annotated[int, Bounds(1, 6)]], Items(2, 2)] | None = None

    @classmethod
    def member_offers(cls, battle: Battle, actor: str) -> Iterator[Offer]:
        if battle.move not in ROLLED or battle.state.stage != "choosing" or points_of(battle, actor):
            return
        label = say("Roll + {stat}", stat=words.STATS[ROLLED[battle.move]])
        hint = say(
            "2d6, with a modifier of {modifier}: 10 or more gives 3 points, 7 to 9 gives 2, and less gives 1.",
            modifier=figure(total(roll_terms(battle, actor)), plus=True),
        )
        real = field("dice", "dice", say("Real dice"), total=2, advanced=True)
        fields = [real] if may_enter_cards(battle.context) else []
        yield offer({"do": "roll", "actor": actor}, label, "turn", *fields, hint=hint)

    def run(self, context: MovesContext) -> Rolled:
        battle, actor = self.own_battle(context, *ROLLED), self.actor
        battle.require_stage("choosing")
        if battle.combatants[actor].kind == "npc":
            raise Refusal("not-allowed", say("An NPC doesn't roll: it has a budget."))
        if actor in battle.state.dice:
            reason = say("{name} has already rolled this round.", name=context.name(actor))
            raise Refusal("not-allowed", reason)
        dice = context.happened["dice"] = self.dice or context.chance.roll(2)
        battle.state.dice = {**battle.state.dice, actor: dice}
        terms = [term(sum(dice), say("Dice")), *roll_terms(battle, actor)]
        rolled = total(terms)
        return Rolled(
            **battle.summary(), actor=actor, dice=dice, terms=terms, total=rolled, points=points_for(rolled)
        )

    def tell_own(self, context: MovesContext, result: Rolled) -> Rolled:
        return Rolled(
            **summary_seen(context, result),
            actor=result.actor,
            dice=result.dice,
            terms=result.terms,
            total=result.total,
            points=result.points,
        )

    def report_own(self, context: MovesContext, result: Rolled) -> Report:
        return report(
            say("{name} rolls", name=context.name(result.actor)),
            {"kind": "dice", "label": say("2d6"), "dice": result.dice, "kept": [0, 1]},
            summed(say("Roll"), result.terms),
            line(say("Points to spend: {points}.", points=result.points), "hit"),
            actor=result.actor,
        )

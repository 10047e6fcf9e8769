"""`budget`: an NPC's points each round. It describes the NPC, so it stands until the MC changes it again."""

from collections.abc import Iterator

from phasekeeper.engine.command import Command
from phasekeeper.engine.declaring import Id
from phasekeeper.engine.offers import Offer, field, offer
from phasekeeper.engine.records import Record
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, line, report
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.model import words
from phasekeeper.games.battle_moves.model.combatant import BUDGET_OPTIONS, Points
from phasekeeper.games.battle_moves.model.moves import ROLLED, Move
from phasekeeper.games.battle_moves.model.results import Beat
from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.battle_moves.rules.battle import Battle, battle_with
from phasekeeper.games.battle_moves.rules.commands import OfferedInBattle
from phasekeeper.games.battle_moves.rules.narration import spoken, with_beats
from phasekeeper.games.battle_moves.rules.points import void_wrong_spending
from phasekeeper.games.battle_moves.rules.secrecy import beats_seen
from phasekeeper.games.shared.blind.choosing import target_field
from phasekeeper.games.shared.blind.showing import those_seen


class BudgetSet(Record):
    actor: str
    points: int
    budget: int
    description: str | None
    #: If the NPC is in a battle.
    battle: str | None = None
    move: Move | None = None
    members: list[str] | None = None
    beats: list[Beat] | None = None


class SetBudget(OfferedInBattle, Command[MovesContext, BudgetSet]):
    names = ("budget",)

    actor: Id
    battle: Id | None = None
    points: Points | None = None
    #: The same as `points`, under the name that a combatant gives it.
    budget: Points | None = None
    reason: str | None = None

    @classmethod
    def mc_offers(cls, battle: Battle) -> Iterator[Offer]:
        npcs = [each for each in battle.choosers() if battle.combatants[each].kind == "npc"]
        if npcs and battle.move in ROLLED and battle.state.stage == "choosing":
            whose = target_field(battle.context, say("NPC"), npcs, "actor")
            points = field("points", "choice", say("Points"), options=BUDGET_OPTIONS, required=True)
            hint = say("Everyone is told.")
            yield offer({"do": "budget"}, say("Set an NPC's budget"), "aside", whose, points, hint=hint)

    def run(self, context: MovesContext) -> BudgetSet:
        context.require_running()
        context.require_seen(self.actor)
        npc, given = (
            context.state.combatants[self.actor],
            {each for each in (self.points, self.budget) if each},
        )
        if npc.kind != "npc":
            raise Refusal("not-allowed", say("Only an NPC has a budget. A PC rolls."))
        if len(given) != 1:
            raise Refusal("invalid", say('Give the budget as "points": 1, 2 or 3.'))
        npc.budget = given.pop()
        if (battle := battle_with(context, self.actor)) is None:
            return BudgetSet(self.actor, npc.budget, npc.budget, self.reason)
        for each in battle.squad(self.actor):
            battle.combatants[each].budget = npc.budget
        void_wrong_spending(battle)
        return BudgetSet(self.actor, npc.budget, npc.budget, self.reason, **battle.summary())

    def tell(self, context: MovesContext, result: BudgetSet) -> BudgetSet | None:
        if not context.sees(result.actor):
            return None
        told = BudgetSet(
            result.actor, result.points, result.budget, result.description, result.battle, result.move
        )
        told.members = result.members and those_seen(context, result.members)
        told.beats = result.beats and beats_seen(context, result.beats)
        return told

    def report(self, context: MovesContext, result: BudgetSet) -> Report | None:
        title = say(
            "{name}'s points each round: {points}", name=context.name(result.actor), points=result.points
        )
        card = report(
            title, line(words.BUDGETS[result.points]), *spoken(result.description), actor=result.actor
        )
        return with_beats(context, card, result.beats or ())

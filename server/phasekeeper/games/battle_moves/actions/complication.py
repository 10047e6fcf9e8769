"""`complication`: the MC says what goes wrong for a victim. Play never waits for it."""

from collections.abc import Iterator

from phasekeeper.engine.offers import Offer, field, offer
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.model import words
from phasekeeper.games.battle_moves.model.moves import VictimOutcome
from phasekeeper.games.battle_moves.model.results import ActorResult
from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.battle_moves.rules.battle import Battle, battle_with
from phasekeeper.games.battle_moves.rules.commands import Description, MemberCommand
from phasekeeper.games.battle_moves.rules.narration import spoken
from phasekeeper.games.battle_moves.rules.secrecy import summary_seen


class Complication(ActorResult):
    outcome: VictimOutcome
    description: str | None


class GiveComplication(MemberCommand[Complication], kw_only=True):
    names = ("complication",)

    description: Description | None = None

    @classmethod
    def mc_offers(cls, battle: Battle) -> Iterator[Offer]:
        for victim, outcome in battle.state.complications.items():
            answer = field("description", "text", words.COMPLICATIONS[outcome])
            yield offer(
                {"do": "complication", "actor": victim}, say("Give the complication"), "prompt", answer
            )

    def run(self, context: MovesContext) -> Complication:
        context.require_running()
        context.require_seen(victim := self.actor)
        battle = battle_with(context, victim)
        if battle is None or victim not in battle.state.complications:
            raise Refusal("not-allowed", say("{name} has no complication coming.", name=context.name(victim)))
        battle.state.complications = prompts = dict(battle.state.complications)
        outcome = prompts.pop(victim)
        return Complication(**battle.summary(), actor=victim, outcome=outcome, description=self.description)

    def tell_own(self, context: MovesContext, result: Complication) -> Complication:
        seen = summary_seen(context, result)
        return Complication(
            **seen, actor=result.actor, outcome=result.outcome, description=result.description
        )

    def report_own(self, context: MovesContext, result: Complication) -> Report:
        title = say("A complication for {name}", name=context.name(result.actor))
        return report(title, *spoken(result.description), actor=result.actor)

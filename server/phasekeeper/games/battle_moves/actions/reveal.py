"""`reveal`: opens the round's choices, and resolves them until somebody owes a decision."""

from collections.abc import Iterator

from msgspec import UNSET, UnsetType

from phasekeeper.engine import sealed
from phasekeeper.engine.offers import Offer, offer
from phasekeeper.engine.report import Report, line, report
from phasekeeper.engine.text import Text, listed, say
from phasekeeper.games.battle_moves.model import words
from phasekeeper.games.battle_moves.model.moves import VictimOutcome
from phasekeeper.games.battle_moves.model.results import BattleResult
from phasekeeper.games.battle_moves.model.state import MovesContext, SealedChoice
from phasekeeper.games.battle_moves.rules import cat_and_mouse, chase, massacre, rounds
from phasekeeper.games.battle_moves.rules.battle import Battle, named_battle
from phasekeeper.games.battle_moves.rules.commands import BattleCommand
from phasekeeper.games.battle_moves.rules.narration import name_or_someone
from phasekeeper.games.battle_moves.rules.secrecy import choices_seen, summary_seen
from phasekeeper.games.shared.blind.choosing import all_ready
from phasekeeper.games.shared.blind.showing import entries_seen, those_seen


class Revealed(BattleResult):
    round: int
    choices: dict[str, SealedChoice]
    #: In a massacre.
    unanimous: VictimOutcome | UnsetType | None = UNSET
    complications: dict[str, VictimOutcome | None] | None = None
    #: In the other moves.
    order: list[str] | None = None


class RevealChoices(BattleCommand[Revealed]):
    names = ("reveal",)
    reveals = True

    @classmethod
    def mc_offers(cls, battle: Battle) -> Iterator[Offer]:
        if battle.state.stage == "choosing" and all_ready(battle.context, battle.choosers()):
            yield offer(
                {"do": "reveal"}, say("Reveal"), "flow", hint=say("Shows every choice, and resolves them.")
            )

    def run(self, context: MovesContext) -> Revealed:
        battle = named_battle(context, self.battle)
        battle.require_stage("terrain", "choosing")
        choices = sealed.reveal(context, context.state.sealed, battle.choosers())
        battle.state.choices = {each: choices[battle.chooser_for(each)] for each in battle.standing()}
        battle.state.stage = "resolving"
        result = Revealed(**battle.summary(), round=battle.state.round, choices=choices)
        if battle.move == "massacre":
            massacre.reveal(battle)
            result.unanimous = massacre.unanimous(battle)
            result.complications = {
                each: battle.state.complications.get(each) for each in massacre.outcomes_of(battle)
            }
        else:
            result.order = (
                chase.reveal(battle) if battle.move == "hunters-chase" else cat_and_mouse.reveal(battle)
            )
        rounds.resume(battle)
        result.beats = battle.beats
        return result

    def tell_own(self, context: MovesContext, result: Revealed) -> Revealed:
        return Revealed(
            **summary_seen(context, result),
            round=result.round,
            choices=choices_seen(context, result.choices),
            unanimous=result.unanimous,
            complications=result.complications and entries_seen(context, result.complications),
            order=result.order and those_seen(context, result.order),
        )

    def report_own(self, context: MovesContext, result: Revealed) -> Report:
        lines = [line(_chosen(context, context.name(name), each)) for name, each in result.choices.items()]
        if result.unanimous:
            outcome = words.OUTCOMES[result.unanimous]
            lines.append(line(say("The victims are of one mind: {outcome}.", outcome=outcome), "hit"))
        if result.unanimous == "die":
            lines.append(line(say("The MC confirms the deaths."), "gm"))
        for victim, complication in (result.complications or {}).items():
            if complication:
                name, question = context.name(victim), words.COMPLICATIONS[complication]
                lines.append(line(say("MC, for {name}: {question}", name=name, question=question), "gm"))
        if result.move == "cat-and-mouse" and result.order and len(result.order) > 1:
            order = say("Lowest position shoots first: {names}.", names=context.names(result.order))
            lines.append(line(order, "note"))
        return report(say("{move}, round {round}", move=words.MOVES[result.move], round=result.round), *lines)


def _chosen(context: MovesContext, name: str, choice: SealedChoice) -> Text:
    if choice.want and choice.dread:
        want, dread = words.OUTCOMES[choice.want], words.OUTCOMES[choice.dread]
        return say("{name} wants: {want}. Dreads: {dread}.", name=name, want=want, dread=dread)
    if choice.outcome:
        return say("{name}: {chosen}.", name=name, chosen=words.OUTCOMES[choice.outcome])
    spent = []
    for point, count in (choice.points or {}).items():
        what = words.POINTS[point]
        if count > 1:
            what = say("{point} ×{count}", point=what, count=count)
        if point == "shoot":
            what = say(
                "{shot} at {target}", shot=what, target=name_or_someone(context, choice.target or None)
            )
        spent.append(what)
    return say("{name}: {chosen}.", name=name, chosen=listed(spent))

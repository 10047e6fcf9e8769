"""`suggest`: a choice or a decision for whoever owes one, or else the MC's next step."""

from collections.abc import Iterator

from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.analysis import choices, decisions, flow
from phasekeeper.games.battle_moves.analysis.weighing import Pick
from phasekeeper.games.battle_moves.model import words
from phasekeeper.games.battle_moves.model.moves import ROLLED
from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.battle_moves.rules.battle import Battle, all_battles, battle_with
from phasekeeper.games.battle_moves.rules.points import points_of
from phasekeeper.games.shared.blind.choosing import require_standing
from phasekeeper.games.shared.blind.suggesting import luck_for, nothing_to_decide
from phasekeeper.games.shared.suggesting import Suggest, Suggestion, plays_itself


class SuggestMove(Suggest[MovesContext]):
    def run(self, context: MovesContext) -> Suggestion:
        context.require_running()
        if self.actor is not None:
            require_standing(context, self.actor)
            battle = battle_with(context, self.actor)
            if found := battle and _for_member(battle, self.actor):
                return found
            raise nothing_to_decide(context, self.actor)
        if not (battles := all_battles(context)):
            return flow.between_battles(context)
        # One battle that waits for a player doesn't hold up the NPCs of another.
        steps = [next(_steps(battle)) for battle in battles]
        return max(steps, key=lambda each: (each.automatic, each.actor is not None))


def _plays_itself(battle: Battle, actor: str) -> bool:
    """A squad has one choice, so one who is played by hand keeps it for the MC."""
    return all(plays_itself(battle.combatants[each]) for each in battle.with_squad(actor))


def _steps(battle: Battle) -> Iterator[Suggestion]:
    """The most pressing first."""
    if battle.state.stage == "choosing":
        deciding = [each for each in battle.choosers() if each not in battle.context.state.sealed]
    elif battle.state.stage == "resolved":
        deciding = [each for each in battle.choosers() if _plays_itself(battle, each)]
    else:
        deciding = battle.owing()
    for actor in sorted(deciding, key=lambda each: not _plays_itself(battle, each)):
        if found := _for_member(battle, actor):
            yield found
    yield flow.next_step(battle)


def _for_member(battle: Battle, member: str) -> Suggestion | None:
    actor = member if member in battle.owing() else battle.chooser_for(member)
    if (pick := _pick(battle, actor)) is None:
        return None
    return Suggestion(
        command={"do": pick.command["do"], "actor": actor} | pick.command,
        label=pick.label,
        why=pick.why,
        actor=actor,
        automatic=_plays_itself(battle, actor),
        targets=[pick.command["target"]] if "target" in pick.command else (),
    )


def _pick(battle: Battle, actor: str) -> Pick | None:
    for owed in battle.context.state.waiting:
        if owed.actor == actor:
            return decisions.ANSWERS[owed.decision](battle, actor)
    if battle.state.stage != "choosing":
        return decisions.pursuit(battle, actor)
    luck = luck_for(battle.context, actor)
    if battle.move == "massacre":
        return choices.outcome(battle, actor, luck)
    if (points := points_of(battle, actor)) is None:
        label = say("Roll + {stat}", stat=words.STATS[ROLLED[battle.move]])
        return Pick({"do": "roll"}, label, say("{name} has to roll first.", name=battle.context.name(actor)))
    return choices.spending(battle, actor, points, luck)

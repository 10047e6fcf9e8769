"""`bonus`: the MC rewards a use of the terrain."""

from collections.abc import Iterator

from phasekeeper.engine.declaring import Id
from phasekeeper.engine.offers import Offer, field, offer, option
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, line, report
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.model import words
from phasekeeper.games.battle_moves.model.moves import ROLLED, BonusKind
from phasekeeper.games.battle_moves.model.results import ActorResult, Beat
from phasekeeper.games.battle_moves.model.state import Bonus, MovesContext
from phasekeeper.games.battle_moves.rules.battle import Battle
from phasekeeper.games.battle_moves.rules.commands import DESCRIPTION_FIELD, Description, MemberCommand
from phasekeeper.games.battle_moves.rules.narration import spoken
from phasekeeper.games.battle_moves.rules.points import points_of, void_wrong_spending
from phasekeeper.games.battle_moves.rules.secrecy import summary_seen
from phasekeeper.games.shared.blind.choosing import check_target, target_field
from phasekeeper.games.shared.blind.showing import if_seen


class Granted(ActorResult):
    bonus: BonusKind
    target: str | None
    description: str | None


class GrantBonus(MemberCommand[Granted], kw_only=True):
    names = ("bonus",)

    bonus: BonusKind
    target: Id | None = None
    description: Description | None = None

    @classmethod
    def mc_offers(cls, battle: Battle) -> Iterator[Offer]:
        if (
            battle.move not in ROLLED
            or battle.state.stage != "choosing"
            or not (standing := battle.standing())
        ):
            return
        who = target_field(battle.context, say("Who uses the terrain"), standing, "actor")
        own = [option(name, label) for name, label in words.BONUSES.items() if name != "enemy-roll"]
        which = field("bonus", "choice", say("Bonus"), options=own, required=True)
        lasts = say("It lasts this round, but position stays.")
        yield offer({"do": "bonus"}, say("Grant a bonus"), "aside", who, which, DESCRIPTION_FIELD, hint=lasts)
        if len(standing) > 1 and (
            rollers := [each for each in standing if battle.combatants[each].kind != "npc"]
        ):
            whose = target_field(battle.context, say("Whose roll"), rollers)
            who = who | {"default": next(each for each in standing if each != rollers[0])}
            command = {"do": "bonus", "bonus": "enemy-roll"}
            yield offer(command, words.BONUSES["enemy-roll"], "aside", who, whose, DESCRIPTION_FIELD)

    def run(self, context: MovesContext) -> Granted:
        battle, actor, target = self.own_battle(context, *ROLLED), self.actor, None
        battle.require_stage("choosing")
        if self.bonus == "enemy-roll":
            if (target := self.target) is None:
                raise Refusal("invalid", say('Name the "target" whose roll is lowered.'))
            battle.require_member(target)
            check_target(context, actor, target)
        before = points_of(battle, target or actor)
        battle.state.bonuses = [*battle.state.bonuses, Bonus(actor, self.bonus, target, self.description)]
        if self.bonus == "position":
            battle.shift(actor, 1, "gained")
        if (points := points_of(battle, target or actor)) != before:
            battle.note(Beat("new-points", target or actor, amount=points))
            void_wrong_spending(battle)
        return Granted(
            **battle.summary(), actor=actor, bonus=self.bonus, target=target, description=self.description
        )

    def tell_own(self, context: MovesContext, result: Granted) -> Granted:
        seen, target = summary_seen(context, result), if_seen(context, result.target)
        return Granted(
            **seen, actor=result.actor, bonus=result.bonus, target=target, description=result.description
        )

    def report_own(self, context: MovesContext, result: Granted) -> Report:
        what = words.BONUSES[result.bonus]
        if result.target:
            what = say("−1 to {name}'s roll", name=context.name(result.target))
        title = say("{name} uses the terrain", name=context.name(result.actor))
        return report(title, line(what), *spoken(result.description), actor=result.actor)

"""`join`: a latecomer, who chooses this round if the choices are still sealed, and otherwise from the next."""

from collections.abc import Iterator

from phasekeeper.engine.declaring import Word
from phasekeeper.engine.offers import Offer, field, offer, option
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.model import words
from phasekeeper.games.battle_moves.model.moves import Role
from phasekeeper.games.battle_moves.model.results import ActorResult
from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.battle_moves.rules.battle import (
    Battle,
    already_in_battle,
    battle_with,
    named_battle,
    unengaged,
)
from phasekeeper.games.battle_moves.rules.commands import MemberCommand
from phasekeeper.games.battle_moves.rules.secrecy import summary_seen
from phasekeeper.games.shared.blind.choosing import require_standing, target_field


class JoinedBattle(ActorResult):
    role: Role


class JoinBattle(MemberCommand[JoinedBattle], kw_only=True):
    names = ("join",)

    role: Word | None = None
    position: int = 0

    @classmethod
    def mc_offers(cls, battle: Battle) -> Iterator[Offer]:
        if free := unengaged(battle.context):
            who = target_field(battle.context, say("Who"), free, "actor")
            roles = [option(role, words.ROLES[role]) for role in battle.state.roles]
            role = field("role", "choice", say("Role"), options=roles, required=True)
            yield offer({"do": "join"}, say("Bring someone into the battle"), "correction", who, role)

    def run(self, context: MovesContext) -> JoinedBattle:
        battle, actor = named_battle(context, self.battle), self.actor
        require_standing(context, actor)
        if battle_with(context, actor):
            raise already_in_battle(context, actor)
        roles = battle.state.roles
        meant = [role for role in roles if self.role in (None, role)]
        if len(meant) != 1:
            reason = say(
                'Give a "role" of {move}: {roles}.', move=words.MOVES[battle.move], roles=", ".join(roles)
            )
            raise Refusal("invalid", reason)
        (role,), newcomer = meant, battle.combatants[actor]
        battle.state.roles = {**roles, role: [*roles[role], actor]}
        battle.state.choices = {
            name: choice for name, choice in battle.state.choices.items() if name != actor
        }
        newcomer.position, newcomer.in_sight, newcomer.part_of = self.position, True, None
        return JoinedBattle(**battle.summary(), actor=actor, role=role)

    def tell_own(self, context: MovesContext, result: JoinedBattle) -> JoinedBattle:
        return JoinedBattle(**summary_seen(context, result), actor=result.actor, role=result.role)

    def report_own(self, context: MovesContext, result: JoinedBattle) -> Report:
        return report(say("{name} joins the battle", name=context.name(result.actor)), actor=result.actor)

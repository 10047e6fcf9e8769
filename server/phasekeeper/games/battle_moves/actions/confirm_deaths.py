"""`confirm-deaths`: who dies, when every victim has chosen to."""

from collections.abc import Iterator
from typing import Annotated

from phasekeeper.engine import limits
from phasekeeper.engine.declaring import Id, Items
from phasekeeper.engine.offers import Offer, field, offer
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.model.results import BattleResult, Beat
from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.battle_moves.rules.battle import Battle, named_battle
from phasekeeper.games.battle_moves.rules.commands import BattleCommand
from phasekeeper.games.battle_moves.rules.groups import share_with_tokens
from phasekeeper.games.battle_moves.rules.secrecy import summary_seen
from phasekeeper.games.shared.blind.choosing import named_options
from phasekeeper.games.shared.blind.showing import those_seen


class Deaths(BattleResult):
    dead: list[str]


class ConfirmDeaths(BattleCommand[Deaths], kw_only=True):
    names = ("confirm-deaths",)

    victims: Annotated[list[Id], Items(most=limits.COMBATANTS, single=True, unique=True)] | None = None

    @classmethod
    def mc_offers(cls, battle: Battle) -> Iterator[Offer]:
        if options := named_options(battle.context, battle.state.dying):
            hint, npcs = say("A PC dies only if you say so."), _dying_npcs(battle)
            who = field("victims", "choices", say("Who dies"), options=options, default=npcs, hint=hint)
            # A form leaves an empty list out, which would mean the NPCs. So sparing all is an offer of its own.
            who |= {"required": True, "min": 1}
            yield offer({"do": "confirm-deaths"}, say("Confirm the deaths"), "prompt", who)
            yield offer({"do": "confirm-deaths", "victims": []}, say("Nobody dies"), "prompt")

    def run(self, context: MovesContext) -> Deaths:
        battle = named_battle(context, self.battle)
        if not battle.state.dying:
            raise Refusal("not-allowed", say("There are no deaths to confirm."))
        dead = _dying_npcs(battle) if self.victims is None else self.victims
        for victim in dead:
            battle.require_member(victim, "victims")
            battle.combatants[victim].dead = battle.combatants[victim].out = True
            share_with_tokens(battle.combatants, victim)
            battle.note(Beat("dies", victim))
        battle.state.dying = []
        return Deaths(**battle.summary(), dead=dead)

    def tell_own(self, context: MovesContext, result: Deaths) -> Deaths:
        return Deaths(**summary_seen(context, result), dead=those_seen(context, result.dead))

    def report_own(self, context: MovesContext, result: Deaths) -> Report:
        return report(say("The MC confirms the deaths"))


def _dying_npcs(battle: Battle) -> list[str]:
    return [each for each in battle.state.dying if battle.combatants[each].kind == "npc"]

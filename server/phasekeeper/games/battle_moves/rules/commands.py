"""What the actions are built on: where each is offered, and how its beats are told."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Generic, TypeVar, cast

from phasekeeper.engine import limits
from phasekeeper.engine.command import Command
from phasekeeper.engine.declaring import Id, Spelling
from phasekeeper.engine.offers import Field, Offer, Option, field, offer, option
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report
from phasekeeper.engine.text import Text, say
from phasekeeper.games.battle_moves.model.moves import Move
from phasekeeper.games.battle_moves.model.results import ActorResult, BattleResult, Beats
from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.battle_moves.rules.battle import Battle, battle_with
from phasekeeper.games.battle_moves.rules.narration import with_beats
from phasekeeper.games.battle_moves.rules.secrecy import beats_seen
from phasekeeper.games.shared.blind.choosing import BlindChoice, require_standing

R = TypeVar("R", bound=Beats)
K = TypeVar("K")
Description = Annotated[str, Spelling("text", limits.TEXT_LENGTH)]
DESCRIPTION_FIELD = field("description", "text", say("Description"))


def options_from(labels: Mapping[K, Text], hints: Mapping[K, Text] | None = None) -> list[Option]:
    return [option(value, label, hints[value] if hints else None) for value, label in labels.items()]


class OfferedInBattle:
    """No offer may depend on a sealed choice, only on whether one is in."""

    __slots__ = ()

    @classmethod
    def member_offers(cls, battle: Battle, actor: str) -> Iterable[Offer]:
        """For a standing member whom the viewer controls."""
        return ()

    @classmethod
    def lean_member_offers(cls, battle: Battle, actor: str) -> Iterable[Offer]:
        """The same choices, in a form that doesn't grow with the crowd."""
        return cls.member_offers(battle, actor)

    @classmethod
    def mc_offers(cls, battle: Battle) -> Iterable[Offer]:
        return ()


class WithBeats(OfferedInBattle, Command[MovesContext, Beats], Generic[R]):
    """A command about somebody hidden can set a round going again, so its beats are told even when it isn't."""

    def run(self, context: MovesContext) -> R:
        raise NotImplementedError

    def tell_own(self, context: MovesContext, result: R) -> R | None:
        """As `tell`. A `BattleResult` comes here only if the viewer sees its actor, or else some member."""
        return None

    def report_own(self, context: MovesContext, result: R) -> Report | None:
        """The card without its beats."""
        return None

    def tell(self, context: MovesContext, result: Beats) -> Beats | None:
        if _may_be_told(context, result) and (told := self.tell_own(context, cast(R, result))):
            return told
        seen = beats_seen(context, result.beats)
        return Beats(seen) if seen else None

    def report(self, context: MovesContext, result: Beats) -> Report | None:
        card = None if type(result) is Beats else self.report_own(context, cast(R, result))
        return with_beats(context, card, result.beats)


def _may_be_told(context: MovesContext, result: Beats) -> bool:
    if isinstance(result, ActorResult):
        return context.sees(result.actor)
    return not isinstance(result, BattleResult) or any(map(context.sees, result.members))


class BattleCommand(WithBeats[R], kw_only=True):
    battle: Id | None = None


class MemberCommand(BattleCommand[R], kw_only=True):
    actor: Id

    def own_battle(self, context: MovesContext, *moves: Move) -> Battle:
        return _battle_of(context, self.actor, self.battle, moves)


class RoundChoice(OfferedInBattle, BlindChoice[MovesContext], kw_only=True):
    battle: Id | None = None

    @classmethod
    def sealed_offer(cls, battle: Battle, actor: str, label: Text, *fields: Field) -> Offer:
        command = {"do": cls.names[0], "actor": actor}
        if actor in battle.context.state.sealed:
            return offer(command, say("Change the choice"), "aside", *fields, sealed=True)
        return offer(command, label, "turn", *fields, sealed=True)

    def own_battle(self, context: MovesContext, *moves: Move) -> Battle:
        battle = _battle_of(context, self.actor, self.battle, moves)
        battle.require_stage("choosing")
        battle.require_chooser(self.actor)
        return battle


def _battle_of(context: MovesContext, actor: str, named: str | None, moves: tuple[Move, ...]) -> Battle:
    """The actor must be standing, in a battle of one of `moves`."""
    context.require_running()
    require_standing(context, actor)
    if (battle := battle_with(context, actor)) is None:
        raise Refusal("not-allowed", say("{name} isn't in a battle.", name=context.name(actor)))
    if named not in (None, battle.name, battle.move):
        raise Refusal("invalid", say("{name} isn't in that battle.", name=context.name(actor)))
    battle.require_move(*moves)
    return battle

"""`choose`: the blind choice of a massacre."""

from collections.abc import Iterator

from phasekeeper.engine.offers import Offer, field
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.model import words
from phasekeeper.games.battle_moves.model.moves import VictimOutcome
from phasekeeper.games.battle_moves.model.state import MovesContext, SealedChoice
from phasekeeper.games.battle_moves.rules.battle import Battle
from phasekeeper.games.battle_moves.rules.commands import RoundChoice, options_from
from phasekeeper.games.shared.blind.choosing import Ready

_AS_VICTIM = options_from(words.OUTCOMES, words.OUTCOME_HINTS)
_AS_ATTACKER = options_from(words.OUTCOMES, words.OUTCOME_MEANINGS)
_WANT = say("−1 harm to all, if every victim does this and every attacker wants it.")
_DREAD = say("+1 harm to all, if any victim does this. It can't be what you want.")
_FIELDS = {
    "victims": [field("outcome", "choice", say("What you do"), options=_AS_VICTIM, required=True)],
    "attackers": [
        field(
            "want", "choice", say("What you want them to do"), options=_AS_ATTACKER, hint=_WANT, required=True
        ),
        field(
            "dread",
            "choice",
            say("What you dread they'll do"),
            options=_AS_ATTACKER,
            hint=_DREAD,
            required=True,
        ),
    ],
}


class Choose(RoundChoice, kw_only=True):
    names = ("choose",)

    want: VictimOutcome | None = None
    dread: VictimOutcome | None = None
    outcome: VictimOutcome | None = None

    @classmethod
    def member_offers(cls, battle: Battle, actor: str) -> Iterator[Offer]:
        if battle.move == "massacre" and battle.state.stage == "choosing":
            yield cls.sealed_offer(battle, actor, say("Choose"), *_FIELDS[battle.role_of(actor)])

    def run(self, context: MovesContext) -> Ready:
        if self.own_battle(context, "massacre").role_of(self.actor) == "victims":
            if self.want or self.dread or not self.outcome:
                raise Refusal("invalid", say('A victim chooses one "outcome", and nothing else.'))
        elif self.outcome or not (self.want and self.dread):
            raise Refusal("invalid", say('An attacker chooses one outcome to "want" and another to "dread".'))
        elif self.want == self.dread:
            raise Refusal("invalid", say("You can't dread what you want. Choose another."), path=["dread"])
        return self.seal(context, SealedChoice(self.want, self.dread, self.outcome))

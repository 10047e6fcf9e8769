"""Working the last attack out again, with the same cards and other modifiers."""

from collections.abc import Iterable, Sequence
from typing import cast

from phasekeeper.engine.offers import Offer, offer
from phasekeeper.engine.records import plain, typed
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json, pick
from phasekeeper.games.towers.actions.decline import Decline
from phasekeeper.games.towers.actions.opportunity_attack import OpportunityAttack
from phasekeeper.games.towers.model.results import Acted, AttackMade, Deed
from phasekeeper.games.towers.model.state import TowersState
from phasekeeper.games.towers.rules.acting import Action
from phasekeeper.games.towers.rules.action import Use
from phasekeeper.games.towers.rules.attack_plan import Modifiers
from phasekeeper.games.towers.rules.command import Flipping
from phasekeeper.games.towers.rules.context import Play, Purpose
from phasekeeper.games.towers.rules.form_fields import override_fields
from phasekeeper.games.towers.rules.opportunity import DECISION
from phasekeeper.games.towers.rules.reports import action_report
from phasekeeper.games.towers.rules.secrecy import (
    action_seen,
    answer_seen,
)
from phasekeeper.geometry.records import CoverLevel

_AMENDABLE = ("cover", "modifiers", "use", "overrule")
_ANSWERS: dict[str | None, type[OpportunityAttack | Decline]] = {
    DECISION: OpportunityAttack,
    "decline": Decline,
}


def _attacks_in(result: Deed) -> list[AttackMade]:
    """Every attack that a command resolved. A `decline` repeats its resumed action's."""
    struck = result.opportunity_attacks if isinstance(result, Acted) else None
    resumed = _attacks_in(result.resumed) if result.resumed else []
    return [*(struck or ()), *([result.attack] if result.attack else ()), *resumed]


def _cards_by_purpose(attacks: Iterable[AttackMade]) -> dict[Purpose, Sequence[str]]:
    found: dict[Purpose, Sequence[str]] = {}
    for attack in attacks:
        for shot, turned in [(None, attack.flip), *enumerate(each.defense_flip for each in attack.shots)]:
            found[attack.actor, attack.target, shot] = [*turned.cards, *(turned.spare or ())]
    return found


def _can_amend(play: Play) -> bool:
    return "attack" in (play.history.last_result() or ())


class Amend(Flipping[Deed], kw_only=True):
    names = ("amend",)

    cover: CoverLevel | None = None
    modifiers: Modifiers | None = None
    use: Use | None = None
    overrule: bool | None = None

    @classmethod
    def read_result(cls, stored: Json) -> Deed:
        return typed(stored, Acted if "action" in stored else Deed)

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        if context.is_gm and _can_amend(context):
            hint = say("Works the last attack out again, with the same cards.")
            fields = override_fields(advanced=False)
            yield offer({"do": "amend"}, say("Amend the last attack"), "correction", *fields, hint=hint)

    def perform(self, play: Play) -> Deed:
        if not _can_amend(play):
            raise Refusal(
                "not-allowed", say("The last command wasn't an attack. Undo back to the attack first.")
            )
        # The decks stay as they are: the cards already turned are used again, and any more come off the top.
        rewound = play.history.rewind(keep=("decks", "unseen"))
        play.state, play.counts = cast(TowersState, play.game.read_state(rewound.state)), True
        play.earlier = _cards_by_purpose(_attacks_in(self.read_result(rewound.result)))
        changes = pick(rewound.command | plain(self), *_AMENDABLE)
        again = play.read_command(rewound.command | changes)
        if isinstance(again, Decline) and (pending := play.state.pending):
            pending.command = type(pending.command).read(plain(pending.command) | changes)
        assert isinstance(again, Action | OpportunityAttack | Decline)
        result = again.perform(play)
        result.amends, result.amended = rewound.seq, again.do
        return result

    def seen(self, play: Play, result: Deed) -> Deed | None:
        return action_seen(play, result) if isinstance(result, Acted) else answer_seen(play, result)

    def worded(self, play: Play, result: Deed) -> Report:
        if isinstance(result, Acted):
            return action_report(play, result)
        return _ANSWERS[result.amended](do="", actor=result.actor).worded(play, result)

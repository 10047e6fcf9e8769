"""Working the last attack out again, with the same cards and other modifiers."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, cast

from msgspec.structs import replace

from phasekeeper.engine.context import Amendable
from phasekeeper.engine.offers import Field, Offer, field, offer, option
from phasekeeper.engine.records import plain, typed
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report
from phasekeeper.engine.text import Text, listed, say
from phasekeeper.engine.values import Json, pick
from phasekeeper.games.towers.actions.decline import Decline
from phasekeeper.games.towers.actions.opportunity_attack import OpportunityAttack
from phasekeeper.games.towers.actions.power import LeftOut
from phasekeeper.games.towers.actions.react import React
from phasekeeper.games.towers.model.results import Acted, AttackMade, Deed, Flip
from phasekeeper.games.towers.model.state import TowersState
from phasekeeper.games.towers.rules.acting import Action
from phasekeeper.games.towers.rules.action import Use
from phasekeeper.games.towers.rules.attack_plan import Modifiers
from phasekeeper.games.towers.rules.command import Flipping
from phasekeeper.games.towers.rules.context import Play, Purpose
from phasekeeper.games.towers.rules.flips import deck_name
from phasekeeper.games.towers.rules.form_fields import leave_out_field, override_fields, real_cards
from phasekeeper.games.towers.rules.power_cards import power_purpose
from phasekeeper.games.towers.rules.reports import action_report
from phasekeeper.games.towers.rules.secrecy import (
    action_seen,
    answer_seen,
)
from phasekeeper.geometry.records import CoverLevel

_AMENDABLE = ("cover", "modifiers", "use", "overrule", "leave_out")
#: These only say who is up, so an attack can be amended past them. They are given again afterwards.
_CLOCKWORK = ("advance", "hold", "release", "defer")
#: The cards already turned are used again, and any more come off the top.
_CARDS = ("decks", "unseen")


def _attack_flips(attack: AttackMade, reaction: str = "") -> Iterator[tuple[Purpose, Flip]]:
    for shot, turned in [(None, attack.flip), *enumerate(each.defense_flip for each in attack.shots)]:
        yield (attack.actor, attack.target, shot, reaction), turned


def _flips_in(result: Deed) -> dict[Purpose, Flip]:
    """Every flip that a command made. A `decline` repeats its resumed action's, and a `react` its reaction's."""
    found = _flips_in(result.resumed) if result.resumed else {}
    struck = result.opportunity_attacks if isinstance(result, Acted) else None
    for attack in (*(struck or ()), *([result.attack] if result.attack and not result.reaction else ())):
        found.update(_attack_flips(attack))
    for each in result.reactions or ():
        found.update(_attack_flips(each.attack, each.reaction) if each.attack else ())
    if isinstance(result, Acted) and result.power and result.power.flip:
        defenses = {each.target: each.defense.flip for each in result.power.targets if each.defense}
        for target, turned in [(None, result.power.flip), *defenses.items()]:
            found[power_purpose(result.actor, target)] = turned
    return found


def _last_attack(play: Play) -> Amendable | None:
    last = play.history.last_command(_CLOCKWORK)
    return last if last and last.result.keys() & {"attack", "power"} else None


def _rulings_on(play: Play, last: Amendable) -> Json:
    """The cover and modifiers that it has been given so far."""
    if last.command["do"] != "decline":
        return last.command
    paused: Json = play.history.rewind(_CLOCKWORK, _CARDS)["pending"]["command"]
    return paused | last.command


def _card_fields(play: Play, flips: dict[Purpose, Flip]) -> list[Field]:
    """They come out of their fold for a table that flipped real cards."""
    real = any(each.entered for each in flips.values())
    flippers = [name for purpose in flips for name in purpose[:2] if name in play.state.combatants]
    hint = say("Only the extra cards, if the change calls for more.")
    fields: list[Field] = [
        {**each, "hint": hint, "advanced": not real} for each in real_cards(play, flippers)
    ]
    ask = field("ask_for_cards", "toggle", say("Ask me for any extra cards"), default=True, required=True)
    return [*fields, ask] if real else fields


def _require_real_cards(play: Play, before: dict[Purpose, Flip], after: dict[Purpose, Flip]) -> None:
    """Refuses if a card was drawn from a deck that the table holds in its hands."""
    real = {each.deck for each in before.values() if each.entered}
    drawn: Counter[str] = Counter()
    for purpose, made in after.items():
        if made.deck in real and not made.entered:
            drawn[made.deck] += len(made.cards) - len(
                (play.earlier or {}).get(purpose, ())[: len(made.cards)]
            )
    owed: list[Text] = [
        say("{count} more from {deck}", count=count, deck=deck_name(play, deck))
        for deck, count in drawn.items()
        if count
    ]
    if owed:
        raise Refusal("invalid", say("Flip {cards}, and enter what comes up.", cards=listed(owed)))


def _give_again(play: Play, given: Json) -> None:
    """What it brought about was told at the time, so its result is dropped."""
    if given["do"] == "advance" and not play.state.stopped:
        return
    command = play.read_command(given)
    assert command is not None
    try:
        command.run(play)
    except Refusal:
        reason = say("That would change who has been up since. Undo back to the attack first.")
        raise Refusal("not-allowed", reason) from None


class Amend(Flipping[Deed], kw_only=True):
    names = ("amend",)

    #: `map` takes back a cover that was given before.
    cover: Literal[CoverLevel, "map"] | None = None
    modifiers: Modifiers | None = None
    use: Use | None = None
    overrule: bool | None = None
    leave_out: LeftOut | None = None
    #: Refuse, rather than draw from a deck whose cards were entered for this attack.
    ask_for_cards: bool = False

    @classmethod
    def read_result(cls, stored: Json) -> Deed:
        return typed(stored, Acted if "action" in stored else Deed)

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        if not (context.is_gm and (last := _last_attack(context))):
            return
        given, (cover, modifiers) = _rulings_on(context, last), override_fields(advanced=False)
        result, left_out = cls.read_result(last.result), list[Field]()
        if result.power and result.power.at:
            left_out.append(
                {**leave_out_field(context), "advanced": False, "default": given.get("leave_out") or []}
            )
        covers = [option("map", say("By the map")), *cover["options"]]
        yield offer(
            {"do": "amend"},
            say("Amend the last attack"),
            "correction",
            field("cover", "choice", cover["label"], options=covers, default=given.get("cover") or "map"),
            {**modifiers, "default": given.get("modifiers") or []},
            *left_out,
            *_card_fields(context, _flips_in(result)),
            hint=say("Works the last attack out again, with the same cards."),
            role="amend",
        )

    def run(self, context: Play) -> Deed:
        last, result = _last_attack(context), super().run(context)
        for given in last.since if last else ():
            _give_again(context, given)
        return result

    def perform(self, play: Play) -> Deed:
        if not (last := _last_attack(play)):
            raise Refusal(
                "not-allowed", say("The last command wasn't an attack. Undo back to the attack first.")
            )
        rewound = play.history.rewind(_CLOCKWORK, _CARDS)
        play.state, play.counts = cast(TowersState, play.game.read_state(rewound)), True
        before = _flips_in(self.read_result(last.result))
        play.earlier = {purpose: [*each.cards, *(each.spare or ())] for purpose, each in before.items()}
        changes = pick(last.command | plain(self), *_AMENDABLE)
        if changes.get("cover") == "map":
            changes["cover"] = None
        again = play.read_command(last.command | changes)
        if isinstance(again, Decline) and (pending := play.state.pending):
            pending.command = type(pending.command).read(plain(pending.command) | changes)
        assert isinstance(again, Action | OpportunityAttack | Decline | React)
        result = again.perform(play)
        after = _flips_in(replace(result, reactions=play.reacted))
        if self.ask_for_cards:
            _require_real_cards(play, before, after)
        for purpose in after.keys() & before.keys():
            after[purpose].entered |= before[purpose].entered
        result.amends, result.amended = last.seq, again.do
        return result

    def seen(self, play: Play, result: Deed) -> Deed | None:
        return action_seen(play, result) if isinstance(result, Acted) else answer_seen(play, result)

    def worded(self, play: Play, result: Deed) -> Report:
        if isinstance(result, Acted):
            return action_report(play, result)
        answer = play.read_command({"do": result.amended, "actor": result.actor})
        assert isinstance(answer, OpportunityAttack | Decline | React)
        return answer.worded(play, result)

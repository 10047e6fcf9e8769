"""Turning cards: from the service's decks, from real ones, or again for an amendment."""

from typing import NotRequired, TypedDict

from phasekeeper.engine import limits
from phasekeeper.engine.cards import FULL_DECK, RANKS, discards, remaining, reshuffled
from phasekeeper.engine.context import Context
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.games.towers.state import deck_of, fight_of

VALUES = {card: 15 if card[0] == "A" else RANKS.index(card[:-1]) + 2 for card in FULL_DECK}
_value_of = VALUES.__getitem__
#: Entered flips given as one list are filed under this, which no id can be.
IN_ORDER = "*"


class Flip(TypedDict):
    deck: str
    #: The number of cards after all modifiers, which can be 0 or less.
    count: int
    cards: list[str]
    #: The cards that count, best first.
    kept: list[str]
    reshuffled: NotRequired[bool]
    entered: NotRequired[bool]
    #: Turned before an amendment lowered the count.
    spare: NotRequired[list[str]]


def keeps_worst(options: Json, count: int) -> bool:
    return count < 1 and options["zero_cards"] == "keep-worst"


def cards_turned(options: Json, count: int) -> int:
    turned = count if count > 0 else 2 - count if keeps_worst(options, count) else 1
    if turned > limits.CARDS_IN_A_FLIP:
        reason = say(
            "A flip of {count} cards is past the limit of {limit}.",
            count=turned,
            limit=limits.CARDS_IN_A_FLIP,
        )
        raise Refusal("invalid", reason)
    return turned


def reshuffle(context: Context, deck: str, kept_out: list[str]) -> None:
    context.put(("decks", deck), reshuffled(context.chance, kept_out))
    context.put(("unseen", deck), [])


def reshuffle_unseen(context: Context, names: list[str] | None = None) -> None:
    """Shuffles what is left of these decks, or of all. The discards stay out."""
    decks = fight_of(context)["decks"]
    for name in names or decks:
        deck = decks[name]
        context.put(
            ("decks", name, "order"), discards(deck) + context.chance.shuffled(sorted(remaining(deck)))
        )


class Dealer:
    """Makes one command's flips.

    `entered` is what came up from real decks: cards by combatant or deck, or a list of flips in order.
    `earlier` holds the cards of the flips being amended, by purpose.
    """

    def __init__(self, context: Context, entered: Json | list[list[str]] | None = None) -> None:
        self.context = context
        self.earlier: dict[str, list[str]] = {}
        self._entered: dict[str, list[str]] = {}
        self._used: list[str] = []
        if isinstance(entered, list):
            self._entered[IN_ORDER] = [card for flip in entered for card in flip]
        elif entered:
            self._entered = {owner: list(cards) for owner, cards in entered.items()}

    def flip(
        self, combatant: str, count: int, purpose: str = "", keep: int = 1, secret: bool = False
    ) -> Flip:
        fight = fight_of(self.context)
        deck = deck_of(fight, combatant)
        turned = cards_turned(fight["options"], count)
        cards: list[str] = []
        flip: Flip = {"deck": deck, "count": count, "cards": cards, "kept": []}
        if earlier := self.earlier.get(purpose):
            cards += earlier[:turned]
            if len(earlier) > turned:
                flip["spare"] = earlier[turned:]
        if self._entered and (real := self._take_entered(combatant, deck, turned - len(cards))):
            flip["entered"] = True
            for card in real:
                self._pull(flip, card)
        while len(cards) < turned:
            self._draw(flip, turned - len(cards))
        if count < 1 and keeps_worst(fight["options"], count):
            flip["kept"] = [min(cards, key=_value_of)]
        else:
            flip["kept"] = sorted(cards, key=_value_of, reverse=True)[:keep]
        if secret:
            self.context.put(("unseen", deck), fight_of(self.context)["unseen"][deck] + cards)
        self._used.append(deck)
        return flip

    def _top_up(self, flip: Flip) -> tuple[list[str], int]:
        """The deck's order and its top, after a reshuffle if it was empty."""
        deck = fight_of(self.context)["decks"][flip["deck"]]
        if deck["drawn"] == len(FULL_DECK):
            reshuffle(self.context, flip["deck"], flip["cards"])
            flip["reshuffled"] = True
            deck = fight_of(self.context)["decks"][flip["deck"]]
        return deck["order"], deck["drawn"]

    def _draw(self, flip: Flip, wanted: int) -> None:
        order, drawn = self._top_up(flip)
        taken = order[drawn : drawn + wanted]
        self.context.put(("decks", flip["deck"], "drawn"), drawn + len(taken))
        # After a reshuffle, an amended flip could meet one of its own cards again.
        cards = flip["cards"]
        cards += [card for card in taken if card not in cards] if cards else taken

    def _take_entered(self, combatant: str, deck: str, wanted: int) -> list[str]:
        for owner in (combatant, deck, IN_ORDER):
            if queue := self._entered.get(owner):
                if not self.context.controls(deck):
                    if owner == IN_ORDER:
                        return []
                    raise Refusal("not-allowed", say("You can only enter cards from your own deck."))
                if len(queue) < wanted:
                    reason = say(
                        "{name} flips {wanted} cards here, but only {given} were entered.",
                        name=self.context.name(combatant),
                        wanted=wanted,
                        given=len(queue),
                    )
                    raise Refusal("invalid", reason)
                self._entered[owner] = queue[wanted:]
                return queue[:wanted]
        return []

    def _pull(self, flip: Flip, card: str) -> None:
        order, drawn = self._top_up(flip)
        if card not in order[drawn:] or card in flip["cards"]:
            reason = say(
                "{card} is already in the discards of the deck {deck}. If the real deck was shuffled, "
                "reshuffle this one too.",
                card=card,
                deck=flip["deck"],
            )
            raise Refusal("invalid", reason)
        rest = [other for other in order[drawn:] if other != card]
        self.context.put(("decks", flip["deck"], "order"), [*order[:drawn], card, *rest])
        self.context.put(("decks", flip["deck"], "drawn"), drawn + 1)
        flip["cards"].append(card)

    def finish(self) -> None:
        if self._entered and (left := [card for queue in self._entered.values() for card in queue]):
            reason = say(
                "These cards were entered, but no flip called for them: {cards}.", cards=" ".join(left)
            )
            raise Refusal("invalid", reason)
        if self._used and fight_of(self.context)["options"]["reshuffle"] == "every-action":
            for deck in dict.fromkeys(self._used):
                reshuffle(self.context, deck, [])

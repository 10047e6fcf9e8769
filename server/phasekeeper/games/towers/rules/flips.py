"""Turning cards: from the service's decks, from real ones, or again for an amendment."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Annotated

from phasekeeper.engine import limits
from phasekeeper.engine.cards import FULL_DECK, RANKS, Deck, reshuffled, stacked_deck
from phasekeeper.engine.declaring import Card, Cards, Id, Items
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import Text, say
from phasekeeper.games.towers.model.options import TowersOptions
from phasekeeper.games.towers.model.results import Flip
from phasekeeper.games.towers.model.state import GM_DECK
from phasekeeper.games.towers.rules.context import Play, Purpose

VALUES = {card: 15 if card[0] == "A" else RANKS.index(card[:-1]) + 2 for card in FULL_DECK}
_value_of = VALUES.__getitem__
_DECK, _MOST = len(FULL_DECK), limits.CARDS_IN_A_FLIP
#: What came up from real decks: a list of flips in order, or cards by combatant or deck.
RealCards = list[Cards] | dict[Id, Annotated[list[Card], Items(single=True)]]
#: Flips given as one list are filed under this, which no id can be.
_IN_ORDER = "*"


def keeps_worst(options: TowersOptions, count: int) -> bool:
    return count < 1 and options.zero_cards == "keep-worst"


def cards_turned(options: TowersOptions, count: int) -> int:
    turned = count if count > 0 else 2 - count if keeps_worst(options, count) else 1
    if turned > limits.CARDS_IN_A_FLIP:
        reason = say(
            "A flip of {count} cards is past the limit of {limit}.",
            count=turned,
            limit=limits.CARDS_IN_A_FLIP,
        )
        raise Refusal("invalid", reason)
    return turned


def ensure_deck(play: Play, name: str, top: Sequence[str] = ()) -> None:
    if name not in play.state.decks:
        play.state.decks[name], play.state.unseen[name] = stacked_deck(play.chance, top), []


def reshuffle(play: Play, deck: str, kept_out: Sequence[str] = ()) -> None:
    play.state.decks[deck], play.state.unseen[deck] = reshuffled(play.chance, kept_out), []


#: Every simulated fight begins from the same decks.
_in_order = lru_cache(maxsize=256)(sorted)


def reshuffle_unseen(play: Play, names: Iterable[str]) -> None:
    """Shuffles what is left of these decks. The discards stay out."""
    for name in names:
        deck = play.state.decks[name]
        deck.order = [*deck.discards, *play.chance.shuffled(_in_order(tuple(deck.remaining)))]


def seen_discards(play: Play, deck: str) -> Sequence[str]:
    """A player has not seen the cards turned for or against someone hidden."""
    gone = play.state.decks[deck].discards
    return gone if play.is_gm else [card for card in gone if card not in play.state.unseen[deck]]


def by_owner(real: RealCards) -> dict[str, list[str]]:
    if isinstance(real, list):
        return {_IN_ORDER: [card for each in real for card in each]}
    return dict(real)


def _best(cards: Sequence[str], keep: int) -> list[str]:
    if keep > 1:
        return sorted(cards, key=_value_of, reverse=True)[:keep]
    # For so few, a loop is quicker than `max` with a key.
    most = 0
    for card in cards:
        if (value := VALUES[card]) > most:
            best, most = card, value
    return [best]


def flip(
    play: Play,
    combatant: str,
    count: int,
    purpose: Purpose | None = None,
    keep: int = 1,
    secret: bool = False,
) -> Flip:
    state = play.state
    deck = state.decks[name := state.deck_of(combatant)]
    end = deck.drawn + count
    if 0 < count <= _MOST and end <= _DECK and not (play.earlier or play.entered):
        cards, deck.drawn = deck.order[deck.drawn : end], end
        made = Flip(name, count, cards, cards if count == 1 else _best(cards, keep))
    else:
        made = Flip(name, count, (), ())
        made.cards = cards = _gathered(play, made, combatant, purpose)
        made.kept = _best(cards, keep) if count > 0 else [min(cards, key=_value_of)]
    if secret:
        state.unseen[name] = [*state.unseen[name], *cards]
    play.decks_used.append(name)
    return made


def _gathered(play: Play, made: Flip, combatant: str, purpose: Purpose | None) -> list[str]:
    """An amended flip's own cards come first, then real ones, then the deck's, reshuffled if it runs out."""
    turned = cards_turned(play.state.options, made.count)
    earlier = play.earlier.get(purpose, ()) if play.earlier and purpose else ()
    cards, made.spare = list(earlier[:turned]), earlier[turned:] or None
    for card in _take_entered(play, combatant, made.deck, turned - len(cards)):
        made.entered = True
        _pull(_topped_up(play, made, cards), card, deck_name(play, made.deck), cards)
    while len(cards) < turned:
        deck = _topped_up(play, made, cards)
        taken = deck.order[deck.drawn : deck.drawn + turned - len(cards)]
        deck.drawn += len(taken)
        # After a reshuffle, an amended flip could meet one of its own cards again.
        cards += [card for card in taken if card not in cards]
    return cards


def _topped_up(play: Play, made: Flip, cards: list[str]) -> Deck:
    if play.state.decks[made.deck].drawn == _DECK:
        reshuffle(play, made.deck, cards)
        made.reshuffled = True
    return play.state.decks[made.deck]


def _take_entered(play: Play, combatant: str, deck: str, wanted: int) -> list[str]:
    entered = play.entered or {}
    for owner in (combatant, deck, _IN_ORDER):
        if not (queue := entered.get(owner)):
            continue
        if not play.controls(deck):
            if owner == _IN_ORDER:
                return []
            raise Refusal("not-allowed", say("You can only enter cards from your own deck."))
        if len(queue) < wanted:
            reason = say(
                "{name} flips {wanted} cards here, but only {given} were entered.",
                name=play.name(combatant),
                wanted=wanted,
                given=len(queue),
            )
            raise Refusal("invalid", reason)
        entered[owner] = queue[wanted:]
        return queue[:wanted]
    return []


def deck_name(play: Play, deck: str) -> Text:
    return say("the GM's deck") if deck == GM_DECK else say("{name}'s deck", name=play.name(deck))


def _pull(deck: Deck, card: str, name: Text, cards: list[str]) -> None:
    if card not in deck.remaining or card in cards:
        reason = say(
            "{card} is already in the discards of {deck}. If the real deck was shuffled, "
            "reshuffle this one too.",
            card=card,
            deck=name,
        )
        raise Refusal("invalid", reason)
    deck.order = [*deck.discards, card, *(other for other in deck.remaining if other != card)]
    deck.drawn += 1
    cards.append(card)


def require_all_dealt(entered: dict[str, list[str]]) -> None:
    if left := [card for queue in entered.values() for card in queue]:
        reason = say("These cards were entered, but no flip called for them: {cards}.", cards=" ".join(left))
        raise Refusal("invalid", reason)


def reshuffle_used(play: Play) -> None:
    for deck in dict.fromkeys(play.decks_used):
        reshuffle(play, deck)
    play.decks_used = []

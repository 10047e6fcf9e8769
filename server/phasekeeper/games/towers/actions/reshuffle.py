"""Putting a deck's discards back, or shuffling only what is left of it."""

from collections.abc import Iterable

from phasekeeper.engine.declaring import Id
from phasekeeper.engine.offers import Offer, field, offer, option
from phasekeeper.engine.refusal import unknown
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import listed, say
from phasekeeper.games.towers.model.results import Result
from phasekeeper.games.towers.model.state import GM_DECK
from phasekeeper.games.towers.rules import flips
from phasekeeper.games.towers.rules.command import TowersCommand
from phasekeeper.games.towers.rules.context import Play


class Reshuffled(Result, kw_only=True):
    decks: list[str]
    keep_discards: bool = False


class Reshuffle(TowersCommand[Reshuffled], kw_only=True):
    names = ("reshuffle",)

    #: Left out, all of them.
    deck: Id | None = None
    keep_discards: bool = False

    @classmethod
    def offers(cls, context: Play) -> Iterable[Offer]:
        if not context.is_gm:
            return
        decks = [
            option(name, say("The GM's deck") if name == GM_DECK else context.name(name))
            for name in context.state.decks
        ]
        deck = field(
            "deck", "choice", say("Deck"), options=decks, hint=say("Leave it empty for all of them.")
        )
        yield offer({"do": "reshuffle"}, say("Reshuffle"), "correction", deck)
        if context.history.put_seen_cards_back():
            hint = say("Everyone has seen the cards that Undo put back on top. The discards stay out.")
            yield offer(
                {"do": "reshuffle", "keep_discards": True}, say("Shuffle the cards left"), "aside", hint=hint
            )

    def perform(self, play: Play) -> Reshuffled:
        if self.deck and self.deck not in play.state.decks:
            raise unknown(say("deck"), self.deck, play.state.decks)
        chosen = [self.deck] if self.deck else list(play.state.decks)
        if self.keep_discards:
            flips.reshuffle_unseen(play, chosen)
        else:
            for deck in chosen:
                flips.reshuffle(play, deck)
        return Reshuffled(decks=chosen, keep_discards=self.keep_discards)

    def seen(self, play: Play, result: Reshuffled) -> Reshuffled | None:
        decks = [deck for deck in result.decks if deck == GM_DECK or play.sees(deck)]
        return Reshuffled(decks=decks, keep_discards=result.keep_discards) if decks else None

    def worded(self, play: Play, result: Reshuffled) -> Report:
        decks = listed([flips.deck_name(play, deck) for deck in result.decks])
        if result.keep_discards:
            return report(say("The GM shuffles the cards left: {decks}", decks=decks))
        return report(say("The GM reshuffles: {decks}", decks=decks))

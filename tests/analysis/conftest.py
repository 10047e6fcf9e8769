import pytest

from phasekeeper.engine import cards
from phasekeeper.games.towers.analysis import contest, later_defense
from phasekeeper.games.towers.analysis import odds as attack_odds
from phasekeeper.games.towers.analysis.piles import pile_of
from phasekeeper.games.towers.rules import flips


@pytest.fixture
def small_deck(monkeypatch):
    """Makes a whole deck a few cards, so that every reshuffle can be played too."""

    def use(deck):
        monkeypatch.setattr(cards, "FULL_DECK", deck)
        monkeypatch.setattr(flips, "_DECK", len(deck))
        for module in (contest, later_defense, attack_odds):
            monkeypatch.setattr(module, "WHOLE_DECK", pile_of(deck))

    caches = [each for each in vars(attack_odds).values() if hasattr(each, "cache_clear")]
    for cache in caches:
        cache.cache_clear()
    yield use
    for cache in caches:
        cache.cache_clear()

"""99 Towers: a phase clock, and flips from decks that remember their discards."""

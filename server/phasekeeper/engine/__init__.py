"""What every game shares: the encounter, its log, refusals, cards, dice and secrets."""

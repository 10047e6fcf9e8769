"""`suggest` in 99 Towers."""

from phasekeeper.formats.games import game_named

GAME = game_named("99-towers")

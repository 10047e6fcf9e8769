"""Playing a fight by `suggest` alone."""

from phasekeeper.formats.games import game_named

GAME = game_named("99-towers")


def give(encounter, command, viewer=None):
    return encounter.apply(GAME.read_command(command, encounter.state["pack"]), viewer).result


def suggested(encounter, **fields):
    return give(encounter, {"do": "suggest", **fields})


def follow(encounter, most=2_000):
    """Yields each suggestion, and then takes it, until the fight has ended."""
    for _ in range(most):
        if encounter.state["ended"]:
            return
        suggestion = suggested(encounter)
        yield suggestion
        give(encounter, suggestion["command"])
    raise AssertionError(f"The fight isn't over after {most} commands.")

"""A crowd in each game, at a moment when every one of it has something on offer."""

_PROFILES = {"99-towers": "bandit", "tactics": "thug", "battle-moves": "thug"}
CROWD_GAMES = tuple(_PROFILES)


def crowd(rules, count):
    """The scenario, and the commands that bring it to that moment."""
    combatants = {
        f"npc-{number}": {
            "profile": _PROFILES[rules],
            "side": "ab"[number % 2],
            "at": [number % 20 * 2, number // 20 * 2],
        }
        for number in range(count)
    }
    stalking = {"do": "begin", "move": "cat-and-mouse", "roles": {"players": list(combatants)}}
    commands = {
        "99-towers": [{"do": "start"}],
        "tactics": [],
        "battle-moves": [
            stalking | {"npcs_choose_as_one": False},
            {"do": "terrain", "features": ["precipice"]},
        ],
    }
    return {"rules": rules, "seed": 1, "map": {"size": [40, 20]}, "combatants": combatants}, commands[rules]

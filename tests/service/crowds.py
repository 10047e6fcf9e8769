"""A crowd in each game, at a moment when every one of it has something on offer."""

_PROFILES = {"99-towers": "bandit", "tactics": "thug", "battle-moves": "thug"}
CROWD_GAMES = tuple(_PROFILES)
#: Cat and mouse after its round, when a third have made a break and a third follow one each.
BREAKING = "battle-moves, making a break"


def _breaks(names):
    hide = {"points": {"hide": 1, "high-ground": 1}}
    breakers, followers = names[1::3], names[2::3]
    return [
        {"do": "spend", "actor": names[0], "points": {"high-ground": 2}},
        *({"do": "spend", "actor": name, **hide} for name in names[1:]),
        {"do": "reveal"},
        *({"do": "leave", "actor": name, "how": "break"} for name in breakers),
        *({"do": "follow", "actor": a, "target": b} for a, b in zip(followers, breakers, strict=False)),
    ]


def crowd(moment, count):
    """The scenario, and the commands that bring it to that moment."""
    rules = moment.partition(",")[0]
    combatants = {
        f"npc-{number}": {
            "profile": _PROFILES[rules],
            "side": "ab"[number % 2],
            "at": [number % 20 * 2, number // 20 * 2],
        }
        for number in range(count)
    }
    stalking = [
        {"do": "begin", "move": "cat-and-mouse", "roles": {"players": list(combatants)}},
        {"do": "terrain", "features": ["precipice"]},
    ]
    commands = {
        "99-towers": [{"do": "start"}],
        "tactics": [],
        "battle-moves": stalking,
        BREAKING: stalking + _breaks(list(combatants)),
    }
    return {"rules": rules, "seed": 1, "map": {"size": [40, 20]}, "combatants": combatants}, commands[moment]

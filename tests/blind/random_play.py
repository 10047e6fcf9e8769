"""Plays either blind game at random, from nothing but what is on offer."""

from tests.blind.fights import BlindFight, npc, pc

#: Its name is found in no word of the games, so that a search for it finds only leaks.
HIDDEN = "zorblat"
_GUNS = {"gun": {"damage": 1, "ranged": True}, "club": {"damage": 1}}
_CASTS = {
    "tactics": {
        "ann": pc(pool=5, armor=2, weapons=_GUNS, at=[0, 0]),
        "bob": pc(pool=3, armor=2, at=[1, 2]),
        "cy": npc(pool=4, armor=1, weapons=_GUNS, at=[9, 0]),
        HIDDEN: npc(pool=4, armor=1, weapons=_GUNS, at=[7, 2], hidden=True),
    },
    "battle-moves": {
        "ann": pc(weapon_harm=1, stats={"hard": 1, "sharp": 2}, harm_limit=12),
        "bob": pc(weapon_harm=2, armor=1, harm_limit=12),
        "cy": npc(weapon_harm=1, size="small", harm_limit=9),
        "dee": npc(weapon_harm=1, ap=True, budget=3, harm_limit=9),
        HIDDEN: npc(weapon_harm=2, hidden=True, harm_limit=9),
    },
}
GAMES = tuple(_CASTS)
_WEIGHTS = {"prompt": 30, "turn": 30, "flow": 30, "aside": 4, "correction": 0.5}
#: So that fights last, and reach the rarer decisions.
_OWN_WEIGHTS = {
    "end-fight": 0,
    "end": 0.7,
    "remove": 0.1,
    "options": 0.2,
    "undo": 2,
    "redo": 20,
    "follow": 60,
}


def new_fight(rules):
    ground = {"size": [12, 3], "walls": [{"from": [5, 1], "to": [5, 3]}], "props": [{"at": [8, 0]}]}
    return BlindFight(rules, _CASTS[rules], map=ground)


def _points(field, luck):
    pool = [option["value"] for option in field["options"] for _ in range(option["max"])]
    spent = luck.sample(pool, field["total"])
    return {point: spent.count(point) for point in spent}


def _value(field, luck, taken):
    """`taken` is what other fields of the form hold: nobody has two roles, and nothing is wanted and dreaded."""
    values = [option["value"] for option in field.get("options", ()) if option["value"] not in taken]
    match field["kind"]:
        case "choice" | "target":
            return luck.choice(values) if values else None
        case "choices":
            fewest = field.get("min", 0)
            return luck.sample(values, luck.randint(fewest, max(fewest, len(values) - 1)))
        case "points":
            return _points(field, luck)
        case "number":
            return luck.randint(field.get("min", -2), min(field.get("max", 9), field.get("min", 0) + 4))
        case "toggle":
            return luck.random() < 0.5
        case "dice":
            return [luck.randint(1, 6) for _ in range(field["total"])]
        case "text":
            return f"word-{luck.randrange(10**9)}"
    return {}


def filled_in(offer, luck):
    command, taken = dict(offer["command"]), []
    for field in offer["fields"]:
        wanted = field.get("required") or luck.random() < (0.1 if offer["group"] == "correction" else 0.5)
        if not wanted or field["name"] in ("hidden", "npcs_as_one"):
            continue
        # NPCs who choose as one need somebody else in the battle.
        if field["name"] == "npcs_choose_as_one" and not {"ann", "bob"} & set(taken):
            continue
        value = _value(field, luck, taken)
        if value is None:
            return None
        taken += value if isinstance(value, list) else [value] * isinstance(value, str)
        section, _, key = field["name"].rpartition(".")
        (command.setdefault(section, {}) if section else command)[key] = value
    return command


def next_move(fight, luck):
    """An offer, the command made of it, and the player who gives it, or None for the GM."""
    while True:
        player = luck.choice([None, None, ["ann"], ["bob"]])
        offers = fight.view(*(player or ()))["offers"]
        weights = [_OWN_WEIGHTS.get(each["command"]["do"], _WEIGHTS[each["group"]]) for each in offers]
        if player and not any(each["group"] in ("turn", "prompt") for each in offers) and luck.random() < 0.7:
            continue
        if offers:
            (offer,) = luck.choices(offers, weights)
            if command := filled_in(offer, luck):
                return offer, command, player

"""A small fight with powers, for the page and for Foundry."""

_PACK = {
    "actions": {
        # No card can stop it.
        "gust": {
            "kind": "power",
            "cost": 3,
            "range": 12,
            "area": {"burst": 1},
            "push": 2,
            "attack": "SA",
            "effects": [{"attack_shift": 20}],
        },
        "breath": {"kind": "power", "cost": 6, "mana": 2, "area": {"cone": 6}, "attack": "SA", "damage": 4},
        "rally-here": {"kind": "power", "cost": 1, "range": 3, "area": {"burst": 0}, "mark": "rally"},
    },
    "traits": {
        "sidestep": {"text": "Step away when hit.", "reactions": [{"after": "being-hit", "step": 1}]},
        "rally": {"text": "Mark a square to hold."},
        "omens": {"text": "Ask the GM one question.", "reminder": True},
    },
}
START = {"do": "start", "phases": {"mira": 0, "tom": 20, "orc": 21, "imp": 22, "spy": 23}}


def mages(**map_keys):
    """Mira is up, next to a door. Tom stands by the orc and the imp, and so does a hidden spy."""
    stats = {"STUN": 40, "LETHAL": 20}
    powers = ["bolt", "burst", "healing-touch", "ward", "gust", "breath", "grenade", "rally-here"]
    pc = {"kind": "pc", "stats": stats, "weapons": {"pistol": "pistol"}}
    mage = {"stats": stats | {"MANA": 9, "SA": 3}, "powers": powers, "traits": ["omens"]}
    walls = [
        {"from": [0, 2], "to": [2, 2]},
        {"from": [2, 2], "to": [3, 2], "door": "closed", "name": "gate"},
        {"from": [3, 2], "to": [9, 2]},
    ]
    return {
        "rules": "99-towers",
        "title": "Mages",
        "seed": 1,
        "packs": [{"builtin": "powers"}, _PACK],
        "map": {"size": [18, 9], "walls": walls, **map_keys},
        "combatants": {
            "mira": pc | mage | {"at": [2, 3]},
            "tom": pc | {"at": [6, 4], "traits": ["sidestep"]},
            "orc": {"stats": stats, "at": [8, 4], "powers": ["gust"]},
            "imp": {"stats": stats, "at": [9, 3]},
            "spy": {"stats": stats, "at": [8, 5], "hidden": True},
        },
    }

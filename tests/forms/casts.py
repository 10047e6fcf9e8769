"""Fights in which the rarer offers come up soon. The examples are toured too, so a game needs none here."""

from tests.blind.fights import npc, pc

_GUNS = {"right": "pistol", "left": {"type": "pistol", "off_hand": True}, "knife": "knife"}
_STATS = {"SS": 2, "STUN": 40, "LETHAL": 20}
_TOWERS = {
    "rules": "99-towers",
    "map": {"size": [14, 7], "walls": [{"from": [7, 2], "to": [7, 4], "door": "closed", "name": "gate"}]},
    "packs": [{"traits": {"lucky": {"uses": 3, "effects": [{"attack_shift": 1}]}}}],
    "combatants": {
        "ann": pc(
            at=[2, 2],
            stats=_STATS,
            weapons=_GUNS,
            ammo={"right": 3, "left": 3},
            traits=["two-guns-blazing", "charging-fire", "lucky"],
            conditions=["burning", "dazed"],
        ),
        "bob": pc(
            at=[3, 4], stats={"STUN": 1, "LETHAL": 1, "PD": 0}, weapons=["knife"], conditions=["prone"]
        ),
        "cy": npc(at=[3, 3], stats=_STATS, weapons=_GUNS),
        "dee": npc(at=[6, 2], stats={"STUN": 2, "LETHAL": 2}, weapons=["longblade"]),
        "lurker": npc(at=[1, 5], weapons=["knife"], hidden=True, group="gang"),
        "fallen": npc(at=[12, 1], defeated=True),
        "late": npc(at=[10, 3], reserve=True, group="gang"),
    },
    "carried": {"ann": {"stun": 30}},
}
_STRIKE = {
    "do": "attack",
    "actor": "ann",
    "target": "cy",
    "weapon": "knife",
    "modifiers": [{"name": "Sure", "shift": 20}],
}
_REACTIONS = {
    "sidestep": {"reactions": [{"after": "hitting", "step": 1}]},
    "hex": {"reactions": [{"after": "hitting", "inflict_one_of": ["dazed", "prone"]}]},
    "again": {"uses": 1, "reactions": [{"after": "hitting", "attack": True}]},
    "cleave": {"reactions": [{"after": "felling", "spill": True}]},
}
_FOES = {
    "dee": npc(at=[4, 2], stats=_STATS, skills={"hide": 2, "lie": 1}),
    "eve": npc(at=[3, 3], stats=_STATS),
}


def _reacting(trait, **cy):
    """Ann has just hit Cy, and owes this reaction."""
    ann = pc(at=[2, 2], stats={"PA": 1, "PX": 5}, weapons=["knife", "longblade"], traits=[trait, "lucky"])
    return {
        "rules": "99-towers",
        "map": {"size": [8, 6]},
        "packs": [{"traits": _REACTIONS}, *_TOWERS["packs"]],
        "combatants": {"ann": ann, "cy": npc(at=[3, 2], stats={"PD": 1, **cy}), **_FOES},
        "steps": [{"do": "start", "phases": {"ann": 0, "cy": 9, "dee": 9, "eve": 9}}, _STRIKE],
    }


_CASTER = {
    "rules": "99-towers",
    "map": {"size": [8, 6], "walls": [{"from": [2, 2], "to": [2, 3], "door": "closed", "name": "gate"}]},
    "packs": [*_TOWERS["packs"], {"builtin": "powers"}],
    "combatants": {
        "ann": pc(
            at=[2, 2],
            stats={"SA": 2},
            mana_pool={"fire": 6, "air": 2},
            powers=["bolt", "burst"],
            traits=["lucky"],
            skills={"spot": 2, "climb": {"rank": 1, "aspect": "HS"}},
        ),
        "bob": pc(at=[6, 4], stun=0, lethal=0),
        **_FOES,
    },
    "steps": [
        {"do": "start", "phases": {"ann": 0, "dee": 9, "eve": 9}},
        {"do": "heal", "targets": ["bob"], "stun": 5, "lethal": 2},
    ],
}
_HOLDERS = {
    "rules": "99-towers",
    "combatants": {"ann": pc(), "bob": pc(), "cy": npc()},
    "steps": [
        {"do": "start", "phases": {"ann": 0, "bob": 1, "cy": 2}},
        *({"do": do, "actor": name} for do in ("hold", "release") for name in ("ann", "bob")),
    ],
}
_ARMS = {"gun": {"damage": 1, "ranged": True}, "club": {"damage": 1}}
_TACTICS = {
    "rules": "tactics",
    "combatants": {
        "ann": pc(pool=5, armor=2, weapons=_ARMS, wounds=["serious"]),
        "bob": pc(pool=3, armor=2),
        "cy": npc(pool=4, armor=1, weapons=_ARMS),
        "dee": npc(pool=4, armor=1, weapons=_ARMS),
    },
}
_MOVES = {
    "rules": "battle-moves",
    "combatants": {
        "ann": pc(weapon_harm=1, stats={"hard": 1, "sharp": 2}, harm_limit=12, harm=1),
        "bob": pc(weapon_harm=2, armor=1, harm_limit=12),
        "cy": npc(weapon_harm=1, size="small", harm_limit=9),
        "dee": npc(weapon_harm=1, ap=True, budget=3, harm_limit=9),
        "eve": npc(side="players", weapon_harm=1, harm_limit=9),
    },
}


def _fleeing(*breakers):
    """Cy follows the first of them, and Dee nobody yet."""
    stalkers = [*breakers, "cy", "dee"]
    return {
        "rules": "battle-moves",
        "combatants": {name: npc(side=name, budget=1) for name in stalkers},
        "steps": [
            {"do": "begin", "move": "cat-and-mouse", "roles": {"players": stalkers}},
            {"do": "terrain", "features": ["wall"]},
            *({"do": "spend", "actor": name, "points": {"action": 1}} for name in stalkers),
            {"do": "reveal"},
            *({"do": "leave", "actor": name, "how": "break"} for name in breakers),
            {"do": "follow", "actor": "cy", "target": breakers[0]},
        ],
    }


_SNIPER = {
    "rules": "battle-moves",
    "combatants": {name: npc(side=name, budget=2, weapon_harm=1) for name in ("ann", "bob")},
    "steps": [
        {"do": "begin", "move": "cat-and-mouse", "roles": {"players": ["ann", "bob"]}},
        {"do": "terrain", "features": ["wall"]},
        {"do": "set", "actor": "ann", "position": 3},
        {"do": "spend", "actor": "ann", "points": {"hide": 1, "shoot": 1}, "target": "bob"},
        {"do": "spend", "actor": "bob", "points": {"shoot": 2}, "target": "ann"},
        {"do": "reveal"},
    ],
}
#: A walk begins after a cast's `steps`.
CASTS = {
    "99-towers": [
        _TOWERS,
        _CASTER,
        _HOLDERS,
        *(_reacting(trait, **_STATS) for trait in ("sidestep", "hex", "again")),
        _reacting("cleave", STUN=1, LETHAL=1),
    ],
    "tactics": [_TACTICS],
    "battle-moves": [_MOVES, _fleeing("ann", "bob"), _SNIPER, _fleeing("ann", "bob", "eve", "fay")],
}

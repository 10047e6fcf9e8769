"""Who may give each command, written out apart from the rules, with the fields that make it well formed."""

GM, OWNER, ANYONE = "gm", "owner", "anyone"
ANN, AT_BOB = {"actor": "ann"}, {"actor": "ann", "target": "bob"}

_COMMON = {
    "set": (GM, ANN | {"name": "Anne"}),
    "add": (GM, {"actor": "cy"}),
    "remove": (GM, ANN),
    "options": (GM, {"players_undo": True}),
    "rename": (GM, {"title": "The inn"}),
    "undo": (GM, {}),
    "redo": (GM, {}),
    "end-fight": (GM, {}),
    "door": (GM, {"wall": "gate", "state": "open"}),
    "edit-map": (GM, {"remove": ["gate"]}),
    "measure": (ANYONE, {"from": "ann", "to": "bob"}),
    "view-map": (ANYONE, {}),
}
_TOWERS = {
    **dict.fromkeys(("start", "advance", "force-delay", "reshuffle", "amend", "end"), (GM, {})),
    **dict.fromkeys(("join", "ambush"), (GM, ANN)),
    **dict.fromkeys(("add-condition", "end-condition"), (GM, ANN | {"condition": "prone"})),
    **dict.fromkeys(("hold", "release", "opportunity-attack", "decline", "survey"), (OWNER, ANN)),
    **dict.fromkeys(("speak", "delay", "reload", "recover", "aim", "full-defense"), (OWNER, ANN)),
    **dict.fromkeys(("shake-off", "drop-prone", "stand", "other"), (OWNER, ANN)),
    **dict.fromkeys(("defer", "charges", "attack", "charge"), (OWNER, AT_BOB)),
    **dict.fromkeys(("combat-move", "reckless-move", "propose"), (OWNER, ANN | {"to": [1, 1]})),
    **dict.fromkeys(("react", "take-reaction"), (OWNER, ANN)),
    **dict.fromkeys(("skill-flip", "flip-skill"), (OWNER, ANN | {"cards": 1})),
    **dict.fromkeys(("damage", "gm-damage", "heal", "gm-heal"), (GM, {"targets": ["ann"], "stun": 1})),
    **dict.fromkeys(("set-behavior", "gm-set-behavior"), (GM, {"targets": ["bob"], "behavior": "plain"})),
    **dict.fromkeys(("give-up", "gm-give-up"), (GM, {"actor": "bob", "fate": "fled"})),
    "use-door": (OWNER, ANN | {"wall": "gate"}),
    "preview": (OWNER, {"command": {"do": "attack", **AT_BOB}}),
    # Only whoever defeated the target may choose its fate, which the rules' own tests cover.
    "fate": (ANYONE, {"target": "bob", "fate": "dead"}),
}
_SUGGEST = dict.fromkeys(("suggest", "suggest-action"), (GM, {}))
_TACTICS = {"declare": (OWNER, ANN | {"tactic": "direct"}), "reveal": (GM, {}), "rest": (GM, {})}
_BATTLE_MOVES = {
    **dict.fromkeys(("running-gunfight", "reveal", "next-round", "end", "confirm-deaths", "rest"), (GM, {})),
    **dict.fromkeys(("join", "budget", "complication"), (GM, ANN)),
    **dict.fromkeys(("roll", "choose", "follow", "strike", "break-off"), (OWNER, ANN)),
    "begin": (GM, {"move": "massacre"}),
    "terrain": (GM, {"features": ["wall"]}),
    "bonus": (GM, ANN | {"bonus": "position"}),
    "spend": (OWNER, ANN | {"points": {}}),
    "perk": (OWNER, ANN | {"perk": "armor"}),
    "pay": (OWNER, ANN | {"stay_hidden": True}),
    "leave": (OWNER, ANN | {"how": "break"}),
}
AUTHORITY = {
    "99-towers": _COMMON | _SUGGEST | _TOWERS,
    "tactics": _COMMON | _SUGGEST | _TACTICS,
    "battle-moves": _COMMON | _SUGGEST | _BATTLE_MOVES,
}

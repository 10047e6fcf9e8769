"""The headings that GMs give their tables of weapons, armor, powers and profiles."""

from phasekeeper.engine.worksheets import PROFILES, WEAPONS, Worksheet
from phasekeeper.games.towers.model.pack_actions import POWER

_TEXT = {"text": ("Description", "Notes")}
_KEYWORDS = {"keywords": ("Keywords", "Keyword", "Tags")}
_WEAPON = {
    "attack": ("Attack", "Atk", "To hit"),
    "increment": ("Range Increment", "Increment", "Range"),
    "shots": ("Shots", "Ammo", "Ammunition", "Capacity"),
}
_ARMOR = {"defense": ("Defense", "Defense bonus", "Def", "PD"), "resilience": ("Resilience", "ER")}
_POWER = {
    "cost": ("Phases", "Phase cost", "Time"),
    "mana": ("Mana", "Mana cost"),
    "damage": ("Damage", "Dmg"),
    "heal": ("Heal", "Heals", "Healing"),
    "inflict": ("Inflict", "Inflicts", "Conditions"),
}
_PROFILE = {"traits": ("Traits", "Talents"), "powers": ("Powers", "Spells")}

WORKSHEETS = (
    WEAPONS._replace(headings={**WEAPONS.headings, **_WEAPON, **_KEYWORDS}),
    Worksheet("Armor", "armor", ("Armor",), None, _ARMOR | _KEYWORDS | _TEXT),
    Worksheet(
        "Powers",
        "actions",
        ("Power", "Spell"),
        "powers",
        _POWER | _KEYWORDS | _TEXT,
        ("cost",),
        {"kind": POWER},
    ),
    PROFILES._replace(headings={**PROFILES.headings, **_PROFILE}),
)

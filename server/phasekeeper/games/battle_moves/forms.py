"""The forms for a combatant and for the options."""

from collections.abc import Mapping
from typing import Any

from phasekeeper.engine.offers import Field, Option, field, option
from phasekeeper.engine.text import Text, say
from phasekeeper.engine.values import Json
from phasekeeper.games.battle_moves import words
from phasekeeper.games.shared.blind import kind_and_side_fields, profile_field
from phasekeeper.games.shared.corrections import common_option_fields

#: The mirrored values, and where Foundry's `pbta` system usually keeps each.
PBTA_PATHS = {
    "harm": "system.attributes.harm.value",
    "armor": "system.attributes.armor.value",
    "stats.hard": "system.stats.hard.value",
    "stats.sharp": "system.stats.sharp.value",
}


def options_from(labels: Mapping[Any, Text], hints: Mapping[Any, Text] | None = None) -> list[Option]:
    return [option(value, label, hints[value] if hints else None) for value, label in labels.items()]


def budget_options() -> list[Option]:
    return options_from({points: str(points) for points in words.BUDGETS}, words.BUDGETS)


def combatant_fields() -> list[Field]:
    limit = say("Leave it empty for the usual limit of a PC, an NPC or a gang.")
    return [
        *kind_and_side_fields(),
        *(field(f"stats.{stat}", "number", label, min=-9, max=9) for stat, label in words.STATS.items()),
        field("weapon_harm", "number", say("Weapon's harm"), min=0),
        field("armor", "number", say("Armor"), min=0),
        field("ap", "toggle", say("Armor-piercing")),
        field("size", "choice", say("Size"), options=options_from(words.SIZES)),
        field("budget", "choice", say("An NPC's points each round"), options=budget_options(), advanced=True),
        field(
            "harm_limit", "number", say("Out at this much harm"), min=1, hint=limit, advanced=True, house=True
        ),
    ]


def standing_fields() -> list[Field]:
    return [
        field("harm", "number", say("Harm"), min=0),
        field("position", "number", say("Position")),
        field("in_sight", "toggle", say("In sight")),
    ]


def _house_fields() -> list[Field]:
    limits = {
        "pc_harm_limit": say("A PC is out at"),
        "npc_harm_limit": say("An NPC is out at"),
        "gang_harm_limit": say("A gang is out at"),
    }
    rulings = {
        "best_harm_only": say("A side deals only its best single figure of harm"),
        "gather_modifiers": say("Spare armor counts against a massacre's extra harm"),
        "once_caps": say("Hide, tooth and claw, an action and dread each count once"),
        "points_add_up": say("A side's points on harm or on cover add up"),
        "ties_fire_together": say("Equal positions fire together"),
        "out_loses_shot": say("A shooter who is already out loses the shot"),
        "pay_only_if_able": say("Staying out of sight needs 2 position in hand"),
        "unfollowed_break_escapes": say("A break that nobody follows is an escape"),
        "carry_negative_position": say("A negative position is carried into a chase"),
        "simultaneous_chase": say("A hunter felled by a strike still deals harm"),
    }
    return [
        *(field(name, "number", label, min=1, house=True) for name, label in limits.items()),
        *(field(name, "toggle", label, house=True) for name, label in rulings.items()),
    ]


def forms(pack: Json) -> dict[str, list[Field]]:
    return {
        "profile": [profile_field(pack), *combatant_fields()],
        "options": [*_house_fields(), *common_option_fields()],
        "mirrored": [
            each for each in (*standing_fields(), *combatant_fields()) if each["name"] in PBTA_PATHS
        ],
    }

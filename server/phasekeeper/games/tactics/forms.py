"""The forms for a fighter, for the options and for a pack's entries."""

from phasekeeper.engine import limits
from phasekeeper.engine.offers import Field, field
from phasekeeper.engine.text import Text, say
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.blind import kind_and_side_fields, profile_field
from phasekeeper.games.shared.corrections import common_option_fields


def _house(name: str, label: Text, least: int, most: int = 20) -> Field:
    return field(name, "number", label, min=least, max=most, house=True)


def _weapon_fields() -> list[Field]:
    return [
        field("damage", "number", say("Damage"), min=0, max=limits.NUMBER),
        field(
            "ranged",
            "toggle",
            say("Ranged"),
            hint=say("Distance and cover count only against ranged weapons."),
        ),
    ]


def fighter_fields() -> list[Field]:
    return [
        *kind_and_side_fields(),
        field("pool", "number", say("Dice pool"), min=0, max=limits.DICE_IN_A_ROLL),
        field("armor", "number", say("Armor"), min=0, max=limits.NUMBER),
        field("weapons", "table", say("Weapons"), fields=_weapon_fields()),
    ]


def wound_fields() -> list[Field]:
    return [
        field("wounds.shaken", "number", say("Times shaken"), min=0, max=limits.NUMBER),
        field("wounds.serious", "number", say("Serious wounds"), min=0, max=limits.NUMBER),
    ]


def forms(pack: Json) -> dict[str, list[Field]]:
    return {
        "profile": [profile_field(pack), *fighter_fields()],
        "options": [
            _house("success_on", say("A die succeeds on"), 2, 6),
            _house("default_pool", say("Pool of a fighter who is given none"), 0),
            _house("unarmed_damage", say("Damage of bare hands"), 0),
            _house("spaces_per_distance", say("Spaces to each point of distance"), 1, 100),
            _house("soft_cover", say("Soft cover takes off"), 0),
            _house("hard_cover", say("Hard cover takes off"), 0),
            _house("serious_at", say("Severity of a serious wound"), 0),
            _house("out_at", say("Severity that puts a fighter out"), 0),
            _house("serious_limit", say("Serious wounds that put a fighter out"), 1),
            *common_option_fields(),
        ],
        "weapons": _weapon_fields(),
        "mirrored": wound_fields(),
    }

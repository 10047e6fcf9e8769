"""The forms for a profile, a weapon, the options and the GM's overrides."""

from collections.abc import Iterable

from phasekeeper.engine.offers import Field, FieldKind, field, option
from phasekeeper.engine.text import Text, say
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.corrections import common_option_fields
from phasekeeper.games.shared.roster import label
from phasekeeper.games.towers.state import DEFAULT_STATS


def entry_field(
    name: str, kind: FieldKind, text: Text, entries: Json, only: Iterable[str] | None = None
) -> Field:
    """A choice among the entries of one section of the pack."""
    options = [option(key, label(key, entries[key])) for key in (entries if only is None else only)]
    return field(name, kind, text, options=options)


def _either(name: str, text: Text, **choices: Text) -> Field:
    options = [option(value.replace("_", "-"), words) for value, words in choices.items()]
    return field(name, "choice", text, options=options)


def override_fields(advanced: bool = True) -> list[Field]:
    cover = _either("cover", say("Cover"), none=say("None"), soft=say("Soft"), hard=say("Hard"))
    parts: list[Field] = [
        field("name", "text", say("Cause"), required=True),
        {**_either("on", say("On"), attack=say("Attack"), defense=say("Defense")), "default": "attack"},
        field("flip", "number", say("Flip")),
        field("shift", "number", say("Shift")),
        field("damage", "number", say("Damage")),
    ]
    modifiers = field("modifiers", "list", say("Modifiers"), fields=parts, advanced=advanced)
    return [{**cover, "advanced": advanced, "hint": say("Leave it empty to go by the map.")}, modifiers]


def _pools() -> list[Field]:
    return [
        field("stun", "number", "STUN", min=0),
        field("lethal", "number", "LETHAL", min=0),
        field("mana", "number", say("Mana"), min=0),
    ]


def correction_fields(phase: int) -> list[Field]:
    def yes_or_no(name: str, text: Text) -> Field:
        # Unlike a toggle, this can be left empty, to change nothing.
        return field(name, "choice", text, options=[option(True, say("Yes")), option(False, say("No"))])

    return [
        *_pools(),
        field("next", "number", say("Next phase"), min=phase),
        yes_or_no("defeated", say("Defeated")),
        yes_or_no("hidden", say("Hidden")),
        yes_or_no("reserve", say("In reserve")),
        yes_or_no("flat_footed", say("Flat-footed")),
    ]


def condition_fields(pack: Json) -> list[Field]:
    return [
        {**entry_field("condition", "choice", say("Condition"), pack["conditions"]), "required": True},
        field("amount", "number", say("Amount"), min=1, default=1),
        field("phases", "number", say("Lasts, in phases"), min=1, hint=say("Leave it empty for no end.")),
    ]


def _profile(pack: Json) -> list[Field]:
    stats = {
        "N": say("Initiative (N)"),
        "SPD": say("Speed (SPD)"),
        "PA": say("Attack (PA)"),
        "PD": say("Defense (PD)"),
        "PX": say("Melee damage (PX)"),
        "ER": say("Resilience (ER)"),
        "SS": say("Soft Strength (SS)"),
    }
    keywords = entry_field("keywords", "choices", say("Keywords"), pack.get("keywords", {}))
    carried: list[Field] = [
        {**entry_field("type", "choice", say("Weapon"), pack.get("weapons", {})), "required": True},
        field("off_hand", "toggle", say("Off-hand")),
        {**keywords, "advanced": True},
    ]
    return [
        _either("kind", say("Kind"), pc=say("PC"), npc=say("NPC"), major=say("Major NPC")),
        field("side", "text", say("Side"), hint=say("Enemies are those of another side.")),
        *(
            field(f"stats.{stat}", "number", stats.get(stat, stat), min=0, default=n)
            for stat, n in DEFAULT_STATS.items()
        ),
        entry_field("armor", "choice", say("Armor"), pack.get("armor", {})),
        field("weapons", "table", say("Weapons"), fields=carried),
        entry_field("traits", "choices", say("Traits"), pack.get("traits", {})),
        field("size", "number", say("Size"), hint=say("0 is a person's."), advanced=True, house=True),
        field("group", "text", say("Initiative group"), hint=say("A group shares one flip."), advanced=True),
        field("reserve", "toggle", say("In reserve"), hint=say("Joins later."), advanced=True),
    ]


def _weapon(pack: Json) -> list[Field]:
    return [
        field("name", "text", say("Name"), required=True),
        field("attack", "number", say("Attack bonus"), default=0),
        field("damage", "number", say("Damage"), min=0, required=True),
        field("increment", "number", say("Range increment"), min=1, hint=say("Leave it empty for melee.")),
        field("shots", "number", say("Shots"), min=1, hint=say("Leave it empty if it needs no ammunition.")),
        entry_field("keywords", "choices", say("Keywords"), pack.get("keywords", {})),
    ]


def _house_options() -> list[Field]:
    return [
        _either(
            "attack_tie",
            say("A tied attack goes to"),
            attacker=say("The attacker"),
            defender=say("The defender"),
        ),
        _either("hearts", say("Several Hearts deal"), each=say("1 LETHAL each"), once=say("1 LETHAL in all")),
        field("stun_per_heart", "number", say("Extra STUN for each Heart"), min=0),
        _either(
            "zero_cards",
            say("A flip of no cards"),
            keep_worst=say("Keeps the worse of two"),
            one_card=say("Turns one card"),
        ),
        _either(
            "zero_card_hearts", say("Its Hearts count"), kept=say("On the kept card"), any=say("On any card")
        ),
        _either(
            "reshuffle",
            say("Reshuffle a deck"),
            when_empty=say("When it is empty"),
            every_action=say("After every action"),
        ),
        field("earliest_phase", "number", say("Earliest first phase"), min=0, max=20),
        _either(
            "flat_footed", say("SS lost when flat-footed"), all=say("All"), half=say("Half"), none=say("None")
        ),
        _either("second_shot", say("A second gun fires"), always=say("Always"), after_hit=say("After a hit")),
        _either(
            "two_gun_hearts",
            say("With two guns, Hearts count"),
            first_hit=say("On the first hit"),
            each_hit=say("On each hit"),
        ),
        _either("defeat", say("Defeated at 0"), anyone=say("Anyone"), npcs_only=say("NPCs, at 0 STUN")),
        field("door_cost", "number", say("Phases to open a door on the way"), min=0),
        field("free_actions_hurt", "toggle", say("Bleeding and burning hurt on actions of 0 phases")),
        field("opportunity_attacks", "toggle", say("Opportunity attacks")),
    ]


def forms_for(pack: Json) -> dict[str, list[Field]]:
    automatic = _either(
        "npc_opportunity_attacks",
        say("NPCs' opportunity attacks"),
        ask=say("Ask the GM"),
        automatic=say("Automatic"),
    )
    house: list[Field] = [{**each, "house": True} for each in _house_options()]
    return {
        "profile": _profile(pack),
        "weapons": _weapon(pack),
        "mirrored": _pools(),
        "options": [automatic, *common_option_fields(), *house],
    }

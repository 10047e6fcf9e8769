"""Which of the GM's corrections outlast a fight, and how they change what was said of a combatant."""

from phasekeeper.engine.values import Json
from phasekeeper.formats.game_format import GameFormat

SETTING_BEHAVIOR = ("set-behavior", "gm-set-behavior")
#: Until any other command, the GM is still setting the fight up.
SETTING_UP = ("add", "set", "remove", "options", "edit-map", "door", "rename", "rest", *SETTING_BEHAVIOR)
#: How a combatant enters a fight, which is no part of who it is.
ENTRANCE = ("at", "level", "elevation", "offset", "rides", "hidden", "reserve", "post", "guards")


def lasting_fields(game: GameFormat, pack: Json) -> set[str]:
    """Those of the game's profile form."""
    return {each["name"].partition(".")[0] for each in game.rules.forms(pack)["profile"]} - {*ENTRANCE}


def corrected_spec(spec: Json, changes: Json) -> Json:
    merged = spec | changes
    if isinstance(spec.get("stats"), dict) and "stats" in changes:
        merged["stats"] = spec["stats"] | changes["stats"]
    if "weapons" in changes:
        # These may name a gun that has gone.
        merged.pop("ammo", None)
        merged.pop("spare", None)
    if changes.keys() & {"mana_pool", "class", "rank", "traits", "stats"}:
        # And this more than the pool now holds.
        merged.pop("mana_left", None)
    return merged

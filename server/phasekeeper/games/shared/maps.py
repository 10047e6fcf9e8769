"""What a game needs of the map."""

from phasekeeper.games.shared.maps_commands import (
    MAP_COMMANDS,
    apply_edit,
    map_offers,
    measure,
    report_map,
    tell_map,
)
from phasekeeper.games.shared.maps_cover import (
    cover_between,
    cover_json,
    cover_words,
    public_causes,
)
from phasekeeper.games.shared.maps_ground import battle_map, body_of, doors_view, set_door

__all__ = [
    "MAP_COMMANDS",
    "apply_edit",
    "battle_map",
    "body_of",
    "cover_between",
    "cover_json",
    "cover_words",
    "doors_view",
    "map_offers",
    "measure",
    "public_causes",
    "report_map",
    "set_door",
    "tell_map",
]

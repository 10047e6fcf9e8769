"""Where a combatant stands and what it fills, in the form in which Foundry and the fight are compared.

Without a grid, `at` is where it really stands: its square and its `offset` together.
"""

from phasekeeper.engine.values import Json, pick
from phasekeeper.formats.maps.pixels import Pixels
from phasekeeper.formats.maps.reading import tidy
from phasekeeper.geometry.grids import nearest_whole
from phasekeeper.geometry.records import USUAL_SHAPE

PLACE = ("at", "span", "shape", "elevation", "level")
#: Of a square. Far finer than a pixel, and coarse enough to hide the rounding of a sum.
_DIGITS = 6


def _family(pixels: Pixels | None) -> str | None:
    return pixels.grid.family if pixels else None


def place_of(combatant: Json, pixels: Pixels | None) -> Json:
    """`combatant` is the fight's, or a token as `foundry_token` reads it."""
    place = pick(combatant, "at", "span", "elevation", "level")
    if _family(pixels) == "hex":
        place["shape"] = (combatant["span"] != [1, 1] and combatant.get("shape")) or USUAL_SHAPE
    if _family(pixels) == "gridless" and place["at"] and (offset := combatant.get("offset")):
        place["at"] = [tidy(round(sum(parts), _DIGITS)) for parts in zip(place["at"], offset, strict=True)]
    return place


def square_of(at: list[float]) -> list[int]:
    return [nearest_whole(axis) for axis in at]


def as_given(values: Json, pixels: Pixels | None) -> Json:
    """As a command or a scenario gives them."""
    if _family(pixels) != "gridless" or not (at := values.get("at")):
        return values
    square = square_of(at)
    offset = [tidy(round(real - whole, _DIGITS)) for real, whole in zip(at, square, strict=True)]
    return values | {"at": square, "offset": offset if any(offset) else None}


def height_of(combatant: Json) -> float | None:
    """None for the usual."""
    height: float | None = combatant.get("height")
    return None if height == max(combatant["span"]) else height

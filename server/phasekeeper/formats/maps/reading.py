"""What the readers of map files share. The files are large, so plain functions check them, not schemas."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias, TypeVar

from phasekeeper.engine.values import Json
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.fields import shown
from phasekeeper.formats.maps.inline import FURTHEST
from phasekeeper.formats.pictures import Box
from phasekeeper.geometry.layout import LARGEST, MOST_WALLS

Place: TypeAlias = tuple[str | int, ...]
Meaning = TypeVar("Meaning")
FILE_BYTES = 500 * 2**20


class MapFile(NamedTuple):
    #: An inline map.
    map: Json
    #: Each has `id`, `name`, `at`, `span`, `elevation`, `level`, `hidden` and `disposition`.
    #: Where they apply, it has `shape`, `offset` and `height`, and `off_map` if it has no room where it stands.
    tokens: list[Json]
    #: What was ignored or assumed, in English.
    warnings: list[str]
    title: str | None = None
    #: The full name of the scene that was asked for.
    scene: str | None = None
    #: Where a scene has its picture, which may be shifted, or end partway through a cell.
    picture_box: Box | None = None
    #: Those of the `warnings` that tell of something left out which would have changed an answer.
    troubles: Sequence[str] = ()


def fault(place: Place, message: str) -> InvalidInput:
    return InvalidInput([Fault(place, message)])


def _expected(what: str, value: Any, place: Place) -> InvalidInput:
    found = "but it is missing" if value is None else f"not {shown(value)}"
    return fault(place, f"Expected {what}, {found}.")


def _unquoted(value: Any) -> Any:
    """A form or a generator can save a number as text."""
    if isinstance(value, str):
        with suppress(ValueError):
            return float(value)
    return value


def number(value: Any, place: Place, low: float, high: float) -> float:
    """NaN is in no range."""
    value = _unquoted(value)
    if type(value) not in (int, float) or not low <= value <= high:
        raise _expected(f"a number from {low:,} to {high:,}", value, place)
    result: float = value
    return result


def mapping(value: Any, place: Place) -> Json:
    if not isinstance(value, dict):
        raise _expected("keys with values", value, place)
    return value


def listed(value: Any, place: Place) -> list[Any]:
    """A list that is left out is empty."""
    if value is not None and not isinstance(value, list):
        raise _expected("a list", value, place)
    return value or []


def coded(value: Any, place: Place, meanings: Mapping[int, Meaning], default: int) -> Meaning:
    code = default if value is None else _unquoted(value)
    if not isinstance(code, int | float) or code not in meanings:
        raise _expected(f"one of {', '.join(map(str, meanings))}", value, place)
    return meanings[int(code)]


def inner(data: Any, *keys: str) -> Any:
    """A nested value that is optional at every step."""
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def text(value: Any, longest: int = 200) -> str | None:
    """A label, made safe to store. It isn't worth refusing a map over."""
    return (
        value[:longest].encode(errors="replace").decode().strip() or None if isinstance(value, str) else None
    )


def tidy(value: float) -> float:
    return int(value) if value == int(value) else value


def in_squares(value: float, place: Place) -> float:
    if not -FURTHEST <= value <= FURTHEST:
        raise fault(place, f"This is {abs(value):,.0f} squares out, past the limit of {FURTHEST:,}.")
    return tidy(value)


def check_size(width: int, height: int, place: Place) -> list[int]:
    if width > LARGEST or height > LARGEST:
        limit = f"{LARGEST:,} by {LARGEST:,}"
        raise fault(place, f"This map is {width:,} by {height:,} cells, past the limit of {limit}.")
    return [width, height]


def check_wall_count(count: int, place: Place) -> None:
    if count > MOST_WALLS:
        raise fault(place, f"{count:,} walls are past the limit of {MOST_WALLS:,}.")


def drawn_walls(walls: list[Json], warnings: list[str]) -> list[Json]:
    kept = [wall for wall in walls if wall["from"] != wall["to"]]
    warnings += counted({"walls of no length": len(walls) - len(kept)})
    return kept


def counted(ignored: Mapping[str, int]) -> list[str]:
    return [f"Ignored {what}: {count:,}." for what, count in ignored.items() if count]

"""Goes on after a fault, so that a file's faults are all reported at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.names import folded


@contextmanager
def gathering(faults: list[Fault]) -> Iterator[None]:
    """Adds to `faults` what the block would have raised."""
    try:
        yield
    except InvalidInput as error:
        faults.extend(error.faults)


def typed_key(data: Any, key: str) -> Any:
    """`key` as it was typed in a mapping that hasn't been checked yet, or else as it is."""
    if not isinstance(data, dict) or key in data:
        return key
    return next((typed for typed in data if folded(str(typed)) == folded(key)), key)

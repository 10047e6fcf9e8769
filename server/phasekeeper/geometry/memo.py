"""Remembering answers, in bounded memory."""

from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")


class Memo(dict[Key, Value]):
    """Forgets everything when full. A hit then costs one plain look-up, with no order to keep."""

    __slots__ = ("_room", "_used")

    def __init__(self, room: int) -> None:
        self._room = room
        self._used = 0

    def keep(self, key: Key, value: Value, size: int = 1) -> Value:
        if self._used + size > self._room:
            self.clear()
            self._used = 0
        self._used += size
        self[key] = value
        return value

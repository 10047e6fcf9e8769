"""What is wrong with a file or a message: every fault at once, each with its place."""

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say

_SHOWN = 20

#: Keys and list places, from the top of the document.
KeyPath: TypeAlias = tuple[str | int, ...]


class Fault(NamedTuple):
    path: KeyPath
    message: str
    file: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        source = ":".join(str(part) for part in (self.file, self.line) if part is not None)
        if source and self.file is None:
            source = f"Line {source}"
        key = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in self.path).lstrip(".")
        return ": ".join(part for part in (source, key, self.message) if part)


class InvalidInput(Refusal):
    """Malformed input, as opposed to a well-formed command that the rules refuse."""

    def __init__(self, faults: list[Fault]) -> None:
        shown = faults[:_SHOWN]
        reason = say("{faults}", faults="\n".join(str(fault) for fault in shown))
        listed = [{"path": list(fault.path), "message": fault.message} for fault in shown]
        super().__init__("invalid", reason, faults=listed)
        self.faults = faults

    def __reduce__(self) -> tuple[Any, ...]:
        return InvalidInput, (self.faults,)


def faults_in(messages: Any, path: KeyPath = ()) -> Iterator[Fault]:
    """Flattens marshmallow's nested error messages."""
    if isinstance(messages, dict):
        for key, inner in messages.items():
            yield from faults_in(inner, path if key == "_schema" else (*path, key))
    elif isinstance(messages, list):
        for inner in messages:
            yield from faults_in(inner, path)
    else:
        yield Fault(path, str(messages))

"""A file that has been read, and can say where in it a fault lies."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any

from phasekeeper.formats.faults import Fault, InvalidInput


class SourceFile(ABC):
    name: str
    data: Any
    #: Faults that didn't stop the reading, such as a repeated key. Report them with any others.
    faults: list[Fault]
    notices: Sequence[str] = ()

    @abstractmethod
    def located(self, fault: Fault) -> Fault:
        """With the line of the value that its path leads to."""

    def placed(self, fault: Fault) -> Fault:
        """The fault with this file and its line, unless it is in another file."""
        if fault.file is not None:
            return fault
        return (fault if fault.line else self.located(fault))._replace(file=self.name)

    def require_sound(self, faults: Iterable[Fault] = ()) -> None:
        """Raises the file's own faults together with `faults`, in the order of their lines."""
        if found := list(dict.fromkeys(map(self.placed, [*self.faults, *faults]))):
            raise InvalidInput(sorted(found, key=lambda fault: (fault.file or "", fault.line or 0)))

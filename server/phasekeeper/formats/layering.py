"""One file's values laid over another's, before either is checked."""

from typing import Any

from phasekeeper.engine import limits
from phasekeeper.engine.text import suggestion
from phasekeeper.formats.document import NESTING
from phasekeeper.formats.faults import Fault, KeyPath
from phasekeeper.formats.fields import shown
from phasekeeper.formats.gathering import typed_key
from phasekeeper.formats.names import as_entry, folded


def laid_over(below: Any, above: Any, path: KeyPath, faults: list[Fault], of_entries: bool = False) -> Any:
    """Mappings merge key by key, and null removes a key. Anything else replaces what was there.

    With `of_entries`, the keys are names that their author chose, as in a pack's section.
    """
    if not isinstance(below, dict) or not isinstance(above, dict):
        return above
    if len(above) > limits.ENTRIES or len(path) > NESTING:
        return above
    alike = as_entry if of_entries else folded
    merged, known, given = dict(below), {alike(str(key)): key for key in below}, set()
    for typed, value in above.items():
        name = alike(str(typed))
        if name in given:
            faults.append(Fault((*path, typed), f"{shown(typed)} is given twice. Rename or remove one."))
        elif name not in known and value is None and of_entries:
            fix = f"{suggestion(name, map(str, below))} To add it with no settings, write {{}}."
            faults.append(Fault((*path, typed), f"There is no {shown(typed)} to remove. {fix}"))
        elif name not in known:
            merged[typed] = value
        elif value is None:
            del merged[known[name]]
        else:
            merged[known[name]] = laid_over(below[known[name]], value, (*path, typed), faults)
        given.add(name)
    return merged


def depth_in(data: Any, path: KeyPath) -> int:
    """How much of the path these values have."""
    for depth, part in enumerate(path):
        key = typed_key(data, str(part))
        if not isinstance(data, dict) or key not in data:
            return depth
        data = data[key]
    return len(path)

"""A stamp goes into a document with each write-back, and says what was written.

It is JSON text, since Foundry would merge an object with the last one, and nest its dotted names.
"""

import hashlib
import json
from typing import Any, NamedTuple

from phasekeeper.core.values import Json

_VERSION = 1


def digest(*parts: Any) -> str:
    """16 letters and digits, which is also the form of a Foundry id."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


class Stamp(NamedTuple):
    encounter: Any
    values: Json

    def of(self, encounter: str) -> Json:
        """Its values, unless another fight left it."""
        return self.values if self.encounter == encounter else {}


def read_stamp(text: str | None) -> Stamp:
    """A document's owner can write anything here, so what can't be read is no stamp."""
    try:
        stamp = json.loads(text or "null", parse_constant=lambda _: None)
    except (ValueError, RecursionError):
        stamp = None
    if isinstance(stamp, dict) and stamp.get("version") == _VERSION and isinstance(stamp.get("values"), dict):
        return Stamp(stamp.get("encounter"), stamp["values"])
    return Stamp(None, {})


def write_stamp(encounter: str, seq: int, values: Json) -> str:
    return json.dumps({"version": _VERSION, "encounter": encounter, "seq": seq, "values": values})


def flagged(**flags: Any) -> Json:
    """Changes to the module's flags, as a Foundry update takes them."""
    return {"flags": {"phasekeeper": flags}}


def nested(values: Json) -> Json:
    """`ammo.pistol` as `{ammo: {pistol: ...}}`."""
    tree: Json = {}
    for name, value in values.items():
        *branches, leaf = name.split(".")
        holder = tree
        for branch in branches:
            if not isinstance(holder.get(branch), dict):
                holder[branch] = {}
            holder = holder[branch]
        holder[leaf] = value
    return tree

"""A stamp goes with each write-back, and says what was written.

It is JSON text, since Foundry would merge an object with the last one, and nest its dotted names.
"""

import hashlib
import json
from typing import Any, NamedTuple

from phasekeeper.engine.values import Json
from phasekeeper.formats.names import is_id

_VERSION = 1
#: How many other fights a sheet remembers. One that it has forgotten asks the GM where the two differ.
_OTHER_FIGHTS = 4


def digest(*parts: Any) -> str:
    """16 letters and digits, which is also the form of a Foundry id."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


class Stamp(NamedTuple):
    """What one fight last wrote. On a sheet, which fights can share, `others` has what earlier ones wrote."""

    encounter: str | None
    seq: int
    values: Json
    #: A digest of the character, which tells a token from a copy of it. The first release wrote none.
    who: str | None = None
    others: tuple["Stamp", ...] = ()

    def is_about(self, character: str) -> bool:
        return self.who in (None, digest(character))

    def by(self, encounter: str) -> "Stamp":
        return next((each for each in (self, *self.others) if each.encounter == encounter), NO_STAMP)

    def of(self, encounter: str, character: str | None = None) -> Json:
        """The values that this fight wrote, for this character."""
        own = self.by(encounter)
        return own.values if character is None or own.is_about(character) else {}


NO_STAMP = Stamp(None, -1, {})


def _stamp(data: Any) -> Stamp:
    if not isinstance(data, dict):
        return NO_STAMP
    encounter, seq, values, who = (data.get(key) for key in ("encounter", "seq", "values", "who"))
    if not (isinstance(encounter, str) and is_id(encounter) and isinstance(values, dict)):
        return NO_STAMP
    return Stamp(
        encounter, seq if isinstance(seq, int) else -1, values, who if isinstance(who, str) else None
    )


def read_stamp(text: str | None) -> Stamp:
    """A document's owner can write anything here, so what can't be read is no stamp."""
    try:
        data = json.loads(text or "null", parse_constant=lambda _: None)
    except (ValueError, RecursionError):
        return NO_STAMP
    if not isinstance(data, dict) or data.get("version") != _VERSION:
        return NO_STAMP
    others = data["others"] if isinstance(data.get("others"), list) else []
    return _stamp(data)._replace(others=tuple(map(_stamp, others[:_OTHER_FIGHTS])))


def _data(stamp: Stamp) -> Json:
    data = {"encounter": stamp.encounter, "seq": stamp.seq, "values": stamp.values}
    return data | {"who": stamp.who} if stamp.who else data


def write_stamp(stamp: Stamp, over: Stamp = NO_STAMP) -> str:
    """Keeps what other fights wrote in the stamp that it goes `over`."""
    others = [_data(each) for each in (over, *over.others) if each.encounter not in (None, stamp.encounter)]
    return json.dumps(
        {"version": _VERSION, **_data(stamp), **({"others": others[:_OTHER_FIGHTS]} if others else {})}
    )


def flagged(**flags: Any) -> Json:
    """Changes to the module's flags, as a Foundry update takes them."""
    return {"flags": {"phasekeeper": flags}}


def nested(values: Json, over: Json | None = None) -> Json:
    """`ammo.pistol` as `{ammo: {pistol: ...}}`, laid over a copy of `over`."""
    tree: Json = dict(over or {})
    for name, value in values.items():
        branch, dot, rest = name.partition(".")
        inner = tree.get(branch)
        tree[branch] = nested({rest: value}, inner if isinstance(inner, dict) else None) if dot else value
    return tree

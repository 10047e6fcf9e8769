"""A character's sheet, which owns its wounds and whatever else lasts from fight to fight."""

from typing import Any

from phasekeeper.engine import limits
from phasekeeper.engine.mirror import MirroredCombatant
from phasekeeper.engine.values import Json
from phasekeeper.service.foundry.stamps import read_stamp


def max_of(name: str) -> str:
    """A value's maximum is compared and stamped like a value, under this name."""
    return f"{name}/max"


def is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e300


def usable(value: float) -> int:
    """The nearest that a track can hold. A bar that was taken below 0 stands for 0."""
    return min(max(round(value), 0), limits.NUMBER)


def with_maxima(values: Json, maxima: Json) -> Json:
    return values | {max_of(name): most for name, most in maxima.items() if most is not None}


def sheet_values(mirrored: MirroredCombatant) -> Json:
    """What a sheet would hold if it were up to date."""
    return with_maxima(mirrored["values"], {name: track.max for name, track in mirrored["tracks"].items()})


class CharacterSheet:
    def __init__(self, sent: Json) -> None:
        #: The game system's own fields, by the value that each is mapped to.
        self.mapped: dict[str, Json] = {field["name"]: field for field in sent["mapped"]}
        flags = sent["values"] if isinstance(sent["values"], dict) else {}
        #: The module's own copy of each value. It is the sheet's only one where nothing is mapped.
        self.flagged: Json = {name: value for name, value in flags.items() if is_number(value)}
        self.stamp = read_stamp(sent["stamp"])

    def shown(self, mirrored: MirroredCombatant) -> Json:
        """Those of a combatant's values and maxima that it holds."""
        shown: Json = {}
        for name in mirrored["values"]:
            mapped, track = self.mapped.get(name), mirrored["tracks"].get(name)
            if mapped is None:
                shown |= {name: self.flagged[name]} if name in self.flagged else {}
                continue
            shown[name] = mapped["value"]
            # A maximum that the fight can't take is the sheet's own affair, once anybody has set it.
            if track and None not in (track.max, mapped["max"]) and (track.max_field or mapped["default"]):
                shown[max_of(name)] = mapped["max"]
        return shown

    def paths(self) -> dict[str, str]:
        """Where the game system keeps each value and maximum."""
        paths = {name: field["path"] for name, field in self.mapped.items()}
        return paths | {
            max_of(name): field["path"].removesuffix("value") + "max"
            for name, field in self.mapped.items()
            if field["max"] is not None
        }

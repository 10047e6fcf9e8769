"""How a character enters a fight, at the start or later: with what its sheet says."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from phasekeeper.engine.game import Game
from phasekeeper.engine.mirror import MirroredCombatant, Track
from phasekeeper.engine.text import Text, listed, say, titled
from phasekeeper.engine.values import Json
from phasekeeper.service.foundry.campaign import Campaign
from phasekeeper.service.foundry.sheets import is_number, max_of, usable
from phasekeeper.service.foundry.stamps import digest, nested
from phasekeeper.service.foundry.tokens import CombatToken
from phasekeeper.service.foundry.wording import out_of


@dataclass
class Arrival:
    #: As a scenario or an `add` gives a combatant.
    spec: Json
    #: What its last fight kept and no sheet holds, such as its deck. None if there was no such fight.
    carried: Json | None = None
    #: Whether any of its tracks isn't fresh.
    hurt: bool = False
    #: For the GM's log: where its values came from, unless that goes without saying.
    remarks: list[Text] = field(default_factory=list)
    #: What the sheet showed, in the form of a taken edit. It counts as stamped until a stamp is written.
    seen: Json = field(default_factory=dict)


class _Entering(NamedTuple):
    """One track, as a character brings it into the fight."""

    name: str
    track: Track
    value: int
    most: int | None

    @property
    def hurt(self) -> bool:
        return self.value != (self.most if self.track.fresh else 0)


def _dug(tree: Any, name: str) -> Any:
    for key in name.split("."):
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree


class _Reading:
    """One sheet, read for a combatant whose profile alone would make it `fresh`."""

    def __init__(self, token: CombatToken, spec: Json, fresh: MirroredCombatant, campaign: Campaign) -> None:
        self.sheet, self.fresh, self.is_pc = token.sheet, fresh, spec.get("kind") == "pc"
        self.shown = self.sheet.shown(fresh)
        self.stamped = self.sheet.stamp.values
        last = campaign.as_stamper_has(self.sheet.stamp, spec["character"])
        # An outcome that never reached the sheet: its combatant was hidden, or the link was down.
        self.owed = {
            name: value
            for name, value in (last.values if last else {}).items()
            if self.shown.get(name) == self.stamped.get(name) != value
        }
        self.latest: Json = self.shown | self.owed

    def is_blank(self, name: str, track: Track) -> bool:
        """Whether a system's field is still as the system made it, and so says nothing of this character."""
        mapped = self.sheet.mapped[name]
        if mapped["max"] is None:
            return bool(mapped["default"]) and name not in self.stamped
        if mapped["max"] == track.max or track.max is None:
            return False
        unhurt = mapped["value"] == (mapped["max"] if track.fresh else 0)
        # A client that doesn't know the system's defaults is believed about PCs alone.
        default = unhurt and not self.is_pc if mapped["default"] is None else mapped["default"]
        return bool(default or mapped["max"] <= 0)

    def maximum(self, name: str, track: Track) -> int | None:
        if not track.max_field or max_of(name) not in self.shown or self.is_blank(name, track):
            return track.max
        if track.derived and self.shown[max_of(name)] == self.stamped.get(max_of(name)):
            return track.max
        return usable(self.latest[max_of(name)])

    def value(self, name: str, track: Track, remembered: Any) -> int | None:
        """None where nothing says more than the profile does."""
        if name in self.sheet.mapped and not self.is_blank(name, track):
            return usable(self.latest[name])
        value = self.owed.get(name, self.sheet.flagged.get(name, remembered))
        if not is_number(value):
            return None
        if not track.fresh:
            return usable(value)
        # These have no maximum of their own, and the profile's may have changed since.
        was_full = value == self.owed.get(max_of(name), self.stamped.get(max_of(name)))
        return track.fresh if was_full else min(usable(value), track.fresh)

    def entering(self, remembered: Json) -> list[_Entering]:
        found = []
        for name, track in self.fresh["tracks"].items():
            most, value = self.maximum(name, track), self.value(name, track, _dug(remembered, name))
            found.append(_Entering(name, track, self.fresh["values"][name] if value is None else value, most))
        return found

    def stats(self) -> dict[str, tuple[int, str | None]]:
        """Mapped values that aren't tracks, such as armor, with their source if sheet and profile differ."""
        found = {}
        for name, own in self.fresh["values"].items():
            if name in self.fresh["tracks"] or not (mapped := self.sheet.mapped.get(name)):
                continue
            # A PC's 0 may well be meant. An NPC's sheet is often never opened.
            blank = mapped["default"] and name not in self.stamped and not self.is_pc
            value, source = (own, "profile") if blank else (mapped["value"], "sheet")
            found[name] = value, None if own == mapped["value"] else source
        return found

    def source_of(self, each: _Entering) -> str | None:
        """Where a value came from. None where that goes without saying."""
        as_shown = (
            self.shown.get(each.name) == each.value
            and self.shown.get(max_of(each.name), each.most) == each.most
        )
        if as_shown:
            return "sheet" if each.hurt or each.most != each.track.max else None
        if each.hurt or each.name in self.owed:
            return "fight"
        return "profile" if each.name in self.sheet.mapped else None

    def was_healed(self, values: Json) -> bool:
        """Whether a fight left it defeated, and its wounds have been changed since."""
        changed = any(self.stamped.get(name, value) != value for name, value in values.items())
        return changed and bool(self.stamped.get("defeated", True))


def _remarks(name: str, reading: _Reading, entering: list[_Entering]) -> list[Text]:
    def told(source: str) -> Text:
        own = [each for each in entering if reading.source_of(each) == source]
        tracks = [out_of(each.track.label, each.value, each.most) for each in own]
        stats = [
            out_of(titled(stat.rpartition(".")[2]), value, None)
            for stat, (value, whence) in reading.stats().items()
            if whence == source
        ]
        return listed(tracks + stats)

    remarks: list[Text] = []
    if values := told("sheet"):
        remarks.append(say("{name} enters with {values}, from the sheet.", name=name, values=values))
    if values := told("fight"):
        remarks.append(say("{name} enters with {values}, from their last fight.", name=name, values=values))
    if values := told("profile"):
        remarks.append(
            say(
                "{name} enters with {values}, from the profile: the sheet was blank.",
                name=name,
                values=values,
            )
        )
    return remarks


def arrival(
    token: CombatToken,
    spec: Json,
    fresh: MirroredCombatant | None,
    rules: Game[Any],
    campaign: Campaign,
    departure: Json | None = None,
) -> Arrival:
    """`fresh` is None for a profile that the rules refuse. `departure` is how it left this fight, if it did."""
    if fresh is None:
        return Arrival(spec)
    reading, row = _Reading(token, spec, fresh, campaign), token.sent["combatant"]
    kept = campaign.kept.get(spec["character"]) if reading.is_pc and not departure else None
    entering = reading.entering(nested(departure["values"]) if departure else kept or {})
    stats = {name: value for name, (value, _) in reading.stats().items()}
    values = stats | {each.name: each.value for each in entering}
    maxima = {
        each.track.max_field: each.most
        for each in entering
        if each.track.max_field and each.most != each.track.max
    }
    spec = nested(maxima | values, spec | (departure or {}).get("standing", {}))
    marked = row["defeated"] or row["status"] or (departure and departure["defeated"])
    if marked and not reading.was_healed(values):
        spec[rules.defeat_field] = True
    on_the_sheet = {name.partition(".")[0] for name in fresh["tracks"]}
    over = digest(token.sent["sheet"]["stamp"])
    return Arrival(
        spec,
        None if kept is None else {key: value for key, value in kept.items() if key not in on_the_sheet},
        any(each.hurt for each in entering),
        _remarks(token.name, reading, entering),
        {name: [over, value] for name, value in reading.shown.items()},
    )

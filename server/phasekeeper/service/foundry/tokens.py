"""A token as Foundry has it, in the fight's own terms."""

import re
from collections.abc import Collection
from functools import cached_property

from phasekeeper.core import limits
from phasekeeper.core.refusal import Refusal
from phasekeeper.core.text import Text, say
from phasekeeper.core.values import Json, pick
from phasekeeper.formats.maps.foundry_documents import foundry_token
from phasekeeper.formats.maps.pixels import Pixels
from phasekeeper.formats.names import as_id, is_id
from phasekeeper.geometry.grids import GRIDS
from phasekeeper.rules.shared.roster import with_profile

PLACE = ("at", "span", "elevation", "level")
#: What the token itself says, whatever its profile does.
_OWN = (*PLACE, "name", "hidden", "portrait", "external_id", "character")
_SIDES = {"friendly": "players", "neutral": "neutral", "hostile": "opposition", "secret": "opposition"}
_NO_MAP = Pixels(GRIDS["square"], (0, 0), 1e6, 1e6)
_LONGEST_PORTRAIT = 1000
_LONGEST_ID = 40


class Token:
    def __init__(self, sent: Json, pixels: Pixels | None) -> None:
        self.sent = sent
        self.uuid: str = sent["uuid"]
        #: None where it isn't on the fight's map.
        self.pixels = pixels if sent["on_scene"] else None
        source = sent["source"] if isinstance(sent["source"], dict) else {}
        self._odd = False
        try:
            self._read = foundry_token(source, self.pixels or _NO_MAP)
        except Refusal:
            self._odd = True
            self._read = foundry_token({"x": 0, "y": 0, **pick(source, "name", "hidden")}, _NO_MAP)
        self.name: str = self._read["name"][: limits.NAME_LENGTH]
        self.hidden: bool = self._read["hidden"] or sent["combatant"]["hidden"]
        #: The game system's own fields, by the value that each is mapped to.
        self.mapped: dict[str, Json] = {field["name"]: field for field in sent["sheet"]["mapped"]}

    @cached_property
    def place(self) -> Json:
        return pick(self._read, *PLACE) if self.pixels and not self._odd else {}

    @cached_property
    def flagged_values(self) -> Json:
        values = self.sent["sheet"]["values"]
        return values if isinstance(values, dict) else {}

    def cell_at(self, x: float, y: float) -> list[int]:
        """Where it would stand with its corner on that pixel."""
        at: list[int] = foundry_token(self.sent["source"] | {"x": x, "y": y}, self.pixels or _NO_MAP)["at"]
        return at

    def corner_at(self, at: list[int], span: list[int]) -> Json:
        """The pixel that stands it there. One smaller than its span goes in the middle."""
        pixels = self.pixels or _NO_MAP
        x, y = pixels.token_pixel((at[0], at[1]), (span[0], span[1]))
        source = self.sent["source"] if span == self.place.get("span") else {}
        across, down = (
            round((whole - source.get(side, whole)) * pixels.cell / 2)
            for whole, side in zip(span, ("width", "height"), strict=True)
        )
        return {"x": x + across, "y": y + down}

    def edited_by_gm(self, field: str) -> bool | None:
        """None if no browser that is still open saw it change."""
        return next((editor["gm"] for editor in self.sent["by"] if editor["field"] == field), None)

    def profile(self, pack: Json) -> Json:
        """Its profile, laid over the ready-made one that it names, with the defaults that Foundry suggests."""
        given = self.sent["profile"]
        if not isinstance(given, dict):
            raise Refusal("invalid", say("{name} has no profile.", name=self.name))
        defaults = {
            "kind": "pc" if self.sent["player_owned"] else "npc",
            "side": _SIDES[self._read["disposition"]],
        }
        sound = isinstance(given.get("profile", ""), str) and isinstance(given.get("stats", {}), dict)
        merged = defaults | (with_profile(pack, given) if sound else given)
        return {
            key: value
            for key, value in merged.items()
            if key not in _OWN and not (sound and key == "profile")
        }

    def combatant(self, pack: Json) -> Json:
        """As a scenario or an `add` gives one."""
        own = {"name": self.name, "hidden": self.hidden, "external_id": self.uuid}
        portrait = self.sent["portrait"]
        if isinstance(portrait, str) and 0 < len(portrait) <= _LONGEST_PORTRAIT:
            own["portrait"] = portrait
        return self.profile(pack) | self.place | own | {"character": self.sent["character"] or self.uuid}

    def fresh_id(self, taken: Collection[str]) -> str:
        words = [word for word in re.split(r"[\W_]+", as_id(self.name)[:_LONGEST_ID]) if is_id(word)]
        stem = "-".join(words) or "token"
        name, count = stem, 1
        # The GM's own name is a deck's, in a game with cards.
        while name in taken or name == "gm":
            count += 1
            name = f"{stem}-{count}"
        return name

    def problem(self, reason: Text) -> Json:
        missing = self.sent["profile"] is None
        return {"token": self.uuid, "name": self.name, "missing": missing, "reason": reason}

"""A token as Foundry has it, in the fight's own terms."""

import re
from collections.abc import Collection
from functools import cached_property
from typing import get_args

from phasekeeper.engine import limits
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import Text, say
from phasekeeper.engine.values import Json, pick
from phasekeeper.formats.maps.foundry_documents import foundry_token
from phasekeeper.formats.maps.pixels import Pixels
from phasekeeper.formats.maps.reading import inner
from phasekeeper.formats.names import as_id, is_id
from phasekeeper.games.shared.packs import with_profile
from phasekeeper.geometry.grids import GRIDS
from phasekeeper.geometry.records import USUAL_SHAPE, Shape
from phasekeeper.service.foundry.acknowledgements import Problem
from phasekeeper.service.foundry.places import PLACE, as_given, place_of
from phasekeeper.service.foundry.profiles import as_kept
from phasekeeper.service.foundry.sheets import CharacterSheet
from phasekeeper.service.foundry.stamps import digest, read_stamp

#: In a token's stamp: a digest of its UUID, since a remade token brings the old one's stamp along.
THIS_TOKEN = "token"
#: What the token itself says, whatever its profile does.
ON_THE_TOKEN = (
    *PLACE,
    "offset",
    "name",
    "hidden",
    "portrait",
    "external_id",
    "external_profile",
    "character",
)
_SIDES = {"friendly": "players", "neutral": "neutral", "hostile": "opposition", "secret": "opposition"}
_NO_MAP = Pixels(GRIDS["square"], (0, 0), 1e6, 1e6)
_LONGEST_PORTRAIT = 1000
_LONGEST_ID = 40


def id_from(called: str, taken: Collection[str]) -> str:
    words = [word for word in re.split(r"[\W_]+", as_id(called)[:_LONGEST_ID]) if is_id(word)]
    stem = "-".join(words) or "token"
    name, count = stem, 1
    # The GM's own name is a deck's, in a game with cards.
    while name in taken or name == "gm":
        count += 1
        name = f"{stem}-{count}"
    return name


class CombatToken:
    def __init__(self, sent: Json, heading: Json) -> None:
        """`heading` is that of the fight's map, and is empty if the map isn't a scene's."""
        self.sent, self._heading = sent, heading
        self.uuid: str = sent["uuid"]
        #: None where it isn't on the fight's map.
        self.pixels = Pixels.of(heading) if heading and sent["on_scene"] else None
        source = sent["source"] if isinstance(sent["source"], dict) else {}
        self._odd = False
        try:
            self._read = foundry_token(source, self.pixels or _NO_MAP)
        except Refusal:
            self._odd = True
            self._read = foundry_token({"x": 0, "y": 0, **pick(source, "name", "hidden")}, _NO_MAP)
        self.name: str = self._read["name"][: limits.NAME_LENGTH]
        #: Whether the token and its tracker row are each hidden.
        self.hidden_as: list[bool] = [self._read["hidden"], sent["combatant"]["hidden"]]
        self.hidden = any(self.hidden_as)
        #: In squares. None unless the token itself gives an unusual one.
        self.height: float | None = self._read.get("height") if self.pixels else None
        self.linked = bool(sent["character"])
        #: A linked token's character is its actor. An unlinked token is its own.
        self.character: str = sent["character"] or self.uuid
        self.sheet = CharacterSheet(sent["sheet"])
        self.stamp, self.row_stamp = read_stamp(sent["stamp"]), read_stamp(sent["combatant"]["stamp"])

    @cached_property
    def place(self) -> Json:
        return place_of(self._read, self.pixels) if self.pixels and not self._odd else {}

    @cached_property
    def parked(self) -> bool:
        """Whether any of it is in the scene's padding."""
        if not (self.pixels and self.place):
            return False
        (width, height), read = self._heading["size"], self._read
        cells = self.pixels.grid.cells(tuple(read["at"]), tuple(read["span"]), read.get("shape", USUAL_SHAPE))
        return not all(0 <= x < width and 0 <= y < height for x, y in cells)

    @property
    def entrance(self) -> Json:
        """Its place and its height, as a command gives them."""
        place = as_given(self.place | {"at": None} if self.parked else self.place, self.pixels)
        return place | ({"height": self.height} if self.height else {})

    def stands_at(self, at: object) -> bool:
        """Without a grid, whether it is on the nearest pixel to that place. A stamp's may be of any shape."""
        shown = self.place.get("at")
        if not (self.pixels and shown and self.pixels.grid.family == "gridless" and isinstance(at, list)):
            return False
        slack = 0.501 / self.pixels.cell
        return len(at) == 2 and all(
            isinstance(its, int | float) and mine - slack <= its <= mine + slack
            for mine, its in zip(shown, at, strict=True)
        )

    def is_stamped_by(self, encounter: str) -> bool:
        values = self.stamp.of(encounter)
        return bool(values) and values.get(THIS_TOKEN) in (None, digest(self.uuid))

    def was(self, character: str, encounter: str) -> bool:
        """Whether it is an unlinked token that was remade from one of that fight's, going by its stamps."""
        stamps = (self.stamp.by(encounter), self.sheet.stamp.by(encounter))
        return not self.linked and any(stamp.who == digest(character) for stamp in stamps)

    def cell_at(self, x: float, y: float) -> list[int]:
        """Where it would stand with its corner on that pixel."""
        at: list[int] = foundry_token(self.sent["source"] | {"x": x, "y": y}, self.pixels or _NO_MAP)["at"]
        return at

    def corner_at(self, place: Json) -> Json:
        """The pixel that stands it there. One smaller than its span goes in the middle."""
        pixels, at, span = self.pixels or _NO_MAP, place["at"], place["span"]
        source = self.sent["source"] if span == self.place.get("span") else {}
        across, down = (
            (whole - source.get(side, whole)) * pixels.cell / 2
            for whole, side in zip(span, ("width", "height"), strict=True)
        )
        if pixels.grid.family == "gridless":
            x, y = pixels.pixel(*at)
        else:
            x, y = pixels.token_pixel(tuple(at), tuple(span), place.get("shape", USUAL_SHAPE))
        return {"x": round(x + across), "y": round(y + down)}

    def changes_to(self, writes: Json, span: list[int]) -> Json:
        """What gives it a size, shape, elevation or height, in Foundry's fields and units."""
        distance = (self.pixels or _NO_MAP).distance
        changes: Json = {}
        if "span" in writes:
            changes |= dict(zip(("width", "height"), span, strict=True))
        if "shape" in writes:
            changes["shape"] = get_args(Shape).index(writes["shape"])
        if "elevation" in writes:
            changes["elevation"] = writes["elevation"] * distance
        if "height" in writes:
            height = writes["height"] or max(span)
            flagged = inner(self.sent["source"], "flags", "wall-height", "tokenHeight")
            changes |= {"flags.wall-height.tokenHeight": height * distance} if flagged else {"depth": height}
        return changes

    def editor(self, field: str) -> Json | None:
        """None if no browser that is still open saw it change."""
        return next((editor for editor in self.sent["by"] if editor["field"] == field), None)

    def edited_by_gm(self, field: str) -> bool | None:
        editor = self.editor(field)
        return None if editor is None else bool(editor["gm"])

    def profile(self, pack: Json, saved: Json | None = None) -> Json:
        """Its profile, laid over the ready-made one that it names, with the defaults that Foundry suggests."""
        given = self.sent["profile"] if saved is None else saved
        if not isinstance(given, dict):
            raise Refusal("invalid", say("{name} has no profile.", name=self.name))
        defaults = {
            "kind": "pc" if self.sent["player_owned"] else "npc",
            "side": _SIDES[self._read["disposition"]],
        }
        sound = isinstance(given.get("profile", ""), str) and isinstance(given.get("stats", {}), dict)
        merged = defaults | (with_profile(pack.get("profiles", {}), given) if sound else given)
        return {
            key: value
            for key, value in merged.items()
            if key not in ON_THE_TOKEN and not (sound and key == "profile")
        }

    def combatant(self, pack: Json) -> Json:
        """As a scenario or an `add` gives one."""
        own = {
            "name": self.name,
            "hidden": self.hidden,
            "external_id": self.uuid,
            "character": self.character,
        }
        portrait = self.sent["portrait"]
        if isinstance(portrait, str) and 0 < len(portrait) <= _LONGEST_PORTRAIT:
            own["portrait"] = portrait
        return self.profile(pack) | self.entrance | own | as_kept(self.sent["profile"])

    def fresh_id(self, taken: Collection[str]) -> str:
        return id_from(self.name, taken)

    def problem(self, reason: Text) -> Problem:
        missing = self.sent["profile"] is None
        return {"token": self.uuid, "name": self.name, "missing": missing, "reason": reason}

    def left_off(self) -> Text:
        return say(
            "{name}'s token is in the scene's padding, so it is left off the map. Drag it on when it arrives.",
            name=self.name,
        )

    def spare_of(self, other: "CombatToken") -> Problem:
        """The problem with a further token of a character who is already in the fight."""
        if self.sent["on_scene"] != other.sent["on_scene"]:
            reason = say(
                "{name} is in the fight with a token on another scene. Take this one out of the combat.",
                name=self.name,
            )
        else:
            reason = say(
                "{name} is linked to the same actor as {other}, so they are one character. "
                "Take one out of the combat, or untick Link Actor Data on this token.",
                name=self.name,
                other=other.name,
            )
        return self.problem(reason) | {"spare": True}


def one_for_each_character(tokens: list[CombatToken]) -> list[CombatToken]:
    """Of a character's tokens, the first on the fight's scene, or else the first."""
    chosen: dict[str, CombatToken] = {}
    for token in sorted(tokens, key=lambda each: not each.sent["on_scene"]):
        chosen.setdefault(token.character, token)
    return [token for token in tokens if chosen[token.character] is token]

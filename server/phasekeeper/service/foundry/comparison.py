"""One combatant three ways: as Foundry shows it, as it was last stamped, and as the service holds it."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from phasekeeper.engine.mirror import MirroredCombatant
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import Text, say
from phasekeeper.engine.values import Json, pick
from phasekeeper.formats.maps.pixels import Pixels
from phasekeeper.service.foundry.campaign import Appearance
from phasekeeper.service.foundry.exchange import Exchange
from phasekeeper.service.foundry.places import PLACE, height_of, place_of
from phasekeeper.service.foundry.profiles import digests
from phasekeeper.service.foundry.sheets import max_of, sheet_values, usable
from phasekeeper.service.foundry.stamps import digest
from phasekeeper.service.foundry.tokens import CombatToken
from phasekeeper.service.foundry.wording import label_of, spoken, way

#: The fields that are in the token's stamp. `defeated` is in its tracker row's, and values are in its sheet's.
ON_TOKEN = (*PLACE, "height", "name", "hidden", "profile")
#: In a token's stamp: the place that it has been dragged to but not yet moved to, by whom, and the `seq` then.
PROPOSED = "proposed"
#: In a token's stamp: whether the token and its row were each hidden.
HIDDEN_AS = "hidden_as"
#: In a token's stamp: a digest of the saved profile that the fight then had.
KEPT_PROFILE = "kept_profile"


def held_values(combatant: Json, mirrored: MirroredCombatant, pixels: Pixels | None) -> Json:
    own = place_of(combatant, pixels) | pick(combatant, "name", "hidden") | {"height": height_of(combatant)}
    return own | sheet_values(mirrored) | {"defeated": mirrored["defeated"]}


def is_on_sheet(field: str) -> bool:
    return field not in (*ON_TOKEN, KEPT_PROFILE, "defeated")


class Comparison:
    """Is made before any correction is given, since one combatant's can change another."""

    def __init__(
        self, exchange: Exchange, token: CombatToken, actor: str, mirrored: MirroredCombatant
    ) -> None:
        self.exchange, self.token, self.actor, self.tracks = exchange, token, actor, mirrored["tracks"]
        self.combatant: Json = exchange.encounter.state["combatants"][actor]
        encounter, character = exchange.live.id, self.combatant["character"]
        #: Whether it has been written back before, so that a missing stamp is one that somebody removed.
        self.known = digest(token.uuid) in exchange.mark["members"]
        self.token_stamp = token.stamp.of(encounter, character) if token.is_stamped_by(encounter) else {}
        self.row_stamp = token.row_stamp.of(encounter)
        self.sheet_stamp = token.sheet.stamp.of(encounter, character)
        self.held = held_values(self.combatant, mirrored, exchange.pixels)
        self.stamped = self._stamped()
        if self.stamped.get("height", token.height) is None:
            # Any that it has is its profile's, which is no concern of the token's.
            self.held["height"] = None
        self.profile: Json | None = None
        self.shown = self._shown(mirrored)
        #: The fields whose edits the service is to take, and those to leave alone until somebody decides.
        self.taken: list[str] = []
        self.undecided: set[str] = set()
        self.proposed: Json | None = None
        #: Whether the GM has asked for the fight's profile to be put back.
        self.profile_refused = False

    def _stamped(self) -> Json:
        stamped = (
            {name: value for name, value in self.sheet_stamp.items() if is_on_sheet(name)}
            | pick(self.token_stamp, *ON_TOKEN, KEPT_PROFILE)
            | pick(self.row_stamp, "defeated")
        )
        # A name is stamped as a digest, so that a hidden combatant's is in nothing that is written.
        for name in (self.token.name, self.held["name"]):
            if stamped.get("name") == digest(name):
                stamped["name"] = name
        # An edit that was taken counts as stamped, or a second one hard on its heels would look like a conflict.
        for field, (over, value) in self.exchange.taken.get(self.token.uuid, {}).items():
            if over == self.stamp_digest(field) and not (self.known and over == digest(None)):
                stamped[field] = value
        return stamped

    def stamp_digest(self, field: str) -> str:
        sent = self.token.sent
        holder = sent["sheet"] if is_on_sheet(field) else sent["combatant"] if field == "defeated" else sent
        return digest(holder["stamp"])

    def _shown(self, mirrored: MirroredCombatant) -> Json:
        token = self.token
        shown = token.sheet.shown(mirrored)
        shown |= {"defeated": self._shown_defeat(), "name": token.name, "hidden": self._shown_hidden()}
        if self.exchange.ground and not token.sent["on_scene"]:
            shown["at"] = None
        shown |= self._shown_place()
        with suppress(Refusal):
            self.profile = token.profile(self.exchange.later.pack)
            shown["profile"] = digests(self.profile)
        return shown

    def _shown_place(self) -> Json:
        token, known = self.token, (self.held["at"], self.stamped.get("at"))
        if not token.place:
            return {}
        place = token.place | {"height": token.height}
        # One that is dragged off the map from a place on it is put back instead.
        if token.parked and (None in known or self.exchange.regridded):
            return place | {"at": None}
        return place | {"at": next(filter(token.stands_at, known), place["at"])}

    def is_newly_read(self, field: str) -> bool:
        """Whether its stamp is the first release's, or another grid's, and so says nothing of this field."""
        return "at" in self.stamped and field not in self.stamped

    @cached_property
    def _elsewhere(self) -> Appearance | None:
        """The character in another running fight, if that one was the last to write to its sheet."""
        stamp = self.token.sheet.stamp
        if stamp.encounter == self.exchange.live.id:
            return None
        found = self.exchange.campaign.as_stamper_has(stamp, self.combatant["character"])
        return found if found and found.fighting else None

    def is_from_another_fight(self, field: str) -> bool:
        """Goes by that fight's own record, since a sheet's owner can write any stamp."""
        return self._elsewhere is not None and self._elsewhere.values.get(field) == self.shown[field]

    @cached_property
    def status_was_toggled(self) -> bool:
        """Whether somebody has toggled the actor's defeated status. Another fight's defeat is its own affair."""
        status = self.token.sent["combatant"]["status"]
        if status in (None, self.row_stamp.get("status", self.row_stamp.get("defeated", False))):
            return False
        return not (self._elsewhere and self._elsewhere.defeated == status)

    def _shown_defeat(self) -> bool:
        """Defeat is shown in two places, and changing either one is an edit."""
        row = self.token.sent["combatant"]
        row_edited = row["defeated"] != self.stamped.get("defeated", False)
        return bool(row["status"] if self.status_was_toggled and not row_edited else row["defeated"])

    def _shown_hidden(self) -> bool:
        """So is being hidden."""
        before = self.token_stamp.get(HIDDEN_AS)
        if self.stamped.get("hidden") and isinstance(before, list):
            return self.token.hidden and not any(
                was and not now for was, now in zip(before, self.token.hidden_as, strict=False)
            )
        return self.token.hidden

    @property
    def secret(self) -> bool:
        """Its values aren't being written, since every browser gets what is."""
        return bool(self.combatant["hidden"] and not self.token.sent["player_owned"])

    def _allowance(self, field: str) -> float:
        """How far a secret combatant's value is from its bar's only because the bar has another maximum."""
        track, most = self.tracks.get(field), self.stamped.get(max_of(field))
        return track.fresh - most if track and track.fresh and isinstance(most, int | float) else 0

    def _goes_by_difference(self, field: str) -> bool:
        """A secret combatant's bar doesn't show its real value, so what counts is how far the bar was moved."""
        if not (self.secret and field in self.tracks and isinstance(self.stamped.get(field), int | float)):
            return False
        return not (self.is_edited(max_of(field)) or self.is_from_another_fight(field))

    def meant(self, field: str) -> Any:
        """The value that the fight would have if Foundry's were taken."""
        shown = self.shown[field]
        if field == "height" and shown is None:
            return (self.profile or {}).get("height")
        if not self._goes_by_difference(field):
            return usable(shown) if field in self.tracks else shown
        # A bar that is emptied, or filled past its own end, means just what it says.
        literal = not 0 < shown <= self.shown.get(max_of(field), shown)
        value = usable(shown if literal else self.held[field] + shown - self.stamped[field])
        return min(value, self.tracks[field].max or value)

    def changed_in_the_fight(self, field: str) -> bool:
        # The service keeps no copy of a profile to compare.
        stamped = self.stamped[field]
        held: Any = self.held.get(field, stamped)
        if self.secret and is_on_sheet(field):
            return field in self.tracks and held - self._allowance(field) != stamped
        return bool(held != stamped)

    def key(self, field: str) -> str:
        """Names this very disagreement, so that an answer to an earlier one can't settle it."""
        return digest(self.token.uuid, field, self.shown[field], self.held.get(field))

    def is_edited(self, field: str) -> bool:
        return field in self.stamped and field in self.shown and self.stamped[field] != self.shown[field]

    def label(self, field: str) -> Text:
        for name, track in self.tracks.items():
            if field in (name, max_of(name)):
                return track.label if field == name else say("maximum {what}", what=track.label)
        if label := label_of(field):
            return label
        encounter = self.exchange.encounter
        mirrored = encounter.rules.forms(encounter.state["pack"])["mirrored"]
        return next((each["label"] for each in mirrored if each["name"] == field), field)

    def note_change(self, field: str, before: Any, after: Any) -> None:
        """For the list of what was brought up to date."""
        name = self.combatant["name"]
        if field != "at":
            words = say(
                "{name}, {field}: {before} → {after}",
                name=name,
                field=self.label(field),
                before=spoken(field, before),
                after=spoken(field, after),
            )
        elif before and after:
            words = say("{name} was moved {way}.", name=name, way=way(before, after))
        else:
            words = (
                say("{name} is on the map.", name=name) if after else say("{name} is off the map.", name=name)
            )
        self.exchange.differences.append(words)

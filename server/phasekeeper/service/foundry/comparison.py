"""One combatant three ways: as Foundry shows it, as it was last stamped, and as the service holds it."""

from contextlib import suppress
from typing import Any

from phasekeeper.core.refusal import Refusal
from phasekeeper.core.ruleset import MirroredCombatant
from phasekeeper.core.text import Text, say
from phasekeeper.core.values import Json, pick
from phasekeeper.service.foundry.exchange import TAKEN_NOTE, Exchange, label_of, spoken
from phasekeeper.service.foundry.stamps import digest, nested, read_stamp
from phasekeeper.service.foundry.tokens import PLACE, Token

#: The fields that are stamped on the token. `defeated` is on its tracker row, and values are on its actor.
ON_TOKEN = (*PLACE, "name", "hidden", "profile")
#: In a token's stamp, the square that it has been dragged to but not yet moved to, and the `seq` then.
PROPOSED = "proposed"


def held_values(combatant: Json, mirrored: MirroredCombatant) -> Json:
    return pick(combatant, *PLACE, "name", "hidden") | mirrored["values"] | {"defeated": mirrored["defeated"]}


class Comparison:
    """Is made before any correction is given, since one combatant's can change another."""

    def __init__(self, exchange: Exchange, token: Token, actor: str, mirrored: MirroredCombatant) -> None:
        self.exchange, self.token, self.actor = exchange, token, actor
        self.combatant: Json = exchange.encounter.state["combatants"][actor]
        sent, encounter = token.sent, exchange.table.id
        self.token_stamp = read_stamp(sent["stamp"]).of(encounter)
        self.row_stamp = read_stamp(sent["combatant"]["stamp"]).of(encounter)
        self.sheet_stamp = read_stamp(sent["sheet"]["stamp"]).of(encounter)
        self.stamped: Json = (
            {name: value for name, value in self.sheet_stamp.items() if name not in (*ON_TOKEN, "defeated")}
            | pick(self.token_stamp, *ON_TOKEN)
            | pick(self.row_stamp, "defeated")
        )
        self.held = held_values(self.combatant, mirrored)
        # A name is stamped as a digest, so that a hidden combatant's is in nothing that is written.
        for name in (token.name, self.held["name"]):
            if self.stamped.get("name") == digest(name):
                self.stamped["name"] = name
        # An edit that was taken counts as stamped, or a second one hard on its heels would look like a conflict.
        for field, (over, value) in exchange.taken.get(token.uuid, {}).items():
            if over == self._stamp_digest(field):
                self.stamped[field] = value
        self.profile: Json | None = None
        self.shown = self._shown(mirrored)
        #: Foundry's values that the service is to take, and those to leave alone until somebody decides.
        self.taken: Json = {}
        self.undecided: set[str] = set()
        self.proposed: Json | None = None

    def _stamp_digest(self, field: str) -> str:
        sent = self.token.sent
        holder = sent if field in ON_TOKEN else sent["combatant" if field == "defeated" else "sheet"]
        return digest(holder["stamp"])

    def _shown(self, mirrored: MirroredCombatant) -> Json:
        token, row = self.token, self.token.sent["combatant"]
        shown = pick(token.flagged_values, *mirrored["values"])
        shown |= {name: field["value"] for name, field in token.mapped.items()}
        # Defeat is shown in two places, and changing either one is an edit.
        edited = row["status"] is not None and row["defeated"] == self.stamped.get("defeated")
        shown["defeated"] = row["status"] if edited else row["defeated"]
        shown |= {"name": token.name, "hidden": token.hidden}
        if self.combatant["at"] is not None:
            shown |= token.place
        with suppress(Refusal):
            self.profile = token.profile(self.exchange.encounter.state["pack"])
            shown["profile"] = {key: digest(value) for key, value in self.profile.items()}
        return shown

    def key(self, field: str) -> str:
        """Names this very disagreement, so that an answer to an earlier one can't settle it."""
        return digest(self.token.uuid, field, self.shown[field], self.held.get(field))

    def is_edited(self, field: str) -> bool:
        return field in self.stamped and self.stamped[field] != self.shown[field]

    def judge(self, field: str, most: Any = None) -> None:
        """`most` is the value's maximum in the fight, if it has one."""
        shown, stamped = self.shown[field], self.stamped.get(field)
        # The service keeps no copy of some fields, and never writes a hidden combatant's values.
        held = self.held.get(field, stamped)
        unwritten = self.combatant["hidden"] and field not in (*ON_TOKEN, "defeated")
        if shown == held:
            return
        keep = self.exchange.answers.get(self.key(field)) or self.exchange.verdict
        if keep is None and field not in self.stamped:
            keep = "foundry" if self._is_sheets_own(field, most) else "service"
        elif keep is None and shown == stamped:
            keep = "service"
        elif keep is None:
            by_gm = self.token.edited_by_gm(field)
            if held != stamped and not unwritten:
                self._ask("conflict", field, held)
            elif not by_gm:
                self._ask("away" if by_gm is None else "player", field, held)
            else:
                keep = "foundry"
        if keep == "foundry":
            self.taken[field] = shown

    def _is_sheets_own(self, field: str, most: Any) -> bool:
        """On first meeting a system's field: whether it holds this value already, or just the system's default."""
        mapped = self.token.mapped.get(field)
        # Later on, a missing stamp may be one that the actor's owner has removed.
        if digest(self.token.uuid) in self.exchange.mark["members"]:
            return False
        if mapped is None or (None not in (most, mapped["max"]) and most != mapped["max"]):
            return False
        # What an earlier fight left there is for the game's own carrying over to offer.
        left = read_stamp(self.token.sent["sheet"]["stamp"]).values.get(field)
        carried = self.combatant["character"] in (self.exchange.table.setup.get("carried") or {})
        return not (carried and left == mapped["value"])

    def _ask(self, kind: str, field: str, held: Any) -> None:
        self.undecided.add(field)
        what = label_of(field)
        name = self.combatant["name"]
        text = {
            "conflict": say(
                "{name}'s {what} was changed both in Foundry and in the fight.", name=name, what=what
            ),
            "player": say("A player changed {name}'s {what}.", name=name, what=what),
            "away": say("{name}'s {what} changed while Phasekeeper wasn't watching.", name=name, what=what),
        }[kind]
        labels: tuple[Text, Text] = (
            (say("Use the new profile"), say("Keep the fight's"))
            if field == "profile"
            else (
                say("Use Foundry's: {value}", value=spoken(self.shown[field])),
                say("Keep the fight's: {value}", value=spoken(held)),
            )
        )
        question = {"key": self.key(field), "kind": kind, "token": self.token.uuid, "text": text}
        self.exchange.questions.append(question | {"foundry": labels[0], "service": labels[1]})

    def correct(self) -> None:
        """Gives the service what was taken, as one `set`. If that is refused, the write-back undoes the edit."""
        values = dict(self.taken)
        fields = self._profile_changes() if values.pop("profile", None) else {}
        for key, value in nested(values).items():
            both = isinstance(value, dict) and isinstance(fields.get(key), dict)
            fields[key] = fields[key] | value if both else value
        if not fields:
            return
        name, uuid, earlier = self.combatant["name"], self.token.uuid, self.exchange.taken
        edits = {field: [self._stamp_digest(field), value] for field, value in self.taken.items()}
        taken = earlier | {uuid: earlier.get(uuid, {}) | edits}
        if refusal := self.exchange.attempt(fields | {"do": "set", "actor": self.actor}, {TAKEN_NOTE: taken}):
            self.exchange.tell(
                say("The change to {name} wasn't taken. {reason}", name=name, reason=refusal.reason)
            )
            return
        self.exchange.taken = taken
        for field, value in values.items():
            self.exchange.changed(name, field, self.held.get(field), value)

    def _profile_changes(self) -> Json:
        before, profile = self.stamped.get("profile"), self.profile or {}
        if not isinstance(before, dict):
            return {}
        emptied = {
            key: None if isinstance(value, str | None) else type(value)()
            for key, value in pick(self.combatant, *before).items()
            if key not in profile and key not in self.held
        }
        return emptied | {key: value for key, value in profile.items() if before.get(key) != digest(value)}

"""One sync: what Foundry sent, and what is being gathered to send back."""

from typing import Any

from phasekeeper.core.refusal import Refusal
from phasekeeper.core.text import Text, say
from phasekeeper.core.values import Command, Json, pick
from phasekeeper.formats.maps.pixels import Pixels
from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.service.table import Table

TAKEN_NOTE = "foundry-taken"


def spoken(value: Any) -> Text:
    if isinstance(value, bool):
        return say("yes") if value else say("no")
    return say("none") if value is None else str(value)


def label_of(field: str) -> Text:
    return {"at": say("square"), "span": say("size"), "profile": say("profile")}.get(field, field)


class Exchange:
    def __init__(self, table: Table, sent: Json) -> None:
        self.table = table
        self.encounter = table.encounter
        self.sent = sent
        self.mark: Json = sent["mark"]
        self.answers: dict[str, str] = {answer["key"]: answer["keep"] for answer in sent["answers"]}
        #: `foundry` or `service`, when the GM has said that one side is right about everything.
        self.verdict: str | None = None
        #: By token and field, the last edit that was taken, with a digest of the stamp that it was made over.
        self.taken: Json = table.note(TAKEN_NOTE) or {}
        self.regridded = False
        self.questions: list[Json] = []
        self.problems: list[Json] = []
        self.notices: list[Json] = []
        self.differences: list[Text] = []
        self.proposal: Json | None = None

    @property
    def ground(self) -> BattleMap | None:
        """None unless the map is a scene's."""
        ground = self.encounter.ground
        return ground if isinstance(ground, BattleMap) and "frame" in ground.layout.heading else None

    @property
    def heading(self) -> Json:
        if self.ground is None:
            return {}
        return pick(dict(self.ground.layout.heading), "size", "frame", "levels") | {
            "grid": self.ground.grid.name
        }

    @property
    def pixels(self) -> Pixels | None:
        return Pixels.of(self.heading) if self.ground else None

    def ids(self) -> dict[str, str]:
        """The fight's combatants, by their tokens' UUIDs."""
        combatants = self.encounter.state["combatants"]
        return {each["external_id"]: name for name, each in combatants.items() if each["external_id"]}

    def attempt(self, command: Command, notes: dict[str, Json | None] | None = None) -> Refusal | None:
        """Gives a command as the GM. A disk that fails stops the whole sync, so that the edit is tried again."""
        try:
            self.table.command(command, notes=notes)
        except Refusal as refusal:
            if refusal.code in ("storage", "damaged"):
                raise
            return refusal
        return None

    def tell(self, text: Text, dragged: str | None = None) -> None:
        """To the GM, or to whoever dragged that token."""
        self.notices.append({"text": text, "dragged": dragged})

    def changed(self, name: Text, field: str, before: Any, after: Any) -> None:
        self.differences.append(
            say(
                "{name}, {field}: {before} → {after}",
                name=name,
                field=label_of(field),
                before=spoken(before),
                after=spoken(after),
            )
        )

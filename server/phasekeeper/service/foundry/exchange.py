"""One sync: what Foundry sent, and what is being gathered to send back."""

from collections.abc import Sequence
from functools import cached_property

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import Text
from phasekeeper.engine.values import Json, pick
from phasekeeper.formats.maps.pixels import Pixels
from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.service.foundry.acknowledgements import Drag, Notice, Problem, Question
from phasekeeper.service.foundry.campaign import Campaign
from phasekeeper.service.foundry.later_entries import LaterEntries
from phasekeeper.service.foundry.profile_faults import in_form_words
from phasekeeper.service.foundry.profiles import Recruiter
from phasekeeper.service.foundry.tokens import CombatToken
from phasekeeper.service.live_encounter import Completed, LiveEncounter
from phasekeeper.store.encounters import Notes

TAKEN_NOTE = "foundry-taken"


class Exchange:
    def __init__(self, live: LiveEncounter, sent: Json) -> None:
        self.live = live
        self.encounter = live.encounter
        self.sent = sent
        self.mark: Json = sent["mark"]
        self.campaign = Campaign(live.store, sent["world"], live.encounter.rules)
        self.later = LaterEntries(live.game, live.encounter.state["pack"], sent.get("packs", ()))
        self.answers: dict[str, str] = {answer["key"]: answer["keep"] for answer in sent["answers"]}
        #: `foundry` or `service`, when the GM has said that one side is right about everything.
        self.verdict: str | None = None
        #: By token and field, the last edit that was taken, with a digest of the stamp that it was made over.
        self.taken: Json = live.note(TAKEN_NOTE) or {}
        self.regridded = False
        self.warned: str = self.mark.get("warned", "")
        self.questions: list[Question] = []
        self.problems: list[Problem] = []
        self.notices: list[Notice] = []
        self.differences: list[Text] = []
        self.proposal: Drag | None = None

    @cached_property
    def recruiter(self) -> Recruiter:
        return Recruiter(self.live.game, self.encounter.state, self.later)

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
        """The fight's combatants, by the UUIDs that it has for their tokens."""
        combatants = self.encounter.state["combatants"]
        return {each["external_id"]: name for name, each in combatants.items() if each["external_id"]}

    def name(self, actor: str) -> str:
        return str(self.encounter.state["combatants"][actor]["name"])

    def attempt(
        self, command: Json, notes: Notes | None = None, remarks: Sequence[Text] = ()
    ) -> Refusal | None:
        """Gives a command as the GM. A disk that fails stops the whole sync, so that the edit is tried again."""
        try:
            self.live.command(
                command, complete=lambda checked: Completed(self.later.spelt_out(checked), remarks, notes)
            )
        except Refusal as refusal:
            if refusal.code in ("storage", "damaged"):
                raise
            return refusal
        return None

    def take(self, token: CombatToken, edits: Json, command: Json, remarks: Sequence[Text]) -> Refusal | None:
        """Gives the command that takes a token's `edits` into the fight, and remembers that they were taken."""
        taken = self.taken | {token.uuid: self.taken.get(token.uuid, {}) | edits}
        if refusal := self.attempt(command, {TAKEN_NOTE: taken}, remarks):
            return refusal
        self.taken = taken
        return None

    def cause_of(self, refusal: Refusal) -> Text:
        """Why an `add` or a `set` was refused, in the words of the profile form."""
        return in_form_words(refusal, self.encounter.rules.forms(self.encounter.state["pack"])["profile"])

    def ask(
        self, key: str, kind: str, token: str | None, text: Text, foundry: Text, service: Text
    ) -> str | None:
        """Gives the GM's answer, or puts the question if there is none yet."""
        if key not in self.answers:
            question = Question(key=key, kind=kind, token=token, text=text, foundry=foundry, service=service)
            self.questions.append(question)
        return self.answers.get(key)

    def tell(self, text: Text, dragged: str | None = None) -> None:
        """To the GM, or to whoever dragged that token."""
        self.notices.append({"text": text, "dragged": dragged})

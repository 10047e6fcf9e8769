"""An encounter that the service has open. One job at a time uses it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import filterfalse
from typing import Any, Literal, NamedTuple, cast

from phasekeeper.engine.limits import NAME_LENGTH
from phasekeeper.engine.public_log import PublicLog
from phasekeeper.engine.records import plain
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import line
from phasekeeper.engine.text import Text, say
from phasekeeper.engine.values import Json, Viewer, pick
from phasekeeper.formats.games import game_named
from phasekeeper.formats.gathering import typed_key
from phasekeeper.formats.names import as_word
from phasekeeper.formats.wire import fingerprint
from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.service.acknowledgements import Commanded, LogEntry
from phasekeeper.service.returning import brought_by
from phasekeeper.store.encounters import DEPARTED_NOTE, Notes, Request, Store, StoredEncounter

#: A `brief` job is sure to be quick. A `reading` one changes nothing, and pickles.
#: So does a `pondering` one, which may take long besides.
Effort = Literal["brief", "reading", "pondering", "unknown"]
FEW_WALLS = 200
_FEW_SQUARES = 3


class Completed(NamedTuple):
    """A checked command, with what the service adds to it."""

    command: Json
    #: For the GM's report, to say why it was given or what else it does.
    remarks: Sequence[Text] = ()
    #: Committed with it.
    notes: Notes | None = None


class LiveEncounter:
    def __init__(self, store: Store, stored: StoredEncounter) -> None:
        self.store = store
        self.stored = stored
        self.id, self.setup, self.encounter = stored
        self.game = game_named(self.setup["rules"])

    def command(
        self,
        given: Any,
        id: str | None = None,
        viewer: Viewer = None,
        after: int | None = None,
        complete: Callable[[Json], Completed] = Completed,
        strict: bool = False,
    ) -> Commanded:
        """Checks, decides, and commits to the disk. A repeated `id` gets its first answer.

        Blind choices are made side by side, so `after` holds for one only if it is `strict`.
        """
        request = None
        if id is not None:
            request = Request(id, fingerprint([given, None if viewer is None else sorted(viewer)]))
            if answer := self.store.answer_to(self.id, request):
                if refused := answer.get("refused"):
                    raise Refusal(refused["code"], refused["reason"], **refused["details"])
                return cast(Commanded, answer)
        command = self.game.read_command(given, self.encounter.state["pack"])
        kind = self.encounter.kind_of(command)
        guarded = kind != "query" and (strict or kind != "sealed")
        if guarded and after is not None and after != self.encounter.seq:
            raise Refusal(
                "stale", say("The fight has changed since you last saw it. Look again."), after=after
            )
        command, remarks, notes = complete(command)
        if command["do"] == "add" and (
            carried := brought_by(command, self.game.rules, self.setup, self.departed())
        ):
            # In the command, so that an export replays without the campaign.
            command = command | {"carried": carried}
            remarks = [*remarks, say("They come back as they were when they last fought.")]
        return self._carry_out(command, viewer, None if kind == "query" else request, notes, remarks)

    def _carry_out(
        self,
        command: Json,
        viewer: Viewer,
        request: Request | None,
        notes: Notes | None,
        remarks: Sequence[Text],
    ) -> Commanded:
        try:
            decision = self.encounter.decide(command, viewer)
        except Refusal as refusal:
            # Remembered, or a late copy of a refused command could be carried out once it became legal.
            if request and refusal.code not in ("storage", "damaged"):
                refused = {"code": refusal.code, "reason": refusal.reason, "details": refusal.details}
                with suppress(Refusal):
                    self.store.keep_answer(self.id, request, {"refused": refused})
            raise
        entry = decision.entry
        seq = entry.seq if entry else self.encounter.seq
        answer: Commanded = {"seq": seq, "result": decision.result, "report": decision.report}
        if entry:
            if remarks and entry.report:
                blocks = [*entry.report["blocks"], *(line(remark, "note") for remark in remarks)]
                entry = replace(entry, report={**entry.report, "blocks": blocks})
                decision = replace(decision, entry=entry)
            notes = {**(notes or {}), **self._departures(command, decision.state)}
            self.store.record(self.stored, entry, decision.state, request, dict(answer), notes)
            self.encounter.commit(decision)
        return answer

    def _departures(self, command: Json, after: Json) -> Notes:
        """Notes who left the fight. Undoing a join counts as leaving only for one who had left before."""
        combatants = self.encounter.state["combatants"]
        gone = [*filterfalse(after["combatants"].__contains__, combatants)]
        departed = self.departed() if gone else {}
        for actor in gone:
            if command["do"] == "remove" or combatants[actor]["character"] in departed:
                departed |= self._departure(actor)
        return {DEPARTED_NOTE: departed} if departed else {}

    def _departure(self, actor: str) -> Json:
        """All that a combatant needs to come back to this fight, or to go on to another."""
        encounter = self.encounter
        combatant, mirrored = encounter.state["combatants"][actor], encounter.mirror()["combatants"][actor]
        kept = plain(encounter.rules.keepsakes(encounter.context()))
        departure = {
            "actor": actor,
            **pick(combatant, "hidden", "external_id"),
            **pick(dict(mirrored), "values", "defeated", "standing"),
            "maxima": {name: track.max for name, track in mirrored["tracks"].items()},
            "fresh": {name: track.fresh for name, track in mirrored["tracks"].items()},
            "kept": kept.get(combatant["character"]),
        }
        return {combatant["character"]: departure}

    def departed(self) -> Json:
        return self.note(DEPARTED_NOTE) or {}

    def public_log(self) -> PublicLog:
        gone = [each["actor"] for each in self.departed().values() if each["hidden"]]
        encounter = self.encounter
        return PublicLog(encounter.context(), encounter.state["pack"], encounter.log, gone)

    def effort_of(self, given: Any) -> Effort:
        """`given` hasn't been checked yet, so it may be of any shape."""
        do = given.get(typed_key(given, "do")) if isinstance(given, dict) else None
        if not isinstance(do, str):
            return "unknown"
        try:
            rule = self.game.rules.command_named(self.encounter.state["pack"], as_word(do[:NAME_LENGTH]))
        except Refusal:
            return "unknown"
        if rule.kind == "query":
            return "pondering" if rule.ponders else "reading"
        return "brief" if rule.brief and self._is_modest() else "unknown"

    def _is_modest(self) -> bool:
        """Whether a line of fire is quick to find: it is tried between each pair of two tokens' squares."""
        ground = self.encounter.ground
        if isinstance(ground, BattleMap) and len(ground.layout.walls) > FEW_WALLS:
            return False
        return self.longest_span <= _FEW_SQUARES

    @property
    def longest_span(self) -> int:
        spans = {each.span for each in self.encounter.context().state.combatants.values()}
        return max(map(max, spans), default=0)

    def entries(self, after: int | None, limit: int, viewer: Viewer) -> list[LogEntry]:
        """The first `limit` reports after `after`, or without it the last `limit`."""
        log, public = self.encounter.log, self.public_log()
        found: list[LogEntry] = []
        for seq in reversed(range(len(log))) if after is None else range(after + 1, len(log)):
            entry = log[seq]
            if report := entry.report if viewer is None else public.report(entry):
                shown: LogEntry = {"seq": seq, "kind": entry.kind, "origin": entry.origin, "report": report}
                if entry.public is None:
                    shown["secret"] = True
                if "amends" in entry.result:
                    shown["amends"] = entry.result["amends"]
                found.append(shown)
                if len(found) == limit:
                    break
        return found[::-1] if after is None else found

    def note(self, name: str) -> Json | None:
        return self.store.note(self.id, name)

"""One open encounter, as the job at the head of its queue sees it."""

from contextlib import suppress
from typing import Any

from phasekeeper.core.limits import NAME_LENGTH
from phasekeeper.core.refusal import Refusal
from phasekeeper.core.text import say
from phasekeeper.core.values import Command, Json, Viewer, pick
from phasekeeper.formats.games import game_named
from phasekeeper.formats.gathering import typed_key
from phasekeeper.formats.names import as_word
from phasekeeper.formats.wire import fingerprint
from phasekeeper.store.encounters import Fight, Notes, Request, Store


class Table:
    def __init__(self, store: Store, fight: Fight) -> None:
        self._store = store
        self.fight = fight
        self.id, self.setup, self.encounter = fight
        self.game = game_named(self.setup["rules"])

    def command(
        self,
        given: Any,
        id: str | None = None,
        viewer: Viewer = None,
        after: int | None = None,
        notes: Notes | None = None,
    ) -> Json:
        """Checks, decides, and commits to the disk. A repeated `id` gets its first answer."""
        request = None
        if id is not None:
            request = Request(id, fingerprint([given, None if viewer is None else sorted(viewer)]))
            if answer := self._store.answer_to(self.id, request):
                if refused := answer.get("refused"):
                    raise Refusal(refused["code"], refused["reason"], **refused["details"])
                return answer
        command = self.game.read_command(given, self.encounter.state["pack"])
        kind = self.encounter.kind_of(command)
        if after is not None and after != self.encounter.seq and kind not in ("sealed", "query"):
            raise Refusal(
                "stale", say("The fight has changed since you last saw it. Look again."), after=after
            )
        return self._carry_out(command, viewer, None if kind == "query" else request, notes)

    def _carry_out(
        self, command: Command, viewer: Viewer, request: Request | None, notes: Notes | None
    ) -> Json:
        try:
            decision = self.encounter.decide(command, viewer)
        except Refusal as refusal:
            # Remembered, or a late copy of a refused command could be carried out once it became legal.
            if request and refusal.code not in ("storage", "damaged"):
                refused = {"code": refusal.code, "reason": refusal.reason, "details": refusal.details}
                with suppress(Refusal):
                    self._store.keep_answer(self.id, request, {"refused": refused})
            raise
        entry = decision.entry
        seq = entry.seq if entry else self.encounter.seq
        answer = {"seq": seq, "result": decision.result, "report": decision.report}
        if entry:
            self._store.record(self.fight, entry, decision.state, request, answer, notes)
            self.encounter.commit(decision)
        return answer

    def is_query(self, given: Any) -> bool:
        """A glance at a command that hasn't been checked yet."""
        do = given.get(typed_key(given, "do")) if isinstance(given, dict) else None
        rule = self.game.rules.commands.get(as_word(do[:NAME_LENGTH])) if isinstance(do, str) else None
        return rule is not None and rule.kind == "query"

    def entries(self, after: int | None, limit: int, viewer: Viewer) -> list[Json]:
        """The first `limit` reports after `after`, or without it the last `limit`."""
        log = self.encounter.log
        found: list[Json] = []
        for seq in reversed(range(len(log))) if after is None else range(after + 1, len(log)):
            entry = log[seq]
            if report := entry.report if viewer is None else entry.public:
                heading = {"seq": seq, "kind": entry.kind, "origin": entry.origin}
                found.append(heading | pick(entry.result, "amends") | {"report": report})
                if len(found) == limit:
                    break
        return found[::-1] if after is None else found

    def note(self, name: str) -> Json | None:
        return self._store.note(self.id, name)

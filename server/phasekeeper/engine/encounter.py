"""One fight: its state, its map and its log."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from phasekeeper.engine import undo, waiting
from phasekeeper.engine.adjusting import adjusted
from phasekeeper.engine.authority import authorise
from phasekeeper.engine.chance import Chance
from phasekeeper.engine.command import Command
from phasekeeper.engine.context import Context
from phasekeeper.engine.diff import events_between
from phasekeeper.engine.events import ABSENT, Event, fold
from phasekeeper.engine.game import Game, Opening
from phasekeeper.engine.log import Entry, Log
from phasekeeper.engine.mirror import Mirror
from phasekeeper.engine.offers import Offer
from phasekeeper.engine.records import Record, clone, plain, typed
from phasekeeper.engine.report import Report
from phasekeeper.engine.state import Options, Owed, State
from phasekeeper.engine.values import ONLOOKER, Json, Setup, Viewer, pick
from phasekeeper.engine.victory import Victory


@dataclass(frozen=True, slots=True)
class Decision:
    """What a command would do. Nothing has changed until it is committed."""

    #: The result and the report, as the caller may know them.
    result: Json
    report: Report | None
    #: None for a query.
    entry: Entry | None
    #: The state afterwards, as it is stored and as the rules read it.
    state: Json
    typed: State
    ground: object


class Heading(Record):
    """What a view has in any game, beside the game's own."""

    rules: str
    board: str | None
    title: str
    ended: bool
    simulates: bool
    options: Options
    waiting: list[Owed]
    #: For the GM, whose view alone has everyone in it.
    victory: Victory | None
    offers: list[Offer]


def _chance(seed: int | None, seq: int, command: Json) -> Chance:
    # A generator for each command, so that a seeded fight goes on the same after a restart.
    return Chance(None if seed is None else f"{seed}:{seq}", command.get("shuffles", ()))


def opened(rules: Game[Any], setup: Setup, ground: object, chance: Chance) -> Context:
    """A new fight, with no log."""
    context: Context = rules.context(pick(setup, "title", "options", "pack"), ground, None, chance)
    rules.begin(context, typed(setup, Opening))
    return context


class Encounter:
    """Takes commands that `formats` has checked. `decide`, store the entry, then `commit`."""

    def __init__(self, rules: Game[Any], state: Json, ground: object, log: Log, seed: int | None) -> None:
        self.rules = rules
        self.state = state
        self.ground = ground
        self.log = log
        self.seed = seed
        self._pack = rules.compile(state["pack"])
        #: `state` as the rules read it, and which one that was made from.
        self._typed = state, rules.read_state(state)

    @classmethod
    def begin(cls, rules: Game[Any], setup: Setup, ground: object = None) -> "Encounter":
        seed = setup.get("seed")
        state = plain(opened(rules, setup, ground, _chance(seed, 0, {})).state) | pick(setup, "pack")
        events = [Event((key,), ABSENT, value) for key, value in state.items()]
        return cls(rules, state, ground, [Entry(0, "create", {"do": "create"}, None, events, {})], seed)

    @property
    def seq(self) -> int:
        return len(self.log) - 1

    def kind_of(self, command: Json) -> str:
        do = command["do"]
        return "action" if do in undo.NAMES else self.rules.command_named(self.state["pack"], do).kind

    def context(self, viewer: Viewer = None, chance: Chance | None = None) -> Context:
        """The fight as it stands, to be read and not changed."""
        if self._typed[0] is not self.state:
            self._typed = self.state, self.rules.read_state(self.state)
        rules = self.rules
        context: Context = rules.context_type(rules, self._typed[1], self._pack, self.ground, viewer, chance)
        context.history = undo.LoggedHistory(self.state, self.log)
        return context

    def decide(self, command: Json, viewer: Viewer = None) -> Decision:
        context = self.context(viewer, _chance(self.seed, self.seq + 1, command))
        if command["do"] in undo.NAMES:
            return self._reverse(context, command)
        kind = self.rules.command_named(self.state["pack"], command["do"])
        authorise(context, kind.who, command)
        if kind.adjusts:
            context.require_seen(command["actor"])
            actor = command["actor"]
            present = kind.present_values(context, actor, self.state["combatants"][actor])
            command = adjusted(command, present, kind.full_values(context, command))
        given, before = kind.read(command), context.state
        if kind.kind == "query":
            return Decision(plain(given.run(context)), None, None, self.state, before, self.ground)
        context.state = clone(before)
        result = given.run(context)
        events = events_between(self.state, before, context.state)

        last, seq = self.log[self.seq], self.seq + 1
        undoable, redoable = last.undoable, last.redoable
        if context.clears_undo:
            undoable = redoable = 0
        elif kind.kind == "sealed" or (kind.kind == "action" and (events or context.counts)):
            # A blind choice counts even when it repeats the last one, or undo would give that away.
            undoable, redoable = seq, 0
        full = given.report(context.seen_by(None), result)
        _, public = _told(context, ONLOOKER, given, result, full)
        entry = Entry(
            seq, kind.kind, command, _by(viewer), events, plain(result), full, public,
            _happened(context), undoable, redoable, seq,
        )  # fmt: skip
        answer, words = entry.result, full
        if viewer is not None:
            told, words = _told(context, viewer, given, result, full)
            answer = plain(told or {})
        return Decision(answer, words, entry, fold(self.state, events), context.state, context.ground)

    def _reverse(self, context: Context, command: Json) -> Decision:
        authorise(context, "anyone", command)
        done = undo.reverse(context, self.state, self.log, command)
        entry = Entry(
            self.seq + 1, command["do"], command, _by(context.viewer), done.events, plain(done.result),
            done.report, done.public, _happened(context), done.undoable, done.redoable, done.origin.seq,
        )  # fmt: skip
        words = done.report if context.is_gm else done.public
        return Decision(entry.result, words, entry, done.state, context.state, context.ground)

    def commit(self, decision: Decision) -> None:
        if decision.entry is None:
            return
        if decision.entry.seq != len(self.log):
            raise ValueError("This decision was made before another was committed.")
        self.log.append(decision.entry)
        self.state, self.ground = decision.state, decision.ground
        self._typed = decision.state, decision.typed

    def apply(self, command: Json, viewer: Viewer = None) -> Decision:
        decision = self.decide(command, viewer)
        self.commit(decision)
        return decision

    def offers(self, viewer: Viewer = None, *, lean: bool = False) -> list[Offer]:
        context = self.context(viewer)
        own = self.rules.lean_offers(context) if lean else self.rules.offers(context)
        return [*own, *undo.offers(context, self.state, self.log)]

    def view(self, viewer: Viewer = None, *, offers: bool = True) -> Json:
        context, rules = self.context(viewer), self.rules
        state = context.state
        heading = Heading(
            rules=rules.name,
            board=rules.board,
            title=state.title,
            ended=state.ended,
            simulates=rules.simulates,
            options=state.options,
            waiting=waiting.visible(context),
            victory=rules.victory(context) if context.is_gm else None,
            offers=self.offers(viewer) if offers else [],
        )
        view: Json = plain(heading) | plain(rules.view(context))
        return view

    def legal_actions(self, viewer: Viewer = None) -> Iterator[Json]:
        return self.rules.legal_actions(self.context(viewer))

    def mirror(self) -> Mirror:
        return self.rules.mirror(self.context())


def _told(
    after: Context, viewer: Viewer, command: Command[Any, Any], result: Record, full: Report | None
) -> tuple[Record | None, Report | None]:
    """What a player is told of a result, and its report. `full` is the GM's."""
    context = after.seen_by(viewer)
    if (told := command.tell(context, result)) is None:
        return None, None
    return told, full if told == result else command.report(context, told)


def _by(viewer: Viewer) -> list[str] | None:
    return None if viewer is None else sorted(viewer)


def _happened(context: Context) -> Json:
    shuffles = context.chance.shuffles
    return context.happened | {"shuffles": shuffles} if shuffles else context.happened

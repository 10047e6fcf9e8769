"""One fight: its state, its map and its log."""

from dataclasses import dataclass

from phasekeeper.engine import undo, waiting
from phasekeeper.engine.authority import authorise, guard_fields
from phasekeeper.engine.chance import Chance
from phasekeeper.engine.context import Context
from phasekeeper.engine.log import Entry, Log
from phasekeeper.engine.refusal import unknown
from phasekeeper.engine.report import Report
from phasekeeper.engine.ruleset import CommandRule, RuleSet
from phasekeeper.engine.text import say
from phasekeeper.engine.values import ONLOOKER, Command, Json, Result, Setup, State, Viewer


@dataclass(frozen=True, slots=True)
class Decision:
    """What a command would do. Nothing has changed until it is committed."""

    #: The result and the report, as the caller may know them.
    result: Result
    report: Report | None
    #: None for a query.
    entry: Entry | None
    state: State
    ground: object


def _chance(seed: int | None, seq: int, command: Command) -> Chance:
    # A generator for each command, so that a seeded fight goes on the same after a restart.
    return Chance(None if seed is None else f"{seed}:{seq}", command.get("shuffles", ()))


def first_state(rules: RuleSet, setup: Setup, ground: object, chance: Chance) -> Context:
    context = Context({}, ground, None, chance)
    for key in ("title", "options", "pack"):
        context.put((key,), setup[key])
    for key in ("combatants", "doors", "sealed"):
        context.put((key,), {})
    context.put(("waiting",), [])
    context.put(("ended",), False)
    rules.begin(context, setup)
    return context


def rule_for(rules: RuleSet, state: State, do: str) -> CommandRule:
    if rule := rules.commands.get(do):
        return rule
    actions = state["pack"].get("actions", {})
    if rules.pack_action and do in actions:
        return rules.pack_action
    raise unknown(say("command"), do, [*rules.commands, *actions])


class Encounter:
    """Takes commands that `formats` has checked. `decide`, store the entry, then `commit`."""

    def __init__(self, rules: RuleSet, state: State, ground: object, log: Log, seed: int | None) -> None:
        self.rules = rules
        self.state = state
        self.ground = ground
        self.log = log
        self.seed = seed

    @classmethod
    def begin(cls, rules: RuleSet, setup: Setup, ground: object = None) -> "Encounter":
        seed = setup.get("seed")
        context = first_state(rules, setup, ground, _chance(seed, 0, {}))
        created = Entry(0, "create", {"do": "create"}, None, context.events, {})
        return cls(rules, context.state, ground, [created], seed)

    @property
    def seq(self) -> int:
        return len(self.log) - 1

    def kind_of(self, command: Command) -> str:
        do = command["do"]
        return "action" if do in ("undo", "redo") else rule_for(self.rules, self.state, do).kind

    def _context(self, viewer: Viewer, command: Command) -> Context:
        context = Context(self.state, self.ground, viewer, _chance(self.seed, self.seq + 1, command))
        context.history = undo.LoggedHistory(self.log)
        return context

    def decide(self, command: Command, viewer: Viewer = None) -> Decision:
        context = self._context(viewer, command)
        if command["do"] in ("undo", "redo"):
            return self._reverse(context, command)
        rule = rule_for(self.rules, self.state, command["do"])
        authorise(context, rule, command)
        result = rule.run(context, command)
        if rule.kind == "query":
            return Decision(result, None, None, self.state, self.ground)

        last, seq = self.log[self.seq], self.seq + 1
        undoable, redoable = last.undoable, last.redoable
        if context.clears_undo:
            undoable = redoable = 0
        elif rule.kind == "sealed" or (rule.kind == "action" and context.events):
            # A blind choice counts even when it repeats the last one, or undo would give that away.
            undoable, redoable = seq, 0
        # A blind choice is worded from its name and actor alone.
        said = {"do": command["do"], "actor": command["actor"]} if rule.kind == "sealed" else command
        _, full = self._told(context, None, said, result)
        _, public = self._told(context, ONLOOKER, said, result)
        entry = Entry(
            seq, rule.kind, command, _by(viewer), context.events, result, full, public,
            _happened(context), undoable, redoable, seq,
        )  # fmt: skip
        answer, words = (result, full) if viewer is None else self._told(context, viewer, said, result)
        return Decision(answer, words, entry, context.state, context.ground)

    def _told(
        self, after: Context, viewer: Viewer, command: Command, result: Result
    ) -> tuple[Result, Report | None]:
        context = Context(after.state, after.ground, viewer)
        told = result if viewer is None else self.rules.tell(context, command, result)
        return ({}, None) if told is None else (told, self.rules.report(context, command, told))

    def _reverse(self, context: Context, command: Command) -> Decision:
        guard_fields(context, command)
        done = undo.reverse(context, self.rules, self.log, command)
        entry = Entry(
            self.seq + 1, command["do"], command, _by(context.viewer), context.events, done.result,
            done.report, done.public, _happened(context), done.undoable, done.redoable, done.origin.seq,
        )  # fmt: skip
        words = done.report if context.is_gm else done.public
        return Decision(done.result, words, entry, context.state, context.ground)

    def commit(self, decision: Decision) -> None:
        if decision.entry is None:
            return
        if decision.entry.seq != len(self.log):
            raise ValueError("This decision was made before another was committed.")
        self.log.append(decision.entry)
        self.state, self.ground = decision.state, decision.ground

    def apply(self, command: Command, viewer: Viewer = None) -> Decision:
        decision = self.decide(command, viewer)
        self.commit(decision)
        return decision

    def view(self, viewer: Viewer = None) -> Json:
        context = self._context(viewer, {})
        return {
            "rules": self.rules.name,
            "board": self.rules.board,
            "title": self.state["title"],
            "ended": self.state["ended"],
            "options": self.state["options"],
            "waiting": waiting.visible(context),
            **self.rules.view(context),
            "offers": [*self.rules.offers(context), *undo.offers(context, self.rules, self.log)],
        }


def _by(viewer: Viewer) -> list[str] | None:
    return None if viewer is None else sorted(viewer)


def _happened(context: Context) -> Json:
    shuffles = context.chance.shuffles
    return {**context.happened, "shuffles": shuffles} if shuffles else context.happened

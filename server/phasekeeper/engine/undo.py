"""Undo, redo and amend. Each turns earlier events round under a new `seq`; the log only grows."""

from typing import NamedTuple

from phasekeeper.engine.authority import gm_only, may_undo
from phasekeeper.engine.context import Context, History
from phasekeeper.engine.log import Entry, Log
from phasekeeper.engine.offers import Offer, field, offer
from phasekeeper.engine.public_log import PublicLog
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, line, report
from phasekeeper.engine.ruleset import RuleSet
from phasekeeper.engine.text import Text, say
from phasekeeper.engine.values import Command, Result

#: So that a view costs no more in a long fight.
_ENTRIES_LOOKED_BACK = 12


class Reversal(NamedTuple):
    origin: Entry
    undoable: int
    redoable: int
    result: Result
    report: Report
    public: Report | None


def _turn_round(context: Context, entry: Entry, keep: tuple[str, ...] = ()) -> None:
    for event in reversed(entry.events):
        if event.path[0] not in keep:
            context.put(event.path, event.before)


def _top(context: Context, log: Log, do: str) -> Entry:
    if not may_undo(context):
        raise gm_only()
    last = log[len(log) - 1]
    seq = last.undoable if do == "undo" else last.redoable
    if not seq:
        reason = say("There is nothing to undo.") if do == "undo" else say("There is nothing to redo.")
        raise Refusal("not-allowed", reason)
    origin = log[log[seq].origin]
    actor = origin.command.get("actor")
    unseen = actor in context.state["combatants"] and not context.sees(actor)
    if not context.is_gm and (origin.public is None or unseen):
        raise gm_only()
    return log[seq]


def _showed_cards(entry: Entry) -> bool:
    shown = entry.public is not None and any(block["kind"] == "cards" for block in entry.public["blocks"])
    return shown and any(event.path[0] == "decks" for event in entry.events)


def _title(do: str, undone: Report | None) -> Text:
    what = undone["title"] if undone else say("the last change")
    return say("Undo: {what}", what=what) if do == "undo" else say("Redo: {what}", what=what)


def reverse(context: Context, rules: RuleSet, log: Log, command: Command) -> Reversal:
    """Carries out `undo` or `redo`. A redo is the undoing of an undo."""
    do = command["do"]
    entry = _top(context, log, do)
    origin = log[entry.origin]
    _turn_round(context, entry)
    notes = []
    if command.get("reshuffle") and rules.reshuffle_unseen:
        rules.reshuffle_unseen(context)
        notes.append(line(say("The cards left in the decks were shuffled."), "note"))
    cards_seen = do == "undo" and not notes and _showed_cards(origin)
    if cards_seen:
        notes.append(line(say("Cards that everyone has seen are back on top of their decks."), "gm"))
    rule = rules.commands.get(origin.command["do"])
    seen = do == "undo" and rule is not None and rule.reveals
    if seen:
        notes.append(line(say("The reveal was taken back. Everyone has seen those choices."), "gm"))
    below = log[entry.seq - 1]
    undoable, redoable = (below.undoable, len(log)) if do == "undo" else (len(log), below.redoable)
    public = PublicLog(rules, log, context).retold(origin, undone=True) if do == "undo" else origin.public
    return Reversal(
        origin,
        undoable,
        redoable,
        {"undone" if do == "undo" else "redone": origin.seq, "choices_seen": seen, "cards_seen": cards_seen},
        report(_title(do, origin.report), *notes),
        report(_title(do, public), *notes) if public else None,
    )


class LoggedHistory(History):
    def __init__(self, log: Log) -> None:
        self.log = log

    def last_result(self) -> Result | None:
        seq = self.log[len(self.log) - 1].undoable
        return self.log[self.log[seq].origin].result if seq else None

    def put_seen_cards_back(self) -> bool:
        for seq in range(len(self.log) - 1, 0, -1)[:_ENTRIES_LOOKED_BACK]:
            entry = self.log[seq]
            if entry.result.get("cards_seen"):
                return True
            plain_undo = entry.kind == "undo" and not entry.command.get("reshuffle")
            if not plain_undo and any(event.path[0] == "decks" for event in entry.events):
                break
        return False

    def rewind(self, context: Context, keep: tuple[str, ...]) -> tuple[Command, Result]:
        log = self.log
        seq = log[len(log) - 1].undoable
        origins: list[Entry] = []
        command: Command = {}
        while seq:
            _turn_round(context, log[seq], keep)
            origins.append(origin := log[log[seq].origin])
            command = origin.command | command | {"do": origin.command["do"]}
            if command["do"] != "amend":
                return command, origins[0].result | {"amends": origins[0].seq}
            seq = log[seq - 1].undoable
        return super().rewind(context, keep)


def offers(context: Context, rules: RuleSet, log: Log) -> list[Offer]:
    found = []
    for do in ("undo", "redo"):
        try:
            entry = _top(context, log, do)
        except Refusal:
            continue
        origin = log[entry.origin]
        fields = []
        if (
            do == "undo"
            and rules.reshuffle_unseen
            and any(event.path[0] == "decks" for event in entry.events)
        ):
            hint = say("Everyone has seen the cards that go back on top.")
            fields.append(
                field("reshuffle", "toggle", say("Shuffle the cards left"), hint=hint, default=False)
            )
        told = origin.report if context.is_gm else PublicLog(rules, log, context).report(origin)
        label = _title(do, told)
        found.append(offer({"do": do}, label, "correction", *fields))
    return found

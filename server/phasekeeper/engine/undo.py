"""Undo and redo. Each appends the reverse of an earlier entry, so `seq` only ever grows."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from phasekeeper.engine.authority import gm_only, may_undo
from phasekeeper.engine.command import Command
from phasekeeper.engine.context import Amendable, Context, History
from phasekeeper.engine.diff import events_between
from phasekeeper.engine.events import Event, fold, turned_round
from phasekeeper.engine.log import Entry, Log
from phasekeeper.engine.offers import Offer, Role, field, offer
from phasekeeper.engine.public_log import PublicLog
from phasekeeper.engine.records import Record, clone
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import Report, line, report
from phasekeeper.engine.text import Text, say
from phasekeeper.engine.values import Json

#: So that a view costs no more in a long fight.
_ENTRIES_LOOKED_BACK = 12


class Reversed(Record, kw_only=True):
    #: The `seq` of the command that was taken back or restored.
    undone: int | None = None
    redone: int | None = None
    choices_seen: bool
    cards_seen: bool


class Redo(Command[Context, Reversed]):
    """Only a shape: the encounter carries it out, on the log."""

    names = ("redo",)

    @classmethod
    def result_type(cls) -> type[Record]:
        return Reversed


class Undo(Redo):
    names = ("undo",)

    reshuffle: bool | None = None


NAMES = {"undo": Undo, "redo": Redo}


class Reversal(NamedTuple):
    origin: Entry
    events: list[Event]
    state: Json
    undoable: int
    redoable: int
    result: Reversed
    report: Report
    public: Report | None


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
    unseen = actor in context.state.combatants and not context.sees(actor)
    if not context.is_gm and (origin.public is None or unseen):
        raise gm_only()
    return log[seq]


def _touches_decks(entry: Entry) -> bool:
    return any(event.path[0] == "decks" for event in entry.events)


def _showed_cards(entry: Entry) -> bool:
    shown = entry.public is not None and any(block["kind"] == "cards" for block in entry.public["blocks"])
    return shown and _touches_decks(entry)


def _title(do: str, undone: Report | None) -> Text:
    what = undone["title"] if undone else say("the last change")
    return say("Undo: {what}", what=what) if do == "undo" else say("Redo: {what}", what=what)


def reverse(context: Context, stored: Json, log: Log, command: Json) -> Reversal:
    """Carries out `undo` or `redo`, and leaves the state that it comes to in `context`."""
    do, game = command["do"], context.game
    entry = _top(context, log, do)
    origin, notes = log[entry.origin], []
    stored, events = turned_round(stored, entry.events)
    context.state = unshuffled = game.read_state(stored)
    if command.get("reshuffle"):
        context.state = clone(unshuffled)
        if game.reshuffle_unseen(context):
            shuffled = events_between(stored, unshuffled, context.state)
            stored, events = fold(stored, shuffled), events + shuffled
            notes.append(line(say("The cards left in the decks were shuffled."), "note"))
    cards_seen = do == "undo" and not notes and _showed_cards(origin)
    if cards_seen:
        notes.append(line(say("Cards that everyone has seen are back on top of their decks."), "gm"))
    reveals = game.command_named(stored["pack"], origin.command["do"]).reveals
    choices_seen = reveals and do == "undo"
    if choices_seen:
        notes.append(line(say("The reveal was taken back. Everyone has seen those choices."), "gm"))
    elif reveals:
        notes.append(line(say("The reveal stands again, with the same choices and outcome."), "gm"))
    below = log[entry.seq - 1]
    result = Reversed(choices_seen=choices_seen, cards_seen=cards_seen)
    if do == "undo":
        undoable, redoable, result.undone = below.undoable, len(log), origin.seq
        public = PublicLog(context, stored["pack"], log).retold(origin, undone=True)
    else:
        undoable, redoable, result.redone, public = len(log), below.redoable, origin.seq, origin.public
    words = report(_title(do, origin.report), *notes)
    told = report(_title(do, public), *notes) if public else None
    return Reversal(origin, events, stored, undoable, redoable, result, words, told)


class LoggedHistory(History):
    def __init__(self, stored: Json, log: Log) -> None:
        self._stored, self._log = stored, log

    def _back_to_last(self, passing: Collection[str]) -> list[Entry]:
        """What undo would turn round, newest first, down to a command that is neither passed nor an amendment."""
        log, found, passed = self._log, [], 0
        seq = log[len(log) - 1].undoable
        while seq and passed <= _ENTRIES_LOOKED_BACK:
            found.append(entry := log[seq])
            do = log[entry.origin].command["do"]
            if do != "amend" and do not in passing:
                return found
            passed += do != "amend"
            seq = log[seq - 1].undoable
        return []

    def last_command(self, passing: Collection[str]) -> Amendable | None:
        origins = [self._log[entry.origin] for entry in reversed(self._back_to_last(passing))]
        versions = [each for each in origins if each.command["do"] not in passing]
        if not versions:
            return None
        command = {key: value for each in versions for key, value in each.command.items()}
        since = [each.command for each in origins if each.command["do"] in passing]
        last = versions[-1]
        return Amendable(command | {"do": versions[0].command["do"]}, last.result, last.seq, since)

    def results(self) -> Iterator[tuple[Json, Json]]:
        log = self._log
        seq = log[len(log) - 1].undoable
        while seq:
            origin = log[log[seq].origin]
            yield origin.command, origin.result
            seq = log[seq - 1].undoable

    def put_seen_cards_back(self) -> bool:
        for seq in range(len(self._log) - 1, 0, -1)[:_ENTRIES_LOOKED_BACK]:
            entry = self._log[seq]
            if entry.result.get("cards_seen"):
                return True
            if _touches_decks(entry) and (entry.kind != "undo" or entry.command.get("reshuffle")):
                break
        return False

    def rewind(self, passing: Collection[str], keep: Collection[str]) -> Json:
        stored = self._stored
        for entry in self._back_to_last(passing):
            stored, _ = turned_round(stored, [each for each in entry.events if each.path[0] not in keep])
        return stored


def offers(context: Context, stored: Json, log: Log) -> list[Offer]:
    found = []
    for do in ("undo", "redo"):
        try:
            entry = _top(context, log, do)
        except Refusal:
            continue
        origin, fields = log[entry.origin], []
        if do == "undo" and _touches_decks(entry):
            hint = say("Everyone has seen the cards that go back on top.")
            fields.append(
                field("reshuffle", "toggle", say("Shuffle the cards left"), hint=hint, default=False)
            )
        told = origin.report if context.is_gm else PublicLog(context, stored["pack"], log).report(origin)
        role: Role = "undo" if do == "undo" else "redo"
        found.append(offer({"do": do}, _title(do, told), "correction", *fields, role=role))
    return found

"""Plays a scenario's steps, here or on a service, and judges them against its expectations."""

import json
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, Protocol

from phasekeeper.engine.events import ABSENT
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.values import Json
from phasekeeper.formats.document import Document
from phasekeeper.formats.faults import Fault, KeyPath
from phasekeeper.formats.games import game_named
from phasekeeper.formats.matching import Mismatch, keys_in, mismatches
from phasekeeper.formats.names import folded
from phasekeeper.formats.scenario import Scenario, Step
from phasekeeper.formats.setup import open_encounter, read_setup, scenario_shape


class Playable(Protocol):
    """An encounter to play steps on, in this process or on a service."""

    def command(self, command: Json) -> Json:
        """The acknowledgement: `{ok, result, report}`, or `{ok, error}`."""

    def view(self, combatant: str | None = None) -> Json:
        """The GM's view, or that of one combatant's player."""


class LocalEncounter:
    def __init__(self, inline: Json) -> None:
        self.setup = read_setup(inline)
        self.game = game_named(self.setup["rules"])
        self.encounter = open_encounter(self.setup)

    def command(self, command: Json) -> Json:
        try:
            decision = self.encounter.apply(self.game.read_command(command, self.encounter.state["pack"]))
        except Refusal as refusal:
            return {"ok": False, "error": refusal.to_json()}
        return {"ok": True, "result": decision.result, "report": decision.report}

    def view(self, combatant: str | None = None) -> Json:
        return self.encounter.view(None if combatant is None else frozenset([combatant]))


def brief(value: Any, longest: int = 200) -> str:
    text = "no such key" if value is ABSENT else json.dumps(value, ensure_ascii=False)
    return text if len(text) <= longest else text[: longest - 3] + "..."


@dataclass(frozen=True)
class Failure:
    """An expectation that didn't hold."""

    file: str
    line: int
    #: Counted from 1. None for the simulation.
    step: int | None
    key: str
    expected: Any
    #: None where the key is `missing`.
    actual: Any
    missing: bool
    hint: str

    def __str__(self) -> str:
        got = brief(ABSENT if self.missing else self.actual)
        said = f"{self.file}:{self.line}: {self.key}: expected {brief(self.expected)}, got {got}. {self.hint}"
        return said.rstrip()


def failures_at(
    document: Document, where: KeyPath, step: int | None, found: Iterable[Mismatch]
) -> Iterator[Failure]:
    for path, expected, actual, hint in found:
        line, missing = document.line_of((*where, *path)), actual is ABSENT
        yield Failure(
            document.name,
            line,
            step,
            str(Fault(path, "")),
            expected,
            None if missing else actual,
            missing,
            hint,
        )


@dataclass
class Played:
    step: Step
    ack: Json
    #: What `expect` is compared with, under the same keys.
    seen: Json
    failures: list[Failure] = field(default_factory=list)


def _holds_null(value: Any) -> bool:
    if isinstance(value, dict | list):
        return any(map(_holds_null, value.values() if isinstance(value, dict) else value))
    return value is None


def _played(step: Step, encounter: Playable, always_view: bool) -> Played:
    ack = encounter.command(step.command)
    seen = {"refused": None if ack["ok"] else ack["error"]["code"], "result": ack.get("result")}
    if always_view or "state" in step.expect:
        seen["state"] = encounter.view()
    seen["views"] = {name: encounter.view(name) for name in step.expect.get("views", ())}
    return Played(step, ack, seen)


def _setup_names(scenario: Scenario) -> Iterator[str]:
    setup = scenario.setup
    yield from game_named(setup["rules"]).optional_keys
    yield from scenario_shape(setup["rules"]).fields
    yield from keys_in(setup)
    for part in ("walls", "props"):
        yield from (each["name"] for each in setup.get("map", {}).get(part, ()) if "name" in each)


def _went_astray(played: Played) -> bool:
    return (played.seen["refused"] is None) != (played.step.expect.get("refused") is None)


def _mismatches(played: Played, known: dict[str, str]) -> Iterator[Mismatch]:
    wanted, refused = played.step.expect.get("refused"), played.seen["refused"]
    if wanted != refused:
        hint = played.ack["error"]["message"] if refused else "The command was accepted."
        yield Mismatch(("refused",), wanted, refused, hint)
    else:
        yield from mismatches(played.step.expect, played.seen, known)


def play(scenario: Scenario, create: Callable[[Json], Playable] = LocalEncounter) -> list[Played]:
    """Stops at a step that is wrongly refused or accepted, since the rest would be another fight.

    Without a `seed` it uses 0, so that every check gives the same result. No campaign is read or changed.
    """
    encounter = create(
        {"seed": 0} | {key: part for key, part in scenario.inline.items() if key != "campaign"}
    )
    # A misspelt key would always pass as missing, so one expected to be null must appear elsewhere in the run.
    learning = any(_holds_null(step.expect) for step in scenario.steps)
    names = {*_setup_names(scenario), *keys_in(encounter.view())}
    run: list[Played] = []
    for step in scenario.steps:
        run.append(played := _played(step, encounter, learning))
        names.update(keys_in([played.seen["result"], played.seen.get("state")]))
        if "state" not in step.expect:
            played.seen.pop("state", None)
        if _went_astray(played):
            break
    known = {folded(name): name for name in sorted(names)}
    for place, played in enumerate(run):
        found = _mismatches(played, known)
        played.failures += failures_at(scenario.document, ("steps", place, "expect"), place + 1, found)
    return run

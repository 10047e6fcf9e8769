"""A scenario's steps before the start, made part of its set-up."""

from typing import NamedTuple

from phasekeeper.engine.encounter import Encounter
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.values import Json, pick
from phasekeeper.formats.lasting import SETTING_UP
from phasekeeper.formats.prepared import prepared
from phasekeeper.formats.scenario import Scenario
from phasekeeper.formats.setup import open_encounter


class Staged(NamedTuple):
    """A scenario with no steps left."""

    inline: Json
    #: What became of its steps.
    notices: list[str]


def _steps(count: int) -> str:
    return "1 step" if count == 1 else f"{count:,} steps"


def _play_to_start(encounter: Encounter, scenario: Scenario) -> tuple[int, str | None]:
    """How many steps come before the start, and why the one after them couldn't be played."""
    steps, before = scenario.steps, 0
    # An undo can take a start back.
    last_undo = max(
        (place for place, step in enumerate(steps) if step.command.get("do") == "undo"), default=0
    )
    for place, step in enumerate(steps):
        try:
            if not step.expect.get("refused"):
                encounter.apply(step.command)
        except Refusal as refusal:
            return before, None if encounter.state.get(
                "started"
            ) else f"Step {place + 1} is refused: {refusal}"
        if not encounter.state.get("started", step.command.get("do") not in SETTING_UP):
            before = place + 1
        elif place >= last_undo:
            break
    return before, None


def staged(scenario: Scenario) -> Staged:
    """With the steps before its start made part of its set-up."""
    if not scenario.steps:
        return Staged(scenario.inline, [])
    setup = {"seed": 0} | scenario.setup
    encounter = open_encounter(setup)
    before, trouble = _play_to_start(encounter, scenario)
    later = len(scenario.steps) - before
    notices = [
        f"The set-up includes the {_steps(before)} before the start." if before else "",
        trouble,
        f"The {_steps(later)} from {'there' if trouble else 'the start'} on {'is' if later == 1 else 'are'} not played."
        if later
        else "",
    ]
    changes = prepared(setup, encounter.log).changes
    # Only the cards that the file stacks stay stacked.
    changes["decks"] = pick(scenario.setup["decks"], *changes["decks"])
    return Staged(scenario.inline | changes, [*filter(None, notices)])

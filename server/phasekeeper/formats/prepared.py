"""Everything that is done before the start belongs to the set-up."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from marshmallow import ValidationError

from phasekeeper.engine.encounter import Encounter
from phasekeeper.engine.events import fold
from phasekeeper.engine.log import Entry, Log, standing
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.values import Json, Setup, pick
from phasekeeper.formats.game_format import GameFormat
from phasekeeper.formats.games import game_named
from phasekeeper.formats.lasting import SETTING_UP, corrected_spec
from phasekeeper.formats.scenario import Scenario
from phasekeeper.formats.setup import ground_of, open_encounter
from phasekeeper.games.shared.arena import drawn_map

_START = "start"


class Prepared(NamedTuple):
    #: The keys of a scenario that have changed.
    changes: Json
    #: The `seq` of the first entry that isn't part of it.
    until: int
    #: Whether the rest of the log would replay from it. A set-up can't say, for one, that a card was flipped.
    replays: bool


def _first_play(game: GameFormat, log: Log) -> tuple[int, bool]:
    """Its `seq`, and whether no later undo reaches back past it. In a game with no start, any action is play."""
    plays, earliest = set[int](), {}
    for seq in range(1, len(log)):
        entry = log[seq]
        do = log[entry.origin].command["do"] if entry.origin != seq else entry.command["do"]
        if entry.origin != seq:
            earliest[seq] = entry.origin
        if do == _START if _START in game.rules.commands else do not in SETTING_UP:
            (plays.discard if entry.kind == "undo" else plays.add)(entry.origin)
    first = min(plays, default=len(log))
    return first, all(origin >= first for seq, origin in earliest.items() if seq > first)


def _as_said(game: GameFormat, setup: Setup, entries: Sequence[Entry], state: Json) -> Json:
    """Each combatant as it was entered and corrected, which names a weapon where the state has its figures."""
    specs: Json = dict(setup["combatants"])
    for entry in entries:
        do, given = entry.command["do"], pick(entry.command, *game.combatant.load_fields)
        if do in ("add", "set"):
            actor = entry.command["actor"]
            specs[actor] = corrected_spec(specs[actor], given) if do == "set" else given
    # A mount may have left since.
    return {
        name: specs[name] | {"rides": None} if "rides" in specs[name] else specs[name]
        for name in state["combatants"]
    }


def _as_it_stands(game: GameFormat, spec: Json, made: Json, stands: Json) -> Json:
    """With what other commands did to it, such as wounds. `made` is what `spec` alone makes."""
    spec, (made, stands) = dict(spec), map(game.rules.profile_values, (made, stands))
    for key, field in game.combatant.load_fields.items():
        if made.get(key) != stands.get(key):
            spec.pop(key, None)
            with suppress(ValidationError):
                spec[key] = field.deserialize(stands.get(key))
    return spec


def prepared(setup: Setup, log: Log) -> Prepared:
    """Raises `InvalidInput` if what was done makes no set-up."""
    game = game_named(setup["rules"])
    until, stays = _first_play(game, log)
    if until == 1:
        return Prepared({}, until, True)
    entries = [log[seq] for seq in range(until)]
    state = fold({}, [event for entry in entries for event in entry.events])
    changes = pick(state, "title", "options")
    if ground := ground_of(setup, (entry.command for entry in entries if entry.kind == "map")):
        changes["map"] = drawn_map(ground).with_doors(state["doors"]).data()
    changes["decks"] = {name: deck["order"] for name, deck in state.get("decks", {}).items()}
    if "carried" in state or "carried" in setup:
        # Wounds that were carried in are among the combatant's own by now.
        waiting = state.get("carried", {}).items()
        everyone = state["combatants"]
        changes["carried"] = {everyone[name]["character"]: kept for name, kept in waiting if name in everyone}
    changes["combatants"] = _as_said(game, setup, standing(entries), state)
    pcs = {name for name, each in state["combatants"].items() if each["kind"] == "pc"}
    changes["decks"] = {name: top for name, top in changes["decks"].items() if name in pcs or name == "gm"}
    made = open_encounter(setup | changes | {"decks": {}}).state["combatants"]
    changes["combatants"] = {
        name: _as_it_stands(game, spec, made[name], state["combatants"][name])
        for name, spec in changes["combatants"].items()
    }
    again = open_encounter(setup | changes).state
    return Prepared(changes, until, stays and again == state | {"doors": {}})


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
    return Staged(scenario.inline | prepared(setup, encounter.log).changes, [*filter(None, notices)])

"""Everything that is done before the start belongs to the set-up."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from marshmallow import ValidationError

from phasekeeper.engine.events import fold
from phasekeeper.engine.log import Entry, Log, entries_of, standing
from phasekeeper.engine.values import Json, Setup, pick
from phasekeeper.formats.game_format import GameFormat
from phasekeeper.formats.games import game_named
from phasekeeper.formats.lasting import SETTING_UP, corrected_spec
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


def _as_said(game: GameFormat, setup: Setup, entries: Iterable[Entry], state: Json) -> Json:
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
    state = fold({}, (event for entry in entries_of(log, 0, until) for event in entry.events))
    decks = {name: deck["order"] for name, deck in state.get("decks", {}).items()}
    if until == 1:
        return Prepared({"decks": decks}, until, True)
    changes = pick(state, "title", "options")
    edits = (entry.command for entry in entries_of(log, 0, until) if entry.kind == "map")
    if ground := ground_of(setup, edits):
        changes["map"] = drawn_map(ground).with_doors(state["doors"]).data()
    if "carried" in state or "carried" in setup:
        # Wounds that were carried in are among the combatant's own by now.
        waiting = state.get("carried", {}).items()
        everyone = state["combatants"]
        changes["carried"] = {everyone[name]["character"]: kept for name, kept in waiting if name in everyone}
    changes["combatants"] = _as_said(game, setup, standing(log, until), state)
    made = open_encounter(setup | changes | {"decks": {}}).state
    changes["decks"] = pick(decks, *made.get("decks", ()))
    changes["combatants"] = {
        name: _as_it_stands(game, spec, made["combatants"][name], state["combatants"][name])
        for name, spec in changes["combatants"].items()
    }
    again = open_encounter(setup | changes).state
    return Prepared(changes, until, stays and again == state | {"doors": {}})

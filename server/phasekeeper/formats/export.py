"""A played encounter as a scenario that replays it, or as a battle report."""

from contextlib import suppress
from typing import Any

from phasekeeper.engine.encounter import Encounter
from phasekeeper.engine.log import Entry, entries_of
from phasekeeper.engine.values import Json, Setup, pick
from phasekeeper.formats.battle_report import as_battle_report
from phasekeeper.formats.choice_trail import choice_trail
from phasekeeper.formats.faults import InvalidInput
from phasekeeper.formats.prepared import prepared
from phasekeeper.formats.yaml_text import as_yaml

__all__ = ["as_battle_report", "as_inline", "as_scenario", "as_yaml"]

#: In a combatant's view, but not worth checking at the end.
_FIXED = ("span", "stats", "yours")


def as_inline(setup: Setup) -> Json:
    """What `read_setup` turns back into `setup`, whatever the built-in pack has become since."""
    parts = {key: part for key, part in setup.items() if key != "pack"}
    return parts | {"packs": [{"replace": True, **setup["pack"]}]}


def _step(entry: Entry) -> Json:
    """`do` and `actor` come first, as people write them."""
    return pick(entry.command, "do", "actor") | entry.command | entry.happened


def _is_figure(value: Any) -> bool:
    if isinstance(value, dict | list):
        inner = value.values() if isinstance(value, dict) else value
        return bool(value) and all(isinstance(each, int) for each in inner)
    return isinstance(value, int)


def _figures(shown: Json) -> Json:
    return {key: value for key, value in shown.items() if _is_figure(value) and key not in _FIXED}


def _ending(encounter: Encounter) -> Json:
    """The numbers and flags of the GM's view, so that `check` proves that a replay ends the same."""
    view = encounter.view()
    combatants = {name: _figures(combatant) for name, combatant in view["combatants"].items()}
    return _figures(view) | {"combatants": combatants}


def _set_up(setup: Setup, encounter: Encounter) -> tuple[Setup, int]:
    """With its decks, and all that was done before the start. Also gives the `seq` of the first step."""
    with suppress(InvalidInput):
        if (ready := prepared(setup, encounter.log)).replays:
            return setup | ready.changes, ready.until
    return setup | prepared(setup, [encounter.log[0]]).changes, 1


def as_scenario(setup: Setup, encounter: Encounter) -> Json:
    """Holds every deck's order, so it is for the GM alone until the fight is over."""
    log = encounter.log
    setup, first = _set_up(setup, encounter)
    # A blind choice that no reveal opened is left out. An undo or a redo has the `origin` of what it turns
    # round, and so is left out with it.
    opened = choice_trail(encounter.rules, log).opened
    unshown: set[int] = set()
    steps = []
    for entry in entries_of(log, 1):
        if entry.kind == "sealed" and entry.seq not in opened:
            unshown.add(entry.seq)
        if entry.seq >= first and entry.origin not in unshown:
            steps.append(_step(entry))
    if steps and not encounter.state["sealed"]:
        steps[-1] |= {"expect": {"state": _ending(encounter)}}
    parts = as_inline(setup) | {"steps": steps}
    # Without `campaign`, so that a replay neither reads nor changes what characters carry.
    order = ("rules", "title", "seed", "options", "map", "combatants", "carried", "decks", "steps", "packs")
    return {key: part for key, part in pick(parts, *order).items() if part != {}}

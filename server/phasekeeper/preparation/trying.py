"""From a scenario to its simulated fights: as written, over a range of one value, or as one of an evening."""

import re
from collections.abc import Sequence
from typing import Any

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json, Setup
from phasekeeper.formats.setup import open_encounter, read_setup
from phasekeeper.preparation.changes import Changes, Draft
from phasekeeper.simulation import Simulator, new_seed, require_playable

MOST_FIGHTS = 1_000_000
MOST_VALUES = 50
_RANGE = re.compile(r"(-?[0-9]{1,6}) *(?:\.\.|to) *(-?[0-9]{1,6})(?: *(?::|by) *([1-9][0-9]{0,5}))?")


def simulator_of(setup: Setup, seed: int, ground: object = None) -> Simulator:
    """With the `ground` of another that has the same map, it starts with what that has worked out."""
    encounter = open_encounter(setup, ground)
    require_playable(setup["rules"], encounter.state)
    return Simulator(encounter.state, encounter.ground, seed)


def range_in(text: str) -> range | None:
    """`2..6`, or `0..20:5` in steps of 5. Both ends are in it."""
    if not (found := _RANGE.fullmatch(text.strip())):
        return None
    low, high = sorted(map(int, found.group(1, 2)))
    return range(low, high + 1, int(found[3] or 1))


def seed_for(setup: Setup, given: int | None) -> int:
    return setup.get("seed", new_seed()) if given is None else given


def swept(inline: Json, name: str, values: Sequence[Any], changes: Changes, seed: int) -> list[Simulator]:
    """One for each of the values, after the other `changes`."""
    if not 0 < len(values) <= MOST_VALUES:
        reason = say("A sweep takes 1 to {most} values, not {count}.", most=MOST_VALUES, count=len(values))
        raise Refusal("invalid", reason)
    draft = Draft(Draft(inline).changed(changes))
    setups = [read_setup(draft.changed([(name, value)])) for value in values]
    first = simulator_of(setups[0], seed)
    return [first, *(simulator_of(setup, seed, first.ground) for setup in setups[1:])]


def party_of(state: Json) -> str:
    """The side of the first PC, or with none that of the first combatant."""
    everyone = state["combatants"].values()
    side: str = next((each for each in everyone if each["kind"] == "pc"), next(iter(everyone)))["side"]
    return side

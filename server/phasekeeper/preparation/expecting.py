"""What a scenario expects of its simulation."""

from typing import NamedTuple

from phasekeeper.engine.values import Json
from phasekeeper.formats.matching import mismatches
from phasekeeper.formats.scenario import Scenario
from phasekeeper.formats.scenario_check import Failure, failures_at
from phasekeeper.formats.setup import read_setup
from phasekeeper.formats.staging import staged
from phasekeeper.preparation.trying import simulator_of
from phasekeeper.simulation import simulate


class Judged(NamedTuple):
    summary: Json
    failures: list[Failure]


def judged(scenario: Scenario) -> Judged | None:
    """Without a `seed` it uses 0, so that every check gives the same result."""
    if not (asked := scenario.simulation):
        return None
    setup = read_setup(staged(scenario).inline)
    summary = simulate(simulator_of(setup, setup.get("seed", 0)), asked["fights"])
    # People expect wins as a share, whatever the number of fights.
    seen = summary | {"wins": summary["chances"], "draws": summary["draw_chance"]}
    found = mismatches(asked["expect"], seen, {})
    return Judged(summary, [*failures_at(scenario.document, ("simulation", "expect"), None, found)])

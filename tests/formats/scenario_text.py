"""Helpers for tests that read scenarios from text."""

import pytest

from phasekeeper.assets import EXAMPLES
from phasekeeper.formats.faults import InvalidInput
from phasekeeper.formats.scenario import parse_scenario
from phasekeeper.formats.scenario_check import play

STREET_FIGHT = (EXAMPLES / "street-fight.yaml").read_text(encoding="utf-8")
DUEL = """\
rules: 99-towers
title: Duel
combatants:
  ann: {profile: gunslinger, at: [0, 0]}
  bob: {profile: bandit, at: [4, 0]}
decks: {ann: [KS, 2C], gm: [3C, 4C]}
"""


def failures(scenario):
    if isinstance(scenario, str | bytes):
        scenario = parse_scenario(scenario, "fight.yaml")
    return [failure for played in play(scenario) for failure in played.failures]


def faults(content, read=parse_scenario):
    with pytest.raises(InvalidInput) as caught:
        read(content, "fight.yaml")
    return [str(fault) for fault in caught.value.faults]

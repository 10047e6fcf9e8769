"""Stored fights, played without a network."""

import pytest

from phasekeeper.engine.refusal import Refusal
from phasekeeper.service.live_encounter import LiveEncounter
from phasekeeper.store.beginning import begin


def played(store, scenario, *commands):
    fight, _ = begin(store, scenario, None)
    store.add(fight)
    table = LiveEncounter(store, fight)
    for command in commands:
        table.command(command)
    return table


def refusal(function, *arguments):
    with pytest.raises(Refusal) as caught:
        function(*arguments)
    return caught.value

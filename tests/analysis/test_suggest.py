"""Whole fights of 99 Towers played by `suggest` alone, and what it may know."""

from copy import deepcopy
from pathlib import Path
from random import Random

import pytest

import phasekeeper
from phasekeeper.engine.encounter import Encounter
from phasekeeper.engine.text import english
from phasekeeper.formats.scenario import load_scenario
from phasekeeper.formats.setup import open_encounter
from tests.analysis.following import follow, give, suggested
from tests.shared_files import SHARED, needs_shared
from tests.towers.table import Table, npc, pc, started

EXAMPLES = Path(phasekeeper.__file__).parent / "examples"
FIGHTS = [
    *(EXAMPLES / f"{name}.yaml" for name in ("street-fight", "chapel-door", "talents")),
    *(
        pytest.param(SHARED / "cases" / f"real-fight-{name}.yaml", marks=needs_shared)
        for name in ("caves", "tavern", "villa")
    ),
]


@pytest.mark.parametrize("behavior", ["plain", "cunning"])
@pytest.mark.parametrize("path", FIGHTS, ids=lambda path: path.stem)
def test_following_it_ends_with_a_side_down_and_a_reason_for_each_step(path, behavior):
    fight = open_encounter(load_scenario(path).setup)
    give(fight, {"do": "set-behavior", "targets": list(fight.state["combatants"]), "behavior": behavior})
    reasons = [english(each["why"]) for each in follow(fight)]
    assert all(reasons) and reasons[-1] == "No two sides are left to fight."


def test_enemies_on_either_side_of_a_shut_door_open_it():
    walls = [{"from": [5, 0], "to": [5, 5]}, {"from": [5, 6], "to": [5, 12]}]
    door = {"from": [5, 5], "to": [5, 6], "door": "closed", "name": "gate"}
    table = started({"x": npc(5), "a": pc(4)}, walls=[*walls, door])
    first, *_, last = follow(table.encounter)
    assert first["command"] == {"do": "use-door", "actor": "x", "wall": "gate"}
    assert english(last["why"]) == "No two sides are left to fight."


def test_with_a_locked_door_between_them_it_suggests_the_end_and_leaves_that_to_the_gm():
    table = started({"x": npc(5), "a": pc(4)}, walls=[{"from": [5, 0], "to": [5, 12], "door": "locked"}])
    *_, last = follow(table.encounter)
    assert (english(last["why"]), last["automatic"]) == ("Nobody can get at an enemy.", False)


def test_asking_changes_nothing_and_a_player_may_not():
    table = started({"x": npc(5, behavior="cunning"), "a": pc(0)})
    before = table.encounter.state, table.encounter.seq
    assert suggested(table.encounter) == suggested(table.encounter)
    assert (table.encounter.state, table.encounter.seq) == before
    assert table.refused("suggest", by="a") == "not-allowed"


def with_other_secrets(fight, luck):
    """The same discards, but another order for the cards left, another seed, and the lurker elsewhere."""
    state = deepcopy(fight.state)
    for deck in state["decks"].values():
        drawn, left = deck["order"][: deck["drawn"]], deck["order"][deck["drawn"] :]
        deck["order"] = [*drawn, *luck.sample(left, len(left))]
    lurker = state["combatants"]["lurker"]
    lurker["at"], lurker["stun"] = [luck.randrange(16), luck.choice([0, 11])], luck.randint(1, 50)
    return Encounter(fight.rules, state, fight.ground, fight.log, luck.randrange(1000))


@pytest.mark.parametrize("seed", range(6))
def test_it_knows_neither_the_order_of_the_decks_nor_a_hidden_enemy(seed):
    luck = Random(seed)
    behaviors = ["plain", "cunning", luck.choice(["sentry", "witch-hunter", "coward"])]
    frail = {"STUN": 20, "SA": 2, "MANA": 9, "powers": ["burst", "healing-touch"]}
    combatants = {
        **{
            f"x{y}": npc(luck.randint(9, 14), y + 4, behavior=each, **frail)
            for y, each in enumerate(behaviors)
        },
        **{f"a{y}": pc(luck.randint(1, 6), y + 4, STUN=20) for y in range(3)},
        "lurker": pc(8, 0, hidden=True),
    }
    props = [{"at": [7, y], "cover": "hard"} for y in luck.sample(range(2, 10), 3)]
    table = Table(combatants, props=props, seed=seed, packs=[{"builtin": "powers"}])
    table.do("start", phases={name: 900 if name == "lurker" else luck.randint(1, 5) for name in combatants})
    compared = 0
    for suggestion in follow(table.encounter):
        if suggestion["command"]["do"] == "ambush" or not table["lurker"]["hidden"] or compared == 12:
            break
        if suggestion.get("actor", "").startswith("x"):
            assert suggested(with_other_secrets(table.encounter, luck))["command"] == suggestion["command"]
            compared += 1
    assert compared >= 3

"""Importing into the GM's own pack, and what placing a scenario would make."""

import pytest

from phasekeeper import Refusal
from phasekeeper.formats.games import game_named
from phasekeeper.formats.maps.foundry_scene import read_scene
from phasekeeper.formats.packs import merged_pack
from phasekeeper.formats.setup import read_setup
from phasekeeper.formats.yaml_text import as_yaml
from phasekeeper.preparation.own_pack import imported
from phasekeeper.service.foundry.placing import placing_of
from tests.foundry.world import scene_export
from tests.preparation.files import sent
from tests.serving import connected, serving

TOWERS = game_named("99-towers")
OWN = {"weapons": {"bow": {"name": "Bow", "damage": 3, "shots": 1}, "axe": {"damage": 5}}}


def test_an_import_says_what_it_adds_and_replaces_and_touches_nothing_else():
    theirs = {
        "Weapons": {
            "Bow": {"name": "Bow", "damage": 4},
            "axe": {"damage": "5"},
            "pistol": {"shots": 5},
            "sling": {"damage": 1},
        },
        "modifiers": {"band-4": None},
        "actions": {"bolt": {"damage": 9}},
    }
    found = imported(TOWERS, OWN | {"armor": {"mail": {"defense": 2}}}, [theirs])
    told = {each["key"]: (each["change"], each["was_own"], each["differences"]) for each in found["changes"]}
    assert told == {
        "bow": ("replaced", True, ["damage: 3 → 4", "shots: 1 → none"]),
        "pistol": ("replaced", False, ["shots: 6 → 5"]),
        "sling": ("added", False, ["damage: 1"]),
        "band-4": ("removed", False, []),
        "bolt": ("replaced", False, ["damage: 7 → 9"]),
    }
    assert found["unchanged"] == 1
    whole = merged_pack(TOWERS, [found["pack"], {"builtin": "powers"}])
    assert (whole["weapons"]["bow"], whole["armor"]["mail"]) == ({"name": "Bow", "damage": 4}, {"defense": 2})
    assert (whole["actions"]["bolt"]["damage"], whole["actions"]["bolt"]["cost"]) == (9, 5)
    assert "band-4" not in whole["modifiers"]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        (
            {"a.csv": "Weapon,Damage\nAxe,5", "b.csv": "Weapon,Damage\nBow,4\nSling,x"},
            "b.csv:3: Row 3, column B (Damage)",
        ),
        ({"a.yaml": "rules: tactics\nweapons: {}"}, "a.yaml:1: rules: This pack is for tactics"),
        ({"a.yaml": "combatants: {}"}, "This is a scenario, not a pack"),
        ({"a.yaml": "- 1"}, "a.yaml:1: Expected keys with values"),
    ],
)
async def test_an_import_with_a_fault_gives_no_pack(tmp_path, files, said):
    async with serving(tmp_path) as service, connected(service.url) as client:
        ack = await client.call("import-pack", {"rules": "99-towers", "pack": OWN, "files": sent(files)})
    assert said in ack["error"]["message"]
    assert "pack" not in ack


WALLS = [
    {"from": [1, 1], "to": [1, 4]},
    {"from": [2, 1], "to": [2, 4], "kind": "window", "cover": "hard", "height": [0, 1]},
    {"from": [3, 1], "to": [3, 4], "kind": "curtain", "one_way": "left"},
    {"from": [4, 1], "to": [4, 4], "kind": "terrain", "stops_movement": False},
    {"from": [5, 1], "to": [5, 4], "door": "locked", "secret": True},
    {"from": [6, 1], "to": [6, 4], "kind": "proximity", "threshold": 2},
]


def _plan(scenario, scene):
    return placing_of({"fight.yaml": as_yaml({"rules": "99-towers", **scenario}).encode()}, scene, {})


@pytest.mark.parametrize(
    ("grid", "code"), [("square", 1), ("gridless", 0), ("hex-odd-rows", 2), ("hex-even-columns", 5)]
)
def test_what_is_placed_reads_back_as_the_scenario(grid, code):
    scene = scene_export({"size": [14, 10]}, 13)
    scene["grid"]["type"] = code
    ogre = {"profile": "bandit", "at": [8, 5], "span": [2, 2], "elevation": 1, "hidden": True, "stun": 4}
    combatants = {"ogre": ogre, "ada": {"profile": "knight", "stun": 4, "guards": "ogre"}}
    scenario = {"map": {"size": [12, 9], "grid": grid, "walls": WALLS}, "combatants": combatants}
    plan = _plan(scenario, scene)
    found = read_scene(scene | {"walls": plan["walls"], "tokens": [each["token"] for each in plan["tokens"]]})
    wanted = read_setup({"rules": "99-towers", **scenario})["map"]["walls"]
    for wall, its in zip(found.map["walls"], wanted, strict=True):
        assert [*wall.pop("from"), *wall.pop("to")] == pytest.approx(
            [*its.pop("from"), *its.pop("to")], abs=0.01
        )
        assert wall == its
    assert {
        key: found.tokens[0][key] for key in ("at", "span", "elevation", "hidden")
    }.items() <= ogre.items()
    assert [token["disposition"] for token in found.tokens] == ["hostile", "friendly"]
    assert ["stun" in each["profile"] for each in plan["tokens"]] == [True, False]
    assert "no square" in str(plan["notices"])


@pytest.mark.parametrize(
    ("scenario", "said"),
    [
        ({"map": {"size": [9, 9], "grid": "hex"}}, "grid is hex-odd-rows, and this scene's is square"),
        ({"combatants": {"ada": {"at": [30, 1]}}}, "14 by 10 squares, so Ada would be off it"),
        (
            {"combatants": {}, "packs": ["gear/guns.csv"]},
            'needs the file "gear/guns.csv". Choose it together',
        ),
    ],
)
def test_a_scenario_that_does_not_fit_the_scene_is_refused(scenario, said):
    with pytest.raises(Refusal, match=said):
        _plan(scenario, scene_export({"size": [14, 10]}, 13))

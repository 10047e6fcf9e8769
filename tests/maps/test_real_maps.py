import json

import pytest
from click.testing import CliRunner

from phasekeeper.cli import main
from phasekeeper.formats.maps import InlineMap, read_map_file
from phasekeeper.formats.maps.pixels import Pixels
from phasekeeper.formats.scenario import load_scenario
from phasekeeper.formats.scenario_check import play
from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.geometry.records import Body
from tests.maps.building import cover
from tests.shared_files import SHARED, needs_shared

pytestmark = needs_shared
MAPS = SHARED / "maps"
SCENARIOS = SHARED / "scenarios"


def named(*paths):
    return pytest.mark.parametrize("path", sorted(paths), ids=lambda path: path.stem)


@named(*MAPS.glob("*.json"), *MAPS.glob("*.dd2vtt"))
def test_every_map_loads_as_a_sound_inline_map(path):
    found = read_map_file(path).map
    assert InlineMap().check(found) == found


@named(*(SHARED / "cases" / "files").glob("*"), *MAPS.glob("*.json"), *MAPS.glob("*.dd2vtt"))
def test_every_file_makes_a_sound_scenario(path, tmp_path):
    scene = ["--scene", "Hall"] if path.suffix == ".db" else []
    made = CliRunner().invoke(main, ["new", str(tmp_path / "a.yaml"), "--map", str(path), *scene])
    assert made.exit_code == 0 and load_scenario(tmp_path / "a.yaml").setup["map"]["size"]


@named(*MAPS.glob("*.json"))
def test_tokens_land_on_cells_that_lead_back_to_their_pixels(path):
    found, placed = read_map_file(path), json.loads(path.read_bytes())["tokens"]
    pixels = Pixels.of(found.map)
    slack = pixels.cell / 2 if found.map["grid"] == "gridless" else 1
    for token, source in zip(found.tokens, placed, strict=True):
        back = pixels.token_pixel(tuple(token["at"]), tuple(token["span"]))
        assert back == pytest.approx((source["x"], source["y"]), abs=slack)


@pytest.mark.parametrize(
    ("name", "size", "doors", "first_token"),
    [
        ("scene-v07-underbark-tavern", [36, 27], 16, [[20, 9]]),
        ("scene-v9-nort-gate", [21, 38], 52, []),
        ("scene-v12-crows-nest-tavern", [45, 31], 5, [[23, 10]]),
        ("scene-v9-hex-humvee-ambush", [121, 91], 0, [[49, 38]]),
    ],
)
def test_what_is_known_of_the_scenes(name, size, doors, first_token):
    found = read_map_file(MAPS / f"{name}.json")
    assert (found.map["size"], len(BattleMap.from_data(found.map).doors)) == (size, doors)
    assert [token["at"] for token in found.tokens[:1]] == first_token


def test_file_point_3_2_of_the_cropped_sample_is_map_point_1_1():
    ends = [
        wall[end]
        for wall in read_map_file(MAPS / "uvtt-sample-offset-objects.dd2vtt").map["walls"]
        for end in ("from", "to")
    ]
    assert [min(axis) for axis in zip(*ends, strict=True)] == [1, 1]


def test_each_floor_of_the_gatehouse_has_only_its_own_walls():
    data = read_map_file(MAPS / "scene-v9-nort-gate.json").map
    whole, seen = BattleMap.from_data(data), set()
    for z in (0, 2, 4, 6):
        own = [
            {**wall, "height": None} for wall in data["walls"] if wall["height"][0] <= z <= wall["height"][1]
        ]
        floor = BattleMap.from_data(data | {"walls": own})
        pairs = [((x, y), (x + 3, y + 2)) for x in range(0, 18, 2) for y in range(0, 36, 2)]
        levels = tuple(cover(whole, Body(a, elevation=z), Body(t, elevation=z)) for a, t in pairs)
        assert levels == tuple(cover(floor, a, t) for a, t in pairs)
        seen.add(levels)
    assert len(seen) == 4


@named(SCENARIOS / "cover-cases.yaml", *SCENARIOS.glob("real-map-*.yaml"))
def test_the_worked_scenarios_hold(path):
    played = play(load_scenario(path))
    assert played and not [str(failure) for step in played for failure in step.failures]

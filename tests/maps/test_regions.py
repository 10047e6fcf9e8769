import json
import math
import re
from itertools import product

import pytest
from click.testing import CliRunner

from phasekeeper.cli import main
from phasekeeper.formats.maps import InlineMap, read_map_document
from phasekeeper.formats.maps.pixels import Pixels
from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.geometry.records import Body
from tests.maps.building import cover
from tests.maps.compendiums import scene


def box(x, y, width, height, **rest):
    return {"type": "rectangle", "x": x, "y": y, "width": width, "height": height, **rest}


def polygon(*points):
    return {"type": "polygon", "points": list(points)}


def mud(*shapes, walk=2, disabled=False, **rest):
    slowing = {"type": "modifyMovementCost", "system": {"difficulties": {"walk": walk}}, "disabled": disabled}
    return {"_id": "r", "name": "Deep Mud", "shapes": list(shapes), "behaviors": [slowing], **rest}


def deck(*shapes, **system):
    surface = {"type": "defineSurface", "system": system}
    return mud(*shapes, name="Deck", behaviors=[surface], elevation={"bottom": 10, "top": 20})


def read(*regions, **rest):
    found = read_map_document(scene("Yard", regions=list(regions), **rest))
    assert InlineMap().check(found.map) == found.map
    return found


def cells(found):
    patches = BattleMap.from_data(found.map).layout.rough.patches
    return sorted(cell for patch in patches for cell in product(patch.columns, patch.rows))


@pytest.mark.parametrize(
    ("shapes", "drawn"),
    [
        ([box(40, 60, 220, 100)], "..... ###.."),
        ([box(100, 100, 300, 100, rotation=90)], "..#.. ..#.. ..#.."),
        ([box(100, 100, 300, 100, rotation=90, anchorX=0, anchorY=0)], "..... #.... #.... #...."),
        ([box(250, 50, 300, 100, anchorX=0.5, anchorY=0.5)], ".###."),
        ([{"type": "circle", "x": 150, "y": 150, "radius": 110}], ".#... ###.. .#..."),
        (
            [{"type": "ellipse", "x": 150, "y": 150, "radiusX": 160, "radiusY": 30, "rotation": 45}],
            "#.... .#... ..#..",
        ),
        ([polygon(0, 0, 320, 0, 0, 320)], "###.. ##... #...."),
        ([polygon(0, -10, 300, 310, 300, -10, 0, 310)], "#.#.. ###.. #.#.."),
        ([box(0, 0, 300, 300), box(100, 100, 100, 100, hole=True)], "###.. #.#.. ###.."),
        ([box(0, 0, 300, 100), box(100, 0, 200, 100, hole=True), box(200, 0, 100, 100)], "#.#.."),
        ([box(-900_000, 0, 9_000_000, 100)], "#####"),
        ([polygon(0, 0, 100, 100), box(0, 0, 0, 0), box(900, 900, 100, 100)], ""),
    ],
    ids=[
        *("rectangle", "turned in v13", "turned in v14", "anchored", "circle", "ellipse", "triangle"),
        *("bow tie", "hole", "island", "past the edge", "nothing"),
    ],
)
def test_a_cell_is_rough_if_its_centre_is_inside(shapes, drawn):
    rows = drawn.split()
    found = read(mud(*shapes))
    assert cells(found) == [(x, y) for x in range(5) for y in range(len(rows)) if rows[y][x] == "#"]
    assert found.warnings == []


@pytest.mark.parametrize("kind", range(6))
def test_on_every_grid_and_with_padding(kind):
    pond = {"type": "circle", "x": 777, "y": 731, "radius": 290}
    found = read(mud(pond), width=1000, height=1000, padding=0.25, grid={"type": kind, "size": 100})
    pixels = Pixels.of(found.map)
    every = product(*map(range, found.map["size"]))
    inside = [cell for cell in every if math.dist(pixels.pixel(*pixels.grid.centre(cell)), (777, 731)) < 290]
    assert cells(found) == inside and len(inside) > 20


def test_it_keeps_its_cost_name_height_and_levels_beside_what_is_painted():
    region = mud(box(0, 0, 200, 300), walk=1.5, elevation={"bottom": 10, "top": None}, levels=["up"])
    painted = [{"at": [4, 4], "span": [3, 1]}, {"at": [7, 7]}]
    found = read(region, flags={"phasekeeper": {"rough": painted}})
    traits = {"name": "deep-mud", "cost": 1.5, "height": [2, None], "levels": ["up"]}
    assert found.map["rough"] == [{"at": [4, 4], "span": [1, 1]}, {"at": [0, 0], "span": [2, 3], **traits}]
    assert found.warnings == ["Ignored rough ground off the map: 1."]


@pytest.mark.parametrize(("inclusive", "above"), [(False, 1), (True, 2)])
def test_it_slows_the_floor_above_only_if_it_includes_its_top(inclusive, above):
    found = read(mud(box(0, 0, 100, 100), elevation={"bottom": 0, "top": 10, "topInclusive": inclusive}))
    rough = BattleMap.from_data(found.map).layout.rough
    assert [rough.toll([(0, 0)], Body((0, 0), elevation=z)) for z in (0, 2)] == [2, above]


def test_one_with_no_top_slows_fliers_too():
    rough = BattleMap.from_data(read(mud(box(0, 0, 100, 100))).map).layout.rough
    assert rough.toll([(0, 0)], Body((0, 0), elevation=6)) == 2


@pytest.mark.parametrize(("walk", "cost"), [(None, 20), (99, 20), ("3", 3)])
def test_a_cost_is_at_most_twenty(walk, cost):
    assert read(mud(box(0, 0, 100, 100), walk=walk)).map["rough"][0]["cost"] == cost


def star(corners):
    turns = (2 * math.pi * step * (corners // 2) / corners for step in range(corners))
    return polygon(*(250 + 200 * axis(turn) for turn in turns for axis in (math.cos, math.sin)))


@pytest.mark.parametrize(
    ("region", "warning"),
    [
        (mud(box(0, 0, 100, 100), disabled=True), "Ignored regions: 1."),
        (mud(box(0, 0, 100, 100), walk=1), "Ignored regions: 1."),
        (deck(box(0, 0, 100, 100), sight=False), "Ignored regions: 1."),
        (mud(box(0, 0, 100, 100), walk=0.5), "speeds a move"),
        (mud({"type": "ring"}), 'The region "Deep Mud" is left out. A shape of the kind "ring"'),
        (mud(box(0, 0, "wide", 100)), "shapes[0].width: Expected a number"),
        (mud(star(5001)), "too intricate"),
        (mud(*[box(0, 0, 100, 100)] * 10_000), "too many"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_region_that_is_not_used_is_named_and_the_rest_are_read(region, warning):
    found = read(mud(box(400, 400, 100, 100)), region)
    assert cells(found) == [(4, 4)] and "floors" not in found.map
    assert len(found.warnings) == 1 and warning in found.warnings[0]


def test_the_largest_map_can_be_rough_all_over_once():
    everywhere = mud(box(0, 0, 100_000, 100_000))
    found = read(*[everywhere] * 50, width=100_000, height=100_000)
    assert [each["span"] for each in found.map["rough"]] == [[1000, 1000]]
    assert "1,000,000 squares in all" in found.warnings[0]


@pytest.mark.parametrize(("placement", "elevations"), [("bottom", [2]), ("top", [4]), ("both", [2, 4])])
def test_a_surface_is_a_floor_or_a_ceiling(placement, elevations):
    floors = read(deck(box(0, 0, 300, 300), placement=placement, sight=True)).map["floors"]
    assert [(floor["name"], floor["elevation"]) for floor in floors] == [("deck", z) for z in elevations]


def test_a_floor_hides_those_under_it_except_through_its_hole():
    ground = BattleMap.from_data(read(deck(box(0, 0, 500, 500), box(300, 300, 200, 200, hole=True))).map)
    assert [cover(ground, Body(at, elevation=2), Body(at)) for at in ((1, 1), (4, 4))] == ["total", "none"]


def test_a_live_scenes_surfaces_stand_in_for_the_behaviors():
    surfaces = [
        {"region": "r", "elevation": 15, "sight": True},
        {"region": "r", "elevation": 5, "sight": False},
    ]
    floors = read(deck(box(0, 0, 300, 300)), surfaces=surfaces).map["floors"]
    assert [floor["elevation"] for floor in floors] == [3]


def test_the_command_counts_and_draws_them(tmp_path):
    regions = [mud(box(0, 0, 300, 200)), mud(box(0, 0, 100, 300)), deck(box(0, 0, 300, 300))]
    (tmp_path / "a.json").write_text(json.dumps(scene("Yard", regions=regions)))
    result = CliRunner().invoke(main, ["map", str(tmp_path / "a.json"), "--svg", str(tmp_path / "a.svg")])
    assert "Rough:  7 cells\nFloors: 1\n  deck at elevation 2\n" in result.output
    drawn = (tmp_path / "a.svg").read_text(encoding="utf-8")
    assert drawn.count("deep-mud: costs ×2") == 2 and "deck: at elevation 2" in drawn


@pytest.mark.parametrize(("grid", "cells", "shift"), [(2, 7, (0, 0)), (0, 9, (8, 0))])
def test_the_command_draws_a_token_as_it_stands(tmp_path, grid, cells, shift):
    ogre = {"name": "Ogre", "x": 125, "y": 100, "width": 3, "height": 3}
    (tmp_path / "a.json").write_text(json.dumps(scene("Yard", grid={"type": grid}, tokens=[ogre])))
    CliRunner().invoke(main, ["map", str(tmp_path / "a.json"), "--svg", str(tmp_path / "a.svg")])
    drawn = (tmp_path / "a.svg").read_text(encoding="utf-8")
    moved = re.search(r'translate\(([^()]+),([^()]+)\)">\s*<[^<]*class="token"', drawn)
    assert (drawn.count('class="token"'), tuple(map(float, moved.groups()))) == (cells, shift)

import json
import math

import pytest

from phasekeeper.formats.faults import InvalidInput
from phasekeeper.formats.maps import InlineMap, read_map_document, read_map_file
from phasekeeper.formats.maps.pixels import Pixels
from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.geometry.grids import GRIDS
from tests.maps.building import cover, wall

INLINE = InlineMap()
ENDS = {"from": [1, 0], "to": [1, 2]}


def scene(*walls, **rest):
    """Its picture starts at pixel (300, 200)."""
    grid = {"type": 1, "size": 100, "distance": 5}
    drawn = [{"c": [400, 200, 400, 400], "move": 20, "sight": 20} | each for each in walls]
    return {"width": 1000, "height": 800, "padding": 0.25, "grid": grid, "walls": drawn} | rest


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def uvtt(**rest):
    resolution = {"map_origin": {"x": 2, "y": 1}, "map_size": {"x": 10, "y": 8}}
    return {"resolution": resolution, "line_of_sight": [points((3, 2), (3.1, 5))]} | rest


def full_maps():
    """A scene and a Universal VTT file, each with all that is read."""
    flags = {"wall-height": {"bottom": 0, "top": 9}, "phasekeeper": {"cover": "soft"}}
    full_scene = scene(
        {
            "_id": "a",
            "door": 1,
            "ds": 0,
            "dir": 1,
            "sight": 30,
            "threshold": {"sight": 5},
            "levels": ["b"],
            "flags": flags,
        },
        tokens=[{"x": 0, "y": 0, "width": 1, "elevation": 0, "name": "n", "level": "b", "disposition": 1}],
        levels=[{"_id": "b"}],
        initialLevel="b",
        dimensions={"sceneX": 300, "sceneWidth": 1000},
        background={"offsetX": 1},
        flags={"phasekeeper": {"props": [{"at": [1, 1]}], "rough": [{"at": [1, 1], "span": [2, 2]}]}},
        regions=[
            {
                "name": "n",
                "elevation": {"bottom": 0, "top": 9, "topInclusive": False},
                "levels": ["b"],
                "shapes": [
                    {"type": "rectangle", "x": 300, "y": 200, "width": 400, "height": 400, "rotation": 5},
                    {"type": "circle", "x": 500, "y": 400, "radius": 90, "hole": True},
                    {"type": "polygon", "points": [0, 0, 900, 0, 900, 900]},
                ],
                "behaviors": [
                    {"type": "modifyMovementCost", "system": {"difficulties": {"walk": 2}}},
                    {"type": "defineSurface", "system": {"placement": "both"}},
                ],
            }
        ],
    )
    full_uvtt = uvtt(portals=[{"bounds": points((3, 1), (3, 3)), "closed": False}], lights=[])
    return full_scene, full_uvtt


def error_of(read, data):
    with pytest.raises(InvalidInput) as raised:
        read(data)
    return str(raised.value)


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ({"kind": "solid"}, {}),
        ({"Kind": "Window"}, {"kind": "window"}),
        ({"kind": "door"}, {"door": "closed"}),
        ({"kind": "Secret Door"}, {"door": "closed", "secret": True}),
        ({"door": "secret"}, {"door": "closed", "secret": True}),
        ({"kind": "secret", "door": "locked"}, {"door": "locked", "secret": True}),
        ({"height": ["0", None], "level": "hall"}, {"height": [0, None], "levels": ["hall"]}),
        ({"name": "Saloon Door", "One Way": "left"}, {"name": "saloon-door", "one_way": "left"}),
        ({"name": "Gf9mtWsVKGnLigYN"}, {"name": "Gf9mtWsVKGnLigYN"}),
    ],
)
def test_an_inline_wall_has_one_spelling_by_the_quick_path_and_the_slow(typed, kept):
    for ends in (ENDS, {"FROM": ["1", 0], "to": [1, 2]}):
        read = INLINE.check({"size": [5, 5], "grid": "Hex", "walls": [ends | typed]})
        assert (read["grid"], read["walls"]) == ("hex-odd-rows", [ENDS | kept])
        assert INLINE.check(read) == read


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"walls": [ENDS, ENDS | {"to": [math.nan, 0]}]}, "walls[1].to[0]: Expected a number"),
        ({"walls": [ENDS | {"to": [1e9, 0]}]}, "walls[0].to[0]: Expected a number from -10000"),
        ({"walls": [ENDS | {"to": [True, 0]}]}, "walls[0].to[0]: Expected a number"),
        ({"walls": [ENDS | {"kind": "windw"}]}, 'Did you mean "window"?'),
        ({"walls": [ENDS | {"kind": "proximity"}]}, "walls[0].threshold: This kind"),
        ({"walls": [ENDS | {"height": [3, 1]}]}, "walls[0].height: Give the bottom first"),
        (
            {"walls": [ENDS | {"name": "a"}, ENDS | {"name": "A"}]},
            'walls[1].name: walls[0] is called "a" too',
        ),
        ({"walls": [ENDS] * 50_001}, "walls: 50001 items are past the limit of 50000"),
        ({"size": [1001, 5]}, "size[0]: Expected a number from 1 to 1000"),
        ({"props": [{"at": [5, 0]}]}, "props[0].at: [5, 0] is off the map"),
    ],
)
def test_a_wrong_inline_map_names_the_place(changes, message):
    assert message in error_of(INLINE.check, {"size": [5, 5]} | changes)


def test_the_largest_map_loads_and_answers():
    walls = [wall(x * 4, y * 5, x * 4, y * 5 + 5) for x in range(250) for y in range(200)]
    battle_map = BattleMap.from_data(INLINE.check({"size": [1000, 1000], "walls": walls}))
    assert [cover(battle_map, (993, 990), (x, 992)) for x in (995, 997)] == ["none", "total"]


def test_unnamed_walls_get_names_that_nobody_has():
    data = BattleMap.from_data({"size": [5, 5], "walls": [ENDS, ENDS, ENDS | {"name": "wall-1"}]}).data()
    assert [each["name"] for each in data["walls"]] == ["wall-2", "wall-3", "wall-1"]


@pytest.mark.parametrize(
    ("foundry", "inline"),
    [
        ({}, {}),
        ({"sight": 0}, {"kind": "window"}),
        ({"move": 0}, {"kind": "curtain"}),
        ({"sight": 10, "move": 0}, {"kind": "terrain", "stops_movement": False}),
        ({"sight": None, "sense": 2, "move": 1}, {"kind": "terrain"}),
        ({"sight": None, "sense": 1, "move": 1}, {}),
        ({"sight": 30, "threshold": {"sight": 10}}, {"kind": "proximity", "threshold": 2}),
        ({"sight": 40, "threshold": {"sight": 5}}, {"kind": "reverse-proximity", "threshold": 1}),
        ({"sight": 30, "threshold": {"sight": None}}, {}),
        ({"door": 1, "ds": 1}, {"door": "open"}),
        ({"door": 0, "ds": 1}, {}),
        ({"door": 2, "ds": 2}, {"door": "locked", "secret": True}),
        ({"c": ["400", "200", 400, 400], "sight": "0"}, {"kind": "window"}),
        ({"flags": {"wall-height": {"bottom": "", "top": math.inf}}}, {}),
        ({"dir": 1}, {"one_way": "left"}),
        ({"levels": ["upstairs"]}, {"levels": ["upstairs"]}),
        ({"flags": {"wall-height": {"bottom": 10, "top": None}}}, {"height": [2, None]}),
        ({"flags": {"wallHeight": {"wallHeightBottom": "0", "wallHeightTop": 9}}}, {"height": [0, 1.8]}),
        ({"flags": {"phasekeeper": {"cover": "soft"}}}, {"cover": "soft"}),
    ],
)
def test_a_foundry_wall_loses_its_padding_and_keeps_its_meaning(foundry, inline):
    found = read_map_document(scene(foundry)).map
    assert found["walls"] == [ENDS | inline]
    assert INLINE.check(found) == found


def test_direction_one_blocks_where_foundrys_cross_product_is_negative():
    # For this wall and an eye at x = 3.5, (x1-x0)(oy-y0) - (y1-y0)(ox-x0) = -5.
    battle_map = BattleMap.from_data(read_map_document(scene({"dir": 1})).map)
    assert [cover(battle_map, *pair) for pair in (((3, 1), (0, 1)), ((0, 1), (3, 1)))] == ["total", "none"]


def test_a_live_scene_with_a_shifted_picture_reads_as_its_export():
    dimensions = {"sceneX": 230, "sceneY": 210, "sceneWidth": 1000, "sceneHeight": 800}
    live = scene({}, dimensions=dimensions, background={"offsetX": 70, "offsetY": -10})
    assert read_map_document(live).map == read_map_document(scene({})).map


def test_tokens_levels_and_painted_props_are_read():
    found = read_map_document(
        scene(
            tokens=[
                {
                    "name": "Ogre",
                    "x": 510,
                    "y": 290,
                    "width": 2,
                    "height": 2,
                    "elevation": 15,
                    "hidden": True,
                },
                {"name": "Rat", "x": 350, "y": 250, "width": 0.5, "height": 0.5, "level": "b"},
                {"name": "Stray", "x": 0, "y": 0},
            ],
            levels=[{"_id": "a"}, {"_id": "b"}],
            initialLevel="b",
            flags={"phasekeeper": {"props": [{"at": [1, 1], "cover": "hard"}, {"at": [99, 1]}]}},
        )
    )
    places = [(token["at"], token["span"], token["elevation"], token["hidden"]) for token in found.tokens]
    assert places == [([2, 1], [2, 2], 3, True), ([0, 0], [1, 1], 0, False), ([-3, -2], [1, 1], 0, False)]
    assert (found.map["levels"], found.map["props"]) == (["b", "a"], [{"at": [1, 1], "cover": "hard"}])
    assert found.warnings == [
        "Ignored props off the map: 1.",
        'The token "Stray" at [-3, -2] isn\'t wholly on the picture, so it is left off the map.',
    ]


@pytest.mark.parametrize("kind", range(6))
@pytest.mark.parametrize("padding", [0, 0.1, 0.25])
def test_cells_lie_on_foundrys_own_grid_whatever_the_padding(kind, padding):
    pixels = Pixels.of(read_map_document(scene(padding=padding, grid={"type": kind, "size": 100})).map)
    canvas = Pixels(list(GRIDS.values())[kind], (0, 0), 100, 1)
    for at in ((0, 0), (3, 2), (2, 3)):
        centre = pixels.pixel(*pixels.grid.centre(at))
        under = canvas.grid.cell_at(canvas.point(*centre))
        assert canvas.pixel(*canvas.grid.centre(under)) == pytest.approx(centre)
        for span in ((1, 1), (2, 2), (3, 3)):
            assert pixels.token_cell(*pixels.token_pixel(at, span), span) == at


def test_an_old_hex_is_measured_from_corner_to_corner():
    old = scene(grid=100, gridType=4)
    flagged = scene(grid={"type": 4, "size": 100}, flags={"core": {"legacyHex": True}})
    assert [round(read_map_document(each).map["frame"]["cell"], 1) for each in (old, flagged)] == [86.6, 86.6]


def test_a_cropped_export_has_its_origin_taken_off():
    assert read_map_document(uvtt()).map["walls"] == [wall(1, 1, 1.1, 4)]


def test_object_outlines_are_terrain_and_are_closed_up():
    walls = read_map_document(uvtt(objects_line_of_sight=[points((5, 5), (6, 5), (6, 6))])).map["walls"][1:]
    assert [each["kind"] for each in walls] == ["terrain"] * 3
    assert walls[-1]["to"] == walls[0]["from"]


def test_a_portal_that_is_not_closed_is_a_window_unless_asked():
    data = uvtt(portals=[{"bounds": points((3, 1), (3, 3)), "closed": closed} for closed in (True, False)])
    usual, asked = read_map_document(data), read_map_document(data, "door")
    assert usual.map["walls"][1:] == [
        ENDS | {"name": "door-1", "door": "closed"},
        ENDS | {"name": "window-2", "kind": "window"},
    ]
    assert "open_portals" in usual.warnings[0]
    assert (asked.map["walls"][2]["door"], asked.warnings) == ("open", [])


def test_a_picture_of_100_megabytes_is_passed_over(tmp_path):
    path = tmp_path / "great hall.dd2vtt"
    path.write_bytes(b'{"image": "' + b"QUJD" * 25_000_000 + b'", ' + json.dumps(uvtt()).encode()[1:])
    assert read_map_file(path) == read_map_document(uvtt())
    path.unlink()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_scene_in_any_editors_encoding(encoding):
    content = json.dumps(scene(name="Café"), ensure_ascii=False).encode(encoding)
    assert read_map_document(content).title == "Café"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b'{"width": 1,\n?}', "2: This isn't valid JSON"),
        (b"[1]", "isn't a map"),
        (b'{"name": "An actor", "type": "npc"}', "isn't a map"),
        (b"[" * 100_000, "nested too deeply"),
        (json.dumps(scene({}), indent=1)[:150], "cut short"),
        (json.dumps(uvtt(image="QUJD" * 50))[:-20].encode(), "cut short"),
        ('{"width": 1,,\n"height": 1}', "1: This isn't valid JSON, at column 13"),
        (json.dumps(scene({}, {"c": [0, math.nan, 0, 0]})), "walls[1].c[1]: Expected a number"),
        (scene({"c": [0, 0, 9e6, 0]}), "walls[0].c: This is 89,997 squares out"),
        (scene({"c": [0, 0]}), "walls[0].c: Expected a wall's two ends"),
        (scene({"sight": 7}), "walls[0].sight: Expected one of"),
        (scene(tokens=[{"x": math.inf, "y": 0}]), "tokens[0].x"),
        (scene(grid={"size": 0}), "grid.size"),
        (scene(width=100_100), "1,001 by 8 cells, past the limit"),
        (scene(walls=[None] * 50_001), "walls: 50,001 walls are past the limit"),
        (uvtt(line_of_sight=[points((0, 0), (1e30, 0))]), "line_of_sight[0][1].x"),
        (uvtt(line_of_sight=[[None] * 50_002]), "50,001 walls are past the limit"),
        (uvtt(portals=[{"bounds": []}]), "portals[0].bounds"),
        (uvtt(resolution={"map_size": {"x": 5, "y": 2000}}), "resolution.map_size: This map is 5 by 2,000"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_bad_file_names_the_place(content, message):
    assert message in error_of(read_map_document, content)


def _mangled(data, junk):
    """Every copy of `data` with one value replaced."""
    yield junk
    if isinstance(data, dict):
        yield from (data | {key: changed} for key in data for changed in _mangled(data[key], junk))
    elif isinstance(data, list):
        for place, item in enumerate(data):
            yield from ([*data[:place], changed, *data[place + 1 :]] for changed in _mangled(item, junk))


@pytest.mark.parametrize(
    "junk", [None, True, "x", "\ud800", -1, 0, 1e-300, 10**400, math.nan, [], [[]], {"a": []}]
)
def test_any_one_wrong_value_gives_a_sound_map_or_a_clear_error(junk):
    inline = {"size": [5, 5], "walls": [ENDS | {"name": "a", "height": [0, 1]}], "props": [{"at": [1, 1]}]}
    for data in (changed for each in (*full_maps(), inline) for changed in _mangled(each, junk)):
        try:
            found = read_map_document(data).map
        except InvalidInput as error:
            assert error.faults
        else:
            assert INLINE.check(found) == found
            assert cover(BattleMap.from_data(found), (0, 0), (0, 0)) in ("none", "total")

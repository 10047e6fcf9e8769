import pytest

from phasekeeper.geometry.records import Body, Cause
from tests.maps.building import HEX_GRIDS, cover, ground, room, wall

A, T = (0, 4), (6, 4)


def across(x, **traits):
    return wall(x, -5, x, 25, **traits)


def test_walls_behind_and_beside_the_target_give_no_cover():
    assert cover(ground(wall(5, 0, 5, 1), wall(0, 0, 9, 0), wall(0, 1, 9, 1)), (0, 0), (4, 0)) == "none"


@pytest.mark.parametrize(
    ("traits", "far", "beside"),
    [
        ({}, "total", "total"),
        ({"door": "closed"}, "total", "total"),
        ({"door": "locked"}, "total", "total"),
        ({"door": "secret"}, "total", "total"),
        ({"door": "open"}, "none", "none"),
        ({"kind": "window"}, "none", "soft"),
        ({"kind": "window", "door": "open"}, "none", "none"),
        ({"kind": "curtain"}, "total", "total"),
        ({"kind": "terrain"}, "none", "soft"),
        ({"kind": "terrain", "stops_movement": False}, "none", "none"),
        ({"one_way": "right"}, "total", "total"),
        ({"one_way": "left"}, "none", "none"),
        ({"one_way": "left", "kind": "window"}, "none", "none"),
        ({"kind": "proximity", "threshold": 2}, "none", "total"),
        ({"kind": "proximity", "threshold": 6}, "none", "soft"),
        ({"kind": "reverse-proximity", "threshold": 2}, "total", "soft"),
        ({"cover": "none"}, "none", "none"),
        ({"cover": "soft"}, "soft", "soft"),
        ({"kind": "window", "cover": "hard"}, "hard", "hard"),
        ({"kind": "window", "cover": "total"}, "total", "total"),
    ],
)
def test_each_kind_of_wall_far_from_the_target_and_beside_it(traits, far, beside):
    assert [cover(ground(across(x, **traits)), A, T) for x in (2, 6)] == [far, beside]


def test_a_window_screens_up_to_one_square_out():
    assert [cover(ground(across(x, kind="window")), A, T) for x in (5, 4.99)] == ["soft", "none"]


def test_a_second_terrain_wall_blocks_but_one_drawn_twice_does_not():
    first = across(2, kind="terrain")
    assert cover(ground(first, across(3, kind="terrain")), A, T) == "total"
    assert cover(ground(first, first), A, T) == "none"


def test_terrain_walls_that_meet_on_the_line_count_once():
    # The diagonal runs through the point of the V, and the other lines cross one arm each.
    battle_map = ground(wall(-9, 3, 3, 3, kind="terrain"), wall(3, 3, 3, -9, kind="terrain"))
    found = battle_map.cover(Body((0, 0)), Body((8, 8)), "alternating")
    assert found.level == "none"
    assert found.lines[0].start == pytest.approx((0.05, 0.05))


def test_no_line_slips_through_a_joint():
    assert cover(ground(wall(-9, 3, 3, 3), wall(3, 3, 3, -9)), (0, 0), (8, 8)) == "total"


def test_a_wall_through_a_square_leaves_the_token_on_its_centres_side():
    battle_map = ground(across(6.3))
    assert [cover(battle_map, place, T) for place in (A, (12, 4))] == ["total", "none"]


def test_a_token_with_a_wall_through_its_centre_is_in_both_rooms():
    battle_map = ground(across(6.5))
    assert [cover(battle_map, place, T) for place in (A, (12, 4))] == ["soft", "soft"]
    assert all(battle_map.in_reach(Body((x, 4)), Body(T), "alternating") for x in (5, 7))


def test_at_distance_one_only_total_counts():
    assert cover(ground(across(6, kind="window")), (5, 4), T) == "none"
    assert cover(ground(across(6)), (5, 4), T) == "total"


@pytest.mark.parametrize(
    ("traits", "reached"),
    [
        ({"kind": "window"}, False),
        ({"kind": "curtain"}, False),
        ({"door": "open"}, True),
        ({"height": [2, 3]}, True),
    ],
)
def test_reach_needs_no_wall_between(traits, reached):
    assert ground(across(6, **traits)).in_reach(Body((5, 4)), Body(T), "alternating") is reached


@pytest.mark.parametrize(
    ("heights", "level"),
    [
        ((10, 10), "none"),
        ((9, 9), "none"),
        ((8, 8), "total"),
        ((0, 0), "total"),
        ((0, 40), "none"),
        ((0, 12), "total"),
    ],
)
def test_a_wall_counts_where_its_height_band_meets_the_line(heights, level):
    attacker, target = (Body(at, elevation=z) for at, z in zip((A, T), heights, strict=True))
    assert cover(ground(across(3, height=[0, 9])), attacker, target) == level


def test_walls_on_another_level_are_ignored():
    battle_map = ground(across(3, levels=["cellar"]), levels=["hall", "cellar"])
    found = [cover(battle_map, Body(A, level=name), Body(T, level=name)) for name in (None, "hall", "cellar")]
    assert found == ["none", "none", "total"]


def test_a_prop_screens_only_beside_the_target_and_names_itself():
    battle_map = ground(props=[{"name": "barrel", "at": [5, 4]}])
    found = battle_map.cover(Body(A), Body(T), "alternating")
    assert (found.level, found.causes) == ("soft", (Cause("prop", "barrel", "screened", 4),))
    assert cover(battle_map, A, T, prone=True) == "hard"
    assert cover(battle_map, A, (7, 4)) == cover(battle_map, T, A) == "none"


def test_a_prop_is_ignored_from_another_floor():
    battle_map = ground(props=[{"at": [5, 4], "height": [0, 1]}])
    assert [cover(battle_map, Body(A, elevation=z), Body(T, elevation=z)) for z in (0, 2)] == ["soft", "none"]


def test_a_large_token_uses_its_best_square():
    battle_map = ground(wall(3, -5, 3, 5.5))
    assert cover(battle_map, A, T) == "total"
    assert cover(battle_map, Body(A, (3, 4)), T) != "total"
    assert cover(battle_map, A, Body(T, (8, 12))) == "none"


def test_the_largest_tokens_are_answered():
    battle_map = ground(*room(0, 0, 20, 20), size=(60, 20))
    assert cover(battle_map, Body((0, 0), (20, 20)), Body((30, 0), (20, 20))) == "total"


@pytest.mark.parametrize("grid", HEX_GRIDS)
def test_hexes_draw_six_lines(grid):
    battle_map = ground(across(3), grid=grid)
    found = battle_map.cover(Body(A), Body((8, 4)), "alternating")
    assert (found.level, [cause.lines for cause in found.causes]) == ("total", [6])


def test_on_hexes_hard_cover_takes_five_lines_of_six():
    # The target's corners, pulled in, are at y = 3.52, 3.78, 4.30 and 4.56: one, two, two and one of them.
    def behind(bottom):
        return cover(ground(wall(39.4, 0, 39.4, bottom), grid="hex-odd-rows", size=(50, 9)), (1, 4), (40, 4))

    assert [behind(bottom) for bottom in (3.4, 4.0, 4.45, 4.7)] == ["none", "soft", "hard", "total"]


def test_a_door_changes_the_very_next_answer_and_only_that_maps():
    shut = ground(across(3, door="closed", name="gate"))
    assert cover(shut, A, T) == "total"
    opened = shut.with_doors({"gate": "open"})
    assert [cover(each, A, T) for each in (opened, shut, opened.with_doors({}))] == ["none", "total", "total"]
    assert opened is shut.with_doors({"gate": "open"})
    assert opened.layout is shut.layout


def test_many_edits_are_all_kept():
    battle_map = ground(across(3, name="first"))
    for number in range(250):
        battle_map = battle_map.edited({"walls": [wall(10, number, 11, number)]})
    assert len(battle_map.layout.walls) == len(battle_map.data()["walls"]) == 251
    assert cover(battle_map, A, T) == cover(battle_map, (10, 2), (10, 3)) == "total"
    assert cover(battle_map.edited({"remove": ["first"]}), A, T) == "none"

import pytest

from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.geometry.records import Body, Mover, NoRoute
from tests.maps.building import ground, room, wall


def mover(at, span=(1, 1), diagonals="alternating", opens_doors=False, **others):
    bodies = {role: tuple(map(Body, cells)) for role, cells in others.items()}
    return Mover(Body(at, span), diagonals, opens_doors=opens_doors, **bodies)


def refusal(ask, *arguments):
    with pytest.raises(NoRoute) as raised:
        ask(*arguments)
    return raised.value


def squares(route):
    return [step.to for step in route]


def test_the_diagonal_count_runs_through_waypoints():
    route = ground().follow(mover((0, 0)), [(1, 1), (3, 1), (5, 3)], 10)
    assert [(step.to, step.cost) for step in route] == [
        ((1, 1), 1),
        ((2, 1), 2),
        ((3, 1), 3),
        ((4, 2), 5),
        ((5, 3), 6),
    ]


def test_nobody_cuts_a_walls_corner():
    battle_map = ground(wall(1, 0, 1, 1))
    assert squares(battle_map.route(mover((0, 0)), (1, 1), 5)) == [(0, 1), (1, 1)]
    refused = refusal(battle_map.follow, mover((0, 0)), [(1, 1)], 5)
    assert (refused.reason, refused.obstacle, refused.at) == ("no-path", "wall", (1, 1))


def test_too_far_says_what_the_way_would_cost_each_time():
    battle_map = ground(wall(1, 0, 1, 4))
    for _ in range(2):
        refused = refusal(battle_map.route, mover((0, 0)), (1, 0), 5)
        assert (refused.reason, refused.cost) == ("too-far", 9)


def test_allies_are_passed_and_enemies_props_and_edges_are_not():
    corridor = ground(size=(5, 1), props=[{"at": [4, 0]}])
    assert squares(corridor.route(mover((0, 0), allies=[(1, 0)]), (2, 0), 5)) == [(1, 0), (2, 0)]
    assert corridor.reach(mover((0, 0), allies=[(1, 0)]), 9) == {(2, 0): 2, (3, 0): 3}
    assert refusal(corridor.route, mover((0, 0), enemies=[(1, 0)]), (2, 0), 5).reason == "no-path"
    for goal, obstacle in (((1, 0), "creature"), ((4, 0), "prop"), ((0, 1), "edge")):
        assert refusal(corridor.route, mover((0, 0), allies=[(1, 0)]), goal, 5).obstacle == obstacle
        assert refusal(corridor.follow, mover((0, 0), allies=[(1, 0)]), [goal], 5).obstacle == obstacle


def test_an_enemy_on_another_floor_is_not_in_the_way():
    flying = Mover(Body((0, 0)), "alternating", enemies=(Body((1, 0), elevation=3),))
    assert ground(size=(3, 1)).reach(flying, 5) == {(1, 0): 1, (2, 0): 2}


@pytest.mark.parametrize(("door", "opens"), [("closed", True), ("locked", False), ("secret", False)])
def test_a_move_opens_only_unlocked_unhidden_doors(door, opens):
    battle_map = ground(wall(2, 0, 2, 1, door=door, name="gate"), size=(4, 1))
    assert (3, 0) not in battle_map.reach(mover((0, 0)), 5)
    assert ((3, 0) in battle_map.reach(mover((0, 0), opens_doors=True), 5)) is opens
    assert (3, 0) in battle_map.with_doors({"gate": "open"}).reach(mover((0, 0)), 5)


def test_a_door_is_named_by_the_step_that_opens_it_and_left_shut_if_it_can_be():
    battle_map = ground(wall(2, 0, 2, 1, door="closed", name="gate"))
    walker = mover((1, 0), opens_doors=True)
    assert [step.doors for step in battle_map.follow(walker, [(2, 0), (1, 0), (3, 0)], 9)] == [
        ("gate",),
        (),
        (),
        (),
    ]
    assert not any(step.doors for step in battle_map.route(mover((0, 1), opens_doors=True), (4, 0), 9))


def test_a_one_way_wall_stops_one_way():
    battle_map = ground(wall(1, 0, 1, 1, one_way="right"), size=(2, 1))
    assert (battle_map.reach(mover((0, 0)), 3), battle_map.reach(mover((1, 0)), 3)) == ({}, {(0, 0): 1})


@pytest.mark.parametrize(("gap", "fits"), [(1, False), (2, True)])
def test_a_large_token_needs_a_gap_as_wide_as_itself(gap, fits):
    battle_map = ground(wall(4, 0, 4, 3), wall(4, 3 + gap, 4, 8), size=(8, 8))
    assert ((5, 3) in battle_map.reach(mover((1, 3), (2, 2)), 9)) is fits
    assert (5, 3) in battle_map.reach(mover((1, 3)), 9)
    if not fits:
        assert refusal(battle_map.follow, mover((1, 3), (2, 2)), [(5, 3)], 9).obstacle == "gap"


def test_a_large_token_cannot_walk_astride_a_wall_but_can_walk_off_one():
    battle_map = ground(wall(3, 1, 6, 1), size=(9, 2))
    assert set(battle_map.reach(mover((0, 0), (2, 2)), 9)) == {(1, 0)}
    assert (7, 0) in battle_map.reach(mover((4, 0), (2, 2)), 9)


def test_of_equally_cheap_ways_the_one_that_provokes_least_is_taken():
    battle_map, guard = ground(), (3, 4)
    route = battle_map.route(mover((0, 5), enemies=[guard], threats=[guard]), (8, 6), 9)
    assert route[-1].cost == 8
    assert not any(battle_map.in_reach(Body(guard), Body(cell), "alternating") for cell in squares(route))


def test_a_charge_ends_with_three_steps_in_one_direction():
    battle_map, charger = ground(), mover((0, 0))
    assert squares(battle_map.route(charger, (4, 1), 6, 3)) == [(1, 1), (2, 1), (3, 1), (4, 1)]
    assert len(battle_map.route(charger, (2, 1), 6, 3)) == 2
    assert refusal(battle_map.follow, charger, [(3, 0), (4, 1)], 6, 3).reason == "not-straight"
    assert refusal(battle_map.route, charger, (3, 1), 3, 3).reason == "not-straight"
    assert refusal(battle_map.route, charger, (9, 1), 3, 3).reason == "too-far"


def test_illegal_diagonals_are_refused_and_waypoints_go_round_them():
    rook = mover((0, 0), diagonals="illegal")
    assert refusal(ground().follow, rook, [(1, 1)], 9).reason == "no-path"
    assert squares(ground(wall(1, 0, 1, 1)).follow(rook, [(2, 2)], 9)) == [(0, 1), (1, 1), (2, 1), (2, 2)]


def test_a_gridless_move_costs_its_straight_legs():
    battle_map = ground(wall(10, 0, 10, 9), grid="gridless")
    assert battle_map.route(mover((0, 0)), (5, 2), 5)[-1].cost == 5
    assert battle_map.route(mover((0, 0)), (7, 3), 8, 3)[-1].cost == 8
    assert battle_map.follow(mover((0, 0)), [(3, 4), (6, 0)], 20)[-1].cost == 10
    assert refusal(battle_map.route, mover((0, 0)), (6, 6), 7).cost == 8
    # Out to the wall's end and back is 2 × √(5² + 9²), and a little for clearing it.
    assert battle_map.route(mover((5, 0)), (14, 0), 30)[-1].cost == 21


def test_a_token_in_the_padding_can_walk_onto_the_map():
    assert ground().reach(mover((-2, 0)), 2) == {(0, 0): 2, (0, 1): 2}
    assert ground().route(mover((-2, 0)), (1, 0), 5)[-1].cost == 3


def test_open_ground_has_no_edge():
    assert BattleMap.open_ground().route(mover((0, 0)), (-3, -3), 5)[-1].cost == 4


def test_searches_on_the_largest_map_end():
    battle_map = ground(*room(900, 900, 903, 903), wall(500, 0, 500, 999), size=(1000, 1000))
    assert refusal(battle_map.route, mover((880, 880)), (901, 901), 10).reason == "no-path"
    assert refusal(battle_map.route, mover((499, 0)), (500, 0), 10).reason == "too-far"
    assert len(battle_map.reach(mover((200, 200)), 10_000)) < 50_000

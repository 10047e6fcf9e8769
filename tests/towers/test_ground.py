"""Climbing, riding, rough ground and gridless moves, in a fight."""

import pytest

from phasekeeper.formats.faults import InvalidInput
from phasekeeper.simulation import Simulator
from tests.towers.table import Table, lines_of, npc, pc, started

FAR = {"x": npc(40)}


def on(table, **edit):
    table.do("edit-map", **edit)
    return table


def regridded(table, grid):
    return on(table, map={"size": [50, 12], "grid": grid})


def test_a_climb_joins_the_distance_and_is_undone_with_the_move():
    table = started({"a": pc(0), **FAR})
    assert table.refused("combat-move", "a", to=[4, 5], elevation=4) == "too-far"
    assert table.do("combat-move", "a", to=[4, 5], elevation=3)["moved"] == 5
    assert (table["a"]["at"], table["a"]["elevation"]) == ([4, 5], 3)
    assert table.do("combat-move", "a", elevation=0)["moved"] == 3
    for _ in range(2):
        table.do("undo")
    assert (table["a"]["at"], table["a"]["elevation"]) == ([0, 5], 0)


@pytest.mark.parametrize(("start", "end"), [(0, 2), (2, 0)])
def test_it_clears_a_wall_going_up_or_coming_down(start, end):
    table = started(
        {"a": pc(0, elevation=start), **FAR}, walls=[{"from": [2, 0], "to": [2, 12], "height": [0, 2]}]
    )
    assert table.do("combat-move", "a", to=[3, 5], elevation=end)["moved"] == 4


def test_it_cant_land_on_someone_but_can_hover_over_them():
    table = started({"a": pc(0, elevation=2), "x": npc(3, weapons=[])})
    assert table.refused("combat-move", "a", to=[3, 5], elevation=0) == "no-path"
    table.do("combat-move", "a", to=[3, 5], elevation=1)
    assert table["a"]["at"] == table["x"]["at"]


def test_one_who_flies_off_provokes_only_where_it_leaves_the_ground():
    table, move = started({"a": pc(0), "near": npc(1), "under": npc(0, 8)}), {"to": [0, 8], "elevation": 3}
    assert table.do("preview", command={"do": "combat-move", "actor": "a", **move})["provokes"] == ["near"]
    table.do("combat-move", "a", **move)
    assert not table.do("decline", "near")["resumed"].get("paused")


def test_a_charge_can_rise_to_a_flier():
    table = started({"a": pc(0), "x": npc(4, elevation=3)})
    assert table.refused("charge", "a", target="x", weapon="knife") == "out-of-reach"
    assert table.do("charge", "a", target="x", weapon="knife", elevation=2)["attack"]["distance"] == 1


def test_a_gridless_move_ends_where_it_was_dropped_and_provokes_from_where_it_stood():
    table = regridded(started({"a": pc(6, offset=[0.49, 0]), "x": npc(8, offset=[-0.49, 0])}), "gridless")
    assert table.do("combat-move", "a", to=[3, 5], offset=[-0.25, 0.1])["provokes"] == ["x"]
    assert table.do("decline", "x")["moved"] == 4
    assert table["a"]["offset"] == [-0.25, 0.1]
    table.do("set", "a", at=[1, 1])
    assert "offset" not in table["a"]


def test_a_gridless_move_can_be_shorter_than_a_square():
    table = regridded(started({"a": pc(6, offset=[-0.4, 0]), "x": npc(7, offset=[0.4, 0])}), "gridless")
    assert table.refused("combat-move", "a", to=[6, 5], offset=[-0.4, 0]) == "invalid"
    assert table.do("combat-move", "a", to=[6, 5], offset=[0.3, 0])["moved"] == 1
    assert table.do("measure", to="x", **{"from": "a"})["distance"] == 1


def mounted(**more):
    return started(
        {"horse": pc(2, span=[2, 2]), "rider": pc(3, 6, rides="horse", elevation=1), **FAR}, **more
    )


def test_a_rider_goes_with_its_mount_however_that_moves():
    table = mounted(packs=[{"actions": {"gust": {"kind": "power", "cost": 1, "range": 50, "push": 1}}}])
    table.do("combat-move", "horse", to=[5, 5], elevation=2)
    assert (table["rider"]["at"], table["rider"]["elevation"]) == ([6, 6], 3)
    table.do("set", "horse", at=[10, 5])
    table.do("gust", "x", target="horse", overrule=True)
    assert (table["rider"]["at"], table["rider"]["rides"]) == ([10, 6], "horse")


@pytest.mark.parametrize("grid", ["hex-odd-rows", "hex-even-columns", "gridless"])
def test_a_rider_keeps_its_seat_on_any_grid(grid):
    table = regridded(started({"horse": pc(4, 4, span=[2, 2]), "rider": pc(9), **FAR}), grid)
    table.do("set", "rider", rides="horse")
    for goal in ([6, 5], [7, 7], [5, 6]):
        table.do("combat-move", "horse", to=goal)
        assert table["rider"]["at"] == goal


def test_an_enemy_on_its_back_isnt_in_its_way_and_gives_it_no_cover():
    cast = {"ogre": npc(2, span=[2, 2]), "thief": pc(3, rides="ogre", weapons=[]), "a": pc(20)}
    table = started(cast, options={"creature_cover": True})
    assert table.do("combat-move", "ogre", to=[3, 5])["moved"] == 1
    assert [table.do("measure", to=name, **{"from": "a"})["cover"] for name in ("ogre", "thief")] == [
        "none"
    ] * 2


@pytest.mark.parametrize(
    "command",
    [
        {"do": "combat-move", "actor": "rider", "to": [5, 6], "overrule": True},
        {"do": "set", "actor": "rider", "at": [9, 9]},
        {"do": "set", "actor": "rider", "rides": None},
        {"do": "remove", "actor": "horse"},
    ],
)
def test_how_it_dismounts(command):
    table = mounted()
    table.do(**command)
    assert "rides" not in table["rider"]
    table.do("undo")
    assert table["rider"]["rides"] == "horse"


def test_nobody_rides_itself_its_rider_or_someone_who_isnt_there():
    table = mounted()
    assert {table.refused("set", "horse", rides=name) for name in ("horse", "rider", "nobody")} == {"invalid"}
    with pytest.raises(InvalidInput, match="someone who rides it"):
        Table({"a": pc(0, rides="b"), "b": pc(0, rides="a")})


def test_players_dont_learn_of_a_hidden_mount():
    table = started({"rider": pc(3), "ghost": npc(3, hidden=True), **FAR})
    told = table.decide("set", "rider", rides="ghost").entry.public
    assert "host" not in str([told, table.view("rider")])


def test_the_simulator_wades_through_mud_more_slowly():
    def phases(**edit):
        blade = {"weapons": ["longblade"], "STUN": 1}
        fight = on(Table({"a": pc(0, **blade), "x": npc(30, **blade)}), **edit).encounter
        return Simulator(fight.state, fight.ground, 1).bout(1).play().phases

    assert phases(rough=[{"at": [2, 0], "span": [26, 12], "cost": 3}]) > 2 * phases(rough=[])


def test_a_move_names_the_rough_ground_that_it_pays_for():
    ground = {"size": [9, 1], "rough": [{"at": [1, 0], "span": [2, 1], "cost": 1.5}]}
    table = started({"a": pc(0, 0), "x": npc(8, 0)}, map=ground)
    move, words = (
        {"do": "combat-move", "actor": "a", "to": [3, 0]},
        "Steps onto rough ground, at 1.5 times the cost: 2.",
    )
    assert words in lines_of(table.do("preview", command=move))
    decided = table.decide(**move)
    assert decided.result["moved"] == 4 and words in lines_of(decided.report)

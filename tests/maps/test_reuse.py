"""What a map remembers, and its shortcuts for small maps, never change an answer."""

import pickle
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from phasekeeper.geometry import between, precedents
from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.geometry.records import Body, Cause, Cover, Mover, NoRoute
from tests.maps.building import ground, random_walls, wall

SIDE = 8


def answer(battle_map, doors, method, *question):
    try:
        found = getattr(battle_map.with_doors(doors), method)(*question)
    except NoRoute as refusal:
        return refusal.args
    return list(found.items()) if method == "reach" else found


def hall(chance, grid):
    """Two rooms with a door between, and more walls at random."""
    divider = [wall(4, -1, 4, 3), wall(4, 3, 4, 4, door="closed"), wall(4, 4, 4, SIDE + 1)]
    return ground(*divider, *random_walls(chance, SIDE, 4), size=(SIDE, SIDE), grid=grid)


def questions(chance, battle_map):
    """A few, each asked again and again among other tokens and doors."""

    def anyone():
        return Body((chance.randrange(SIDE), chance.randrange(SIDE)))

    others = [anyone() for _ in range(6)] + [Body((4, 3)), Body((3, 3))]
    for span, finish in (((1, 1), 0), ((1, 1), 2), ((2, 2), 0)):
        me, target, opens = replace(anyone(), span=span), anyone(), chance.random() < 0.5
        for _ in range(12):
            doors = {name: "open" for name in battle_map.doors if chance.random() < 0.5}
            enemies, allies = (tuple(chance.sample(others, count)) for count in (2, 1))
            mover = Mover(me, "alternating", enemies, allies, enemies[: chance.randrange(3)], opens)
            yield doors, "route", mover, target.at, 9, finish
            yield doors, "reach", mover, 3, finish
            yield doors, "cover", me, target, "alternating"


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("grid", ["square", "hex-odd-rows", "gridless"])
def test_a_map_that_threads_have_used_answers_as_a_new_one(grid, seed):
    chance = random.Random(seed)
    used = hall(chance, grid)
    asked = list(questions(chance, used))
    with ThreadPoolExecutor(3) as pool:
        answers = list(pool.map(lambda question: answer(used, *question), asked))
    assert answers == [answer(BattleMap(used.layout), *question) for question in asked]


@pytest.mark.parametrize("grid", ["square", "hex-even-columns"])
def test_cover_is_the_same_by_outcodes_as_by_the_tree(grid, monkeypatch):
    chance = random.Random(1)
    layout = ground(*random_walls(chance, SIDE, 14), size=(SIDE, SIDE), grid=grid).layout
    bodies = [Body((chance.randrange(SIDE), chance.randrange(SIDE)), (1 + n // 12, 1)) for n in range(16)]
    found = []
    for few in (1_000, 0):
        monkeypatch.setattr(between, "_FEW_WALLS", few)
        battle_map = BattleMap(layout)
        found.append([battle_map.cover(a, b, "alternating") for a in bodies for b in bodies])
    assert found[0] == found[1]


def test_a_doorway_is_shut_only_while_an_enemy_stands_in_it():
    battle_map, me = ground(wall(10, 0, 10, 9), wall(10, 10, 10, 20)), Body((2, 2))
    with pytest.raises(NoRoute, match="no-path"):
        battle_map.route(Mover(me, "illegal", (Body((10, 9)), Body((5, 5)))), (15, 2), 5)
    assert battle_map.route(Mover(me, "illegal", (Body((10, 9)),)), (9, 2), 30)[-1].cost == 7
    assert battle_map.route(Mover(me, "illegal", (Body((5, 5)),)), (15, 2), 30)[-1].cost == 27


def test_a_search_too_large_to_keep_is_still_answered(monkeypatch):
    monkeypatch.setattr(precedents, "_ROOM", 20)
    assert len(ground().reach(Mover(Body((9, 9)), "equidistant"), 3)) == 48


def test_cover_is_pickled_with_its_causes_and_lines_and_without_the_map():
    found = ground(wall(5, 0, 5, 20)).cover(Body((1, 1)), Body((8, 1)), "alternating")
    sent = pickle.dumps(found)
    assert pickle.loads(sent) == Cover("total", (Cause("wall", "wall-1", "walled", 4),), found.lines)
    assert found != Cover("total", found.causes)
    assert b"Layout" not in sent

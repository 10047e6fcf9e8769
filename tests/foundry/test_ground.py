"""Heights, mounts, rough regions, hexes and scenes with no grid, through the bridge."""

import pytest

from tests.foundry.session import eventually
from tests.foundry.world import FEET, corner, scene_export

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

MAP = {"size": [20, 12]}
CAST = {
    "ann": {"profile": "knight", "kind": "pc", "at": [2, 2]},
    "rider": {"profile": "gunslinger", "kind": "pc", "at": [2, 8]},
    "bob": {"profile": "bandit", "at": [14, 2]},
}
UNDO = {"do": "undo"}
SCENE = scene_export(MAP, 13)
LEFT, TOP = corner(SCENE, (0, 0)).values()
both_generations = pytest.mark.parametrize("generation", [13, 14])


def begun(foundry, generation=13, grid=1, **tokens):
    """Ann is up, and stays so for several moves. `tokens` are changed before the fight."""
    scene = scene_export(MAP, generation)
    scene["grid"]["type"] = grid
    world = foundry({"rules": "99-towers", "map": MAP, "combatants": CAST}, generation, scene=scene)
    for token in world.data["documents"]["Scene"][0]["tokens"]:
        token |= tokens.get(token["name"].lower(), {})
    gm = world.join("gm").begin()
    gm.play(*({"do": "set", "actor": name, "next": 200} for name in ("rider", "bob")))
    return gm


def source(tab, name, *keys):
    return tab.run("arg[1].map((key) => token(arg[0])._source[key])", [name, keys])


def edit(tab, name, **changes):
    tab.run("token(arg[0]).update(arg[1])", [name, changes])


def held(gm, name, *keys):
    gm.settle()
    return [gm.view()["combatants"][name].get(key) for key in keys]


def measured(gm, start, end):
    return gm.send({"do": "measure", "from": start, "to": end})["result"]


def cancel(gm):
    gm.proposed()
    gm.run("intent.cancel()")
    gm.until("!seat.proposal")
    gm.settle()


def test_a_token_in_the_padding_is_left_off_until_it_is_brought_on(foundry):
    gm = begun(foundry, bob={"x": 100}, rider={"x": LEFT + 1900, "width": 2, "height": 2})
    assert [held(gm, name, "at", "span") for name in ("bob", "rider")] == [[None, [1, 1]], [None, [2, 2]]]
    assert sum("left off the map" in str(notice) for notice in gm.notices()) == 2
    assert "Bob's token is in the scene's padding" in gm.log()
    assert (source(gm, "bob", "x"), gm.questions()) == ([100], [])

    gm.drag("bob", (9, 9))
    assert held(gm, "bob", "at") == [[9, 9]]
    gm.play({"do": "set", "actor": "rider", "at": [5, 5]})
    assert (gm.cell("rider"), held(gm, "rider", "at"), gm.questions()) == ([5, 5], [[5, 5]], [])


@both_generations
def test_a_climb_is_proposed_costed_cancelled_and_undone(foundry, generation):
    gm = begun(foundry, generation)
    ann = gm.world.join("ann").catch_up()
    edit(ann, "ann", x=LEFT + 500, elevation=3 * FEET)
    assert (ann.proposed()["combat-move"]["moved"], held(gm, "ann", "elevation")) == (4, [0])
    ann.run("intent.cancel()")
    eventually(lambda: source(gm, "ann", "x", "elevation"), [LEFT + 200, 0])

    gm.settle()
    edit(ann, "ann", elevation=2 * FEET)
    assert ann.proposed()["combat-move"]["moved"] == 2
    ann.confirm({"do": "combat-move"})
    assert (held(gm, "ann", "at", "elevation"), source(gm, "ann", "elevation")) == ([[2, 2], 2], [10])
    gm.play({"do": "combat-move", "actor": "ann", "to": [4, 2], "elevation": 1.5})
    assert source(gm, "ann", "x", "elevation") == [LEFT + 400, 7.5]
    gm.play(UNDO, UNDO)
    assert (source(gm, "ann", "x", "elevation"), gm.questions()) == ([LEFT + 200, 0], [])

    # A flat drag can be given its elevation in the panel.
    ann.drag("ann", (3, 2))
    ann.proposed()
    assert ann.run("intent.confirm(intent.open, {elevation: 1})")
    eventually(lambda: source(gm, "ann", "x", "elevation"), [LEFT + 300, FEET])

    # Out of turn, it is the GM's to change and nobody else's.
    bob = gm.world.join("bob").catch_up()
    edit(bob, "rider", elevation=30)
    eventually(lambda: "put back" in str(bob.notices()))
    eventually(lambda: source(gm, "rider", "elevation"), [0])
    edit(gm, "bob", elevation=30)
    assert held(gm, "bob", "elevation") == [6]


def test_gridless_tokens_are_never_snapped(foundry):
    start = {"x": LEFT + 249, "y": TOP + 207}
    gm = begun(foundry, 13, 0, ann=start, bob={"x": LEFT + 751, "y": TOP + 190})
    assert measured(gm, "ann", "bob")["distance"] == 5
    edit(gm, "ann", x=LEFT + 433)
    cancel(gm)
    assert source(gm, "ann", "x", "y") == [*start.values()]

    # Otherwise the initiative flip decides whether the second move provokes.
    gm.play({"do": "set", "actor": "bob", "flat_footed": True})
    for x in (610, 649):
        edit(gm, "ann", x=LEFT + x)
        gm.until("intent.proposal?.query.offset[0] === arg", x % 100 / 100)
        gm.confirm({"do": "combat-move"})
        assert (held(gm, "ann", "offset"), source(gm, "ann", "x")) == ([[x % 100 / 100, 0.07]], [LEFT + x])
    assert measured(gm, "ann", "bob")["distance"] == 1
    gm.play(UNDO, UNDO)
    assert source(gm, "ann", "x", "y") == [*start.values()]

    # A whole square's drag keeps the offset, and a place between two pixels is no edit.
    edit(gm, "bob", x=LEFT + 851)
    assert held(gm, "bob", "at", "offset") == [[9, 2], [-0.49, -0.1]]
    gm.play({"do": "set", "actor": "bob", "at": [3, 9], "offset": [0.7777, 0]})
    assert (held(gm, "bob", "offset"), source(gm, "bob", "x")) == ([[0.7777, 0]], [LEFT + 378])
    assert gm.questions() == []


def test_a_gridless_fight_from_the_first_release_learns_where_its_tokens_stand(foundry):
    gm = begun(foundry, grid=0)
    gm.run(
        """(async () => {
        const stamp = JSON.parse(combatant("ann").getFlag("phasekeeper", "tokenStamp"));
        delete stamp.values.height;
        combatant("ann")._source.flags.phasekeeper.tokenStamp = JSON.stringify(stamp);
        token("ann")._source.x += 30;
        })()"""
    )
    assert held(gm, "ann", "offset") == [[0.3, 0]]
    assert (source(gm, "ann", "x"), gm.run("[seat.proposal, seat.questions]")) == ([LEFT + 230], [None, []])


def test_a_big_hex_token_keeps_its_shape(foundry):
    gm = begun(foundry, 14, 2, ann={"width": 2, "height": 2, "depth": 2, "shape": 1})
    gm.play({"do": "set", "actor": "ann", "at": [6, 4]})
    x, y = source(gm, "ann", "x", "y")
    assert held(gm, "ann", "cells") == [[[6, 4], [5, 5], [6, 5]]]
    gm.play({"do": "combat-move", "actor": "ann", "to": [8, 4]})
    assert source(gm, "ann", "x", "y", "shape") == [x + 200, y, 1]

    # Foundry's other shape fills the same box, a row further down.
    edit(gm, "ann", shape=0, y=y + 87)
    assert (held(gm, "ann", "cells"), gm.run("seat.proposal")) == ([[[7, 5], [8, 5], [8, 6]]], None)
    gm.play(UNDO)
    assert (source(gm, "ann", "x", "y", "shape"), gm.questions()) == ([x + 200, y, 1], [])


@both_generations
def test_a_height_is_the_tokens_own_or_else_its_profiles(foundry, generation):
    def tall(squares):
        return (
            {"depth": squares}
            if generation > 13
            else {"flags": {"wall-height": {"tokenHeight": squares * FEET}}}
        )

    gm = begun(foundry, generation, ann=tall(3))
    gm.play({"do": "set", "actor": "bob", "height": 0.5})
    assert [held(gm, name, "height") for name in ("ann", "bob", "rider")] == [[3], [0.5], [None]]
    assert '"height":0.5' in gm.run('token("bob").getFlag("phasekeeper", "profiles.99-towers")').replace(
        " ", ""
    )

    for squares, counted in ((2, 2), (1, 0.5)):
        edit(gm, "bob", **tall(squares))
        assert (held(gm, "bob", "height"), gm.questions()) == ([counted], [])
    edit(gm, "ann", **tall(4))
    assert held(gm, "ann", "height") == [4]
    gm.play(UNDO)
    [(key, value)] = tall(3).items()
    assert (source(gm, "ann", key), held(gm, "ann", "height"), gm.questions()) == ([value], [3], [])


def test_a_rider_goes_with_its_mount(foundry):
    gm = begun(foundry, ann={"width": 2, "height": 2})
    gm.play({"do": "set", "actor": "rider", "rides": "ann"}, {"do": "set", "actor": "rider", "at": [3, 3]})
    gm.drag("ann", (4, 2))
    gm.confirm({"do": "combat-move"})
    assert gm.cell("rider") == [5, 3]
    moves = [each["options"]["_movement"] for each in gm.world.written() if "_movement" in each["options"]]
    assert moves[-1]["passed"]["waypoints"][0]["action"] == "walk"

    def drag_both():
        gm.drag("ann", (7, 2))
        gm.drag("rider", (8, 3))
        assert held(gm, "rider", "at", "rides") == [[5, 3], "ann"]

    drag_both()
    cancel(gm)
    assert [gm.cell("ann"), gm.cell("rider")] == [[4, 2], [5, 3]]
    drag_both()
    gm.confirm({"do": "combat-move"})
    assert (held(gm, "rider", "at", "rides"), gm.cell("rider")) == ([[8, 3], "ann"], [8, 3])
    gm.drag("rider", (12, 9))
    assert (held(gm, "rider", "at", "rides"), gm.questions()) == ([[12, 9], None], [])


def add_region(gm, behavior, system, shape="rectangle", **more):
    box = {"type": shape, "x": LEFT + 300, "y": TOP, "width": 1300, "height": 1200}
    region = {
        "name": "Bog",
        "shapes": [box],
        "behaviors": [{"_id": "b" * 16, "type": behavior, "system": system}],
    }
    gm.run('scene.createEmbeddedDocuments("Region", [arg])', region | more)


def test_rough_regions_follow_their_edits(foundry):
    def cost():
        gm.settle()
        move = {"do": "combat-move", "actor": "ann", "to": [4, 2], "overrule": True}
        return gm.send({"do": "preview", "command": move})["result"]["moved"]

    gm, region = begun(foundry), "scene.regions.contents[0]"
    add_region(gm, "modifyMovementCost", {"difficulties": {"walk": 2}})
    assert cost() == 4
    gm.run(f'{region}.behaviors.contents[0].update({{"system.difficulties.walk": 3}})')
    assert cost() == 6
    gm.run(f"{region}.update({{shapes: [{{...{region}.shapes[0], x: arg}}]}})", LEFT + 400)
    assert cost() == 4
    gm.run(f"{region}.delete()")
    assert cost() == 2

    add_region(gm, "modifyMovementCost", {"difficulties": {"walk": 2}}, "blot")
    gm.run('scene.update({name: "Marsh"})')
    assert (cost(), sum("is left out" in str(notice) for notice in gm.notices())) == (2, 1)


def test_regions_that_are_there_at_the_start_count(foundry):
    gm = foundry({"rules": "99-towers", "map": MAP, "combatants": CAST}, 14).join("gm")
    add_region(gm, "modifyMovementCost", {"difficulties": {"walk": 3}})
    add_region(gm, "defineSurface", {"placement": "top", "sight": True}, elevation={"bottom": 0, "top": 20})
    ground = gm.begin().send({"do": "view-map"})["result"]["map"]
    assert [(each["at"], each["span"], each["cost"]) for each in ground["rough"]] == [([3, 0], [13, 12], 3)]
    assert [each["elevation"] for each in ground["floors"]] == [4]


def test_a_floor_gives_total_cover_while_it_is_there(foundry):
    gm = begun(foundry, 14, bob={"elevation": 20})
    surface = {"placement": "bottom", "move": True, "sight": True}
    add_region(gm, "defineSurface", surface, elevation={"bottom": 20, "top": 40})
    gm.settle()
    assert measured(gm, "ann", "bob")["cover"] == "total"
    gm.run("scene.regions.contents[0].behaviors.contents[0].update({disabled: true})")
    gm.settle()
    assert measured(gm, "ann", "bob")["cover"] == "none"

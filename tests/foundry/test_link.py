"""Pairing, and a link that drops."""

import pytest

from tests.foundry import street
from tests.foundry.session import eventually

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


def test_pairing_gives_the_real_reason_and_keeps_the_key_in_this_browser(foundry):
    world = foundry()
    world.tabs.allow("net::ERR_", "401", "404")
    gm = world.join("gm", paired=False)

    def reason(pairing):
        status = gm.run("bridge.pair(arg)", pairing)
        assert status["state"] == "offline"
        return status["reason"]

    gm.until('bridge.status.reason?.includes("Not paired")')
    assert "isn't a pairing string" in reason(world.link.url)
    assert "refused the key" in reason(world.pairing + "x")
    assert "isn't Phasekeeper" in reason(f"{world.server.url}/#key=k")
    newer = {"service": "phasekeeper", "version": "9.0", "protocol": 9}
    gm.page.route(
        "**/health", lambda route: route.fulfill(json=newer, headers={"Access-Control-Allow-Origin": "*"})
    )
    assert "version 9.0" in reason(world.pairing)
    gm.page.unroute("**/health")
    world.link.cut()
    assert "Start the service" in reason(world.pairing)
    world.link.mend()
    assert gm.run("bridge.pair(arg)", f" {world.pairing}\n") == {"state": "connected"}

    gm.begin()
    ann = world.join("ann").catch_up()
    assert world.service.key not in str(world.data) + world.heard_by("ann")
    assert ann.run('game.settings.get("phasekeeper", "pairing")') == ""

    # These only compare the two addresses as text; nothing is fetched.
    rules = '(await import("/modules/phasekeeper/bridge/pairing.js"))'
    for address, page, cause in [
        ("http://192.168.1.4:30099", "https://foundry.example", "mixed content"),
        ("http://127.0.0.1:30099", "https://foundry.example", "allow this site to reach your local network"),
        ("http://localhost:30099", "http://foundry.example", "local-network rule"),
        ("http://127.0.0.1:30099", "http://192.168.1.4:30000", "Start the service"),
        ("https://fights.example", "https://foundry.example", "certificate"),
    ]:
        assert cause in gm.run(f"{rules}.whyUnreachable(...arg)", [address, page])
    assert gm.run(f"{rules}.readPairing(arg)", "https://fights.example/pk/#key=a%2Bb") == {
        "address": "https://fights.example/pk",
        "key": "a+b",
    }


def test_without_websockets_the_bridge_polls(foundry):
    world = foundry()
    world.expect_a_broken_link()
    world.link.carries_websockets = False
    gm = world.join("gm").begin()
    street.play(gm, street.STEPS[:2])
    assert gm.values("bandit-2")["stun"] == 9
    world.service.post(
        "command", {"encounter": world.encounter, "id": "elsewhere", "command": {"do": "undo"}}
    )
    eventually(lambda: gm.cell("galbraith"), [1, 6])


@pytest.mark.parametrize("lost", [b'"report":', b'"writes":'], ids=["the answer", "the write-back"])
def test_the_fight_ends_the_same_with_the_link_cut_at_every_step(foundry, lost):
    world = foundry()
    world.expect_a_broken_link()
    gm = world.join("gm")
    world.link.drop_at = b'"mark":'
    gm.begin()
    for step in street.STEPS:
        if step["do"] == "set":
            world.link.drop_at = b'"writes":'
        command = street.prepare(gm, step)
        if command:
            # Previews are answered with a `report` too, and theirs is null.
            world.link.drop_at = lost + b"{"
            gm.play(command)
        eventually(lambda: world.link.drop_at, None)
    assert world.link.drops == 1 + len(street.STEPS)
    street.assert_the_books_ending(gm)
    assert gm.catch_up().run("[seat.seq, seat.questions]") == [1 + len(street.STEPS), []]
    listed = world.service.post("list")["encounters"]
    assert sum(each["campaign"] == world.data["id"] for each in listed) == 1


def test_with_the_link_down_foundry_stays_usable_and_catches_up_both_ways(foundry):
    world = foundry()
    world.expect_a_broken_link()
    gm = world.join("gm").begin()
    ann = world.join("ann").catch_up()
    street.play(gm, street.STEPS[:1])

    # Only the attack's own answer has this. A chat card or a survey may still be on its way.
    world.link.drop_at = b'"flip":{'
    world.link.stays_down = True
    gm.run("void (window.sent = seat.send(arg))", street.STEPS[1])
    gm.until('seat.status.state === "offline"')
    ann.until('seat.status.state === "paused"')
    assert "Start the service" in gm.notices()[-1]
    assert gm.run('seat.send({do: "undo"})')["error"]["code"] == "offline"
    gm.drag("smiley", [2, 2])
    gm.run("scene.walls.get(arg).update({ds: 1})", street.DOOR)
    gm.run("combat.nextTurn()")
    assert gm.tracker()["up"] == "Bandit 1"

    world.link.mend()
    assert gm.run("window.sent").get("error") is None
    gm.settle()
    view = ann.view()
    assert (view["combatants"]["smiley"]["at"], view["doors"][street.DOOR]) == ([2, 2], "open")
    assert (gm.cell("smiley"), gm.cell("galbraith")) == ([2, 2], [7, 6])
    assert (gm.values("bandit-2")["stun"], gm.values("galbraith")["ammo"], len(gm.cards())) == (
        9,
        {"pistol": 5},
        3,
    )
    assert gm.tracker() == {
        "order": ["Bandit 1", "Smiley", "Bandit 2", "Galbraith"],
        "up": "Bandit 1",
        "round": 1,
    }


def test_a_mistyped_key_leaves_a_working_pairing_alone(foundry):
    world = foundry()
    world.tabs.allow("401")
    world.expect_a_broken_link()
    gm = world.join("gm").begin()
    assert "earlier pairing is kept" in gm.run("bridge.pair(arg)", world.pairing + "x")["reason"]
    world.link.cut()
    assert "earlier pairing is kept" in gm.run("bridge.pair(arg)", world.pairing + "x")["reason"]
    world.link.mend()
    gm.load().play(street.STEPS[0])


@pytest.mark.parametrize("name", ["loopback-network", "local-network-access"])
def test_a_denied_permission_is_not_blamed_on_the_service(foundry, name):
    world = foundry()
    world.expect_a_broken_link()
    gm = world.join("gm")
    gm.run(
        """void (navigator.permissions.query = async ({name}) => {
          if (name !== arg) throw new TypeError("No such permission");
          return {state: "denied"};
        })""",
        name,
    )
    world.link.cut()
    gm.until('bridge.status.reason?.includes("Allow local network access")')

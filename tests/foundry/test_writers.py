"""One writer, whatever the GMs and their tabs do."""

import copy
import shutil

import pytest

from tests.foundry import street
from tests.foundry.session import eventually
from tests.foundry.world import id_of
from tests.serving import ServiceProcess

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

MOVE, CHARGE = street.STEPS[:2]


def assert_charged_once(client):
    eventually(lambda: len(client.cards()), 3)
    eventually(lambda: client.tracker()["up"], "Bandit 1")
    assert (client.values("bandit-2")["stun"], client.values("galbraith")["ammo"]) == (9, {"pistol": 5})
    assert client.cell("galbraith") == [7, 6]
    assert client.view()["combatants"]["bandit-2"]["stun"] == 9
    assert client.run("seat.questions") == []


def test_a_second_gm_acts_through_the_first_and_takes_over_midway(foundry):
    world = foundry()
    gm, assistant = world.join("gm"), world.join("assistant")
    assistant.until('bridge.status.state === "connected"')
    assistant.begin()
    street.play(assistant, [MOVE])
    assert "bandit-3" in assistant.view()["combatants"]
    assert {each["userId"] for each in world.written()} == {id_of("User", "gm")}

    # The charge is committed, and the first GM leaves before any of it is written.
    lost = []
    world.server.loses = lambda operation: (
        operation["userId"] == id_of("User", "gm") and not lost.append(operation)
    )
    assistant.run("void (window.sent = seat.send(arg))", CHARGE)
    eventually(lambda: bool(lost))
    gm.page.close()
    assert assistant.run("window.sent")["ok"]
    assert assistant.run("bridge.isWriter")
    assert_charged_once(assistant)

    world.server.loses = lambda operation: False
    gm = world.join("gm")
    assistant.until("!bridge.isWriter")
    assert_charged_once(gm)


def test_one_gm_in_two_tabs_writes_once_from_the_tab_in_use(foundry):
    world = foundry()
    first = world.join("gm").begin()
    ann = world.join("ann")
    second = first.another_tab()
    second.until("bridge.isWriter")
    first.play(MOVE)
    first.until("!bridge.isWriter")
    first.play(CHARGE)
    assert_charged_once(second)
    assert sum(each["type"] == "ChatMessage" for each in world.written()) == 3

    first.run('dispatchEvent(new Event("focus"))')
    first.until("bridge.isWriter")
    second.until("!bridge.isWriter")
    first.page.close()
    second.until("bridge.isWriter")
    second.play({"do": "undo"})
    assert ann.view()["up"] == "galbraith"


def test_a_reload_after_each_write_in_turn_loses_and_doubles_nothing(foundry):
    world = foundry()
    gm = world.join("gm").begin()
    gm.play(MOVE)
    allowed, lost = [0], []

    def loses(operation):
        allowed[0] -= 1
        return allowed[0] < 0 and not lost.append(operation["type"])

    world.server.loses = loses
    gm.run("void seat.send(arg)", CHARGE)
    while lost[-1:] != ["Combat"]:
        eventually(lambda: allowed[0] < 0)
        gm.page.goto("about:blank")
        allowed[0] = 1 if lost[-1] != "Combat" else 100
        gm.load()
    assert lost == ["Combatant", "Token", "Combatant", "Actor", "Actor", "ChatMessage", "Combat"]
    assert_charged_once(gm)


def test_a_restored_older_database_pauses_the_fight_until_the_gm_chooses(foundry, tmp_path):
    data, backup = tmp_path / "data", tmp_path / "backup"
    with ServiceProcess(data) as service:
        world = foundry(service=service)
        world.expect_a_broken_link()
        gm = world.join("gm").begin()
        service.kill()
        shutil.copytree(data, backup)

        def restore():
            service.kill()
            shutil.rmtree(data)
            shutil.copytree(backup, data)
            service.start()
            gm.until('seat.status.state === "paused"')
            [question] = gm.run("seat.questions")
            assert question["kind"] == "behind"
            assert gm.run('seat.send({do: "end-fight"})')["error"]["code"] == "not-allowed"
            return [question["key"]]

        service.start()
        gm.play(MOVE, CHARGE)
        gm.run('seat.answer(arg, "foundry")', restore())
        view = gm.view()
        assert (view["phase"], view["combatants"]["bandit-2"]["stun"]) == (6, 9)
        assert view["combatants"]["galbraith"]["at"] == gm.cell("galbraith") == [7, 6]

        gm.run('seat.answer(arg, "service")', restore())
        assert (gm.values("bandit-2")["stun"], gm.cell("galbraith")) == (15, [1, 6])
        gm.play(MOVE)
        assert len(gm.cards()) == 4, "a new card, although its seq had one before"

        service.post("delete", {"encounter": world.encounter})
        gm.until("seat.stranded")
        assert "no longer has this fight" in gm.run("seat.status.reason")


def test_a_duplicated_world_leaves_the_originals_fight_alone(foundry):
    original = foundry()
    gm = original.join("gm").begin()
    gm.play(MOVE)
    before = original.service.post("view", {"encounter": original.encounter})

    duplicate = foundry(data=copy.deepcopy(original.data) | {"id": original.data["id"] + "-copy"})
    other = duplicate.join("gm")
    other.until("seat.stranded")
    assert "another world" in other.run("seat.status.reason.template")
    assert not other.run("seat.send(arg)", CHARGE)["ok"]
    other.drag("smiley", [3, 3])
    other.begin()
    assert duplicate.encounter != original.encounter
    assert other.view()["combatants"]["smiley"]["at"] == [3, 3]
    other.until('game.settings.get("phasekeeper", "running").length === 1')
    assert original.service.post("view", {"encounter": original.encounter}) == before
    assert gm.run("bridge.isWriter")

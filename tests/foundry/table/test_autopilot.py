"""The autopilot in the stand-in: its keys, its marks on the canvas, and what the players hear of it."""

import pytest
from playwright.sync_api import expect

from tests.foundry.campaign import assert_agreement, fight, held, party_world
from tests.foundry.session import eventually
from tests.foundry.table.screen import press, sit

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


def hurry(gm):
    gm.client.run('game.settings.set("phasekeeper", "pace", 0)')


def run_the_npcs(gm):
    """One key. Gives the line that says why they stopped."""
    gm.page.keyboard.press("p")
    gm.client.until("!intent.autopilot.running && intent.autopilot.whyStopped && !intent.busy")
    return gm.client.run("intent.autopilot.whyStopped")


@pytest.mark.thorough
def test_the_street_fight_takes_one_key_for_each_run_of_npc_turns(foundry):
    world = foundry()
    gm = sit(world, "gm")
    players = {"smiley": sit(world, "ann"), "galbraith": sit(world, "bob")}
    gm.add_to_combat("bandit-1", "bandit-2", "smiley", "galbraith")
    gm.slip_in(seed=3)
    gm.start()
    hurry(gm)

    def suggested():
        asked = {"encounter": world.encounter, "id": "next", "command": {"do": "suggest"}}
        return world.service.post("command", asked)["result"]

    runs = 0
    while not gm.client.view().get("victory"):
        due = suggested()
        if due["automatic"]:
            runs += 1
            stop = run_the_npcs(gm)
            assert not suggested()["automatic"], stop
        else:
            # The players take good advice, and give their own commands.
            players[due["actor"]].client.play(due["command"])
    assert runs >= 2
    assert_agreement(gm.client)
    titles = " ".join(card["title"] for card in players["smiley"].client.cards())
    assert "Bandit 1:" in titles and "Bandit 2:" in titles
    for user in ("ann", "bob"):
        assert '"automatic"' not in world.heard_by(user)


def test_the_gm_alone_sees_a_suggestion_and_one_key_takes_it(foundry):
    world = party_world(foundry)
    gm, ann = sit(world, "gm"), sit(world, "ann")
    fight(gm.client, "thug", "ada", "kit")
    gm.client.until("intent.autopilot.shown")
    label = gm.window.locator(".pk-suggestion b").inner_text().removeprefix("Thug: ")
    eventually(lambda: label in gm.lettering())

    seq = ann.client.catch_up().run("seat.seq")
    for key in "gp":
        ann.page.keyboard.press(key)
    assert label not in ann.lettering()
    expect(ann.page.locator(".pk-autopilot")).to_have_count(0)
    assert ann.client.send({"do": "suggest"})["error"]["code"] == "not-allowed"
    assert '"automatic"' not in world.heard_by("ann")

    gm.page.keyboard.press("g")
    gm.client.until("seat.seq === arg + 1 && seat.state.up === 'ada'", seq)
    assert label not in gm.lettering()
    assert_agreement(gm.client)


def test_two_gms_who_both_play_the_npcs_give_each_turn_once(foundry):
    world = party_world(foundry)
    gm, assistant = sit(world, "gm"), sit(world, "assistant")
    fight(gm.client, "thug", "mook", "ada")
    hurry(gm)
    seq = assistant.client.catch_up().run("seat.seq")
    for each in (assistant, gm):
        each.page.keyboard.press("p")
    for each in (assistant, gm):
        each.client.until("intent.autopilot.whyStopped === 'Ada is up.' && !intent.error")
    assert gm.client.run("seat.seq") == seq + 2
    assert_agreement(gm.client)


def test_a_tokens_hud_keeps_it_for_the_gm_and_springs_its_group(foundry):
    gm = sit(party_world(foundry), "gm")
    fight(gm.client, "thug", "ada", "mook", "lurker")
    gm.hud("thug", "Play by hand")
    eventually(lambda: held(gm.client, "thug")["profile"].get("by_hand"))
    press(gm.window, "Close Window")
    expect(gm.window).to_be_hidden()
    assert run_the_npcs(gm) == "Thug is played by hand."
    eventually(lambda: "Stopped. Thug is played by hand." in str(gm.client.notices()))

    gm.client.play(
        *({"do": "set", "actor": name, "group": "posse", "hidden": True} for name in ("mook", "lurker"))
    )
    gm.hud("lurker", "Ambush with its group")
    gm.client.until("!token('mook').hidden && !token('lurker').hidden")
    assert set(gm.client.view()["order"][:2]) == {"mook", "lurker"}
    assert_agreement(gm.client)

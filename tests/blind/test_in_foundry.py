"""A round of each of the four in the stand-in for Foundry, with a GM and two players."""

import json

import pytest

from tests.blind.clicking import ROUNDS, Hands
from tests.foundry.session import eventually
from tests.foundry.table.screen import sit

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser


def seated(world):
    """The three screens, and a function that gives the hands at one once it is up to date."""
    screens = {player: sit(world, user) for player, user in ((None, "gm"), ("Nick", "ann"), ("Rosa", "bob"))}
    return screens, lambda player=None: Hands(screens[player].client.catch_up().page)


def assert_one_card(client, told):
    eventually(lambda: sum(told in card["text"] for card in client.cards()), 1)


def test_an_exchange_by_clicks_writes_its_wounds_back(foundry):
    scenario, play, told, serious = ROUNDS["tactics"]
    screens, seat = seated(foundry(scenario=scenario, generation=14))
    screens[None].client.add_to_combat()
    screens[None].start("Tactical exchanges")
    play(seat)
    rosa = screens["Rosa"].client
    assert_one_card(rosa, told)
    eventually(lambda: {name: rosa.values(name)["wounds"]["serious"] for name in serious}, serious)
    assert rosa.values("nick")["wounds"]["shaken"] == 1


def test_each_battle_move_by_clicks_writes_its_harm_to_a_pbta_sheet(foundry):
    screens, seat = seated(foundry(scenario=ROUNDS["massacre"][0], system="pbta"))
    gm, rosa = screens[None].client, screens["Rosa"].client
    edit = "void await token(arg[0]).actor.update({[`system.attributes.${arg[1]}.value`]: arg[2]})"
    gm.run(edit, ["rosa", "armor", 1])
    gm.begin(map=False)

    def on_the_sheets():
        return {name: rosa.actor(name)["system"]["attributes"]["harm"]["value"] for name in gm.world.tokens}

    for move in ("massacre", "cat-and-mouse", "hunters-chase"):
        _, play, told, harm = ROUNDS[move]
        play(seat)
        assert_one_card(rosa, told)
        eventually(on_the_sheets, harm)
        seat().press("End the battle")
        # The MC heals everyone on their sheets, and the fight follows.
        for name in harm:
            gm.run(edit, [name, "harm", 0])
        gm.until(
            "!seat.state.battles.length && Object.values(seat.state.combatants).every(({harm}) => !harm)"
        )
    assert rosa.run("combat.combatants.contents.map((each) => each.initiative)") == [None] * 3


def known_to_others(foundry, outcome):
    """The GM's view, and every document that all browsers get, once Nick's player has chosen."""
    world = foundry(scenario=ROUNDS["massacre"][0], system="pbta", windows=False)
    gm, ann = world.join("gm"), world.join("ann")
    roles = {"attackers": ["gang"], "victims": ["nick", "rosa"]}
    gm.begin(map=False).play({"do": "begin", "move": "massacre", "roles": roles})
    ann.play({"do": "choose", "actor": "nick", "outcome": outcome})
    gm.settle()
    gm.until('combatant("nick").getFlag("phasekeeper", "badge") === "✓"')
    documents = gm.run("[scene, combat, ...game.actors, ...game.messages].map((each) => ({...each._source}))")
    text = json.dumps([gm.view(), documents], indent=1)
    ids = gm.run("[combat, ...combat.combatants, ...game.messages].map((each) => each.id)")
    for made_up in (world.encounter, world.data["id"], *ids):
        text = text.replace(made_up, "id")
    return text


def test_the_documents_are_the_same_whatever_was_chosen(foundry):
    one, other = (known_to_others(foundry, outcome).splitlines() for outcome in ("fight-back", "die"))
    assert [pair for pair in zip(one, other, strict=True) if pair[0] != pair[1]] == []

"""A round of each of the four in the stand-in for Foundry, with a GM and two players."""

import json

import pytest

from tests.blind.clicking import ROUNDS, Hands
from tests.blind.fights import npc, pc
from tests.foundry.session import eventually, words_in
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


def next_fight(gm, *names):
    gm.run("combat.delete()")
    gm.until('game.settings.get("phasekeeper", "running").length === game.combats.size')
    gm.add_to_combat(*names)
    gm.begin(map=False).settle()


def shown(gm, name, *keys):
    return [gm.view()["combatants"][name][key] for key in keys]


def is_marked_down(gm, name):
    return gm.run('token(arg).actor.statuses.has("dead")', name)


def test_harm_lasts_as_the_sheet_has_it_until_a_rest(foundry):
    gm = foundry(scenario=ROUNDS["massacre"][0], system="pbta", windows=False).join("gm")

    def on_the_sheet(name):
        return gm.actor(name)["system"]["attributes"]["harm"]["value"]

    gm.begin(map=False).play(*({"do": "set", "actor": name, "harm": 6} for name in ("nick", "rosa")))
    gm.play({"do": "end-fight"})
    gm.settle()
    gm.run('void await token("rosa").actor.update({"system.attributes.harm.value": 2})')
    next_fight(gm)
    assert [shown(gm, name, "harm", "out") for name in ("nick", "rosa")] == [[6, True], [2, False]]
    (rest,) = (each for each in gm.view()["offers"] if each["command"]["do"] == "rest")
    assert "Heals Nick, Rosa" in words_in(rest)
    gm.play({"do": "rest", "actors": ["nick"]})
    eventually(
        lambda: [on_the_sheet("nick"), is_marked_down(gm, "nick"), on_the_sheet("rosa")], [0, False, 2]
    )


def test_the_dead_are_still_dead_when_they_join_a_later_fight(foundry):
    gm = foundry(scenario=ROUNDS["massacre"][0], system="pbta", windows=False).join("gm")
    gm.begin(map=False).play({"do": "set", "actor": "nick", "harm": 3, "dead": True}, {"do": "end-fight"})
    gm.settle()
    next_fight(gm, "gang", "rosa")
    gm.add_to_combat("nick")
    eventually(lambda: "nick" in gm.view()["combatants"])
    assert shown(gm, "nick", "harm", "dead") == [3, True]


def test_wounds_last_on_the_actor_and_the_last_fight_fills_in_for_one_that_has_lost_them(foundry):
    gm = foundry(scenario=ROUNDS["tactics"][0], windows=False).join("gm")
    gm.begin(map=False).play(
        {"do": "set", "actor": "nick", "wounds": ["shaken", "out"]},
        {"do": "set", "actor": "rosa", "wounds": ["serious"]},
        {"do": "end-fight"},
    )
    gm.settle()
    gm.run('void await token("rosa").actor.unsetFlag("phasekeeper", "values")')
    assert gm.values("rosa") is None
    next_fight(gm)
    assert shown(gm, "nick", "wounds", "out") == [{"shaken": 1, "serious": 0}, True]
    assert shown(gm, "rosa", "wounds", "out") == [{"shaken": 0, "serious": 1}, False]
    gm.play({"do": "rest"})
    eventually(lambda: [gm.values("nick")["wounds"]["shaken"], is_marked_down(gm, "nick")], [0, False])


def test_an_npcs_untouched_sheet_takes_its_profiles_armor_and_a_pcs_sheet_wins(foundry):
    cast = {"gang": npc(armor=2), "guard": npc(armor=3), "rosa": pc(armor=1)}
    world = foundry(scenario={"rules": "battle-moves", "combatants": cast}, system="pbta", windows=False)
    gm = world.join("gm")
    gm.run('void await token("guard").actor.update({"system.attributes.armor.value": 1})')
    gm.begin(map=False).settle()
    assert [shown(gm, name, "armor") for name in cast] == [[2], [1], [0]]
    eventually(lambda: [gm.actor(name)["system"]["attributes"]["armor"]["value"] for name in cast], [2, 1, 0])
    told = gm.log()
    assert "Gang enters with Harm 0/3, Armor 2, from the profile" in told
    assert "Rosa enters with Armor 0, from the sheet" in told


def test_redoing_a_reveal_posts_a_card(foundry):
    gm = foundry(scenario=ROUNDS["tactics"][0], windows=False).join("gm").begin(map=False)
    gm.play(
        *({"do": "declare", "actor": name, "tactic": "direct", "attack": False} for name in gm.world.tokens)
    )
    gm.play({"do": "reveal"}, {"do": "undo"}, {"do": "redo"})
    assert_one_card(gm, "The reveal stands again")

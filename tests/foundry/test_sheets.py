"""The sheet is the truth: whoever enters a fight, by any road, enters with what it says."""

import pytest

from tests.foundry.campaign import assert_agreement, fight, held, party_world
from tests.foundry.session import eventually, words_in

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

SHOT = {"do": "attack", "actor": "ada", "target": "thug", "weapon": "right"}
PLACE_AGAIN = 'scene.createEmbeddedDocuments("Token", [arg], {keepId: true})'
PROFILES = '(await import("/modules/phasekeeper/bridge/profiles.js"))'
SAVE = PROFILES + '.saveProfile(token(arg[0]).baseActor, "99-towers", arg[1])'
PROFILE = PROFILES + '.profileOf(token(arg), "99-towers")'


@pytest.fixture
def gm(foundry):
    return party_world(foundry).join("gm")


def hurt(gm, name, **values):
    gm.play({"do": "set", "actor": name, **values})


def end(gm):
    gm.run("combat.delete()")
    gm.until('game.settings.get("phasekeeper", "running").length === game.combats.size')


def is_in(gm, name, wanted=True):
    eventually(lambda: name in gm.view()["combatants"], wanted)


def discards(gm, name):
    return gm.view()["decks"][name]["discards"]


def test_heals_between_fights_stand_and_nothing_is_written_before_the_choice(gm):
    fight(gm, "ada", "kit", "thug").play(SHOT)
    hurt(gm, "ada", stun=11)
    hurt(gm, "kit", stun=0, defeated=True)
    used = discards(gm, "ada")
    end(gm)
    gm.set_bar("ada", 18)
    gm.set_bar("kit", 9)

    gm.look_at(1).add_to_combat("ada", "kit", "thug")
    gm.begin().settle()
    assert (gm.bar("ada"), gm.bar("kit")) == ((18, 20), (9, 24))
    [start] = [offer for offer in gm.view()["offers"] if offer["command"]["do"] == "start"]
    assert "Heals Ada (STUN 18 → 20, Heavy Pistol (right) ammunition 5 → 6), Kit (STUN 9 → 24)" in words_in(
        start
    )
    gm.play({"do": "start", "carry": "carry"})
    assert [(held(gm, name)["stun"], held(gm, name)["defeated"]) for name in ("ada", "kit")] == [
        (18, False),
        (9, False),
    ]
    assert (held(gm, "ada")["ammo"]["right"], discards(gm, "ada")[: len(used)]) == (5, used)
    assert not gm.run('token("kit").actor.statuses.has("dead")')
    assert_agreement(gm)

    gm.play({"do": "undo"}, {"do": "start", "carry": "rest"})
    assert (gm.bar("ada"), gm.bar("kit")) == ((20, 20), (24, 24))
    assert "Kit: STUN 9 → 24" in gm.log()
    gm.play({"do": "undo"})
    assert gm.bar("kit") == (9, 24)


def test_a_fallen_pc_who_was_not_healed_is_still_down(gm):
    hurt(fight(gm, "ada", "kit", "thug"), "kit", stun=0, defeated=True)
    end(gm)
    fight(gm.look_at(1), "ada", "thug")
    gm.add_to_combat("kit")
    is_in(gm, "kit")
    assert (held(gm, "kit")["stun"], held(gm, "kit")["defeated"]) == (0, True)
    assert_agreement(gm)


def test_tokens_deleted_before_the_end_bring_back_no_older_wounds(gm):
    hurt(fight(gm, "ada", "thug"), "ada", stun=3)
    end(gm)
    fight(gm, "ada", "thug", carry="rest").play(SHOT)
    hurt(gm, "ada", stun=16)
    used = discards(gm, "ada")
    gm.run('token("ada").delete()')
    is_in(gm, "ada", False)
    end(gm)
    fight(gm.look_at(1), "ada", "thug")
    assert (held(gm, "ada")["stun"], gm.bar("ada"), discards(gm, "ada")[: len(used)]) == (16, (16, 20), used)


@pytest.mark.parametrize("name", ["ada", "thug"])
@pytest.mark.parametrize("what", ["token", "combatant"])
def test_one_who_is_taken_out_and_put_back_is_as_wounded_as_before(gm, name, what):
    fight(gm, "ada", "thug", "kit").play(SHOT, {"do": "attack", "actor": "thug", "target": "kit"})
    hurt(gm, name, stun=7, defeated=False)
    before, source = held(gm, name), gm.run("token(arg).toObject()", name)
    gm.run(f"{what}(arg).delete()", name)
    is_in(gm, name, False)
    if what == "token":
        gm.world.tokens[name] = source["_id"] = "remade0123456789"
        gm.run(PLACE_AGAIN, source)
    gm.add_to_combat(name)
    is_in(gm, name)
    assert [held(gm, name)[key] for key in ("stun", "ammo", "next")] == [7, before["ammo"], before["next"]]
    assert_agreement(gm)


def test_one_who_is_put_back_keeps_the_card_that_broke_its_tie(gm):
    fight(gm, "ada", "thug", "mook")
    gm.play(*({"do": "set", "actor": name, "initiative": 9, "next": 30} for name in ("thug", "mook")))
    order, discarded = gm.view()["order"], discards(gm, "gm")
    gm.run('combatant("thug").delete()')
    is_in(gm, "thug", False)
    gm.add_to_combat("thug")
    is_in(gm, "thug")
    assert (gm.view()["order"], discards(gm, "gm")) == (order, discarded)


def test_undoing_a_return_brings_back_no_values_from_the_first_leaving(gm):
    fight(gm, "ada", "kit", "thug").run('combatant("kit").delete()')
    is_in(gm, "kit", False)
    gm.set_bar("kit", 14)
    for _ in range(2):
        gm.add_to_combat("kit")
        is_in(gm, "kit")
        gm.settle()
        assert (held(gm, "kit")["stun"], gm.bar("kit")) == (14, (14, 24))
        gm.play({"do": "undo"})


def test_a_latecomer_brings_wounds_ammunition_and_deck(gm):
    fight(gm, "ada", "thug").play(SHOT)
    hurt(gm, "ada", stun=12)
    used = discards(gm, "ada")
    end(gm)
    fight(gm.look_at(1), "kit", "thug").add_to_combat("ada")
    is_in(gm, "ada")
    assert (held(gm, "ada")["stun"], held(gm, "ada")["ammo"]["right"]) == (12, 5)
    assert discards(gm, "ada")[: len(used)] == used
    assert "Ada enters with STUN 12/20" in gm.log()
    assert_agreement(gm)


def test_two_fights_share_one_characters_values_but_not_its_defeat(gm):
    fight(gm, "ada", "thug")
    fight(gm.look_at(1), "ada", "mook")
    hurt(gm, "ada", stun=12)
    assert_agreement(gm)
    assert held(gm.look_at(0), "ada")["stun"] == 12
    assert "another fight has changed" in gm.log()
    gm.play(SHOT)
    gm.set_bar("ada", 14)
    gm.settle()
    hurt(gm, "ada", defeated=True)
    assert_agreement(gm)
    other = held(gm.look_at(1), "ada")
    assert (other["stun"], other["ammo"]["right"], other["defeated"]) == (14, 5, False)

    written = len(gm.world.written())
    assert_agreement(gm)
    assert len(gm.world.written()) == written, "neither writes over the other"


@pytest.mark.parametrize("name", ["ada", "thug"])
def test_a_teleported_token_is_the_same_combatant_off_the_map(gm, name):
    hurt(fight(gm, "ada", "thug", "kit"), name, stun=7)
    gm.run("token(arg)._teleport(game.scenes.contents[1], {x: 800, y: 600})", name)
    eventually(lambda: held(gm, name)["at"], None)
    assert (sorted(gm.view()["combatants"]), held(gm, name)["stun"]) == (["ada", "kit", "thug"], 7)
    assert not gm.send(SHOT)["ok"]
    assert_agreement(gm)


def test_a_token_left_behind_is_no_target_and_the_fight_follows_the_last_to_leave(gm):
    hurt(fight(gm, "thug", "ada"), "ada", stun=7)
    row = '{tokenId: token("ada").id, sceneId: game.scenes.contents[1].id}'
    gm.run(f'combat.createEmbeddedDocuments("Combatant", [{row}])')
    eventually(lambda: held(gm, "ada")["at"], None)
    assert not gm.send({"do": "attack", "actor": "thug", "target": "ada"})["ok"]
    assert "token on another scene" in words_in(gm.run("seat.problems"))

    gm.run('combatant("ada").delete()')
    gm.run('token("thug")._teleport(game.scenes.contents[1], {x: 800, y: 600})')
    eventually(lambda: [held(gm, name)["at"] for name in ("ada", "thug")], [[1, 1], [5, 4]])
    assert held(gm, "ada")["stun"] == 7
    assert_agreement(gm)


def test_a_hidden_npcs_bar_counts_by_how_far_it_is_moved(gm):
    fight(gm, "ada", "lurker").settle()
    assert (gm.bar("lurker"), held(gm, "lurker")["stun"]) == ((10, 10), 15)
    gm.set_bar("lurker", 8)
    eventually(lambda: held(gm, "lurker")["stun"], 13)
    for bar, meant in [(0, 0), (15, 15)]:
        gm.settle()
        gm.set_bar("lurker", bar)
        gm.settle()
        gm.answer("foundry")
        assert held(gm, "lurker")["stun"] == meant
    gm.play({"do": "undo"}, {"do": "undo"})
    gm.run('token("lurker").update({hidden: false})')
    eventually(lambda: gm.bar("lurker"), (13, 15))
    assert not gm.run('combatant("lurker").hidden')
    assert_agreement(gm)


def test_a_row_that_is_unhidden_alone_is_asked_about(gm):
    fight(gm, "ada", "lurker").run('combatant("lurker").update({hidden: false})')
    eventually(gm.questions, ["Lurker shows in the tracker now, but its token is still hidden."])
    gm.answer("service")
    assert gm.run('combatant("lurker").hidden')


def test_a_sheet_with_a_maximum_of_its_own_is_believed_and_the_profile_is_asked_about(gm):
    gm.run('token("ada").actor.update({"system.health": {value: 22, max: 26}})')
    fight(gm, "ada", "thug")
    assert (gm.bar("ada"), held(gm, "ada")["stun"]) == ((22, 26), 22)
    assert gm.questions() == ["Ada's maximum STUN is 26 on the sheet, but 20 in the profile."]
    gm.answer("foundry")
    eventually(lambda: gm.run(PROFILE, "ada").get("stats"), {"STUN": 26})
    assert_agreement(gm)


def test_a_question_names_a_weapon_as_the_gm_does(gm):
    fight(gm, "kit", "thug")
    gm.world.join("bob").run('token("kit").actor.setFlag("phasekeeper", "values.ammo.pistol", 2)')
    eventually(gm.questions, ["A player changed Kit's Pistol ammunition."])


def test_undoing_a_profile_edit_puts_the_saved_profile_back(gm):
    fight(gm, "ada", "thug", "mook")
    before = {name: gm.run(PROFILE, name) for name in ("ada", "thug", "mook")}
    for name in ("ada", "thug"):
        gm.run(SAVE, [name, before[name] | {"stats": {"PD": 9}}])
        gm.settle()
    assert [held(gm, name)["stats"]["PD"] for name in before] == [9, 9, 9]
    gm.play({"do": "undo"})
    assert [gm.run(PROFILE, name) == before[name] for name in before] == [False, False, True]
    gm.play({"do": "undo"}, {"do": "undo"})
    assert {name: gm.run(PROFILE, name) for name in before} == before
    assert gm.run('token("mook").getFlag("phasekeeper", "profiles.99-towers")') is None
    gm.play({"do": "redo"})
    assert gm.run(PROFILE, "ada")["stats"] == {"PD": 9}
    assert_agreement(gm)


@pytest.mark.parametrize("keep", ["foundry", "service"])
def test_one_brought_back_whose_token_is_gone_for_good_waits_for_the_gm(gm, keep):
    fight(gm, "thug", "ada").run('token("thug").delete()')
    is_in(gm, "thug", False)
    gm.load().play({"do": "undo"})
    assert gm.questions() == ["Thug is in the fight, but has no token in the combat."]
    assert "has no token" in gm.send({"do": "delay", "actor": "thug"})["error"]["message"]
    gm.answer(keep)
    if keep == "service":
        gm.play({"do": "delay", "actor": "thug"}, {"do": "remove", "actor": "thug"})
    assert list(gm.view()["combatants"]) == ["ada"]
    assert_agreement(gm)


def test_a_move_made_while_the_service_is_down_is_put_to_the_gm(gm):
    world = fight(gm, "thug", "ada").world
    ann = world.join("ann")
    world.expect_a_broken_link()
    world.link.cut()
    gm.until("!bridge.isWriter")
    gm.run("combat.nextTurn()")
    ann.until('combat.combatant.name === "Ada"')
    ann.drag("ada", [3, 2])
    world.link.mend()
    eventually(gm.questions, ["Ada was moved while Phasekeeper wasn't watching."])
    assert gm.cell("ada") == [3, 2]
    gm.answer("foundry")
    assert held(gm, "ada")["at"] == [3, 2]
    assert_agreement(gm)


def test_a_gms_reload_leaves_a_drag_with_whoever_made_it(gm):
    ann = fight(gm, "ada", "thug").world.join("ann").catch_up()
    ann.drag("ada", [3, 1])
    ann.proposed()
    gm.settle()
    gm.load().catch_up().settle()
    assert gm.run("[seat.proposal, seat.questions]") == [None, []]
    ann.confirm({"do": "combat-move"})
    assert held(gm, "ada")["at"] == [3, 1]

    gm.play({"do": "undo"})
    gm.drag("ada", [2, 2])
    gm.proposed()
    gm.settle()
    assert "combat-move" in gm.load().proposed()
    assert ann.catch_up().run("seat.proposal") is None

"""What the GM corrects or makes in the middle of a fight works there, and lasts into the next."""

import pytest

from tests.foundry.campaign import assert_agreement, fight, held, party_world
from tests.foundry.session import eventually

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

PROFILES = '(await import("/modules/phasekeeper/bridge/profiles.js"))'
SAVE = PROFILES + '.saveProfile(token(arg[0]), "99-towers", arg[1])'
SLINGSHOT = {"name": "Sling Shot", "damage": 3, "increment": 4, "shots": 2}


def homes(gm, name):
    """The profiles saved on a token and on its actor."""
    flags = 'each.getFlag("phasekeeper", "profiles.99-towers") ?? "null"'
    return gm.run(f"[token(arg), token(arg).baseActor].map((each) => JSON.parse({flags}))", name)


def end(gm):
    gm.run("combat.delete()")
    gm.until('game.settings.get("phasekeeper", "running").length === 0')


def test_a_correction_is_saved_for_that_character_alone_and_undone_with_it(foundry):
    gm = fight(party_world(foundry).join("gm"), "ada", "thug")
    (_, ada), (_, bandit) = homes(gm, "ada"), homes(gm, "thug")
    stats = held(gm, "ada")["stats"]
    gm.play(
        {"do": "set", "actor": "ada", "stats": stats | {"PD": "+2", "STUN": 30}, "stun": 7},
        {"do": "set", "actor": "thug", "weapons": ["knife"], "armor": "light", "at": [4, 4]},
    )
    saved = [
        [None, ada | {"stats": {"PD": stats["PD"] + 2, "STUN": 30}}],
        [bandit | {"weapons": ["knife"], "armor": "light"}, bandit],
    ]
    assert [homes(gm, "ada"), homes(gm, "thug")] == saved
    assert "Saved in the profile" in gm.log()
    gm.play({"do": "undo"}, {"do": "undo"})
    assert [homes(gm, "ada"), homes(gm, "thug")] == [[None, ada], [None, bandit]]
    gm.play({"do": "redo"}, {"do": "redo"})
    assert [homes(gm, "ada"), homes(gm, "thug")] == saved
    assert_agreement(gm)
    end(gm)
    fight(gm, "ada", "thug", "mook")
    assert (gm.bar("ada"), held(gm, "ada")["stats"]["PD"]) == ((7, 30), stats["PD"] + 2)
    assert [held(gm, name)["profile"]["armor"] for name in ("thug", "mook")] == ["light", None]
    assert_agreement(gm)


@pytest.mark.parametrize("rules", ["tactics", "battle-moves"])
def test_a_correction_lasts_in_the_blind_games(foundry, rules):
    cast = {"ann": {"kind": "pc", "at": [0, 0]}, "bob": {"armor": 1, "at": [2, 0]}}
    gm = foundry({"rules": rules, "combatants": cast}).join("gm").begin()
    gm.play({"do": "set", "actor": "ann", "armor": 2}, {"do": "set", "actor": "bob", "armor": "+2"})
    end(gm)
    gm.begin()
    assert ([held(gm, name)["armor"] for name in cast], gm.questions()) == ([2, 3], [])


def test_a_weapon_or_profile_made_in_mid_fight_can_be_used_by_every_road(foundry):
    def slingshot(name):
        weapon = gm.view()["combatants"].get(name, {}).get("weapons", {}).get("slingshot", {})
        return {figure: weapon.get(figure) for figure in SLINGSHOT}

    gm = fight(party_world(foundry).join("gm"), "ada", "thug")
    for entry in (["weapons", "slingshot", SLINGSHOT], ["profiles", "urchin", {"weapons": ["slingshot"]}]):
        assert gm.run('bridge.savePack("99-towers", ...arg)', entry) is None
    gm.play({"do": "set", "actor": "ada", "weapons": {"slingshot": {"type": "slingshot"}}})
    gm.run(SAVE, ["thug", {"profile": "bandit", "weapons": ["knife", "slingshot"]}])
    gm.run(SAVE, ["mook", {"profile": "urchin"}])
    gm.add_to_combat("mook")
    eventually(lambda: [slingshot(name) for name in ("ada", "thug", "mook")], [SLINGSHOT] * 3)
    # The form sends back the figures that it was shown, and the saved profile still only names the type.
    shown = held(gm, "ada")["profile"]["weapons"]["slingshot"] | {"type": "slingshot", "off_hand": True}
    gm.play({"do": "set", "actor": "ada", "weapons": {"slingshot": shown}})
    assert homes(gm, "ada")[1]["weapons"] == {"slingshot": {"type": "slingshot", "off_hand": True}}
    assert gm.notices() == []
    assert_agreement(gm)

"""The classes and the house powers: who needs them, and what of them goes on to the next fight."""

import pytest

from phasekeeper.service.catalog import catalog
from tests.service.test_sequel import END, following, pack_of

OPTIONAL = [{"builtin": "classes"}, {"builtin": "powers"}]


async def cast_of(client, encounter):
    return (await client.view(encounter))["state"]["combatants"]


async def test_each_combatant_is_told_the_pack_that_it_needs_and_a_slip_is_still_a_slip(client):
    cast = {"ann": {"class": "gunslinger"}, "bob": {"powers": ["bolt"]}, "cy": {"weapons": ["pistle"]}}
    ack = await client.call("create", {"scenario": {"rules": "99-towers", "combatants": cast}})
    ann, bob, cy = (fault["message"] for fault in ack["error"]["details"]["faults"])
    assert ('"Classes and talents"' in ann, '"House powers"' in bob, '"pistol"' in cy) == (True,) * 3


@pytest.mark.parametrize("campaign", [{}, {"campaign": "mages"}])
async def test_training_and_what_was_spent_go_on_to_the_next_fight(client, campaign):
    ann = {"kind": "pc", "weapons": {"pistol": {"type": "pistol", "spare": 12}}}
    bob = {
        "weapons": ann["weapons"],
        "spare": {"pistol": 1},
        "mana_pool": {"air": 2},
        "mana_left": {"air": 2},
    }
    packs = [{"stats": {"LUCK": {"default": 1}}}, *OPTIONAL]
    scenario = {"rules": "99-towers", "packs": packs, "combatants": {"ann": ann, "bob": bob}, **campaign}
    encounter = await client.create(scenario)
    training = {"class": "gunslinger", "rank": "+2", "powers": ["bolt"], "stats": {"LUCK": 4}}
    training |= {"skills": {"climb": 2}, "mana_pool": {"fire": 3, "air": 3}}
    await client.play(
        encounter,
        {"do": "set", "actor": "ann", **training},
        {"do": "set", "actor": "ann", "mana_left": {"air": 1}, "fate_cards": 2, "spare": {"pistol": 5}},
        # What Bob began with no longer fits him.
        {"do": "set", "actor": "bob", "weapons": ["knife"], "mana_pool": {"fire": 1}},
        END,
    )
    before = (await cast_of(client, encounter))["ann"]
    second = await following(client, encounter, packs=OPTIONAL)
    after, kept = (await cast_of(client, second))["ann"], ("profile", "mana_left", "fate_cards", "spare")
    assert [after[key] for key in kept] == [before[key] for key in kept]
    assert (after["profile"]["rank"], after["profile"]["stats"]["MANA"], after["mana"]) == (3, 0, 4)


async def test_a_pack_that_a_sequel_gains_changes_nothing_that_was_there(client):
    cast = {"ann": {"kind": "pc", "weapons": {"heavy-rifle": {"damage": 2}}}}
    own = {"actions": {"ward": {"cost": 9}}}
    encounter = await client.create({"rules": "99-towers", "packs": [own], "combatants": cast})
    refused = await client.command(encounter, {"do": "set", "actor": "ann", "powers": ["bolt"]})
    assert 'Bolt is in the pack "House powers"' in refused["error"]["message"]
    await client.play(encounter, END)
    library = {"profiles": {"kid": {"class": "gunslinger"}}}
    ack = await client.call("sequel", {"encounter": encounter, "packs": [library]})
    assert [each["name"] for each in ack["optional_packs"]] == ["classes", "powers"]
    assert '"Classes and talents"' in ack["warnings"][0]

    second = await following(client, encounter, packs=[library, *OPTIONAL])
    pack = await pack_of(client, second)
    assert (pack["actions"]["ward"], "kid" in pack["profiles"]) == ({"cost": 9}, True)
    weapons = [(await cast_of(client, each))["ann"]["weapons"] for each in (encounter, second)]
    assert weapons[0] == weapons[1]

    await client.play(second, END)
    there = {"rules": "99-towers", "packs": [{"actions": {"trip": {"cost": 8}}}]}
    third = await following(client, second, packs=OPTIONAL, scenario=there)
    assert (await pack_of(client, third))["actions"]["trip"] == {"cost": 8}


async def test_a_pack_that_does_not_fit_the_last_fights_is_not_offered(client):
    bare = {"replace": True, "actions": {"wait": {"cost": 1}}}
    encounter = await client.create({"rules": "99-towers", "packs": [bare]})
    await client.play(encounter, END)
    assert (await client.call("sequel", {"encounter": encounter}))["optional_packs"] == []
    assert list((await pack_of(client, await following(client, encounter, packs=OPTIONAL)))["actions"]) == [
        "wait"
    ]


def test_the_profile_form_is_short_and_asks_for_what_the_pack_declares():
    own = {"stats": {"LUCK": {"name": "Luck", "default": 3}}, "traits": {"lucky": {"uses": "RANK"}}}
    form = {
        each["name"]: each for each in catalog("99-towers", [own, *OPTIONAL])["games"][0]["forms"]["profile"]
    }
    in_sight = [each["value"] for each in form["traits"]["options"] if not each.get("folded")]
    assert {"pistol-mastery", "lucky"} < {*in_sight}
    assert len(in_sight) < 10 < len(form["traits"]["options"])
    assert (form["stats.LUCK"]["default"], form["ranks.lucky"]["only_with"]) == (3, {"traits": ["lucky"]})
    marks = [gift.get("mark") for each in form["class"]["options"] for gift in each["gives"]]
    assert any(marks)
    assert not all(marks)

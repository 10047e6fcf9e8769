"""From one fight to the next, and what each is called."""

import pytest

from phasekeeper.formats.games import GAME_NAMES
from tests.service.fights import UNDO, code

END = {"do": "end-fight"}
#: A correction to a profile, and a wound.
CASES = {
    "99-towers": ({"armor": None, "weapons": ["knife"], "stats": {"PD": 7}}, {"stun": 3}),
    "tactics": ({"pool": 9}, {"wounds": {"shaken": 2, "serious": 1}}),
    "battle-moves": ({"weapon_harm": 4, "stats": {"sharp": 3}}, {"harm": 2}),
}


def first(rules, **more):
    pack = {"profiles": {"marshal": {"kind": "pc", "side": "law"}}}
    cast = {"ann": {"profile": "marshal", "at": [0, 0]}, "bob": {"at": [3, 0]}, "cy": {}}
    return {"rules": rules, "packs": [pack], "map": {"size": [9, 9]}, "combatants": cast, **more}


async def following(client, encounter, **more):
    ack = await client.call("sequel", {"encounter": encounter, **more})
    assert ack["ok"], ack
    return await client.create(ack["scenario"])


async def pack_of(client, encounter):
    return (await client.call("catalog", {"encounter": encounter}))["games"][0]["pack"]


@pytest.mark.parametrize("campaign", [{}, {"campaign": "veil"}])
@pytest.mark.parametrize("elsewhere", [None, {"ann": {"kind": "pc", "at": [5, 5]}}, {"thief": {}}])
@pytest.mark.parametrize("rules", GAME_NAMES)
async def test_packs_options_corrections_and_wounds_last(client, rules, elsewhere, campaign):
    correction, wound = CASES[rules]
    encounter = await client.create(first(rules, **campaign))
    await client.play(
        encounter,
        {"do": "options", "players_undo": True, "diagonals": "exact"},
        {"do": "set", "actor": "ann", "name": "Anne", "side": "us", **correction},
        {"do": "set", "actor": "ann", "name": "Slip"},
        UNDO,
        {"do": "set", "actor": "ann", **wound},
        END,
    )
    before = (await client.view(encounter))["state"]["combatants"]["ann"]
    there = {"rules": rules, "Options": {"Diagonals": "illegal"}, "combatants": elsewhere}
    second = await following(client, encounter, **({"scenario": there} if elsewhere else {}))
    if rules == "99-towers":
        await client.play(second, {"do": "start"})
    view = (await client.view(second))["state"]
    kept = ("name", "profile", "gauges", "wounds")
    assert [view["combatants"]["ann"].get(key) for key in kept] == [before.get(key) for key in kept]
    assert view["options"]["players_undo"]
    assert view["options"]["diagonals"] == ("illegal" if elsewhere else "exact")
    assert "marshal" in (await pack_of(client, second))["profiles"]


async def test_the_same_place_is_as_it_was_set_up_and_not_as_it_was_left(client):
    scenario = first("99-towers")
    scenario["combatants"]["ann"]["conditions"] = ["prone"]
    scenario["combatants"]["bob"] |= {"weapons": ["pistol"], "ammo": {"pistol": 1}}
    encounter = await client.create(scenario)
    await client.play(
        encounter,
        {"do": "set", "actor": "bob", "at": [4, 4], "hidden": True},
        {"do": "edit-map", "paint": [{"at": [2, 2], "cover": "hard"}]},
        {"do": "start"},
        {"do": "end-condition", "actor": "ann", "condition": "prone"},
        {"do": "set", "actor": "bob", "at": [8, 8], "hidden": False, "stun": 1, "weapons": ["knife"]},
        {"do": "add", "actor": "dee", "at": [6, 6], "next": 90, "initiative": 3},
        {"do": "remove", "actor": "cy"},
    )
    assert code(await client.call("sequel", {"encounter": encounter})) == "not-allowed"
    await client.play(encounter, END)
    second = await following(client, encounter)
    cast = (await client.view(second))["state"]["combatants"]
    ann, bob, dee = cast.values()
    assert (bob["at"], bob["hidden"], bob["stun"], list(bob["weapons"])) == ([4, 4], True, 10, ["knife"])
    assert (ann["conditions"], dee["at"], dee["next"]) == ({}, [6, 6], None)
    [shown] = await client.play(second, {"do": "view-map"})
    assert [prop["at"] for prop in shown["result"]["map"]["props"]] == [[2, 2]]


async def test_the_gms_own_entries_are_as_they_are_now_unless_they_do_not_fit(client):
    old = {"weapons": {"carbine": {"damage": 9, "increment": 8}, "knife": None}}
    old["profiles"] = dict.fromkeys((await client.call("catalog"))["games"][0]["pack"]["profiles"])
    encounter = await client.create({"rules": "99-towers", "packs": [old]})
    await client.play(encounter, END)
    now = {"weapons": {"Carbine": {"damage": 11}, "whip": {"damage": 2}}}
    weapons = (await pack_of(client, await following(client, encounter, packs=[now])))["weapons"]
    assert (weapons["carbine"], "whip" in weapons, "knife" in weapons) == ({"damage": 11}, True, False)
    unfit = {"profiles": {"cook": {"weapons": ["knife"]}}}
    assert (await pack_of(client, await following(client, encounter, packs=[unfit])))["profiles"] == {}


@pytest.mark.parametrize("rules", GAME_NAMES)
async def test_a_new_title_is_in_the_view_the_list_and_the_exports_until_it_is_undone(client, rules):
    async def titles(encounter):
        listed = {each["encounter"]: each["title"] for each in (await client.call("list"))["encounters"]}
        return (await client.view(encounter, []))["state"]["title"], listed[encounter]

    encounter = await client.create(first(rules, title="Old"))
    assert code(await client.command(encounter, {"do": "rename", "title": " "})) == "invalid"
    await client.play(encounter, END, {"do": "rename", "title": "The inn"})
    archive = await client.call("export", {"encounter": encounter, "format": "archive"})
    assert archive["filename"] == "the-inn.phasekeeper.json"
    copy = (await client.call("import", {"text": archive["text"]}))["encounter"]
    for each in (encounter, copy):
        assert await titles(each) == ("The inn", "The inn")
    second = await following(client, encounter)
    await client.play(second, END)
    later = [second, await following(client, second), await following(client, encounter)]
    assert [(await titles(each))[0] for each in later] == ["The inn (2)", "The inn (3)", "The inn (4)"]
    await client.play(encounter, UNDO)
    assert await titles(encounter) == ("Old", "Old")


async def test_a_behavior_given_to_a_group_lasts(client):
    encounter = await client.create(first("99-towers"))
    grouping = {"do": "set", "actor": "bob", "group": "gang"}
    await client.play(encounter, grouping, {"do": "set-behavior", "group": "gang", "behavior": "coward"}, END)
    cast = (await client.view(await following(client, encounter)))["state"]["combatants"]
    assert [name for name, each in cast.items() if each["profile"].get("behavior") == "coward"] == ["bob"]

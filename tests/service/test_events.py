"""The events, over Socket.IO."""

import json

import pytest

from phasekeeper.formats.games import GAME_NAMES
from phasekeeper.service import hub
from phasekeeper.service.live_encounter import LiveEncounter
from tests.service.fights import FIRST_MOVE, START, STREET, STREET_STEPS, UNDO, code, wound
from tests.serving import connected


async def test_the_street_fight_is_played_and_viewed(client):
    encounter = await client.create(STREET)
    acks = await client.play(encounter, *STREET_STEPS)
    assert acks[1].keys() == {"ok", "seq", "result", "report"}
    assert (acks[1]["seq"], acks[1]["result"]["moved"]) == (2, 6)
    view = await client.view(encounter)
    galbraith = view["state"]["combatants"]["galbraith"]
    assert (view["seq"], galbraith["stun"], galbraith["lethal"]) == (acks[-1]["seq"], 14, 9)


async def test_a_change_is_pushed_but_not_a_query_or_a_refusal(service, client, fight):
    async with connected(service.url) as onlooker, connected(service.url) as elsewhere:
        other = await elsewhere.create(STREET)
        await client.play(fight, {"do": "measure", "from": [0, 0], "to": [1, 1]})
        assert code(await client.command(fight, START)) == "not-allowed"
        await client.play(fight, FIRST_MOVE)
        await elsewhere.play(other, START)
        assert [(await client.pushed("changed"))["seq"] for _ in range(2)] == [1, 2]
        assert await onlooker.pushed("changed") == {"encounter": fight, "seq": 2}
        assert await elsewhere.pushed("changed") == {"encounter": other, "seq": 1}


@pytest.mark.parametrize(
    ("event", "payload"),
    [
        ("veiw", {}),
        ("connect", {}),
        (7, {}),
        ("view", None),
        ("view", "fight"),
        ("view", [1]),
        ("view", b"\x00\x01"),
        ("view", ({}, {})),
        ("view", {"encounter": {"$ne": 1}}),
        ("view", {"encounter": "\ud800"}),
        ("view", {"encounter": "x", "\ud800": 1}),
        ("log", {"encounter": "x", "after": float("nan")}),
        ("command", {"encounter": "x", "command": START}),
        ("create", {"scenario": STREET | {"steps": [START]}}),
        ("open", {}),
        ("catalog", {"packs": [{"weapons": {}}]}),
    ],
)
async def test_an_odd_message_is_answered_and_the_link_stays_up(client, event, payload):
    ack = await client.call(event, payload)
    assert code(ack) == "invalid"
    assert ack["error"].keys() == {"code", "message", "details"}
    assert await client.call("list") == {"ok": True, "encounters": []}


async def test_a_fault_of_ours_is_answered_and_frees_the_queue(client, fight, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        patch.setattr(LiveEncounter, "command", lambda *_: {}["bandit-3"])
        ack = await client.command(fight, FIRST_MOVE)
    assert code(ack) == "internal"
    assert "bandit-3" in caplog.text
    assert "bandit-3" not in json.dumps(ack)
    assert (await client.command(fight, FIRST_MOVE))["seq"] == 2


async def test_the_log_pages_both_ways(client, fight):
    await client.play(fight, wound(5), wound(6), UNDO)

    async def log(**more):
        ack = await client.call("log", {"encounter": fight, **more})
        return [(entry["seq"], entry["kind"], entry["origin"]) for entry in ack["entries"]]

    assert await log(limit=2) == [(3, "action", 3), (4, "undo", 3)]
    assert await log(after=0, limit=2) == [(1, "action", 1), (2, "action", 2)]
    assert await log(after=4) == []


async def test_an_amendment_names_the_entry_that_it_replaces(client):
    encounter = await client.create(STREET)
    *_, charge, amended = await client.play(encounter, *STREET_STEPS[:4], {"do": "amend", "cover": "none"})
    [entry] = (await client.call("log", {"encounter": encounter, "limit": 1}))["entries"]
    assert (entry["seq"], entry["amends"]) == (amended["seq"], charge["seq"])


async def test_encounters_are_listed_and_deleted(client, fight):
    title = "'; DROP TABLE encounters; --"
    other = await client.create(STREET | {"title": title, "campaign": "red-veil"})
    await client.play(other, {"do": "end-fight"})
    listed = (await client.call("list"))["encounters"]
    assert [(each["encounter"], each["title"], each["campaign"], each["ended"]) for each in listed] == [
        (other, title, "red-veil", True),
        (fight, STREET["title"], None, False),
    ]
    assert await client.call("delete", {"encounter": other}) == {"ok": True}
    assert [(await client.pushed("changed")).get("deleted") for _ in range(3)] == [None, None, True]
    for event in ("view", "delete", "log", "export"):
        assert code(await client.call(event, {"encounter": other})) == "not-found"
    assert [each["encounter"] for each in (await client.call("list"))["encounters"]] == [fight]


async def test_exports_are_named_safely(client):
    encounter = await client.create(STREET | {"title": "../Señor's <fight>"})
    for form, suffix in (("scenario", "yaml"), ("report", "md"), ("archive", "phasekeeper.json")):
        ack = await client.call("export", {"encounter": encounter, "format": form})
        assert ack["filename"] == f"señor-s-fight.{suffix}"
        assert "Señor" in ack["text"]


async def test_an_exported_scenario_opens_and_plays_to_the_same_state(client, fight):
    await client.play(fight, *STREET_STEPS[1:])
    text = (await client.call("export", {"encounter": fight}))["text"]
    opened = await client.call("open", {"text": text, "name": "fight.yaml"})
    again = await client.create(opened["scenario"])
    await client.play(again, *opened["steps"])
    assert await client.view(again) == await client.view(fight)


async def test_the_catalog_has_every_game_and_examples_that_open(client):
    catalog = await client.call("catalog")
    assert [game["name"] for game in catalog["games"]] == list(GAME_NAMES)
    assert {example["rules"] for example in catalog["examples"]} == set(GAME_NAMES)
    for example in catalog["examples"]:
        opened = await client.call("open", {"example": example["name"]})
        await client.play(await client.create(opened["scenario"]), *opened["steps"])


async def test_the_catalog_gives_an_encounters_own_pack(client):
    packs = [{"profiles": {"caster": None}}]
    encounter = await client.create({"rules": "99-towers", "packs": packs})
    for payload, has_caster in (({}, True), ({"packs": packs}, False), ({"encounter": encounter}, False)):
        [game] = (await client.call("catalog", {"rules": "99-towers", **payload}))["games"]
        assert ("caster" in game["pack"]["profiles"]) is has_caster


async def test_a_map_file_is_told_from_a_scenario_by_its_shape(client):
    resolution = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 8, "y": 6}, "pixels_per_grid": 100}
    cave = {"resolution": resolution, "line_of_sight": [[{"x": 1, "y": 1}, {"x": 1, "y": 4}]]}
    opened = await client.call("open", {"text": json.dumps(cave), "name": "cave.json"})
    assert (opened["scenario"]["title"], opened["scenario"]["map"]["size"]) == ("cave", [8, 6])
    opened = await client.call("open", {"text": json.dumps(STREET), "name": "cave.json"})
    assert opened["scenario"] == STREET


async def test_a_table_closed_to_save_memory_goes_on_where_it_was(service, client, fight, monkeypatch):
    await client.play(fight, FIRST_MOVE)
    before, table = await client.view(fight), await service.hub.run(fight, lambda table: table)
    monkeypatch.setattr(hub, "_OPEN_ENCOUNTERS", 1)
    await client.create(STREET)
    assert await service.hub.run(fight, lambda table: table) is not table
    assert await client.view(fight) == before

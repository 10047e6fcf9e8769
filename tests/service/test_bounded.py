"""Each limit refuses by name, and what is within them gets through."""

import asyncio
import json
import threading

import pytest

from phasekeeper.formats.messages import MESSAGE_BYTES
from phasekeeper.service import sockets
from scripts.benchmarks.dungeon import dungeon
from tests.service.fights import FIRST_MOVE, START, STREET, code, wound


def names_limit(ack, limit):
    return not ack["ok"] and f"limit of {limit}" in ack["error"]["message"].replace(",", "")


async def test_50_000_walls_get_through_once_and_one_more_does_not(client, http):
    walled = STREET | {"map": dungeon(50_000)}
    encounter = await client.create(walled, id="big")
    [measured] = await client.play(encounter, {"do": "measure", "from": [0, 0], "to": [400, 400]})
    assert measured["result"]["cover"] == "total"
    assert await client.create(walled, id="big") == encounter
    walled["map"]["walls"].append({"from": [0, 0], "to": [1, 1]})
    async with http.post("/api/create", json={"scenario": walled}) as response:
        assert names_limit(await response.json(), 50_000)


async def test_a_message_past_the_size_limit_is_told_so(client, http):
    payload = {"text": "x" * MESSAGE_BYTES}
    assert names_limit(await client.call("import", payload), "32 MB")

    async def of_unstated_length():
        yield json.dumps(payload).encode()

    for body in ({"json": payload}, {"data": of_unstated_length()}):
        async with http.post("/api/open", **body) as response:
            assert code(await response.json()) == "too-large"
    assert code(await client.call("list")) == "ok"


@pytest.mark.parametrize("depth", [65, 100_000])
async def test_deep_nesting_is_refused(http, depth):
    async with http.post("/api/create", data="[" * depth + "]" * depth) as response:
        assert names_limit(await response.json(), "64 levels")


async def test_a_crowd_a_long_path_and_an_alias_bomb_are_refused(client, fight):
    crowd = {f"extra-{number}": {} for number in range(201)}
    assert names_limit(await client.call("create", {"scenario": STREET | {"combatants": crowd}}), 200)
    wander = {"do": "reckless-move", "actor": "bandit-2", "path": [[1, 1]] * 501}
    assert names_limit(await client.command(fight, wander), 500)
    bomb = "a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
    assert names_limit(await client.call("open", {"text": bomb}), 100_000)


async def test_a_script_can_send_flat_out(client, fight):
    acks = await asyncio.gather(*(client.command(fight, wound(1 + n % 9)) for n in range(500)))
    assert [ack["seq"] for ack in acks] == list(range(2, 502))


async def test_a_flood_is_refused(client, monkeypatch):
    monkeypatch.setattr(sockets, "MESSAGES_A_SECOND", 2)
    acks = await asyncio.gather(*(client.call("list") for _ in range(100)))
    assert acks[0]["ok"]
    assert any(names_limit(ack, "2 messages a second") for ack in acks)


async def test_a_stuck_table_holds_up_only_its_own_queue_which_is_bounded(
    service, client, fight, monkeypatch
):
    monkeypatch.setattr(sockets, "UNANSWERED_MESSAGES", 2)
    other, release = await client.create(STREET), threading.Event()
    stuck = asyncio.create_task(service.hub.run(fight, lambda table: release.wait(60), heavy=True))
    try:
        queued = [asyncio.create_task(client.command(fight, FIRST_MOVE))]
        await client.play(other, START)
        queued.append(asyncio.create_task(client.command(fight, wound(1))))
        await asyncio.sleep(0)
        assert names_limit(await client.call("list"), "2 unanswered")
        assert not any(task.done() for task in queued)
    finally:
        release.set()
    assert await stuck
    assert [(await task)["seq"] for task in queued] == [2, 3]

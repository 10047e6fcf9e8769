"""The `simulate` event."""

import asyncio
import multiprocessing

from phasekeeper.service import simulation
from phasekeeper.simulation import Simulator, simulate
from tests.serving import connected, serving
from tests.towers.table import npc, pc

DUEL = {"rules": "99-towers", "combatants": {"ann": pc(0, STUN=14), "bob": npc(5, STUN=14)}}


async def test_it_plays_on_from_the_live_fight_while_commands_go_on(tmp_path):
    async with serving(tmp_path) as service, connected(service.url) as client:
        encounter = await client.create(DUEL)
        await client.command(encounter, {"do": "start"})
        await client.command(encounter, {"do": "set", "actor": "bob", "stun": 2})
        state = await service.hub.run(encounter, lambda table: table.encounter.state)
        asked = {"encounter": encounter, "fights": 30, "seed": 5}
        running = asyncio.create_task(client.call("simulate", asked))
        while not (multiprocessing.active_children() or running.done()):
            await asyncio.sleep(0.005)

        second = await client.call("simulate", asked)
        moved = await client.command(encounter, {"do": "set", "actor": "ann", "stun": 1})
        assert (second["error"]["code"], moved["seq"], running.done()) == ("too-many", 3, False)
        answer = await running
        expected = simulate(Simulator(state, None, 5), 30)
        assert answer == expected | {"ok": True, "seq": 2, "seconds": answer["seconds"]}
        assert answer["combatants"]["bob"]["stun_lost"] <= 2
        assert (await client.call("view", {"encounter": encounter}))["seq"] == 3


async def test_refusals_and_the_time_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(simulation, "LONGEST_SECONDS", 0)
    async with serving(tmp_path) as service, connected(service.url) as client:

        async def refused(encounter, **fields):
            return (await client.call("simulate", {"encounter": encounter, **fields}))["error"]["code"]

        encounter = await client.create(DUEL)
        assert await refused(encounter, fights=10_001) == "invalid"
        assert await refused(encounter, **{"as": ["ann"]}) == "invalid"
        assert await refused(await client.create({"rules": "tactics"})) == "not-allowed"
        assert [await refused(encounter), await refused(encounter)] == ["too-large", "too-large"]
        assert not multiprocessing.active_children()
        await client.command(encounter, {"do": "end"})
        assert await refused(encounter) == "not-allowed"

"""The bridge's events as any client might send them, with no browser."""

import copy
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from phasekeeper.service.foundry import lease
from phasekeeper.service.foundry.lease import Leases
from tests.foundry.world import example, make_world
from tests.serving import connected, serving

WORLD = "red-veil"


def snapshot(**grid):
    """The street scene and its tokens, as the module reads them before anything has been written."""
    scenario = example("street-fight").inline
    scene = make_world(WORLD, scenario, 13, "worldbuilding", True)["documents"]["Scene"][0]
    scene["grid"] |= grid
    for source in scene["tokens"]:
        # Clear of the edge, where a line of hexes may start late.
        source["x"] += 100
    tokens = [
        {
            "uuid": f"Scene.s.Token.{source['_id']}",
            "source": source,
            "profile": {"profile": "bandit"},
            "combatant": {"hidden": False, "defeated": False, "status": False, "initiative": None},
            "sheet": {"mapped": [{"name": "stun", "path": "system.health.value", "value": 10, "max": 10}]},
        }
        for source in scene.pop("tokens")
    ]
    return {"scene": scene, "tokens": tokens}


def claim(client="tab", user="gm", **more):
    return {"world": WORLD, "user": user, "client": client, "take": False} | more


def begin(service, world, **grid):
    """Gives the payload of the fight's first sync."""
    writer = {"world": world, "epoch": service.post("foundry-lease", claim(world=world))["epoch"]}
    read = snapshot(**grid)
    begun = service.post("foundry-begin", writer | read | {"id": world, "scenario": {"rules": "99-towers"}})
    assert begun["ok"], begun
    return (
        writer | read | {"encounter": begun["encounter"], "mark": begun["mark"], "system": "any", "ruler": 4}
    )


async def test_the_lease_is_one_sockets_and_an_old_epoch_is_refused(tmp_path):
    async with (
        serving(tmp_path) as service,
        connected(service.url) as first,
        connected(service.url) as second,
    ):

        async def epoch(client, payload):
            return (await client.call("foundry-lease", payload))["epoch"]

        held = await epoch(first, claim("first"))
        assert await epoch(first, claim("first")) == held
        assert await epoch(second, claim("second")) is None
        assert await epoch(second, claim("second", world="elsewhere")) is not None
        assert await epoch(second, claim("second", user="assistant")) > held
        late = {"world": WORLD, "epoch": held, "id": "late", "scenario": {"rules": "99-towers"}} | snapshot()
        assert (await first.call("foundry-begin", late))["error"]["code"] == "stale"
        assert (await first.call("list"))["encounters"] == []


def test_over_http_a_lease_lapses_unless_it_is_renewed(monkeypatch):
    leases = Leases()
    held = leases.claim(claim("first"), None)
    assert leases.claim(claim("second"), None) is None
    monkeypatch.setattr(lease, "LAPSE_SECONDS", 0)
    assert leases.claim(claim("second"), None) > held


@pytest.mark.parametrize("kind", range(6))
def test_on_every_grid_a_written_position_reads_back_as_the_same_square(foundry_service, kind):
    sync = begin(foundry_service, f"grid-{kind}", type=kind)
    token = sync["tokens"][3]
    token["source"] |= {"width": 0.5, "height": 0.5}
    for number, at in enumerate([[4, 3], [5, 4]]):
        command = {"do": "set", "actor": "smiley", "at": at}
        foundry_service.post(
            "command", {"encounter": sync["encounter"], "id": str(number), "command": command}
        )
        writes = foundry_service.post("foundry-sync", sync)["writes"]["tokens"]
        [write] = [each for each in writes if each["token"] == token["uuid"]]
        token["source"] |= {axis: write["waypoints"][-1][axis] for axis in "xy"}
        token["stamp"] = write["changes"]["flags"]["phasekeeper"]["stamp"]
        again = foundry_service.post("foundry-sync", sync)
        assert token["uuid"] not in [each["token"] for each in again["writes"]["tokens"]]
        assert (again["seq"], again["questions"]) == (number + 1, [])


def test_pbta_keeps_its_own_initiative(foundry_service):
    sync = begin(foundry_service, "counting-moves")
    foundry_service.post("command", {"encounter": sync["encounter"], "id": "1", "command": {"do": "start"}})

    def ranks(system):
        rows = foundry_service.post("foundry-sync", sync | {"system": system})["writes"]["combatants"]
        return sorted(row["changes"]["initiative"] for row in rows if "initiative" in row["changes"])

    assert (ranks("pbta"), ranks("worldbuilding")) == ([], [1, 2, 3, 4])


def test_a_scene_that_cannot_be_read_leaves_the_map_and_stops_no_write(foundry_service):
    sync = begin(foundry_service, "bad-wall")
    sync["scene"]["walls"][0]["c"] = [0, 0, 1e30, 0]
    ack = foundry_service.post("foundry-sync", sync)
    assert "walls[0].c" in str(ack["notices"])
    assert (ack["seq"], len(ack["writes"]["tokens"])) == (0, 5)


def _places(value, path=()):
    inner = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for key, item in inner:
        yield (*path, key)
        yield from _places(item, (*path, key))


ODD = st.sampled_from(
    [None, True, -1, 0.5, 1e30, "", "x", "\ud7ff" * 300, [], [[]], {}, {"stats": 1, "profile": []}]
)
STAMPED = st.dictionaries(
    st.sampled_from(["at", "name", "profile", "proposed", "stun", "hidden", "defeated"]), ODD
)


def test_mangled_messages_get_an_answer_or_a_coded_refusal(foundry_service):
    sound = begin(foundry_service, "mangled")
    sound["tokens"] = sound["tokens"][3:]
    sound["scene"]["walls"] = sound["scene"]["walls"][2:3]

    @settings(max_examples=150)
    @given(st.sampled_from(list(_places(sound))), ODD, STAMPED, st.booleans())
    def check(path, odd, stamped, beginning):
        sent = holder = copy.deepcopy(sound)
        stamp = json.dumps({"version": 1, "encounter": sound["encounter"], "values": stamped})
        token = sent["tokens"][0]
        token["stamp"] = token["sheet"]["stamp"] = token["combatant"]["stamp"] = stamp
        token["by"] = [{"field": field, "gm": True} for field in stamped]
        for key in path[:-1]:
            holder = holder[key]
        holder[path[-1]] = odd
        if beginning:
            sent = {key: sent[key] for key in ("world", "epoch", "scene", "tokens")}
            sent |= {"id": f"{path} {odd}"[:200], "scenario": {"rules": "99-towers"}}
        ack = foundry_service.post("foundry-begin" if beginning else "foundry-sync", sent)
        assert ack["ok"] or ack["error"]["code"] in ("invalid", "stale", "not-found"), ack

    check()

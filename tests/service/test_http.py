import asyncio
import io
import json
import zipfile

import pytest

from phasekeeper.service import http as http_door
from phasekeeper.version import __version__
from tests.service.fights import FIRST_MOVE, code


async def answer(request):
    async with request as response:
        return await response.json()


async def test_health_needs_no_key(stranger):
    health = {"ok": True, "service": "phasekeeper", "version": __version__, "protocol": 1}
    assert await answer(stranger.get("/health")) == health


async def test_both_doors_lead_to_one_encounter(http, client, fight):
    payload = {"encounter": fight, "id": "a", "command": FIRST_MOVE}
    assert await answer(http.post("/api/command", json=payload)) == await client.call("command", payload)
    assert await answer(http.post("/api/view", json={"encounter": fight})) == await client.view(fight)


@pytest.mark.parametrize("body", [b"{", b"\xff\xfe\xfd", b"[]", b'{"encounter": ' + b"9" * 5000 + b"}", b""])
async def test_a_body_that_is_no_payload_is_invalid(http, body):
    assert code(await answer(http.post("/api/view", data=body))) == "invalid"


async def test_the_long_poll_waits_for_a_change(http, client, fight):
    def poll(after):
        return asyncio.create_task(
            answer(http.get("/api/changes", params={"encounter": fight, "after": after}))
        )

    waiting = poll(1)
    assert await poll(0) == {"ok": True, "encounter": fight, "seq": 1}
    assert not waiting.done()
    await client.play(fight, FIRST_MOVE)
    assert (await waiting)["seq"] == 2
    waiting = poll(2)
    await poll(0)
    await client.call("delete", {"encounter": fight})
    assert code(await waiting) == "not-found"


async def test_a_quiet_long_poll_ends_with_the_same_seq(http, fight, monkeypatch):
    monkeypatch.setattr(http_door, "POLL_SECONDS", 0.01)
    assert (await answer(http.get("/api/changes", params={"encounter": fight, "after": 1})))["seq"] == 1


@pytest.mark.parametrize(
    "path", ["/api/command", "/api/changes", "/health", "/socket.io/?EIO=4&transport=polling"]
)
async def test_foundrys_origin_passes_the_preflight(stranger, path):
    origin = "https://foundry.example"
    asked = {
        "Origin": origin,
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization",
        "Access-Control-Request-Private-Network": "true",
    }
    async with stranger.options(path, headers=asked) as response:
        assert response.ok
        assert response.headers.getall("Access-Control-Allow-Origin") in (["*"], [origin])
        assert response.headers["Access-Control-Allow-Private-Network"] == "true"
        assert "authorization" in response.headers["Access-Control-Allow-Headers"].lower()
        assert "Access-Control-Allow-Credentials" not in response.headers


async def test_foundry_can_install_the_module_from_the_service(service, stranger):
    manifest = await answer(stranger.get("/module/module.json"))
    assert manifest["manifest"] == f"{service.url}/module/module.json"
    async with stranger.get(manifest["download"].removeprefix(service.url)) as response:
        archive = zipfile.ZipFile(io.BytesIO(await response.read()))
    assert json.loads(archive.read("phasekeeper/module.json")) == manifest
    assert "phasekeeper/page/main.js" not in archive.namelist()
    async with stranger.get("/module/page/main.js") as response:
        assert response.ok
    for name in [*manifest["esmodules"], *manifest["styles"]]:
        async with stranger.get(f"/module/{name}") as response:
            assert await response.read() == archive.read(f"phasekeeper/{name}")
            assert response.content_type in ("text/javascript", "text/css")


async def test_the_page_is_served_with_no_inline_scripts_allowed(stranger):
    async with stranger.get("/") as response:
        assert (response.status, response.content_type) == (200, "text/html")
        assert "default-src 'self';" in response.headers["Content-Security-Policy"]

"""The key, TLS, and files that the network mustn't reach."""

import asyncio
import json
import logging
import shutil
import ssl
import subprocess

import aiohttp
import pytest
import socketio
import yarl

from phasekeeper.engine.refusal import Refusal
from phasekeeper.service import gate, server
from phasekeeper.service.events import all_events
from phasekeeper.service.server import running_service, tls_context
from phasekeeper.store.folder import DataFolder
from tests.service.fights import FIRST_MOVE, STREET, code
from tests.serving import KEY, PATIENCE, Client, connected


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    monkeypatch.setattr(gate, "_STEP_SECONDS", 0)


@pytest.mark.parametrize(
    ("auth", "expected"),
    [
        (None, "no-key"),
        ({"key": ""}, "no-key"),
        (KEY, "no-key"),
        ({"key": KEY[:-1]}, "wrong-key"),
        ({"key": [KEY]}, "wrong-key"),
        ({"key": True}, "wrong-key"),
        ({"key": "é\ud800"}, "wrong-key"),
        ({"key": "wrong", "protocol": 2}, "wrong-key"),
        ({"key": KEY, "protocol": 2}, "wrong-protocol"),
    ],
)
async def test_a_refused_connection_is_told_why(service, auth, expected):
    client = Client()
    with pytest.raises(socketio.exceptions.ConnectionError):
        await client.socket.connect(service.url, auth=auth, transports=["websocket"], wait_timeout=PATIENCE)
    error = await client.pushed("connect_error")
    assert (error["data"]["code"], error["data"]["message"]) == (expected, error["message"])


async def test_the_polling_transport_works_from_foundrys_origin(service):
    client = Client()
    options = {"headers": {"Origin": "http://foundry.example:30000"}, "wait_timeout": PATIENCE}
    await client.socket.connect(service.url, auth={"key": KEY, "protocol": 1}, **options)
    assert code(await client.call("list")) == "ok"
    await client.socket.disconnect()


async def test_a_socket_that_skips_the_key_is_not_heard(stranger, client, fight):
    event = json.dumps(["command", {"encounter": fight, "id": "a", "command": FIRST_MOVE}])
    async with stranger.ws_connect("/socket.io/?EIO=4&transport=websocket") as link:
        await link.receive_str()
        for packet in (f"421{event}", '40{"key": "wrong"}', f"422{event}", '40{"key": "wrong"}'):
            await link.send_str(packet)
        assert [(await link.receive_str())[:2] for _ in range(2)] == ["44", "44"]
    assert (await client.view(fight))["seq"] == 1


async def test_every_route_needs_the_key_in_its_header(stranger):
    routes = [("POST", f"/api/{event}") for event in [*all_events(), "unheard-of"]] + [
        ("GET", "/api/changes")
    ]
    for method, path in routes:
        for headers in (
            {},
            {"Authorization": "Bearer wrong"},
            {"Authorization": KEY},
            {"Cookie": f"key={KEY}"},
        ):
            async with stranger.request(method, path, headers=headers, params={"key": KEY}) as response:
                assert response.status == 401
                assert code(await response.json()) in ("no-key", "wrong-key")
                assert not response.cookies


async def test_failed_tries_wait_longer_each_time_and_the_right_key_never(monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append(seconds)

    door = gate.Gate(KEY)
    with monkeypatch.context() as patch:
        patch.setattr(gate, "_STEP_SECONDS", 0.75)
        patch.setattr(asyncio, "sleep", sleep)
        for _ in range(4):
            with pytest.raises(Refusal):
                await door.admit("wrong", None)
            await door.admit(KEY, None)
    assert waits == [0.75, 1.5, 2, 2]


async def test_the_key_is_not_logged_or_stored_with_fights(tmp_path, service, http, caplog):
    caplog.set_level(logging.DEBUG)
    async with connected(service.url) as client, http.post("/api/list"):
        await client.create(STREET)
    assert KEY not in caplog.text
    assert not [path for path in tmp_path.iterdir() if KEY.encode() in path.read_bytes()]


async def test_a_replaced_key_shuts_out_the_old_one_at_once(tmp_path, monkeypatch):
    monkeypatch.delenv("PHASEKEEPER_KEY", raising=False)
    monkeypatch.setattr(server, "_TIDY_SECONDS", 0.01)
    folder = DataFolder(tmp_path)
    old = folder.key()
    async with running_service(folder, port=0) as service, connected(service.url, old) as client:
        assert service.url.startswith("http://127.0.0.1:")
        new = folder.replace_key()
        await client.pushed("disconnect")
        assert not service.gate.fits(old)
        async with connected(service.url, new) as paired_again:
            assert code(await paired_again.call("list")) == "ok"


async def test_no_message_makes_the_service_read_a_file(client, tmp_path):
    (tmp_path / "pack.yaml").write_text("weapons: {}")
    (tmp_path / "fight.yaml").write_text("rules: 99-towers\ncombatants: {}")
    size = {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": 30, "y": 30}, "pixels_per_grid": 100}
    (tmp_path / "cave.uvtt").write_text(json.dumps({"resolution": size, "line_of_sight": []}))
    pack, cave = str(tmp_path / "pack.yaml"), str(tmp_path / "cave.uvtt")
    messages = [
        ("catalog", {"rules": "99-towers", "packs": [pack]}),
        ("open", {"example": str(tmp_path / "fight")}),
        ("create", {"scenario": str(tmp_path / "fight.yaml")}),
    ]
    for part in ({"packs": [pack]}, {"packs": pack}, {"map": cave}, {"map": {"file": cave}}):
        messages += [("create", {"scenario": STREET | part}), ("open", {"text": json.dumps(STREET | part)})]
    for event, payload in messages:
        assert code(await client.call(event, payload)) == "invalid", payload


@pytest.mark.parametrize("name", ["../package.json", "..%2Fpackage.json", "%2e%2e/package.json", "ui", "%00"])
async def test_only_the_modules_own_files_are_served(service, name):
    address = yarl.URL(f"{service.url}/module/{name}", encoded=True)
    async with aiohttp.ClientSession() as session, session.get(address) as response:
        assert response.status == 404


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
async def test_a_certificate_turns_on_wss(tmp_path):
    cert, private = tmp_path / "cert.pem", tmp_path / "private.pem"
    request = "req -x509 -nodes -newkey rsa:2048 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    subprocess.run(
        ["openssl", *request.split(), "-out", cert, "-keyout", private], check=True, capture_output=True
    )
    with pytest.raises(Refusal, match="--cert-key"):
        tls_context(cert, None)
    trusting = aiohttp.TCPConnector(ssl=ssl.create_default_context(cafile=cert))
    async with (
        running_service(DataFolder(tmp_path), port=0, tls=tls_context(cert, private), key=KEY) as service,
        aiohttp.ClientSession(connector=trusting) as session,
        connected(service.url, http_session=session) as client,
    ):
        assert service.pairing.startswith("https://")
        assert code(await client.call("list")) == "ok"

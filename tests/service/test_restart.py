"""A client outlasts the service."""

import asyncio

import pytest
import socketio

from tests.serving import KEY, PATIENCE, serving


@pytest.mark.parametrize("transport", ["websocket", "polling"])
async def test_a_client_reconnects_by_itself_when_the_service_is_back(tmp_path, transport):
    client, connects = socketio.AsyncClient(reconnection_delay=0.05, handle_sigint=False), asyncio.Queue()
    client.on("connect", lambda: connects.put_nowait(None))
    async with serving(tmp_path) as service:
        await client.connect(service.url, auth={"key": KEY}, transports=[transport], wait_timeout=PATIENCE)
        await connects.get()
    async with serving(tmp_path, int(service.url.rpartition(":")[2])):
        try:
            await asyncio.wait_for(connects.get(), PATIENCE)
            assert (await client.call("list", timeout=PATIENCE))["ok"]
        finally:
            # An orderly disconnect would wait out the long poll.
            await client.eio.disconnect(abort=True)

"""The way from the browsers to the service, which a test can cut."""

import asyncio
import re
from contextlib import suppress


class CuttableLink:
    def __init__(self, background, port):
        self.background, self.port = background, port
        self.up = True
        self.carries_websockets = True
        #: The link drops in place of the first answer that holds these bytes: for a moment, or until mended.
        self.drop_at = None
        self.stays_down = False
        self.drops = 0
        self.ends = set()
        self.server = background.run(asyncio.start_server(self._carry, "127.0.0.1", 0))
        self.url = f"http://127.0.0.1:{self.server.sockets[0].getsockname()[1]}"

    def cut(self):
        self.up = False
        self.background.run(self._drop())

    def mend(self):
        self.up = True

    def close(self):
        self.cut()
        self.background.loop.call_soon_threadsafe(self.server.close)

    async def _drop(self):
        self.drops += 1
        for end in list(self.ends):
            end.transport.abort()

    async def _carry(self, from_browser, to_browser):
        ends = {to_browser}
        with suppress(OSError, asyncio.CancelledError):
            if self.up:
                from_service, to_service = await asyncio.open_connection("127.0.0.1", self.port)
                ends.add(to_service)
                self.ends |= ends
                pumps = [self._requests(from_browser, to_service), self._answers(from_service, to_browser)]
                await asyncio.gather(*pumps)
        self.ends -= ends
        for end in ends:
            end.close()

    async def _requests(self, source, sink):
        while self.up and (data := await source.read(1 << 16)):
            if b"Upgrade: websocket" in data:
                if not self.carries_websockets:
                    break
                # Uncompressed, so that `drop_at` can be seen.
                data = re.sub(rb"Sec-WebSocket-Extensions:.*\r\n", b"", data)
            sink.write(data)
        sink.close()

    async def _answers(self, source, sink):
        while data := await source.read(1 << 16):
            if self.drop_at and self.drop_at in data:
                self.drop_at, self.up = None, not self.stays_down
                await self._drop()
                break
            sink.write(data)
        sink.close()

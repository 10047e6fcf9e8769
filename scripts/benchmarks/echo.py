"""A bare python-socketio server that answers with what it was sent: the baseline for the service."""

import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import socketio
from aiohttp import web


@contextmanager
def echo_server() -> Iterator[str]:
    """Runs it in a process of its own, as the service is, and gives its address."""
    with subprocess.Popen([sys.executable, __file__], stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout
            yield process.stdout.readline().strip()
        finally:
            process.kill()


def _serve() -> None:
    async def echo(sid: str, payload: Any) -> Any:
        return payload

    app, server = web.Application(), socketio.AsyncServer(async_mode="aiohttp")
    server.on("echo", echo)
    server.attach(app)
    listener = socket.create_server(("127.0.0.1", 0))
    print(f"http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    web.run_app(app, sock=listener, print=None, access_log=None)


if __name__ == "__main__":
    _serve()

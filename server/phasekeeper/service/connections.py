"""Who is listening, and telling them of changes."""

import asyncio
import itertools
from collections.abc import Callable
from contextlib import suppress

from phasekeeper.engine.values import Json

_numbers = itertools.count(1)


class Connection:
    """One socket that has shown the key."""

    def __init__(self, push: Callable[[str, Json], None]) -> None:
        self.id = str(next(_numbers))
        self.open = True
        self.push = push
        #: The encounters that it has named. Until it names one, it hears of all.
        self.follows: set[str] = set()
        self._farewells: list[Callable[[], object]] = []

    def on_close(self, callback: Callable[[], object]) -> None:
        if self.open:
            self._farewells.append(callback)
        else:
            callback()

    def close(self) -> None:
        self.open = False
        while self._farewells:
            self._farewells.pop(0)()


class Listeners:
    """Sockets, and HTTP requests that are waiting for a change."""

    def __init__(self) -> None:
        self._connections: set[Connection] = set()
        self._polls: dict[asyncio.Event, str] = {}

    def add(self, connection: Connection) -> None:
        self._connections.add(connection)
        connection.on_close(lambda: self._connections.discard(connection))

    def announce(self, change: Json) -> None:
        for connection in self._connections:
            if not connection.follows or change["encounter"] in connection.follows:
                connection.push("changed", change)
        for poll, encounter in self._polls.items():
            if encounter == change["encounter"]:
                poll.set()

    async def next_change(self, encounter: str, seconds: float) -> None:
        poll = asyncio.Event()
        self._polls[poll] = encounter
        try:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await poll.wait()
        finally:
            del self._polls[poll]

    def end_polls(self) -> None:
        for poll in self._polls:
            poll.set()

"""One writer to a world, although two tabs can both be its active GM."""

import time
from dataclasses import dataclass

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.service.connections import Connection

#: HTTP has no disconnect, so there a lease that isn't renewed for this long is anybody's.
LAPSE_SECONDS = 6


@dataclass
class _Lease:
    epoch: int
    user: str
    client: str
    connection: Connection | None
    renewed: float

    def stands(self) -> bool:
        return self.connection.open if self.connection else time.monotonic() - self.renewed < LAPSE_SECONDS


class Leases:
    def __init__(self) -> None:
        self._by_world: dict[str, _Lease] = {}
        # From the clock, so that no epoch from before a restart is given out again.
        self._epoch = time.time_ns() // 1000

    def claim(self, asked: Json, connection: Connection | None) -> int | None:
        """Only the active GM asks, so another user always gets it. Their own other tab must say `take`."""
        held = self._by_world.get(asked["world"])
        if held and held.client == asked["client"]:
            held.connection, held.renewed = connection, time.monotonic()
            return held.epoch
        if held and held.stands() and held.user == asked["user"] and not asked["take"]:
            return None
        self._epoch += 1
        lease = _Lease(self._epoch, asked["user"], asked["client"], connection, time.monotonic())
        self._by_world[asked["world"]] = lease
        return lease.epoch

    def require(self, payload: Json) -> None:
        held = self._by_world.get(payload["world"])
        if held is None or held.epoch != payload["epoch"]:
            raise Refusal("stale", say("Another tab or GM is now writing to this world."))

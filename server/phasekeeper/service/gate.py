"""Lets in those who have the key."""

import asyncio
import hashlib
import hmac
import time
from typing import Any

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.formats.messages import PROTOCOL
from phasekeeper.version import __version__

#: Each failure adds a step to the wait for the next refusal, until there has been a quiet minute.
_STEP_SECONDS = 0.05
_LONGEST_SECONDS = 2.0
_QUIET_SECONDS = 60


def _digest(key: str) -> bytes:
    # Digests are all one length, so a comparison doesn't give away the key's.
    return hashlib.sha256(key.encode(errors="backslashreplace")).digest()


class Gate:
    def __init__(self, key: str) -> None:
        self.key = key
        self._wait = 0.0
        self._last_failure = 0.0

    def fits(self, key: Any) -> bool:
        return isinstance(key, str) and hmac.compare_digest(_digest(key.strip()), _digest(self.key))

    async def admit(self, key: Any, protocol: Any) -> None:
        """The right key never waits, or any web page could lock the GM out by guessing."""
        if not self.fits(key):
            await self._slow_down()
            if not key:
                raise Refusal("no-key", say('This needs the GM key. "phasekeeper key" shows it.'))
            raise Refusal("wrong-key", say('That isn\'t the GM key. "phasekeeper key" shows the right one.'))
        if protocol is not None and str(protocol) != str(PROTOCOL):
            reason = say(
                "This is Phasekeeper {version}, which speaks protocol {protocol}, and the client doesn't. "
                "Update the older of the two.",
                version=__version__,
                protocol=PROTOCOL,
            )
            raise Refusal("wrong-protocol", reason)

    async def _slow_down(self) -> None:
        now = time.monotonic()
        earlier = self._wait if now - self._last_failure < _QUIET_SECONDS else 0
        self._wait, self._last_failure = min(earlier + _STEP_SECONDS, _LONGEST_SECONDS), now
        await asyncio.sleep(self._wait)

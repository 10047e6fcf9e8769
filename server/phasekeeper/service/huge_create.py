"""Checks a huge `create` in a process of its own, where its parser and its map hold no GIL of the service's."""

import asyncio
import os
import pickle
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.values import Json
from phasekeeper.formats.messages import MESSAGES
from phasekeeper.formats.wire import read_json
from phasekeeper.service.hub import Hub
from phasekeeper.store.beginning import begin
from phasekeeper.store.database import Database
from phasekeeper.store.encounters import Statement, Store, creation

#: In bytes: about 15,000 walls. Below this, a thread is done before a process has started.
HUGE = 1024 * 1024


async def create_apart(hub: Hub, payload: bytes) -> Json:
    """One at a time, which bounds the memory used and makes a retry wait for the try before it."""
    async with hub.lane("huge"):
        outcome = pickle.loads(await asyncio.to_thread(_in_a_process, hub.store.database.path, payload))
        if isinstance(outcome, Refusal):
            raise outcome
        encounter, statements = outcome
        await hub.offload(lambda: hub.store.database.write(*statements))
    return {"encounter": encounter}


def _in_a_process(path: Path, text: bytes) -> bytes:
    # -P, so that nothing is imported from whatever folder the service was started in.
    return subprocess.check_output([sys.executable, "-P", "-m", __name__, str(path)], input=text)


def _prepared(path: Path, text: bytes) -> tuple[str, list[Statement]] | Refusal:
    """It only reads, so it can do no harm if it outlives the service."""
    try:
        payload = MESSAGES["create"].check(read_json(text))
        with closing(Database(path, read_only=True)) as database:
            begun = begin(Store(database), payload["scenario"], payload.get("id"))
        return (begun, []) if isinstance(begun, str) else (begun.fight.id, creation(*begun))
    except Refusal as refusal:
        return refusal


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(5)  # Tables in play come first.
    sys.stdout.buffer.write(pickle.dumps(_prepared(Path(sys.argv[1]), sys.stdin.buffer.read())))

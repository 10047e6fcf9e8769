"""Checks a huge `create` in a worker process, since parsing it and building its map are slow."""

from contextlib import closing
from functools import partial
from pathlib import Path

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
        encounter, statements = await hub.processes.run(partial(_prepared, hub.store.database.path, payload))
        await hub.offload(lambda: hub.store.database.write(*statements))
    return {"encounter": encounter}


def _prepared(path: Path, text: bytes) -> tuple[str, list[Statement]]:
    """The encounter's id, and the statements that store it. Only the service writes to the database."""
    payload = MESSAGES["create"].check(read_json(text))
    with closing(Database(path, read_only=True)) as database:
        begun = begin(Store(database), payload.pop("scenario"), payload.get("id"))
    return (begun, []) if isinstance(begun, str) else (begun.stored.id, list(creation(*begun)))

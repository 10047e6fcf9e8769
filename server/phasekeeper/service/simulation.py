"""The `simulate` event: the live fight played out many times, in a process of its own."""

import asyncio
import os
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from phasekeeper.analysis.simulation import (
    PROCESSES,
    Simulator,
    new_seed,
    require_playable,
    serve_parent,
    simulate_within,
)
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.formats.fields import Whole
from phasekeeper.formats.messages import AboutEncounter
from phasekeeper.formats.setup import SEED
from phasekeeper.service.calls import Call, Handler
from phasekeeper.service.table import Table

MOST_FIGHTS = 10_000
#: No fight is begun that would run past the first, and the process is ended at the second.
FIGHTING_SECONDS = 10.0
LONGEST_SECONDS = 25.0


class Simulate(AboutEncounter):
    fights = Whole(1, MOST_FIGHTS, load_default=500)
    seed = Whole(-SEED, SEED)


def _work(answer: Connection, simulator: Simulator, fights: int, seconds: float) -> None:
    serve_parent()
    if hasattr(os, "nice"):
        # Where cores are short, commands come first.
        with suppress(OSError):
            os.nice(5)
    try:
        answer.send(simulate_within(simulator, fights, seconds))
    except Refusal as refusal:
        answer.send(refusal)


class Simulations:
    """One at a time for the whole service, which bounds the cores and the memory that they take."""

    def __init__(self) -> None:
        self._process: BaseProcess | None = None

    async def run(self, simulator: Simulator, fights: int) -> Json:
        if self._process:
            raise Refusal("too-many", say("A simulation is already running. Try again in a few seconds."))
        ours, theirs = PROCESSES.Pipe(duplex=False)
        process = PROCESSES.Process(
            target=_work, args=(theirs, simulator, fights, FIGHTING_SECONDS), daemon=True
        )
        self._process = process

        def answer() -> Json | Refusal:
            try:
                with theirs:
                    process.start()
                if not ours.poll(LONGEST_SECONDS):
                    reason = say(
                        "This fight is too large to simulate here. Export it for phasekeeper simulate."
                    )
                    return Refusal("too-large", reason)
                found: Json | Refusal = ours.recv()
                return found
            except EOFError:
                return Refusal("internal", say("The simulation was stopped before it had an answer."))
            finally:
                ours.close()
                if process.pid:
                    process.kill()
                    process.join()
                self._process = None

        found = await asyncio.to_thread(answer)
        if isinstance(found, Refusal):
            raise found
        return found

    def close(self) -> None:
        if (process := self._process) and process.pid:
            process.kill()


async def _simulate(call: Call, payload: Json) -> Json:
    def job(table: Table) -> tuple[int, Simulator]:
        encounter = table.encounter
        require_playable(encounter.rules.name, encounter.state)
        return encounter.seq, Simulator(encounter.state, encounter.ground, payload.get("seed", new_seed()))

    seq, simulator = await call.hub.run(payload["encounter"], job)
    return {"seq": seq, **await call.hub.part(Simulations).run(simulator, payload["fights"])}


EVENTS = {"simulate": Handler(Simulate(), _simulate)}

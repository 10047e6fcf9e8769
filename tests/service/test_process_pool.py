"""Workers that die, overrun or outlast the service."""

import asyncio
import io
import json
import multiprocessing
import os
import time
from contextlib import closing
from functools import partial

import pytest

from phasekeeper.service.huge_create import HUGE
from phasekeeper.service.process_pool import ProcessPool
from tests.service.fights import STREET, code
from tests.serving import PATIENCE

FOR_EVER = partial(time.sleep, 10 * PATIENCE)


@pytest.fixture
async def pool():
    with closing(ProcessPool()) as opened:
        yield opened


async def workers(count):
    async with asyncio.timeout(PATIENCE):
        while len(found := multiprocessing.active_children()) < count:
            await asyncio.sleep(0.001)
    return found


@pytest.mark.parametrize("event", ["create", "simulate"])
async def test_a_killed_worker_fails_only_its_own_request(http, fight, event):
    body = {
        "create": json.dumps({"scenario": STREET}) + " " * HUGE,
        "simulate": json.dumps({"encounter": fight, "fights": 1}),
    }[event]

    async def ask():
        async with http.post(f"/api/{event}", data=io.StringIO(body)) as response:
            return code(await response.json())

    first = asyncio.create_task(ask())
    [worker] = await workers(1)
    worker.kill()
    assert [await first, await ask()] == ["internal", "ok"]
    assert not multiprocessing.active_children()


async def test_a_job_that_overruns_is_stopped_and_its_neighbour_is_not(pool):
    overrun, neighbour = await asyncio.gather(
        pool.run(FOR_EVER, 0.01), pool.run(partial(abs, -3)), return_exceptions=True
    )
    assert (type(overrun), neighbour) == (TimeoutError, 3)
    assert not multiprocessing.active_children()


async def test_closing_ends_the_workers_and_starts_none_for_those_who_wait(pool):
    jobs = asyncio.gather(*(pool.run(FOR_EVER, PATIENCE) for _ in range(3)), return_exceptions=True)
    assert len(await workers(2)) == 2
    pool.close()
    assert not multiprocessing.active_children()
    assert [type(error) for error in await jobs] == [ChildProcessError] * 3


async def test_a_worker_imports_nothing_from_the_working_folder(pool, tmp_path, monkeypatch):
    (tmp_path / "signal.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONSAFEPATH", raising=False)
    assert await pool.run(partial(abs, -3)) == 3
    assert "PYTHONSAFEPATH" not in os.environ

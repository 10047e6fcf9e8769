"""A slow table holds up nobody else. Work is made slow by blocking it, so nothing here is timed."""

import asyncio
import multiprocessing
import threading

import pytest

from phasekeeper.engine.encounter import Encounter
from phasekeeper.service import foundry, reader
from phasekeeper.service.foundry.marks import first_mark
from tests.service.fights import DUEL, FIRST_MOVE, START, STREET, UNDO, code, declare, wound
from tests.serving import PATIENCE

SURVEY = {"do": "survey", "actor": "bandit-2"}
SHOT = {"do": "attack", "actor": "bandit-2", "target": "smiley"}
#: More than the service has threads for work outside a table.
STUCK_TABLES = 6


class Jam:
    """Blocks a function, unless it is on the event loop, where that would be the fault itself."""

    def __init__(self, monkeypatch, owner, name, when=lambda *_: True):
        self.entered, self.released, work = threading.Semaphore(0), threading.Event(), getattr(owner, name)

        def blocked(*arguments, **named):
            if when(*arguments):
                self.entered.release()
                assert threading.current_thread() is not threading.main_thread()
                self.released.wait(PATIENCE)
            return work(*arguments, **named)

        monkeypatch.setattr(owner, name, blocked)

    async def holds(self, count):
        for _ in range(count):
            assert await asyncio.to_thread(self.entered.acquire, timeout=PATIENCE)


async def sync(client, encounter):
    writer = {"world": "w", "user": "gm", "client": "tab"}
    epoch = (await client.call("foundry-lease", writer))["epoch"]
    sent = {"mark": first_mark(encounter, "99-towers"), "system": "x", "ruler": 4, "tokens": []}
    return await client.call("foundry-sync", {"world": "w", "epoch": epoch, "encounter": encounter} | sent)


@pytest.mark.parametrize("work", ["view", "query", "move", "attack by a giant", "sync"])
async def test_other_tables_go_on_and_the_slow_one_keeps_its_order(client, fight, monkeypatch, work):
    giant = {"profile": "bandit", "at": [40, 40], "span": [6, 6], "next": 99}
    scenario = STREET | {"map": {"size": [60, 60]}, "combatants": STREET["combatants"] | {"giant": giant}}
    slow = [await client.create(scenario) for _ in range(STUCK_TABLES)]
    for encounter in slow:
        await client.play(encounter, START)
    if work == "view":
        jam, ask = Jam(monkeypatch, Encounter, "view"), client.view
    elif work == "sync":
        jam, ask = Jam(monkeypatch, foundry, "reconcile"), lambda encounter: sync(client, encounter)
    else:
        command = {"query": SURVEY, "move": FIRST_MOVE}.get(work, SHOT)
        jam = Jam(monkeypatch, Encounter, "decide", lambda _, given, *__: given["do"] == command["do"])
        ask = lambda encounter: client.command(encounter, command)  # noqa: E731
    try:
        stuck = [asyncio.create_task(ask(encounter)) for encounter in slow]
        await jam.holds(STUCK_TABLES)
        behind = asyncio.create_task(client.command(slow[0], wound(2)))
        await client.play(fight, wound(1), UNDO)
        assert not any(task.done() for task in (*stuck, behind))
    finally:
        jam.released.set()
    acks = await asyncio.gather(*stuck)
    assert {code(ack) for ack in acks} == {"ok"}
    assert (await behind)["seq"] == acks[0]["seq"] + 1


async def test_a_slow_tables_reads_move_to_a_process_that_keeps_up(service, client, fight, monkeypatch):
    async def reads():
        across = {"do": "measure", "from": [2, 1], "to": [2, 8]}
        queries = (SURVEY, across, {"do": "survey", "actor": "nobody"})
        acks = [await client.command(fight, query) for query in queries]
        return [*acks, await client.view(fight), await client.view(fight, ["smiley"])]

    before, others = await reads(), set(multiprocessing.active_children())
    monkeypatch.setattr(reader.Strain, "high", True)
    monkeypatch.setattr(reader.Strain, "gone", False)
    await client.view(fight)
    [worker] = set(multiprocessing.active_children()) - others
    with monkeypatch.context() as here:
        here.delattr(Encounter, "view")
        assert await reads() == before

    await client.play(fight, wound(3))
    assert (await client.view(fight))["state"]["combatants"]["smiley"]["stun"] == 3
    await client.play(fight, {"do": "edit-map", "walls": [{"from": [0, 3], "to": [9, 3]}]})
    apart = await reads()
    assert (before[1]["result"]["cover"], apart[1]["result"]["cover"]) == ("none", "total")

    # The service answers for a worker that has died, and sends one home when its table is quick again.
    monkeypatch.setattr(reader.Strain, "high", False)
    worker.kill()
    assert await reads() == apart
    monkeypatch.setattr(reader.Strain, "high", True)
    await client.view(fight)
    assert set(multiprocessing.active_children()) > others
    monkeypatch.setattr(reader.Strain, "gone", True)
    service.hub.close_idle()
    assert set(multiprocessing.active_children()) == others


async def test_a_crowd_is_read_apart_from_the_first(client, monkeypatch):
    crowd = {f"extra-{number}": {"profile": "bandit"} for number in range(61)}
    encounter = await client.create({"rules": "99-towers", "combatants": crowd})
    monkeypatch.delattr(Encounter, "view")
    assert len((await client.view(encounter))["state"]["combatants"]) == 61


def test_a_table_is_slow_after_slow_reads_and_until_it_has_rested(monkeypatch):
    monkeypatch.setattr(reader.time, "monotonic", lambda: 1000)
    strain = reader.Strain()
    for _ in range(1000):
        strain.add(0.01)
    assert strain.gone
    strain.add(0.2)
    assert not strain.high
    strain.add(0.2)
    assert strain.high
    monkeypatch.setattr(reader.time, "monotonic", lambda: 1009)
    assert strain.gone


async def test_no_command_waits_for_a_suggestion(service, client, monkeypatch):
    duel, suggest = await client.create(DUEL), {"do": "suggest"}
    jam = Jam(monkeypatch, reader.Reader, "ask")
    try:
        asking = asyncio.create_task(client.command(duel, suggest))
        await jam.holds(1)
        await client.play(duel, declare("ann", "direct"))
        assert not asking.done()
    finally:
        jam.released.set()
    ack = await asking
    assert (ack["seq"], ack["result"]["actor"]) == (1, "bob")

    # The worker keeps up. The service answers for one that has died, and then starts another.
    await client.play(duel, UNDO)
    apart = await client.command(duel, suggest)
    assert (apart["seq"], apart["result"]["actor"]) == (2, "ann")
    service.hub._ponderer._worker.kill()
    assert await client.command(duel, suggest) == apart
    monkeypatch.delattr(Encounter, "decide")
    assert await client.command(duel, suggest) == apart


def test_a_worker_whose_database_has_gone_ends_without_a_traceback(tmp_path, monkeypatch):
    monkeypatch.setattr(reader, "work_humbly", lambda: None)
    reader._serve(tmp_path / "gone.sqlite3", None)
    assert not list(tmp_path.iterdir())

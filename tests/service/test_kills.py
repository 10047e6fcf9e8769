"""A real process that is killed, stopped, or denied its disk."""

import http.client
import json
import os
import random
import signal
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from phasekeeper.formats.setup import open_encounter, read_setup
from phasekeeper.store.encounters import open_store
from phasekeeper.store.folder import DataFolder
from tests.service.fights import START, STREET, UNDO, code
from tests.serving import KEY, PATIENCE, ServiceProcess, connected

STATS = STREET["combatants"]["galbraith"]["stats"] | {"STUN": 10_000, "LETHAL": 10_000}
BRAWLER = {"kind": "pc", "stats": STATS, "weapons": {"blade": "longblade"}}
BRAWL = {
    "rules": "99-towers",
    "seed": 7,
    "combatants": {
        "ann": BRAWLER | {"side": "a", "at": [0, 0]},
        "bob": BRAWLER | {"side": "b", "at": [1, 0]},
    },
}


def next_command(twin):
    if twin.seq == 0:
        return START
    if twin.seq % 7 == 0:
        return UNDO
    up = twin.view()["up"]
    return {"do": "attack", "actor": up, "target": "bob" if up == "ann" else "ann", "weapon": "blade"}


@contextmanager
def life(victim, seconds):
    """One run of the service. `doom()` has it killed `seconds` later; it is dead when the block ends."""
    print(file=victim.stdin, flush=True)
    pid, url = victim.stdout.readline().split()
    timer = threading.Timer(seconds, os.kill, (int(pid), signal.SIGKILL))
    with closing(http.client.HTTPConnection(url.removeprefix("http://"), timeout=PATIENCE)) as link:

        def post(event, **payload):
            link.request("POST", f"/api/{event}", json.dumps(payload), {"Authorization": f"Bearer {KEY}"})
            return json.load(link.getresponse())

        try:
            yield post, timer.start
        finally:
            if timer.ident is None:
                timer.start()
            timer.join()


@pytest.mark.skipif(not hasattr(os, "fork"), reason="50 starts are only quick with fork")
def test_50_kills_lose_and_double_nothing(tmp_path):
    """Against a twin of the fight that is never interrupted."""
    chance, twin = random.Random(1), open_encounter(read_setup(BRAWL))

    def advance(post, encounter):
        """The id is the same after a kill, as it is for a client that never got its answer."""
        command = next_command(twin)
        ack = post("command", encounter=encounter, id=str(twin.seq), command=command)
        result = twin.apply(command).result
        assert (ack["seq"], ack["result"]) == (twin.seq, result)

    command = [sys.executable, "-m", "tests.service.victim", tmp_path]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, cwd=Path(__file__).parents[2], **pipes) as victim:
        for _ in range(50):
            with life(victim, chance.uniform(0, 0.03)) as (post, doom):
                encounter = post("create", scenario=BRAWL, id="brawl")["encounter"]
                assert post("view", encounter=encounter)["seq"] in (twin.seq, twin.seq + 1)
                advance(post, encounter)
                doom()
                with pytest.raises((OSError, http.client.HTTPException)):
                    while True:
                        advance(post, encounter)
        with life(victim, 0) as (post, _):
            advance(post, encounter)

    with open_store(DataFolder(tmp_path)) as store:
        stored = store.open(encounter).encounter
        assert stored.state == twin.state
        assert list(stored.log) == twin.log


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit another process's files")
def test_a_disk_that_takes_no_more_refuses_until_it_does(tmp_path):
    import resource

    with ServiceProcess(tmp_path) as service:
        about = {"encounter": service.post("create", {"scenario": STREET})["encounter"]}
        before, start = service.post("view", about), about | {"id": "a", "command": START}
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.prlimit(service.process.pid, resource.RLIMIT_FSIZE, (1, usual[1]))
        assert code(service.post("command", start)) == "storage"
        assert service.post("view", about) == before
        resource.prlimit(service.process.pid, resource.RLIMIT_FSIZE, usual)
        assert service.post("command", start)["seq"] == 1


@pytest.mark.skipif(os.name != "posix", reason="Windows has no signal to send")
async def test_stopping_hangs_up_and_leaves_one_whole_file(tmp_path):
    with ServiceProcess(tmp_path) as service:
        async with connected(service.url) as client:
            await client.create(STREET)
            service.process.terminate()
            await client.pushed("disconnect")
        assert service.process.wait(PATIENCE) == 0
        assert KEY not in service.process.stdout.read().decode()
    assert [path.name for path in tmp_path.glob("encounters*")] == ["encounters.sqlite3"]

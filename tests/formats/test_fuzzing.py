"""A short run of `fuzzing.py`, in a process of its own for the sake of its caps."""

import json
import subprocess
import sys

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux caps memory and time this way")
def test_every_reader_gives_a_result_or_a_clear_refusal(pytestconfig):
    command = [sys.executable, "-m", "tests.formats.fuzzing", "60"]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    outcomes = json.loads(done.stdout)
    assert [set(each) for each in outcomes.values()] == [{"read", "refused"}] * 6

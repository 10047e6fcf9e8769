"""Users' text stays text, and Ctrl+C ends a command quietly."""

import io
import json
import os
import signal
import subprocess
import sys
from functools import partial

import pytest
from rich.table import Table

from phasekeeper import Fight
from phasekeeper.cli.odds_output import table
from phasekeeper.cli.output import console
from tests.service.fights import STREET
from tests.serving import PATIENCE

NAME, SHOWN = "Ann\x1b]0;x\x9b2J", "Ann?]0;x?2J"


def test_escape_codes_in_a_name_reach_no_report():
    combatants = {"ann": {"name": NAME, "profile": "bandit", "side": "a"}}
    fight = Fight({"rules": "99-towers", "combatants": combatants})
    for text in (fight.do("start").text, fight.report()):
        assert SHOWN in text
        assert not {"\x1b", "\x9b"} & set(text)


def test_the_console_shows_escape_codes_as_text_wherever_they_are(monkeypatch):
    monkeypatch.setattr(console, "_file", io.StringIO())
    table = Table(NAME)
    table.add_row(NAME)
    console.print(NAME, table)
    assert console.file.getvalue().count("Ann?]0;x") == 3


def test_a_name_in_a_table_is_shown_whole_and_in_line(monkeypatch):
    monkeypatch.setattr(console, "_file", io.StringIO())
    rows = table(NAME, "b")
    rows.add_row(NAME, "c")
    console.print(rows)
    assert console.file.getvalue().splitlines() == [f"{SHOWN}  b", f"{SHOWN}  c"]


#: Python imports this at its start, in the command and in each worker. It presses Ctrl+C at an exact moment.
PRESSING = """
import os, signal, sys

def press(event, arguments):
    if {moment}:
        os.killpg(0, signal.SIGINT)

worker = "--multiprocessing-fork" in sys.argv
sys.addaudithook(press)
"""
MOMENTS = {
    "before it can be handled": 'event == "import" and arguments[0] == "phasekeeper.ctrl_c"',
    "at the start": 'event == "import" and arguments[0] == "click"',
    "in an import of NumPy's own": 'event == "import" and arguments[0] == "numpy.exceptions"',
    "while a worker starts": 'worker and event == "import" and arguments[0] == "shapely"',
    "while the workers fight": 'worker and event == "pickle.find_class" and arguments[1] == "_work"',
}


@pytest.mark.skipif(os.name != "posix", reason="It signals a group of processes")
@pytest.mark.parametrize("moment", MOMENTS)
def test_ctrl_c_ends_a_command_without_a_word_and_leaves_no_worker(tmp_path, moment):
    (tmp_path / "sitecustomize.py").write_text(PRESSING.format(moment=MOMENTS[moment]))
    (tmp_path / "fight.json").write_text(json.dumps(STREET))
    words = ["simulate", tmp_path / "fight.json", "--fights", "100000", "--jobs", "2"]
    # It returns only once every process that shares the output has ended.
    done = subprocess.run(
        [sys.executable, "-m", "phasekeeper", *words],
        env=os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])},
        capture_output=True,
        timeout=PATIENCE,
        process_group=0,
        preexec_fn=partial(signal.signal, signal.SIGINT, signal.SIG_DFL),
    )
    assert (done.stdout + done.stderr).strip() == b""
    assert done.returncode in (130, -signal.SIGINT)

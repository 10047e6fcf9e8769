"""The example in docs/architecture.md, run as it is printed."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
IMPORTS = """
from collections.abc import Iterable
from phasekeeper.engine.declaring import Id
from phasekeeper.engine.offers import Offer, offer
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.text import say
from phasekeeper.games.towers.model.results import About
from phasekeeper.games.towers.rules import wounds
from phasekeeper.games.towers.rules.command import TowersCommand
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.form_fields import target_field
"""
SCENARIO = """
rules: 99-towers
combatants:
  ann: {stats: {STUN: 20}, stun: 10, at: [0, 0]}
steps:
  - do: start
  - {do: second-wind, actor: ann, expect: {state: {combatants: {ann: {stun: 15}}}}}
  - {do: undo, expect: {state: {combatants: {ann: {stun: 10}}}}}
"""


def test_an_action_takes_one_file_and_one_line(tmp_path):
    manual = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    package = shutil.copytree(ROOT / "server" / "phasekeeper", tmp_path / "phasekeeper")
    path, source = re.search(r"```py\n# (\S+)\n(.*?)```", manual, re.DOTALL).groups()
    (package / path).write_text(IMPORTS + source, encoding="utf-8")
    with (package / path).with_name("__init__.py").open("a", encoding="utf-8") as registry:
        registry.write(re.search(r"`(from \.\w+ import \w+)`", manual)[1] + "\n")
    (tmp_path / "wind.yaml").write_text(SCENARIO, encoding="utf-8")

    command = [sys.executable, "-m", "phasekeeper", "check", "wind.yaml"]
    checked = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    assert checked.returncode == 0, checked.stdout + checked.stderr
    assert "Ann gets a second wind" in checked.stdout

"""Runs the manual's examples, from a scratch copy of the checkout's root.

In a `console` block, each `$ phasekeeper ...` line must exit with 0, and print the lines under it, in
order; `...` stands for anything. A page's `python` blocks run in order and share their names. A `yaml`
block whose first line is `# some-name.yaml` is saved under that name, for the blocks after it, and so is
one that opens with `csv some-name.csv`.
"""

import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from phasekeeper.cli import main

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
_BLOCK = re.compile(r"^( *)```([\w. -]*)\n(.*?)^\1```$", re.MULTILINE | re.DOTALL)


def _require_printed(wanted, output):
    rest = " ".join(output.split())
    for piece in (" ".join(piece.split()) for line in wanted for piece in line.split("...")):
        assert piece in rest, output
        rest = rest[rest.index(piece) + len(piece) :]


def _run_console(block):
    for example in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        line, *wanted = example.splitlines()
        program, *words = shlex.split(line, comments=True)
        assert program == "phasekeeper", f"Only phasekeeper is run. Use an sh block for: {line}"
        assert not {"serve", "demo", "open", "--server"} & {*words}, (
            f"This needs a service. Use an sh block for: {line}"
        )
        result = CliRunner().invoke(main, words, catch_exceptions=False)
        assert result.exit_code == 0, f"{line}\n{result.output}"
        _require_printed(wanted, result.output)


def _run_page(text, name):
    names = {"__name__": "example"}
    for match in _BLOCK.finditer(text):
        margin, language, block = match.groups()
        block = re.sub(f"^{margin}", "", block, flags=re.MULTILINE)
        if language == "console":
            _run_console(block)
        elif language == "python":
            exec(compile("\n" * (text.count("\n", 0, match.start()) + 1) + block, name, "exec"), names)
        elif language == "yaml" and (saved := re.match(r"# ([\w-]+\.yaml)\n", block)):
            Path(saved[1]).write_text(block, encoding="utf-8")
        elif language.startswith("csv "):
            Path(language.split()[1]).write_text(block, encoding="utf-8")


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "server/phasekeeper/examples", tmp_path / "server/phasekeeper/examples")
    shutil.copytree(ROOT / "docs", tmp_path / "docs", ignore=shutil.ignore_patterns("*.png", "*.md"))
    monkeypatch.chdir(tmp_path)
    for variable in (
        "HOME",
        "USERPROFILE",
        "LOCALAPPDATA",
        "XDG_DATA_HOME",
        "XDG_CONFIG_HOME",
        "PHASEKEEPER_DATA",
    ):
        monkeypatch.setenv(variable, str(tmp_path / "home"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_on_a_page_run(page):
    _run_page(page.read_text(encoding="utf-8"), str(page))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_on_a_page_lead_somewhere(page):
    def prose(path):
        return _BLOCK.sub("", path.read_text(encoding="utf-8"))

    def anchors(path):
        headings = re.findall(r"^#+ (.*)", prose(path), re.MULTILINE)
        return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}

    for target, anchor in re.findall(r"\]\(([^)#:\s]*)(?:#([^)]*))?\)", prose(page)):
        path = page.parent / target if target else page
        assert path.exists()
        assert not anchor or anchor in anchors(path), target


@pytest.mark.parametrize(
    "block",
    [
        "console\n$ phasekeeper check none.yaml",
        "console\n$ phasekeeper --version\nversion 99",
        "python\nassert 0",
    ],
)
def test_a_wrong_example_is_caught(block):
    with pytest.raises(AssertionError):
        _run_page(f"```{block}\n```\n", "page.md")

"""Rules checks in a GM's own CI."""

from xml.etree import ElementTree

import pytest

import phasekeeper
from phasekeeper.cli import checking
from tests.formats.scenario_text import DUEL, failures
from tests.preparation.files import AMBUSH, AMBUSH_FILES, write

ODDS = "{do: preview, command: {do: attack, actor: ann, target: bob, weapon: right}"


@pytest.mark.parametrize(
    ("typed", "holds"),
    [
        *(
            (each, True)
            for each in ("10 to 15", "15..20", "Between 14 and 16", "-3-15", "at least 15", "at most 15")
        ),
        *((each, False) for each in ("16 to 20", "at least 16", "at most 14.5", "10 to 20%")),
    ],
)
def test_an_expected_number_can_be_a_range(typed, holds):
    steps = f"steps:\n  - {{do: start, expect: {{state: {{combatants: {{bob: {{stun: {typed}}}}}}}}}}}"
    assert (failures(DUEL + steps) == []) is holds


def test_a_range_fits_exact_odds_and_a_slip_gets_a_hint():
    start = DUEL + "steps:\n  - {do: start, phases: {ann: 0, bob: 5}}\n"
    assert failures(f"{start}  - {ODDS}, expect: {{result: {{odds: {{hit: 60 to 99%}}}}}}}}") == []
    assert len(failures(f"{start}  - {ODDS}, expect: {{result: {{odds: {{hit: at most 5%}}}}}}}}")) == 1
    [failure] = failures(DUEL + "steps:\n  - {do: start, expect: {state: {phase: {min: 0}}}}")
    assert '"3 to 5"' in failure.hint


def _expecting(wins):
    return (
        AMBUSH
        + f"simulation:\n  fights: 100\n  expect:\n    wins: {{players: {wins}}}\n    draws: at most 5%\n"
    )


def test_an_expectation_can_be_about_a_simulation(run, home):
    file = write(home, AMBUSH_FILES | {"ambush.yaml": _expecting("85 to 100%")})
    assert "a simulation, every expectation held" in run("check", file)
    assert "OK party.yaml: the party is sound" in run("check", ".")
    write(home, {"ambush.yaml": _expecting("55 to 75%")})
    [line] = phasekeeper.check(file)
    assert 'ambush.yaml:12: wins.players: expected "55 to 75%", got 1.0' in line
    assert line.rpartition("/")[2] in run("check", file, code=1)


def test_the_junit_report_has_a_case_for_each_step_and_says_what_failed(run, home):
    steps = 'steps:\n  - do: start\n  - {do: aim, actor: bob, expect: {refused: "x"}}\n  - do: undo\n  - do: undo\n'
    files = {
        "fights/a & b.yaml": DUEL + 'steps:\n  - {do: start, expect: {state: {title: "<\\u001b\\uffff>"}}}',
        "fights/astray.yaml": DUEL + steps.replace("aim, actor: bob", "undo"),
        "fights/broken.yaml": "rules: chess\nsteps: []",
    }
    write(home, files | {f"fights/{name}": text for name, text in AMBUSH_FILES.items()})
    write(home, {"fights/ambush.yaml": _expecting("at most 5%")})
    run("check", "--junit", "out/report.xml", "fights", code=2)
    root = ElementTree.parse(home / "out" / "report.xml").getroot()
    assert [root.get(tally) for tally in ("tests", "failures", "errors", "skipped")] == ["11", "3", "1", "2"]
    failed = {
        case.get("name"): case[0].text for case in root.iter("testcase") if case.find("failure") is not None
    }
    assert [*failed] == ["Step 1: start", "Simulation", "Step 2: undo"]
    assert "a & b.yaml:8: state.title" in failed["Step 1: start"]


def test_a_forgotten_report_name_costs_no_scenario(run, home):
    write(home, {"a.yaml": DUEL, "b.yaml": DUEL})
    assert "would be written over" in run("check", "--junit", "a.yaml", "b.yaml", code=2)
    assert (home / "a.yaml").read_text() == DUEL


def test_packs_that_are_checked_together_may_name_each_other(run, home):
    write(home, {"people.csv": "NPC,Weapons\nSniper,Long Rifle", "weapons.csv": AMBUSH_FILES["weapons.csv"]})
    assert 'There is no weapon "long-rifle"' in run("check", "people.csv", code=2)
    assert "2 of 2 files passed" in run("check", "people.csv", "weapons.csv")


def test_each_spreadsheet_is_read_once_however_many_need_it(run, home, monkeypatch):
    read, content_of = [], checking.content_of
    monkeypatch.setattr(checking, "content_of", lambda path: read.append(path.name) or content_of(path))
    files = {f"{name}.csv": f"NPC,Weapons\n{name},Long Rifle" for name in "ab"}
    files |= {"weapons.csv": AMBUSH_FILES["weapons.csv"], "plot.csv": "The butler did it"}
    write(home, files)
    assert "3 of 4 files passed" in run("check", *files, code=2)
    assert read == [*files]


def test_a_table_may_name_a_house_power_as_it_may_in_an_import(run, home):
    write(home, {"witches.csv": "NPC,Powers\nWitch,Bolt", "slip.csv": "NPC,Powers\nA,Bolt\nB,Blot"})
    assert "the pack is sound" in run("check", "witches.csv")
    [line] = run("check", "slip.csv", code=2).splitlines()
    assert line.endswith('Row 3, column B (Powers): There is no power "blot". Did you mean "bolt"?')

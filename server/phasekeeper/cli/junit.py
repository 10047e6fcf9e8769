"""What `check` found, as the JUnit XML that CI services show."""

import re
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from phasekeeper.cli.checking import Outcome
from phasekeeper.formats.printable import printable
from phasekeeper.formats.scenario_check import Failure

_TALLIES = {"failures": "failure", "errors": "error", "skipped": "skipped"}


def _text(value: object) -> str:
    """XML can hold none of these, even escaped."""
    return re.sub("[\ud800-\udfff\ufffe\uffff]", "?", printable(value))


def _case(outcome: Outcome, name: str, line: int, kind: str = "", said: Sequence[object] = ()) -> Element:
    file = _text(outcome.path.as_posix())
    case = Element("testcase", name=_text(name), classname=file, file=file, line=str(line))
    if said:
        SubElement(case, kind, message=_text(said[0])).text = "\n".join(map(_text, said))
    return case


def _cases(outcome: Outcome) -> Iterator[Element]:
    scenario = outcome.scenario
    yield _case(
        outcome, "The file is sound", 1, "error", str(outcome.error).splitlines() if outcome.error else ()
    )
    if outcome.error or not scenario:
        return
    for place, step in enumerate(scenario.steps):
        name = " ".join(
            map(str, [f"Step {place + 1}:", step.command.get("do", ""), step.command.get("actor", "")])
        )
        if place < len(outcome.run):
            yield _case(outcome, name.strip(), step.line, "failure", outcome.run[place].failures)
        else:
            yield _case(
                outcome, name.strip(), step.line, "skipped", [f"Play stopped at step {len(outcome.run)}."]
            )
    if scenario.simulation:
        failures: list[Failure] = outcome.simulated.failures if outcome.simulated else []
        yield _case(outcome, "Simulation", scenario.document.line_of(["simulation"]), "failure", failures)


def _tally(element: Element) -> None:
    element.set("tests", str(len(element.findall(".//testcase"))))
    for name, tag in _TALLIES.items():
        element.set(name, str(len(element.findall(f".//{tag}"))))


def as_junit(outcomes: Sequence[Outcome]) -> bytes:
    """A suite for each file, with a case for the file itself, for each step, and for its simulation."""
    root = Element("testsuites", name="phasekeeper check")
    for outcome in outcomes:
        suite = SubElement(root, "testsuite", name=_text(outcome.path.as_posix()))
        suite.extend(list(_cases(outcome)))
        _tally(suite)
    _tally(root)
    indent(root)
    written: bytes = tostring(root, "utf-8", xml_declaration=True)
    return written + b"\n"

"""A fight told in Markdown, as the GM saw it."""

import re
from collections.abc import Iterator

from phasekeeper.engine.encounter import Encounter
from phasekeeper.engine.log import standing
from phasekeeper.engine.text import Text, english
from phasekeeper.engine.values import Json
from phasekeeper.formats.printable import printable
from phasekeeper.formats.report_text import report_lines

# Square brackets mark the kept cards. They make a link only before one of ( [ : so those are escaped.
_MARKUP = re.compile(r"[\\`*_<>#|~&$]|(?<=\])[(\[:]|^[-+=]|^\d+(?=[.)])")


def _escaped(text: Text) -> str:
    line = printable(" ".join(english(text).split()))
    return _MARKUP.sub(lambda match: f"{match[0]}\\" if match[0].isdigit() else f"\\{match[0]}", line)


def account(encounter: Encounter) -> Iterator[str]:
    amended = {entry.result.get("amends") for entry in standing(encounter.log)}
    # Making a blind choice isn't worth a line.
    told = (each for each in standing(encounter.log) if each.kind != "sealed" and each.seq not in amended)
    number, reports = 0, (each.report for each in told if each.report)
    for number, report in enumerate(reports, 1):
        yield f"{number}. **{_escaped(report['title'])}**"
        margin = " " * len(f"{number}. ")
        yield from (f"{margin}{'  ' * line.depth}- {_escaped(line.text)}" for line in report_lines(report))
    if not number:
        yield "Nothing has happened yet."


def _gauge(gauge: Json) -> str:
    label, value, most = english(gauge["label"]), gauge["value"], gauge["max"]
    return f"{label} {value} (limit {most})" if value > most else f"{label} {value}/{most}"


def _row(combatant: Json) -> str:
    cells = (
        combatant["name"],
        combatant["side"],
        ", ".join(map(_gauge, combatant["gauges"])),
        ", ".join(map(english, combatant["tags"])),
    )
    return f"| {' | '.join(map(_escaped, cells))} |"


def as_battle_report(encounter: Encounter) -> str:
    view = encounter.view()
    lines = [
        f"# {_escaped(view['title'])}",
        "",
        f"{_escaped(encounter.rules.title)}. The cards and dice that counted are in square brackets.",
        "",
        "## What happened",
        "",
        *account(encounter),
        "",
        "## How it ended" if view["ended"] else "## How it stands",
        "",
        "| Combatant | Side | Values | Notes |",
        "|---|---|---|---|",
        *map(_row, view["combatants"].values()),
    ]
    return "\n".join(lines) + "\n"

"""Prints a played scenario, step by step."""

from rich.text import Text

from phasekeeper.cli.output import console
from phasekeeper.engine.report import Tone
from phasekeeper.engine.text import english
from phasekeeper.engine.values import Json, pick
from phasekeeper.formats.report_text import report_lines
from phasekeeper.formats.scenario_check import Played, brief

_STYLES: dict[Tone, str] = {
    "plain": "",
    "hit": "green",
    "critical": "bold magenta",
    "miss": "yellow",
    "note": "dim",
    "speech": "italic",
    "gm": "cyan",
}
_INDENT = 5


def _print(text: object, style: str = "", depth: int = 0) -> None:
    margin = " " * (_INDENT + 2 * depth)
    line = Text(margin + str(text).replace("\n", "\n" + margin), style)
    line.highlight_regex(r"\w+[♥♦]", "red")
    line.highlight_regex(r"\[\w+[♣♦♥♠]\]", "bold")
    console.print(line)


def _as_typed(command: Json) -> str:
    rest = [
        key + " " + brief(value, 40).strip('"')
        for key, value in (pick(command, "actor") | command).items()
        if key != "do"
    ]
    return f"{command.get('do')}: {', '.join(rest)}" if rest else str(command.get("do"))


def print_step(number: int, played: Played) -> None:
    ack = played.ack
    report = ack.get("report")
    title = english(report["title"]) if report else _as_typed(played.step.command)
    console.print(f"{number:>{_INDENT - 2}}. {title}", style="bold")
    if report:
        for line in report_lines(report):
            _print(line.text, _STYLES[line.tone], line.depth)
    elif not ack["ok"]:
        _print(f"Refused ({ack['error']['code']}): {ack['error']['message']}", "yellow")
    elif answer := [
        f"{key} {value}" for key, value in ack["result"].items() if isinstance(value, str | int | float)
    ]:
        _print(", ".join(answer))
    for failure in played.failures:
        _print(f"FAILED {failure}", "bold red")

"""A simulation's report in the terminal."""

from collections.abc import Sequence

from rich.text import Text

from phasekeeper.cli.odds_output import table
from phasekeeper.cli.output import console
from phasekeeper.cli.simulate_figures import Bar, Chart, Costs, Curve, Report

_COLORS = ("cyan", "yellow")
_WIDTH = 30
_AXIS = 30
_WIDTH_BESIDE_ANOTHER = 8


def _cells(bar: Bar | None, scale: float, width: int, color: str) -> list[Text]:
    if bar is None:
        return [Text()] * 3
    block = "#" if console.options.ascii_only else "█"
    drawn = (block * round(bar.share / scale * width)).ljust(width)
    return [Text(bar.figure, "bold"), Text(drawn, color), Text(bar.interval.replace("% to ", "–"), "dim")]


def _print_chart(chart: Chart, labels: Sequence[str]) -> None:
    alone = len(labels) == 1
    rows = table("", *(each for label in labels for each in ("", "" if alone else label, "")))
    rows.padding = (0, 1, 0, 0)
    for place in range(len(labels)):
        rows.columns[2 + 3 * place].justify = "left"
    width = _WIDTH if alone else _WIDTH_BESIDE_ANOTHER
    for label, bars in chart.rows:
        cells = (_cells(bar, chart.scale, width, color) for bar, color in zip(bars, _COLORS, strict=False))
        rows.add_row(Text(label), *(cell for each in cells for cell in each))
    console.print(rows)


def _whiskers(bar: Bar, wanted: float | None) -> str:
    """The chance and its interval, on a line from 0 to 100%."""
    blank, dash, dot, mark = ".-O|" if console.options.ascii_only else "·─●┊"
    low, middle, high = (round((each or 0) * _AXIS) for each in (bar.low, bar.share, bar.high))
    line = [dash if low <= place <= high else blank for place in range(_AXIS + 1)]
    if wanted is not None:
        line[round(wanted * _AXIS)] = mark
    line[middle] = dot
    return "".join(line)


def _print_curve(curve: Curve) -> None:
    axis = "0%".ljust(_AXIS - 3) + "100%"
    rows = table(curve.label, "", axis, "", "Fights" if curve.points[0][1].fights else "")
    rows.padding = (0, 1, 0, 0)
    rows.columns[2].no_wrap = True
    for value, bar in curve.points:
        figure, _, interval = _cells(bar, 1, 0, "")
        color = "bold green" if value == curve.chosen else _COLORS[0]
        rows.add_row(
            Text(value), figure, Text(_whiskers(bar, curve.wanted), color), interval, str(bar.fights or "")
        )
    console.print(rows)


def _print_costs(costs: Costs) -> None:
    rows = table(*costs.headings)
    for line in costs.rows:
        rows.add_row(*map(Text, line))
    console.print(rows)


def print_report(report: Report) -> None:
    console.print(report.title, style="bold")
    console.print(report.heading)
    if report.settings:
        console.print(f"Changed: {', '.join(report.settings)}")
    for part in report.parts:
        console.print(f"\n{part.title}", style="bold")
        if isinstance(part, Chart):
            _print_chart(part, report.runs)
        elif isinstance(part, Curve):
            _print_curve(part)
        else:
            _print_costs(part)
    console.print()
    if report.verdict:
        console.print(report.verdict, style="bold")
    for remark in report.remarks:
        console.print(remark)

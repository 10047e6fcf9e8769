"""A simulation's report in the terminal."""

from collections.abc import Sequence

from rich.text import Text

from phasekeeper.cli.odds_output import table
from phasekeeper.cli.output import console, printable
from phasekeeper.cli.simulate_figures import Bar, Chart, Runs, charts, heading, remarks, spending

_COLORS = ("cyan", "yellow")
_WIDTH = 30
_WIDTH_BESIDE_ANOTHER = 8


def _cells(bar: Bar | None, scale: float, width: int, color: str) -> list[Text]:
    if bar is None:
        return [Text()] * 3
    block = "#" if console.options.ascii_only else "█"
    drawn = (block * round(bar.share / scale * width)).ljust(width)
    return [Text(bar.figure, "bold"), Text(drawn, color), Text(bar.interval.replace("% to ", "–"), "dim")]


def _print_chart(chart: Chart, labels: list[str]) -> None:
    console.print(f"\n{chart.title}", style="bold")
    alone = len(labels) == 1
    rows = table("", *(each for label in labels for each in ("", "" if alone else label, "")))
    rows.padding = (0, 1, 0, 0)
    for place in range(len(labels)):
        rows.columns[2 + 3 * place].justify = "left"
    width = _WIDTH if alone else _WIDTH_BESIDE_ANOTHER
    for label, bars in chart.rows:
        cells = (_cells(bar, chart.scale, width, color) for bar, color in zip(bars, _COLORS, strict=False))
        rows.add_row(Text(printable(label)), *(cell for each in cells for cell in each))
    console.print(rows)


def print_report(title: str, settings: Sequence[str], runs: Runs) -> None:
    console.print(printable(title), style="bold")
    console.print(heading(runs))
    if settings:
        console.print(printable(f"Changed: {', '.join(settings)}"))
    for chart in charts(runs):
        _print_chart(chart, list(runs))
    console.print("\nWhat a fight costs, on average", style="bold")
    headings, lines = spending(runs)
    rows = table(*headings)
    for line in lines:
        rows.add_row(*(Text(printable(cell)) for cell in line))
    console.print(rows)
    console.print()
    for remark in remarks(runs):
        console.print(printable(remark))

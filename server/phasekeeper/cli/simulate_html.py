"""A simulation's report as one HTML file that loads nothing and runs nothing."""

import re
from collections.abc import Sequence
from html import escape

from phasekeeper.cli.simulate_figures import Bar, Chart, Costs, Curve, Report

_STYLE = """
:root { color-scheme: light dark; --ink: #1d2129; --muted: #5b6370; --paper: #fff; --track: #eceef2;
  --run-0: #5b93d8; --run-1: #e39a3b }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e8eaee; --muted: #a3aab6; --paper: #16181d; --track: #272b33; --run-0: #3f78c0; --run-1: #b9741a }
}
* { print-color-adjust: exact }
body { max-width: 52rem; margin: 2rem auto; padding: 0 1rem; background: var(--paper); color: var(--ink);
  font: 15px/1.45 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { margin-bottom: .2rem; font-size: 1.7rem }
h2 { margin: 2rem 0 .6rem; font-size: 1.1rem }
p { margin: .3rem 0 }
small, .muted { color: var(--muted) }
table { width: 100%; border-collapse: collapse; font-variant-numeric: tabular-nums }
th { font-weight: 500; text-align: left }
td, thead th { padding-left: .8rem; text-align: right; white-space: nowrap }
.chart th { width: 22%; padding: .25rem 0 }
.chart td { padding-block: .25rem }
.line { display: grid; grid-template-columns: 1fr 4.2rem 7rem; gap: .4rem; align-items: center }
.track { position: relative; height: 1.1rem; background: var(--track) }
.bar, .key { height: 100%; background: var(--run-0) }
.run-1 { background: repeating-linear-gradient(135deg, #fff5 0 2px, #0000 2px 7px), var(--run-1) }
.key { display: inline-block; width: 1.6rem; height: .9rem; margin-right: .4rem; vertical-align: -.1rem }
.interval { position: absolute; inset-block: 25%; box-sizing: border-box; border-inline: 1.5px solid;
  background: linear-gradient(var(--ink), var(--ink)) center / 100% 1.5px no-repeat }
.wide { overflow-x: auto }
.costs tbody th { min-width: 5rem }
thead th { white-space: normal; overflow-wrap: normal }
thead th:first-child { padding-left: 0; text-align: left }
.costs tbody tr { border-top: 1px solid var(--track) }
.costs :is(td, th) { padding-block: .3rem }
svg { width: 100%; fill: none; stroke-width: 1.5 }
svg text { fill: var(--muted); font-size: 14px; text-anchor: middle; dominant-baseline: middle }
svg .scale { text-anchor: end }
.rule { stroke: var(--track) }
.wanted { stroke: var(--run-1); stroke-dasharray: 6 4 }
.whisker { stroke: var(--ink) }
polyline { stroke: var(--run-0); stroke-width: 2 }
circle { fill: var(--run-0) }
footer { margin-top: 2rem }
@media (max-width: 34rem) { .line { grid-template-columns: 1fr 4.2rem } .line small { display: none } }
"""
_CAVEAT = (
    "Everyone, PCs too, follows their behavior. "
    "The intervals cover the luck of the cards, not how a table plays."
)


def _line(bar: Bar | None, scale: float, run: int, label: str) -> str:
    if bar is None:
        return '<div class="line muted">Not in this fight</div>'
    drawn = f'<div class="bar run-{run}" style="width:{bar.share / scale:.2%}"></div>'
    if bar.low is not None and bar.high is not None:
        drawn += f'<div class="interval" style="left:{bar.low:.2%};width:{bar.high - bar.low:.2%}"></div>'
    figures = f"<b>{escape(bar.figure)}</b><small>{bar.interval}</small>"
    return (
        f'<div class="line"><div class="track" role="img" aria-label="{label}">{drawn}</div>{figures}</div>'
    )


def _chart(chart: Chart, labels: Sequence[str]) -> str:
    rows = ""
    for label, bars in chart.rows:
        lines = "".join(_line(bar, chart.scale, run, labels[run]) for run, bar in enumerate(bars))
        rows += f'<tr><th scope="row">{escape(label)}</th><td>{lines}</td></tr>\n'
    return f'<table class="chart">\n{rows}</table>'


def _costs(costs: Costs) -> str:
    head = "".join(f'<th scope="col">{escape(each)}</th>' for each in costs.headings)
    rows = "\n".join(
        f'<tr><th scope="row">{escape(name)}</th>{"".join(f"<td>{escape(cell)}</td>" for cell in cells)}</tr>'
        for name, *cells in costs.rows
    )
    table = f'<table class="costs"><thead><tr>{head}</tr></thead><tbody>\n{rows}\n</tbody></table>'
    return f'<div class="wide">{table}</div>'


def _curve(curve: Curve) -> str:
    """Numbers lie at their true distances, and other values side by side."""
    values = [value for value, _ in curve.points]
    places = (
        [int(value) for value in values]
        if all(re.fullmatch("-?[0-9]+", each) for each in values)
        else range(len(values))
    )
    first, width = min(places), max(places) - min(places)
    across = [90 + 560 * ((place - first) / width if width else 0.5) for place in places]

    def up(chance: float | None) -> str:
        return f"{230 - 210 * (chance or 0):.1f}"

    drawn = [
        f'<path class="rule" d="M56 {up(each / 4)}H690"/>'
        f'<text x="48" y="{up(each / 4)}" class="scale">{each * 25}%</text>'
        for each in range(5)
    ]
    if curve.wanted is not None:
        drawn.append(f'<path class="wanted" d="M56 {up(curve.wanted)}H690"/>')
    joined = " ".join(
        f"{x:.1f},{up(bar.share)}" for x, (_, bar) in sorted(zip(across, curve.points, strict=True))
    )
    drawn.append(f'<polyline points="{joined}"/>')
    for x, (value, bar) in zip(across, curve.points, strict=True):
        drawn.append(
            f'<path class="whisker" d="M{x - 5:.1f} {up(bar.low)}h10m-5 0V{up(bar.high)}m-5 0h10"/>'
            f'<circle cx="{x:.1f}" cy="{up(bar.share)}" r="{7 if value == curve.chosen else 4}"/>'
            f'<text x="{x:.1f}" y="254">{escape(value[:14])}</text>'
        )
    drawn.append(f'<text x="370" y="280">{escape(curve.label)}</text>')
    with_fights = ["Fights"] if curve.points[0][1].fights else []
    rows = [
        [value, bar.figure, bar.interval, *(str(bar.fights) for _ in with_fights)]
        for value, bar in curve.points
    ]
    figures = _costs(Costs("", [curve.label, "Chance", "Interval", *with_fights], rows))
    return f'<svg viewBox="0 0 700 290" role="img" aria-label="{escape(curve.title)}">{"".join(drawn)}</svg>\n{figures}'


def _part(part: Chart | Curve | Costs, runs: Sequence[str]) -> str:
    drawn = (
        _chart(part, runs)
        if isinstance(part, Chart)
        else _curve(part)
        if isinstance(part, Curve)
        else _costs(part)
    )
    return f"<h2>{escape(part.title)}</h2>\n{drawn}"


def _legend(report: Report) -> list[str]:
    changed = f"Changed: {', '.join(report.settings)}"
    if len(report.runs) < 2:
        return [f"<p>{escape(changed)}</p>"] if report.settings else []
    words = report.runs[0], changed
    return [f'<p><span class="key run-{run}"></span>{escape(each)}</p>' for run, each in enumerate(words)]


def html_report(report: Report) -> str:
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">",
            f"<title>{escape(report.title)}: simulation</title>\n<style>{_STYLE}</style>",
            f'<h1>{escape(report.title)}</h1>\n<p class="muted">{escape(report.heading)}</p>',
            *([f"<p><b>{escape(report.verdict)}</b></p>"] if report.verdict else []),
            *_legend(report),
            *(_part(part, report.runs) for part in report.parts),
            '<footer class="muted">',
            *(f"<p>{escape(remark)}</p>" for remark in (*report.remarks, _CAVEAT)),
            "</footer>\n</html>\n",
        ]
    )

"""A simulation's report as one HTML file that loads nothing and runs nothing."""

from collections.abc import Sequence
from html import escape

from phasekeeper.cli.simulate_figures import Bar, Chart, Runs, charts, heading, remarks, spending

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
.costs tbody tr { border-top: 1px solid var(--track) }
.costs :is(td, th) { padding-block: .3rem }
footer { margin-top: 2rem }
@media (max-width: 34rem) { .line { grid-template-columns: 1fr 4.2rem } .line small { display: none } }
"""
_CAVEAT = (
    "Everyone fights by one plain policy, to the last, and casts no spells. "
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


def _chart(chart: Chart, labels: list[str]) -> str:
    rows = ""
    for label, bars in chart.rows:
        lines = "".join(_line(bar, chart.scale, run, labels[run]) for run, bar in enumerate(bars))
        rows += f'<tr><th scope="row">{escape(label)}</th><td>{lines}</td></tr>\n'
    return f'<h2>{escape(chart.title)}</h2>\n<table class="chart">\n{rows}</table>'


def _costs(runs: Runs) -> str:
    headings, lines = spending(runs)
    head = "".join(f'<th scope="col">{escape(each)}</th>' for each in headings)
    rows = "\n".join(
        f'<tr><th scope="row">{escape(name)}</th>{"".join(f"<td>{escape(cell)}</td>" for cell in cells)}</tr>'
        for name, *cells in lines
    )
    table = f'<table class="costs"><thead><tr>{head}</tr></thead><tbody>\n{rows}\n</tbody></table>'
    return f'<h2>What a fight costs, on average</h2>\n<div class="wide">{table}</div>'


def _legend(settings: Sequence[str], labels: list[str]) -> list[str]:
    words = [labels[0], f"{labels[-1]}: {', '.join(settings)}"] if settings else []
    return [f'<p><span class="key run-{run}"></span>{escape(each)}</p>' for run, each in enumerate(words)]


def html_report(title: str, settings: Sequence[str], runs: Runs) -> str:
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">",
            f"<title>{escape(title)}: simulation</title>\n<style>{_STYLE}</style>",
            f'<h1>{escape(title)}</h1>\n<p class="muted">{escape(heading(runs))}</p>',
            *_legend(settings, list(runs)),
            *(_chart(chart, list(runs)) for chart in charts(runs)),
            _costs(runs),
            '<footer class="muted">',
            *(f"<p>{escape(remark)}</p>" for remark in (*remarks(runs), _CAVEAT)),
            "</footer>\n</html>\n",
        ]
    )

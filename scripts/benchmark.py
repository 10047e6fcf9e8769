"""Measures each figure beside its baseline, and prints the table of docs/performance.md.

Name some of the benchmarks to run only those. It exits with 1 if a target is missed.
"""

import importlib
import os
import platform
import sys
from pathlib import Path
from typing import Any

BENCHMARKS = (
    "round_trip",
    "preview",
    "burst",
    "cover",
    "ground",
    "odds",
    "fights",
    "balance",
    "first_release",
    "long_log",
    "exports",
    "crowds",
    "many_tables",
    "suggest",
    "cunning",
)


def duration(seconds: float) -> str:
    if seconds >= 0.9995:
        return f"{seconds:.3g} s"
    return f"{seconds * 1e6:.3g} µs" if seconds < 0.0009995 else f"{seconds * 1e3:.3g} ms"


def holds(row: dict[str, Any]) -> bool:
    if "met" in row:
        return bool(row["met"])
    within = row["ratio"] >= row["target"] if row.get("at_least") else row["ratio"] <= row["target"]
    return bool(within and (row.get("megabytes") or 0) <= row.get("target_megabytes", 0))


def _timed_cells(row: dict[str, Any]) -> tuple[str, ...]:
    figure = f"{row['ratio']:.3g}×"
    target = f"{'at least' if row.get('at_least') else 'at most'} {row['target']}×"
    if row.get("megabytes"):
        figure += f"; {row['megabytes']:.0f} MB"
        target += f"; {row['target_megabytes']} MB"
    return (
        f"{row['work']}: {duration(row['figure_seconds'])}",
        f"{row['baseline']}: {duration(row['baseline_seconds'])}",
        figure,
        target,
    )


def line(row: dict[str, Any]) -> str:
    """A row that isn't a time brings its own `cells`, and says whether it `met` its target."""
    cells = (*(row.get("cells") or _timed_cells(row)), "yes" if holds(row) else "**no**")
    return f"| {' | '.join(cells)} |"


def main(names: list[str]) -> int:
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"There is no benchmark {', '.join(sorted(unknown))}. Choose from: {', '.join(BENCHMARKS)}.")
    print(
        f"Python {platform.python_version()} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n"
    )
    print("| Work | Baseline | Ratio | Target | Met |\n|---|---|---|---|---|")
    missed = False
    for name in names or BENCHMARKS:
        for row in importlib.import_module(f"scripts.benchmarks.{name}").measure():
            print(line(row), flush=True)
            missed |= not holds(row)
    return int(missed)


if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parent.parent)
    sys.stdout.reconfigure(errors="replace")  # type: ignore[union-attr]
    sys.exit(main(sys.argv[1:]))

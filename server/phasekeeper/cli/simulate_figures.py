"""A simulation's figures as rows and words, for the terminal and the HTML report alike."""

from collections import Counter
from collections.abc import Iterator
from math import ceil
from typing import NamedTuple, TypeAlias

from phasekeeper.engine.text import titled
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.exact import percent

#: Summaries by their labels: one, or two to compare.
Runs: TypeAlias = dict[str, Json]

_MOST_BINS = 14
_RESOURCES = {
    "stun_lost": "STUN lost",
    "lethal_lost": "LETHAL lost",
    "shots": "Shots",
    "reloads": "Reloads",
    "mana": "Mana",
}


class Bar(NamedTuple):
    share: float
    #: The 95% interval, for those that show one.
    low: float | None = None
    high: float | None = None

    @property
    def figure(self) -> str:
        return percent(self.share, 1)

    @property
    def interval(self) -> str:
        return "" if self.low is None else f"{self.low:.1%} to {self.high:.1%}"


class Chart(NamedTuple):
    title: str
    #: Each label with a bar from each run, or None from one that lacks it.
    rows: list[tuple[str, list[Bar | None]]]
    #: The share that a full bar stands for.
    scale: float = 1


def heading(runs: Runs) -> str:
    first, seconds = next(iter(runs.values())), sum(run["seconds"] for run in runs.values())
    fights = (
        f"{first['fights']:,} {'fight' if first['fights'] == 1 else 'fights'}{' each way' * (len(runs) > 1)}"
    )
    return f"{fights}, seed {first['seed']}, in {seconds:.1f} seconds"


def _bar(estimate: Json | None) -> Bar | None:
    return Bar(**estimate) if estimate else None


def _wins(runs: list[Json]) -> Chart:
    sides = dict.fromkeys(side for run in runs for side in run["wins"])
    rows = [(titled(side), [_bar(run["chances"].get(side)) for run in runs]) for side in sides]
    return Chart(
        "Who wins, with 95% intervals", [*rows, ("A draw", [_bar(run["draw_chance"]) for run in runs])]
    )


def _names(runs: list[Json]) -> dict[str, str]:
    """A name that several share is told apart by its id."""
    names = {key: each["name"] for run in runs for key, each in run["combatants"].items()}
    uses = Counter(names.values())
    return {key: name if uses[name] == 1 else f"{name} ({key})" for key, name in names.items()}


def _downs(runs: list[Json]) -> Chart:
    rows = [
        (name, [_bar(run["combatants"].get(key, {}).get("down")) for run in runs])
        for key, name in _names(runs).items()
    ]
    return Chart("Who goes down, with 95% intervals", rows)


def _lengths(runs: list[Json]) -> Chart:
    counts = [{each["rounds"]: each["fights"] for each in run["rounds"]} for run in runs]
    shortest, longest = min(map(min, counts)), max(map(max, counts))
    width, rows = ceil((longest - shortest + 1) / _MOST_BINS), []
    for first in range(shortest, longest + 1, width):
        fights = [sum(count.get(rounds, 0) for rounds in range(first, first + width)) for count in counts]
        bars: list[Bar | None] = [Bar(each / run["fights"]) for each, run in zip(fights, runs, strict=True)]
        rows.append((str(first) if width == 1 else f"{first} to {first + width - 1}", bars))
    return Chart("How many rounds it takes", rows, max(bar.share for _, bars in rows for bar in bars if bar))


def charts(runs: Runs) -> list[Chart]:
    return [chart(list(runs.values())) for chart in (_wins, _downs, _lengths)]


def spending(runs: Runs) -> tuple[list[str], list[list[str]]]:
    """Headings and rows of the means in a fight. What nobody spent is left out."""
    everyone = [each for run in runs.values() for each in run["combatants"].values()]
    spent = [name for name in _RESOURCES if name == "stun_lost" or any(each[name] for each in everyone)]

    def cell(key: str, name: str) -> str:
        found = (run["combatants"].get(key) for run in runs.values())
        return " → ".join(f"{each[name]:.1f}" if each else "–" for each in found)

    rows = [
        [label, *(cell(key, name) for name in spent)] for key, label in _names(list(runs.values())).items()
    ]
    return ["", *(_RESOURCES[name] for name in spent)], rows


def remarks(runs: Runs) -> Iterator[str]:
    for label, run in runs.items():
        length = "{median:g} phases is the median, from {shortest} to {longest}.".format_map(run["phases"])
        yield f"{label}: {length}" if len(runs) > 1 else length
    examples = list(runs.values())[-1]["examples"]
    found = [f"{number} ({titled(side)} win)" for side, number in examples["wins"].items()]
    found += [f"{examples['draw']} (a draw)"] if examples["draw"] else []
    yield f"To read one, add --export FILE --fight N. Try {' or '.join(found)}."

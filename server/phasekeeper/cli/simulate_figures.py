"""A simulation's figures as rows and words, for the terminal and the HTML report alike."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from phasekeeper.engine.text import english, titled
from phasekeeper.engine.values import Json
from phasekeeper.formats.yaml_text import as_flow
from phasekeeper.games.shared.exact import percent
from phasekeeper.preparation.balance import Balance

_RUNS = ("As written", "Changed")
_NEVER = {"share": 0, "low": 0, "high": 0}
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
    #: Where bars differ in how many they stand on.
    fights: int | None = None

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


class Curve(NamedTuple):
    """A chance against a value."""

    title: str
    #: What varies.
    label: str
    points: list[tuple[str, Bar]]
    #: The chance wanted, and the value that is nearest to it.
    wanted: float | None = None
    chosen: str | None = None


class Costs(NamedTuple):
    title: str
    headings: list[str]
    rows: list[list[str]]


class Report(NamedTuple):
    title: str
    heading: str
    #: The changes that were made, as they were typed.
    settings: Sequence[str]
    #: One, or two that each chart compares.
    runs: Sequence[str]
    parts: Sequence[Chart | Curve | Costs]
    remarks: Sequence[str]
    #: The answer, where a question was asked.
    verdict: str = ""


def _heading(runs: list[Json], noun: str = "fight", each: str = " each way") -> str:
    first, seconds = runs[0], sum(run["seconds"] for run in runs)
    fights = f"{first['fights']:,} {noun}{'s' * (first['fights'] != 1)}{each * (len(runs) > 1)}"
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


def _costs(runs: list[Json], title: str = "What a fight costs, on average") -> Costs:
    """What nobody spent is left out."""
    everyone = [each for run in runs for each in run["combatants"].values()]
    spent = [name for name in _RESOURCES if name == "stun_lost" or any(each[name] for each in everyone)]

    def cell(key: str, name: str) -> str:
        found = (run["combatants"].get(key) for run in runs)
        return " → ".join(f"{each[name]:.1f}" if each else "–" for each in found)

    rows = [[label, *(cell(key, name) for name in spent)] for key, label in _names(runs).items()]
    return Costs(title, ["", *(_RESOURCES[name] for name in spent)], rows)


def _remarks(runs: list[Json]) -> Iterator[str]:
    for label, run in zip(_RUNS, runs, strict=False):
        length = "{median:g} phases is the median, from {shortest} to {longest}.".format_map(run["phases"])
        yield f"{label}: {length}" if len(runs) > 1 else length
    examples = runs[-1]["examples"]
    found = [f"{number} ({titled(side)} win)" for side, number in examples["wins"].items()]
    found += [f"{examples['draw']} (a draw)"] if examples["draw"] else []
    yield f"To read one, add --export FILE --fight N. Try {' or '.join(found)}."


def of_fight(title: str, settings: Sequence[str], runs: list[Json]) -> Report:
    parts = _wins(runs), _downs(runs), _lengths(runs), _costs(runs)
    return Report(title, _heading(runs), settings, _RUNS[: len(runs)], parts, [*_remarks(runs)])


def of_evening(title: str, settings: Sequence[str], runs: list[Json]) -> Report:
    through, parts = [], list[Chart | Costs]()
    for number, stage in enumerate(zip(*(run["stages"] for run in runs), strict=True), 1):
        name = f"{number}. {stage[0]['title']}"
        through.append((name, [_bar(each["through"]) for each in stage]))
        if all(each["fights"] for each in stage):
            parts += [
                _downs([*stage])._replace(title=f"{name}: who is down at its end"),
                _costs([*stage], f"{name}: what it costs"),
            ]
    chart = Chart("The party has won every fight so far, with 95% intervals", through)
    remark = (
        "An evening ends when the party doesn't win. A fight's figures are for the evenings that reach it."
    )
    heading = _heading(runs, "evening")
    return Report(
        f"An evening, from {title}", heading, settings, _RUNS[: len(runs)], [chart, *parts], [remark]
    )


def of_sweep(title: str, sweep: Json) -> Report:
    runs: list[Json] = sweep["runs"]
    sides = dict.fromkeys(side for run in runs for side in run["chances"])
    chances = {f"{titled(side)} win": [run["chances"].get(side, _NEVER) for run in runs] for side in sides}
    if any(run["draws"] for run in runs):
        chances["A draw"] = [run["draw_chance"] for run in runs]
    values = [as_flow(run["value"]) for run in runs]
    curves = [
        Curve(
            f"{what}, with 95% intervals",
            sweep["sweep"],
            [(value, Bar(**it)) for value, it in zip(values, each, strict=True)],
        )
        for what, each in chances.items()
    ]
    return Report(title, _heading(runs, each=" for each value"), sweep["set"], (), curves, ())


def of_balance(title: str, settings: Sequence[str], found: Balance, is_kept: bool) -> Report:
    points = [
        (str(each["value"]), Bar(each["chance"], each["low"], each["high"], each["fights"]))
        for each in found["curve"]
    ]
    curve = Curve(
        f"{titled(found['side'])} win, with 95% intervals",
        found["label"],
        points,
        found["win"],
        str(found["value"]),
    )
    remark = f"To check it, simulate with --set {found['vary']}={found['value']}."
    remark += "" if is_kept else " To keep it, add --export FILE."
    return Report(title, _heading([dict(found)]), settings, (), [curve], [remark], english(found["verdict"]))

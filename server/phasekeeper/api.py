"""The engine for Python programs. `phasekeeper/__init__.py` lists what is public."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from os import PathLike
from typing import Any

from phasekeeper.api_preparing import ARGUMENTS
from phasekeeper.assets import EXAMPLES
from phasekeeper.engine.text import english, suggestion
from phasekeeper.engine.values import Json, Viewer
from phasekeeper.formats.export import as_battle_report, as_scenario, as_yaml
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.fields import shown
from phasekeeper.formats.games import game_named
from phasekeeper.formats.names import as_id
from phasekeeper.formats.printable import printable
from phasekeeper.formats.report_text import report_lines
from phasekeeper.formats.scenario import load_scenario
from phasekeeper.formats.scenario_check import play
from phasekeeper.formats.setup import open_encounter, read_setup
from phasekeeper.preparation.expecting import judged
from phasekeeper.preparation.trying import seed_for
from phasekeeper.simulation import Simulator, require_playable, simulate


@dataclass(frozen=True)
class Outcome:
    """What a command did. Printing it gives `text`."""

    #: As the service's acknowledgement has it.
    result: Json
    #: The same in words, with the cards and every modifier. Empty for a query.
    text: str

    def __str__(self) -> str:
        return self.text


def _viewer(player: str | Iterable[str] | None) -> Viewer:
    return None if player is None else frozenset(map(as_id, [player] if isinstance(player, str) else player))


def _own_copy(value: Any) -> Any:
    """The engine shares values between states, so it neither keeps nor hands out one that can be changed."""
    if isinstance(value, Mapping):
        return {key: _own_copy(inner) for key, inner in value.items()}
    return [_own_copy(inner) for inner in value] if isinstance(value, list | tuple) else value


class Fight:
    """One encounter, in memory. Whatever is malformed or against the rules raises `Refusal`."""

    def __init__(self, scenario: Mapping[str, Any]) -> None:
        """`scenario` is what the service's `create` takes: no steps, and no paths."""
        self._setup = read_setup(_own_copy(scenario))
        self._encounter = open_encounter(self._setup)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Fight":
        """The set-up of a scenario file, before any of its steps."""
        return cls(load_scenario(path).inline)

    @classmethod
    def example(cls, name: str) -> "Fight":
        """The set-up of an example that ships with Phasekeeper, such as `street-fight`."""
        paths = {path.stem: path for path in sorted(EXAMPLES.glob("*.yaml"))}
        if name not in paths:
            raise InvalidInput([Fault((), f"There is no example {shown(name)}. {suggestion(name, paths)}")])
        return cls.load(paths[name])

    def do(self, command: str, /, *, as_: str | Iterable[str] | None = None, **fields: Any) -> Outcome:
        """Gives a command, as the GM or `as_` the player of those combatants. Write `from_` for `from`."""
        typed = {"do": command} | {key.removesuffix("_"): _own_copy(value) for key, value in fields.items()}
        checked = game_named(self._setup["rules"]).read_command(typed, self._encounter.state["pack"])
        decision = self._encounter.apply(checked, _viewer(as_))
        lines = []
        if report := decision.report:
            lines = [english(report["title"])]
            lines += ["  " * (line.depth + 1) + line.text for line in report_lines(report)]
        return Outcome(_own_copy(decision.result), printable("\n".join(lines)))

    def view(self, as_: str | Iterable[str] | None = None) -> Json:
        """What the GM sees, or the player of those combatants."""
        view: Json = _own_copy(self._encounter.view(_viewer(as_)))
        return view

    def simulate(self, fights: int = 1000, *, seed: int | None = None) -> Json:
        """Plays on from where it stands, many times. The fight itself doesn't change."""
        given, encounter = ARGUMENTS.check({"fights": fights, "seed": seed}), self._encounter
        require_playable(encounter.rules.name, encounter.state)
        simulator = Simulator(encounter.state, encounter.ground, seed_for(self._setup, given["seed"]))
        return simulate(simulator, given["fights"])

    def scenario(self) -> str:
        """The fight so far as a scenario file, in YAML."""
        return as_yaml(as_scenario(self._setup, self._encounter))

    def report(self) -> str:
        """The fight so far as a battle report, in Markdown."""
        return as_battle_report(self._encounter)


def check(path: str | PathLike[str]) -> list[str]:
    """Plays a scenario file. Gives a line for each expectation that failed, so none if all held."""
    scenario = load_scenario(path)
    failures, simulated = [each for played in play(scenario) for each in played.failures], judged(scenario)
    return [*map(str, [*failures, *(simulated.failures if simulated else ())])]

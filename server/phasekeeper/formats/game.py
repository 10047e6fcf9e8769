"""A rule set together with the shapes of its files and commands."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from phasekeeper.engine.ruleset import RuleSet
from phasekeeper.engine.values import Command, Json
from phasekeeper.formats.faults import Fault, InvalidInput, KeyPath
from phasekeeper.formats.fields import shown, suggestion
from phasekeeper.formats.names import as_word, folded
from phasekeeper.formats.schema import Shape


@dataclass(frozen=True)
class Game:
    rules: RuleSet
    #: The package that holds its built-in `pack.yaml`.
    package: str
    options: Shape
    default_options: Json
    combatant: Shape
    #: Its top-level keys are sections, each a mapping of entries by name.
    pack: Shape
    #: By `do`, with the commands that every game has.
    commands: Mapping[str, Shape]
    #: What is wrong with a merged pack beyond its shape, such as a name that refers to nothing.
    check_pack: Callable[[Json], list[Fault]] = lambda pack: []
    #: The shape of the command for one entry under a pack's `actions`.
    action_shape: Callable[[Json], Shape] | None = None
    #: What one character carries from fight to fight, for a game that has `keepsakes`.
    keepsake: type[Shape] | None = None
    #: Keys that its results and views have only sometimes, and which `expect` may therefore give as null.
    optional_keys: frozenset[str] = frozenset()

    def read_command(self, data: Any, pack: Json, path: KeyPath = ()) -> Command:
        """Checks one command's shape, and gives it in the spelling that the rules use."""
        if not isinstance(data, dict):
            raise InvalidInput([Fault(path, f"Expected a command, like {{do: start}}, not {shown(data)}.")])
        typed = data.get("do") or next((data[key] for key in data if folded(str(key)) == "do"), None)
        if not isinstance(typed, str):
            raise InvalidInput([Fault((*path, "do"), "Name the command, like {do: start}.")])
        do = as_word(typed[:200])
        actions = pack.get("actions", {}) if self.action_shape else {}
        shape = (
            self.action_shape(actions[do]) if self.action_shape and do in actions else self.commands.get(do)
        )
        if shape is None:
            fix = suggestion(do, [*self.commands, *actions])
            raise InvalidInput([Fault((*path, "do"), f"There is no command {shown(typed)}. {fix}")])
        command = shape.check(data, path)
        if do == "preview":
            command["command"] = self._read_previewed(command["command"], pack, (*path, "command"))
        return command

    def _read_previewed(self, data: Any, pack: Json, path: KeyPath) -> Command:
        if isinstance(data, dict) and any(folded(str(key)) == "command" for key in data):
            raise InvalidInput([Fault(path, "A preview can't hold another preview.")])
        return self.read_command(data, pack, path)

"""A game, with the shapes of its files and commands."""

from functools import cache, cached_property
from typing import Any

from phasekeeper.engine import undo
from phasekeeper.engine.command import returned_by
from phasekeeper.engine.declaring import Some, keys_in
from phasekeeper.engine.encounter import Heading
from phasekeeper.engine.game import AnyCommand, Game
from phasekeeper.engine.records import plain
from phasekeeper.engine.text import suggestion
from phasekeeper.engine.values import Json
from phasekeeper.formats.declared import Shapes
from phasekeeper.formats.faults import Fault, InvalidInput, KeyPath
from phasekeeper.formats.fields import shown
from phasekeeper.formats.maps.commands import MAP_READERS
from phasekeeper.formats.names import as_word, folded
from phasekeeper.formats.schema import Shape


class GameFormat:
    def __init__(self, rules: Game[Any], package: str) -> None:
        self.rules = rules
        #: The package that holds its built-in `pack.yaml`.
        self.package = package
        readers = {**MAP_READERS, "options": rules.options_type, **rules.vocabularies}
        #: Each is built once, when it is first needed.
        self.shape_of = cache(
            lambda record: Shapes(readers, getattr(record, "adjusts", False)).of(Some(record))()
        )
        self.options: Shape = self.shape_of(rules.options_type)
        self.default_options: Json = plain(rules.options_type())
        self.combatant: Shape = self.shape_of(rules.combatant_type)
        #: Its top-level keys are sections, each a mapping of entries by name.
        self.pack: Shape = self.shape_of(rules.pack_type)
        self.keepsake: type[Shape] | None = (
            type(self.shape_of(rules.keepsake_type)) if rules.keepsake_type else None
        )

    def commands(self, pack: Json) -> dict[str, AnyCommand]:
        return {**undo.NAMES, **self.rules.commands, **self.rules.pack_actions(pack)}

    def check_pack(self, pack: Json) -> list[Fault]:
        return [Fault(path, message) for path, message in self.rules.pack_faults(pack)]

    @cached_property
    def optional_keys(self) -> frozenset[str]:
        """Any that its results and views can have, and which `expect` may therefore give as null."""
        commands = [*self.commands({}).values(), *self.rules.action_kinds.values()]
        records = [Heading, returned_by(type(self.rules).view), *(each.result_type() for each in commands)]
        return frozenset(keys_in(records))

    def read_command(self, data: Any, pack: Json, path: KeyPath = ()) -> Json:
        """Checks one command's shape, and gives it in the spelling that the rules use."""
        if not isinstance(data, dict):
            raise InvalidInput([Fault(path, f"Expected a command, like {{do: start}}, not {shown(data)}.")])
        typed = data.get("do") or next((data[key] for key in data if folded(str(key)) == "do"), None)
        if not isinstance(typed, str):
            raise InvalidInput([Fault((*path, "do"), "Name the command, like {do: start}.")])
        do = as_word(typed[:200])
        if (kind := self.rules.find_command(pack, do) or undo.NAMES.get(do)) is None:
            fix = suggestion(do, self.commands(pack))
            raise InvalidInput([Fault((*path, "do"), f"There is no command {shown(typed)}. {fix}")])
        command: Json = self.shape_of(kind).check(data, path)
        if do == "preview":
            command["command"] = self._read_previewed(command["command"], pack, (*path, "command"))
        return command

    def _read_previewed(self, data: Any, pack: Json, path: KeyPath) -> Json:
        if isinstance(data, dict) and any(folded(str(key)) == "command" for key in data):
            raise InvalidInput([Fault(path, "A preview can't hold another preview.")])
        command = self.read_command(data, pack, path)
        if self.commands(pack)[command["do"]].adjusts:
            raise InvalidInput([Fault(path, "Only an action can be previewed.")])
        return command

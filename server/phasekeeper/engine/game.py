"""The interface that a game implements. Nothing above it asks which game it is."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from types import ModuleType
from typing import Any, ClassVar, Generic

from phasekeeper.engine.chance import Chance
from phasekeeper.engine.command import C, Command
from phasekeeper.engine.mirror import Mirror
from phasekeeper.engine.offers import Field, Offer, completions
from phasekeeper.engine.records import Frozen, Record, typed
from phasekeeper.engine.refusal import unknown
from phasekeeper.engine.state import Options, State
from phasekeeper.engine.text import Text, say
from phasekeeper.engine.values import Json, Viewer
from phasekeeper.engine.victory import Victory, victory_in
from phasekeeper.engine.worksheets import PROFILES, Worksheet

AnyCommand = type[Command[Any, Any]]
#: Where in a pack something is wrong, and what.
PackFault = tuple[tuple[str | int, ...], str]


def commands_in(package: ModuleType) -> list[AnyCommand]:
    """Those that it imports, in that order."""
    return [each for each in vars(package).values() if isinstance(each, type) and issubclass(each, Command)]


class Opening(Record):
    """What a checked scenario says of a new fight."""

    #: Each with the fields of the game's `combatant_type`, not yet laid over its profile.
    combatants: dict[str, Json] = {}
    decks: dict[str, list[str]] = {}
    #: By character, with the fields of its `keepsake_type`.
    carried: dict[str, Json] = {}


class Game(ABC, Generic[C]):
    name: ClassVar[str]
    title: ClassVar[Text]
    #: The tag of the custom element that draws its board, if it has one.
    board: ClassVar[str | None] = None
    #: The field of a new combatant that says that it is defeated.
    defeat_field: ClassVar[str] = "defeated"
    #: By game system, where its actors keep the mirrored values: `{"pbta": {"harm": "system.…"}}`.
    presets: ClassVar[Mapping[str, Json]] = {}

    context_type: type[C]
    state_type: ClassVar[type[State]]
    options_type: ClassVar[type[Options]]
    #: Its fields are a pack's sections.
    pack_type: ClassVar[type[Record]]
    #: What a scenario says of a combatant.
    combatant_type: ClassVar[type[Record]]
    #: What a character takes from fight to fight, in a game where they do.
    keepsake_type: ClassVar[type[Frozen] | None] = None
    #: In the order that they are offered in.
    command_types: ClassVar[Iterable[AnyCommand]]
    #: The commands that a pack's `actions` can be, by their `kind`.
    action_kinds: ClassVar[Mapping[str, AnyCommand]] = {}
    #: The values that a field marked `Named` can take.
    vocabularies: ClassVar[Mapping[str, Collection[str]]] = {}
    #: The sorts of entry that a spreadsheet can hold.
    worksheets: ClassVar[Sequence[Worksheet]] = (PROFILES,)
    #: Whether it can play a fight by itself.
    simulates: ClassVar[bool] = False

    @cached_property
    def commands(self) -> dict[str, AnyCommand]:
        return {name: command for command in self.command_types for name in command.names}

    def compile(self, pack: Json) -> object:
        """A pack as the rules read it. This is done once for a fight."""
        return typed(pack, self.pack_type)

    def pack_faults(self, pack: Json) -> Iterable[PackFault]:
        """What is wrong with a merged pack beyond its shape, such as a name that refers to nothing."""
        return ()

    def pack_actions(self, pack: Json) -> Mapping[str, AnyCommand]:
        """The commands that this pack adds."""
        return {}

    def find_command(self, pack: Json, do: str) -> AnyCommand | None:
        """A game that has `pack_actions` looks among those first."""
        return self.commands.get(do)

    def command_named(self, pack: Json, do: str) -> AnyCommand:
        if (found := self.find_command(pack, do)) is None:
            raise unknown(say("command"), do, [*self.commands, *self.pack_actions(pack)])
        return found

    def read_state(self, stored: Json) -> State:
        return typed(stored, self.state_type)

    def context(
        self, stored: Json, ground: object = None, viewer: Viewer = None, chance: Chance | None = None
    ) -> C:
        """For a state as it is stored."""
        pack = self.compile(stored["pack"])
        return self.context_type(self, self.read_state(stored), pack, ground, viewer, chance)

    @abstractmethod
    def begin(self, context: C, opening: Opening) -> None:
        """Fills in a state that has only its title, its options and its defaults."""

    @abstractmethod
    def view(self, context: C) -> Record:
        """What the viewer sees, built from the fields allowed. It has `combatants`, by id."""

    @abstractmethod
    def mirror(self, context: C) -> Mirror: ...

    @abstractmethod
    def forms(self, pack: Json) -> dict[str, list[Field]]:
        """For a `profile`, the `options`, the `mirrored` values, and a pack's `weapons` and `powers`."""

    def profile_values(self, combatant: Json) -> Json:
        """A stored combatant, with each field of the profile's form under the name that `set` takes."""
        return combatant

    def offers(self, context: C) -> list[Offer]:
        """What the viewer can do now."""
        return [offer for command in self.command_types for offer in command.offers(context)]

    def lean_offers(self, context: C) -> list[Offer]:
        """The same, but free to leave out hints that are costly in a crowd."""
        return self.offers(context)

    def legal_actions(self, context: C) -> Iterator[Json]:
        """Commands that move the fight on, and that the viewer can send now as they are."""
        for offer in self.offers(context):
            if offer["group"] != "correction":
                yield from completions(offer)

    def victory(self, context: C) -> Victory | None:
        """Who has won, once a side has fallen and no two others are left to fight."""
        return victory_in(context.state)

    def keepsakes(self, context: C) -> Mapping[str, Frozen]:
        """What characters take to their next fight, by each one's `character`."""
        return {}

    def reshuffle_unseen(self, context: C) -> bool:
        """Shuffles the undrawn cards, after an undo that asks for it. Gives whether the game has any."""
        return False

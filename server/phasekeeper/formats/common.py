"""The shapes that every game builds on."""

from phasekeeper.engine import limits
from phasekeeper.formats.fields import (
    Anything,
    Choice,
    Flag,
    Id,
    Many,
    Number,
    Whole,
    Word,
    Words,
    cards,
    square,
)
from phasekeeper.formats.schema import Shape


class CommonOptions(Shape):
    diagonals = Choice(
        "alternating", "equidistant", "exact", "approximate", "rectilinear", "alternating-2", "illegal"
    )
    creature_cover = Flag()
    players_enter_cards = Flag()
    players_overrule = Flag()
    players_undo = Flag()
    players_see_odds = Flag()
    players_see_npc_values = Flag()


COMMON_DEFAULTS = dict.fromkeys(CommonOptions().fields, False) | {"diagonals": "alternating"}


class CommonCombatant(Shape):
    """No field has a default here, so that `set` can share these and change only what it names."""

    profile = Word()
    name = Words()
    side = Id()
    at = square(allow_none=True)
    span = Many(Whole(1, 20), 2, 2)
    elevation = Number()
    level = Words(allow_none=True)
    hidden = Flag()
    #: A token's UUID.
    external_id = Words(allow_none=True)
    #: The profile that its token has saved, as text. It is kept here so that an undo can put it back.
    external_profile = Words(limits.PROFILE_LENGTH)
    #: Who this is from fight to fight, such as an actor's UUID. Its id, if not given.
    character = Words()
    portrait = Words(1000)


class CommandShape(Shape):
    do = Word(required=True)
    shuffles = Many(cards(), most=400)


class ActorCommand(CommandShape):
    actor = Id(required=True)


class Undo(CommandShape):
    reshuffle = Flag()


class Preview(CommandShape):
    command = Anything(required=True)


def common_commands(
    options: type[Shape], newcomer: type[Shape], correction: type[Shape] | None = None
) -> dict[str, Shape]:
    """The shapes of the commands that every game has, but for the map's.

    `correction` is what `set` takes, if that isn't just what `add` does.
    """
    return {
        "set": type("Set", (ActorCommand, correction or newcomer), {})(exclude=("profile",)),
        "add": type("Add", (ActorCommand, newcomer), {})(),
        "remove": ActorCommand(),
        "options": type("Options", (CommandShape, options), {})(),
        "undo": Undo(),
        "redo": CommandShape(),
        "end-fight": CommandShape(),
    }

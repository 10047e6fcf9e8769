"""The commands of 99 Towers."""

from phasekeeper.engine import limits
from phasekeeper.engine.values import Json
from phasekeeper.formats.common import ActorCommand, CommandShape, Preview, common_commands
from phasekeeper.formats.fields import (
    Card,
    Choice,
    Either,
    Flag,
    Id,
    Many,
    Named,
    Whole,
    Word,
    Words,
    cards,
    square,
)
from phasekeeper.formats.maps import MAP_COMMAND_SHAPES
from phasekeeper.formats.schema import Part, Shape
from phasekeeper.formats.towers.combatant import ConditionDetails, Correction, Newcomer, Options, phase
from phasekeeper.games.towers.planning import kind_of


class Flipping(CommandShape):
    """A command that can turn cards, and so can be given real ones."""

    flips = Either(listed=Many(cards()), mapping=Named(Id(), Many(Card(), single=True)))


class Modifier(Shape):
    name = Words(required=True)
    on = Choice("attack", "defense")
    flip = Whole()
    shift = Whole()
    damage = Whole()


class Turn(ActorCommand):
    overrule = Flag()


class Action(Turn, Flipping):
    use = Many(Word(), single=True, unique=True)


class Way(Shape):
    to = square()
    path = Many(square(), 1, limits.PATH_LENGTH)
    open_doors = Flag()


class Overrides(Shape):
    cover = Choice("none", "soft", "hard", "total")
    modifiers = Many(Part(Modifier), most=50, single=True)


class Strike(Action, Overrides):
    weapon = Word()


class Attack(Strike):
    target = Id(required=True)
    second = Word()


class Move(Action, Way):
    pass


class Charge(Attack, Way):
    pass


class Speak(Action):
    text = Words(limits.TEXT_LENGTH)


class Reload(Action):
    weapon = Word()


class ShakeOff(Action):
    condition = Word()


class Other(Action):
    label = Words()
    cost = Whole(0)
    mana = Whole(0)


class Start(Flipping):
    carry = Choice("carry", "reshuffle", "rest")
    phases = Named(Id(), phase())


class Join(ActorCommand, Flipping):
    phase = phase()


class Answer(ActorCommand, Flipping):
    pass


class Defer(ActorCommand):
    target = Id(required=True)


class EndCondition(ActorCommand):
    condition = Word(required=True)


class AddCondition(EndCondition, ConditionDetails):
    pass


class Reshuffle(CommandShape):
    deck = Id()
    keep_discards = Flag()


class Amend(Flipping, Overrides):
    use = Many(Word(), single=True, unique=True)
    overrule = Flag()


class Fate(CommandShape):
    target = Id(required=True)
    fate = Choice("dead", "wounded", required=True)


class Survey(ActorCommand):
    open_doors = Flag()


class Charges(Survey):
    target = Id(required=True)


class Propose(Turn, Way):
    pass


ACTION_KINDS: dict[str, Shape] = {
    "simple": Action(),
    "attack": Attack(),
    "move": Move(),
    "charge": Charge(),
    "speak": Speak(),
    "reload": Reload(),
    "shake-off": ShakeOff(),
    "other": Other(),
}

COMMANDS: dict[str, Shape] = {
    "start": Start(),
    "join": Join(),
    "ambush": Answer(),
    "hold": Turn(),
    "release": ActorCommand(),
    "defer": Defer(),
    "advance": CommandShape(),
    "force-delay": CommandShape(),
    "opportunity-attack": Strike(),
    "decline": Answer(),
    "add-condition": AddCondition(),
    "end-condition": EndCondition(),
    "reshuffle": Reshuffle(),
    "amend": Amend(),
    "fate": Fate(),
    "end": CommandShape(),
    "preview": Preview(),
    "survey": Survey(),
    "charges": Charges(),
    "propose": Propose(),
    **common_commands(Options, Newcomer, Correction),
    **MAP_COMMAND_SHAPES,
}


def action_shape(action: Json) -> Shape:
    return ACTION_KINDS[kind_of(action)]

"""The shapes of tactical exchanges: fighters, options, commands and packs."""

from typing import Any

from phasekeeper.analysis.blind_odds import with_exchange_odds
from phasekeeper.engine import limits
from phasekeeper.formats.common import (
    COMMON_DEFAULTS,
    ActorCommand,
    CommandShape,
    CommonCombatant,
    CommonOptions,
    common_commands,
)
from phasekeeper.formats.fields import Choice, Either, Flag, Forgiving, Id, Many, Named, Whole, Word
from phasekeeper.formats.game import Game
from phasekeeper.formats.maps import MAP_COMMAND_SHAPES
from phasekeeper.formats.schema import Part, Shape
from phasekeeper.formats.tactics.pack import Pack, Traits, check_pack
from phasekeeper.games.tactics import RULES
from phasekeeper.geometry.records import COVER_LEVELS


class Options(CommonOptions):
    success_on = Whole(2, 6)
    default_pool = Whole(0, limits.DICE_IN_A_ROLL)
    unarmed_damage = Whole(0)
    spaces_per_distance = Whole(1)
    soft_cover = Whole(0)
    hard_cover = Whole(0)
    serious_at = Whole(0)
    out_at = Whole(0)
    serious_limit = Whole(1)


class WoundCounts(Shape):
    shaken = Whole(0)
    serious = Whole(0)


class Fighter(CommonCombatant, Traits):
    wounds = Either(listed=Many(Choice("shaken", "serious", "out"), single=True), mapping=Part(WoundCounts))
    out = Flag()


class Correction(Fighter):
    defeated = Flag()


class Declare(ActorCommand):
    tactic = Word(required=True)
    target = Id(allow_none=True)
    weapon = Word()
    attack = Flag()


class CoverFigure(Forgiving):
    """A number, or a level of cover."""

    _number, _level = Whole(0), Choice(*COVER_LEVELS)
    json_schema = {"anyOf": [_number.json_schema, _level.json_schema]}  # noqa: RUF012

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> Any:
        worded = isinstance(value, str) and value.strip().isalpha()
        return (self._level if worded else self._number).deserialize(value)


class Reveal(CommandShape):
    successes = Named(Id(), Whole(0, limits.DICE_IN_A_ROLL))
    dice = Named(Id(), Many(Whole(1, 6), most=limits.DICE_IN_A_ROLL))
    distance = Either(plain=Whole(0), mapping=Named(Id(), Whole(0)))
    cover = Either(plain=CoverFigure(), mapping=Named(Id(), CoverFigure()))


GAME = Game(
    rules=with_exchange_odds(RULES),
    package="phasekeeper.games.tactics",
    options=Options(),
    default_options=COMMON_DEFAULTS
    | {
        "success_on": 5,
        "default_pool": 4,
        "unarmed_damage": 0,
        "spaces_per_distance": 5,
        "soft_cover": 1,
        "hard_cover": 2,
        "serious_at": 3,
        "out_at": 5,
        "serious_limit": 2,
    },
    combatant=Fighter(),
    pack=Pack(),
    commands={
        **common_commands(Options, Fighter, Correction),
        **MAP_COMMAND_SHAPES,
        "declare": Declare(),
        "reveal": Reveal(),
    },
    check_pack=check_pack,
    optional_keys=frozenset({"pool", "armor", "weapons", "wounds", "unseen"}),
)

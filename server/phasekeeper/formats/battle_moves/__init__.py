"""The shapes of the battle moves: combatants, options and packs."""

from phasekeeper.analysis.blind_odds import with_roll_odds
from phasekeeper.formats.battle_moves.commands import COMMANDS
from phasekeeper.formats.common import COMMON_DEFAULTS, CommonCombatant, CommonOptions, common_commands
from phasekeeper.formats.fields import Choice, Flag, Id, Named, Whole, Word, Words
from phasekeeper.formats.game import Game
from phasekeeper.formats.maps import MAP_COMMAND_SHAPES
from phasekeeper.formats.schema import Part, Shape
from phasekeeper.games.battle_moves import RULES
from phasekeeper.games.battle_moves.state import SIZES


class Options(CommonOptions):
    pc_harm_limit = Whole(1)
    npc_harm_limit = Whole(1)
    gang_harm_limit = Whole(1)
    best_harm_only = Flag()
    gather_modifiers = Flag()
    once_caps = Flag()
    points_add_up = Flag()
    ties_fire_together = Flag()
    out_loses_shot = Flag()
    pay_only_if_able = Flag()
    unfollowed_break_escapes = Flag()
    carry_negative_position = Flag()
    simultaneous_chase = Flag()


class Stats(Shape):
    """Only hard and sharp are rolled here. The other three are welcome, so that a whole sheet can be copied."""

    hard = Whole()
    sharp = Whole()
    cool = Whole()
    hot = Whole()
    weird = Whole()


class Traits(Shape):
    """What a ready-made profile and a combatant both have."""

    kind = Choice("pc", "npc")
    stats = Part(Stats)
    weapon_harm = Whole(0)
    armor = Whole(0)
    ap = Flag()
    size = Choice(*SIZES)
    harm_limit = Whole(1, allow_none=True)
    budget = Whole(1, 3)


class Combatant(CommonCombatant, Traits):
    harm = Whole(0)
    out = Flag()


class Correction(Combatant):
    defeated = Flag()
    dead = Flag()
    position = Whole()
    in_sight = Flag()
    part_of = Id(allow_none=True)


class Profile(Traits):
    name = Words()
    side = Id()


class Pack(Shape):
    profiles = Named(Word(), Part(Profile))


GAME = Game(
    rules=with_roll_odds(RULES),
    package="phasekeeper.games.battle_moves",
    options=Options(),
    default_options=COMMON_DEFAULTS
    | {
        "pc_harm_limit": 6,
        "npc_harm_limit": 3,
        "gang_harm_limit": 5,
        "best_harm_only": True,
        "gather_modifiers": True,
        "once_caps": True,
        "points_add_up": True,
        "ties_fire_together": True,
        "out_loses_shot": True,
        "pay_only_if_able": True,
        "unfollowed_break_escapes": True,
        "carry_negative_position": False,
        "simultaneous_chase": True,
    },
    combatant=Combatant(),
    pack=Pack(),
    commands={**common_commands(Options, Combatant, Correction), **MAP_COMMAND_SHAPES, **COMMANDS},
    optional_keys=frozenset(
        {"harm", "harm_limit", "stats", "weapon_harm", "armor", "ap", "unanimous", "complications", "order"}
        | {"want", "dread", "outcome", "points", "target", "description"}
    ),
)

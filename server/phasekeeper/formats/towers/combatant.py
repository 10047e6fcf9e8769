"""A 99 Towers combatant, and the options of a fight."""

from typing import Any

from phasekeeper.formats.common import CommonCombatant, CommonOptions
from phasekeeper.formats.fields import Choice, Either, Flag, Id, Many, Named, Whole, Word, Words, cards
from phasekeeper.formats.schema import Part, Shape
from phasekeeper.games.towers.state import DEFAULT_STATS

LAST_PHASE = 10**9
_MOST_WEAPONS = 20
_SIZES = {"tiny": -2, "small": -1, "medium": 0, "large": 1, "huge": 2}


def phase(**kwargs: bool) -> Whole:
    return Whole(0, LAST_PHASE, **kwargs)


class Options(CommonOptions):
    attack_tie = Choice("attacker", "defender")
    hearts = Choice("each", "once")
    stun_per_heart = Whole(0)
    zero_cards = Choice("keep-worst", "one-card")
    zero_card_hearts = Choice("kept", "any")
    reshuffle = Choice("when-empty", "every-action")
    earliest_phase = Whole(0, 20)
    flat_footed = Choice("all", "half", "none")
    second_shot = Choice("always", "after-hit")
    two_gun_hearts = Choice("first-hit", "each-hit")
    defeat = Choice("anyone", "npcs-only")
    door_cost = Whole(0)
    free_actions_hurt = Flag()
    opportunity_attacks = Flag()
    npc_opportunity_attacks = Choice("ask", "automatic")


Stats = type("Stats", (Shape,), {stat: Whole(0) for stat in DEFAULT_STATS})


class Size(Whole):
    """Steps from a person's size, as a number or by name."""

    def __init__(self) -> None:
        super().__init__(-10, 10)
        self.json_schema = {"anyOf": [self.json_schema, {"enum": list(_SIZES)}]}

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> int:
        if isinstance(value, str) and value.strip().isalpha():
            return _SIZES[str(Choice(*_SIZES).deserialize(value))]
        return super()._deserialize(value, attr, data)


class WeaponFigures(Shape):
    name = Words()
    attack = Whole()
    damage = Whole()
    increment = Whole(1, allow_none=True)
    shots = Whole(1, allow_none=True)
    keywords = Many(Word(), single=True)


class CarriedWeapon(WeaponFigures):
    type = Word()
    off_hand = Flag()


class ConditionDetails(Shape):
    amount = Whole(1)
    phases = Whole(1, allow_none=True)
    after = Whole(0)
    starts = phase(allow_none=True)
    until = phase(allow_none=True)


class Profile(Shape):
    """What can be ready-made."""

    name = Words()
    kind = Choice("pc", "npc", "major")
    side = Id()
    stats = Part(Stats)
    size = Size()
    armor = Word(allow_none=True)
    weapons = Either(
        listed=Many(Word(), most=_MOST_WEAPONS, single=True, unique=True),
        mapping=Named(Word(), Either(plain=Word(), mapping=Part(CarriedWeapon)), most=_MOST_WEAPONS),
    )
    traits = Many(Word(), most=100, single=True, unique=True)
    group = Id(allow_none=True)
    reserve = Flag()


class Combatant(Profile, CommonCombatant):
    stun = Whole(0)
    lethal = Whole(0)
    mana = Whole(0)
    ammo = Named(Word(), Whole(0))
    conditions = Either(
        listed=Many(Word(), single=True, unique=True),
        mapping=Named(Word(), Either(plain=Whole(1), mapping=Part(ConditionDetails))),
    )
    used = Named(Word(), Whole(0))
    defeated = Flag()
    flat_footed = Flag()
    next = phase()


class Correction(Combatant):
    initiative = Whole()


class Keepsake(Shape):
    """What is left out stays as the combatant has it."""

    stun = Whole(0)
    lethal = Whole(0)
    mana = Whole(0)
    ammo = Named(Word(), Whole(0))
    conditions = Named(Word(), Part(ConditionDetails))
    discards = cards()


class Newcomer(Correction):
    carried = Part(Keepsake)
    #: The values of the cards that have broken its ties.
    tie_flips = Many(Whole(2, 15), most=100)

"""The shapes of the battle moves' own commands."""

from phasekeeper.engine import limits
from phasekeeper.formats.common import ActorCommand, CommandShape
from phasekeeper.formats.fields import Choice, Either, Flag, Id, Many, Named, Whole, Word, Words
from phasekeeper.formats.schema import Shape
from phasekeeper.games.battle_moves.state import BONUSES, FEATURES, LEADS, OUTCOMES, POINTS, ROLES

_POINTS = dict.fromkeys(point for points in POINTS.values() for point in points)


class OfBattle(CommandShape):
    battle = Id()


class InBattle(ActorCommand, OfBattle):
    pass


class Narrated(Shape):
    description = Words(limits.TEXT_LENGTH)


class Gunfight(OfBattle):
    roles = Either(
        listed=Many(Id(), most=limits.COMBATANTS),
        mapping=Named(Word(), Many(Id(), most=limits.COMBATANTS, single=True)),
    )


class Begin(Gunfight):
    move = Choice(*ROLES, "running-gunfight", required=True)
    lead = Choice(*LEADS)
    npcs_as_one = Flag()
    keep_positions = Flag()


class Join(InBattle):
    role = Word()
    position = Whole()


class Terrain(OfBattle, Narrated):
    features = Many(Choice(*FEATURES), 1, single=True, unique=True, required=True)


class Bonus(InBattle, Narrated):
    bonus = Choice(*BONUSES, required=True)
    target = Id()


class Budget(InBattle):
    points = Whole(1, 3)
    #: The same as `points`, under the name that a combatant gives it.
    budget = Whole(1, 3)
    reason = Words()


class Roll(InBattle):
    dice = Many(Whole(1, 6), 2, 2)


class Spend(InBattle, Narrated):
    points = Either(
        mapping=Named(Choice(*_POINTS), Whole(0)), listed=Many(Choice(*_POINTS), single=True), required=True
    )
    target = Id(allow_none=True)


class Choose(InBattle):
    want = Choice(*OUTCOMES)
    dread = Choice(*OUTCOMES)
    outcome = Choice(*OUTCOMES)


class Perk(InBattle, Narrated):
    perk = Choice("action", "armor", required=True)
    target = Id()


class Complication(InBattle, Narrated):
    pass


class ConfirmDeaths(OfBattle):
    victims = Many(Id(), most=limits.COMBATANTS, single=True, unique=True)


class Pay(InBattle):
    stay_hidden = Flag(required=True)


class Leave(InBattle):
    how = Choice("withdraw", "break", required=True)
    overrule = Flag()


class Follow(InBattle):
    target = Id()


class Strike(InBattle):
    target = Id(allow_none=True)
    drop_back = Flag()
    decline = Flag()
    overrule = Flag()


COMMANDS: dict[str, Shape] = {
    "begin": Begin(),
    "join": Join(),
    "running-gunfight": Gunfight(),
    "reveal": OfBattle(),
    "next-round": OfBattle(),
    "end": OfBattle(),
    "terrain": Terrain(),
    "bonus": Bonus(),
    "budget": Budget(),
    "roll": Roll(),
    "spend": Spend(),
    "choose": Choose(),
    "perk": Perk(),
    "complication": Complication(),
    "confirm-deaths": ConfirmDeaths(),
    "pay": Pay(),
    "leave": Leave(),
    "follow": Follow(),
    "strike": Strike(),
    "break-off": InBattle(),
}

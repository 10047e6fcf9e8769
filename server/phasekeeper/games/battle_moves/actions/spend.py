"""`spend`: the blind choice of cat and mouse and of the chase."""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

from msgspec import UNSET

from phasekeeper.engine.declaring import NULL, Count, Id, Items
from phasekeeper.engine.offers import Field, Offer, Option, field
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.sealed import own_choice
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.model import words
from phasekeeper.games.battle_moves.model.moves import ONCE, POINTS, ROLLED, Point
from phasekeeper.games.battle_moves.model.state import MovesContext, SealedChoice
from phasekeeper.games.battle_moves.rules.battle import Battle
from phasekeeper.games.battle_moves.rules.commands import Description, RoundChoice
from phasekeeper.games.battle_moves.rules.points import points_of
from phasekeeper.games.shared.blind.choosing import Ready, aim_field, check_target


class Spend(RoundChoice, kw_only=True):
    names = ("spend",)

    points: dict[Point, Count] | Annotated[list[Point], Items(single=True)]
    target: Annotated[Id | None, NULL] = None
    description: Description | None = None

    @classmethod
    def member_offers(cls, battle: Battle, actor: str) -> Iterator[Offer]:
        if battle.state.stage != "choosing" or (points := points_of(battle, actor)) is None:
            return
        targets = battle.targets.of(actor, battle.squad(actor))
        once = ONCE if battle.options.once_caps else ()
        options = [
            Option(
                value=each,
                label=words.POINTS[each],
                hint=words.POINT_HINTS[each],
                max=1 if each in once else points,
            )
            for each in POINTS[battle.role_of(actor)]
            if targets or each != "shoot"
        ]
        fields = [field("points", "points", say("Points"), options=options, total=points, required=True)]
        if targets and battle.move == "cat-and-mouse":
            fields.append(_aim(battle, actor, targets))
        action = field("description", "text", say("Your action, if you take one"))
        own = own_choice(battle.context, battle.context.state.sealed, actor)
        fields.append(action | {"default": own.description} if own and own.description else action)
        yield cls.sealed_offer(battle, actor, say("Spend points"), *fields)

    def run(self, context: MovesContext) -> Ready:
        battle = self.own_battle(context, *ROLLED)
        spending = self._spending(battle)
        target = self.target if "shoot" in spending else None
        if target:
            battle.require_member(target)
            check_target(context, self.actor, target)
            if target in battle.squad(self.actor):
                raise Refusal("invalid", say("NPCs who choose as one can't shoot at each other."))
        elif "shoot" in spending:
            raise Refusal("invalid", say('Name the "target" to shoot at.'))
        description = self.description if "action" in spending else None
        return self.seal(
            context, SealedChoice(points=spending, target=target or UNSET, description=description)
        )

    def _spending(self, battle: Battle) -> dict[Point, int]:
        allowed, name = POINTS[battle.role_of(self.actor)], battle.context.name(self.actor)
        if (points := points_of(battle, self.actor)) is None:
            raise Refusal("not-allowed", say("{name} has to roll first.", name=name))
        spending = +Counter[Point](self.points)
        for point, count in spending.items():
            if point not in allowed:
                raise Refusal(
                    "invalid", say("{name} can only spend on {points}.", name=name, points=", ".join(allowed))
                )
            if count > 1 and point in ONCE and battle.options.once_caps:
                raise Refusal(
                    "invalid", say("{point} can be taken only once (house).", point=words.POINTS[point])
                )
        if spending.total() != points:
            raise Refusal("invalid", say("{name} must spend exactly {points}.", name=name, points=points))
        return {point: spending[point] for point in allowed if point in spending}


def _aim(battle: Battle, actor: str, targets: list[str]) -> Field:
    """A change of points mustn't move the shot unnoticed. The MC can't be shown where it was, so is asked again."""
    context, aim = battle.context, aim_field(say("Target, if you shoot"), battle.targets.options(targets))
    own = own_choice(context, context.state.sealed, actor)
    if own and own.target in targets:
        aim["default"] = own.target
    elif not own and actor in context.state.sealed and len(targets) > 1:
        del aim["default"]
    return aim

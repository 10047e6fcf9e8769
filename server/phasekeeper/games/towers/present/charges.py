"""`charges`: every square from which a charge could attack a target."""

from msgspec.structs import replace

from phasekeeper.engine.command import Command
from phasekeeper.engine.declaring import Id, Square
from phasekeeper.engine.records import Record
from phasekeeper.engine.refusal import Refusal
from phasekeeper.games.towers.actions.charge import Charge
from phasekeeper.games.towers.rules.attack_plan import (
    plan_attack,
)
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.hidden_time import as_known
from phasekeeper.games.towers.rules.movement import body
from phasekeeper.games.towers.rules.ruling import Ruling
from phasekeeper.geometry.records import Cell, Mover


def _attacks_from(play: Play, charge: Charge, square: Cell) -> bool:
    standing = body(play.state.combatants[charge.actor]).moved_to(square)
    try:
        plan_attack(play, charge.aim, play.pack.known_as[charge.do], Ruling(), standing)
    except Refusal:
        return False
    return True


def legal_squares(
    play: Play, charge: Charge, mover: Mover | None = None, cleared: bool = False
) -> list[Square]:
    """The map vouches for the way to each square, so once one charge is `cleared`, only the attack can fail."""
    found = []
    for square in charge.squares(play, mover):
        # A door opened on the way can change the attack, and only the whole plan knows of it.
        quick = cleared and not charge.open_doors
        if _attacks_from(play, charge, square) if quick else replace(charge, to=square).legal(play):
            found.append(square)
            cleared = True
    return found


class ChargeSquares(Record):
    #: By weapon.
    charges: dict[str, list[Square]]


class Charges(Command[Play, ChargeSquares], kw_only=True):
    names = ("charges",)
    who = "actor"
    kind = "query"

    actor: Id
    target: Id
    open_doors: bool | None = None

    def run(self, context: Play) -> ChargeSquares:
        play, found = as_known(context), {}
        play.require_seen(self.target)
        for do in play.pack.of_kind("charge")[:1]:
            for weapon in play.known(self.actor).weapons:
                charge = Charge(
                    do=do, actor=self.actor, target=self.target, weapon=weapon, open_doors=self.open_doors
                )
                found[weapon] = legal_squares(play, charge)
        return ChargeSquares(found)

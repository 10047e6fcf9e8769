"""The shape of a tactics pack, and what can be wrong with its chart."""

from collections.abc import Iterator

from phasekeeper.engine import limits
from phasekeeper.engine.values import Json
from phasekeeper.formats.faults import Fault
from phasekeeper.formats.fields import Choice, Either, Flag, Id, Many, Named, Whole, Word, Words, suggestion
from phasekeeper.formats.schema import Part, Shape
from phasekeeper.games.tactics.chart import written

#: Every view holds the whole chart, which grows with the square of this.
MOST_TACTICS = 30


class Weapon(Shape):
    damage = Whole(0)
    ranged = Flag()


class Traits(Shape):
    """What a ready-made profile and a fighter both have."""

    kind = Choice("pc", "npc")
    pool = Whole(0, limits.DICE_IN_A_ROLL)
    armor = Whole(0)
    weapons = Either(listed=Many(Word(), single=True), mapping=Named(Word(), Part(Weapon, allow_none=True)))


class Profile(Traits):
    name = Words()
    side = Id()


class Cell(Shape):
    offense = Whole()
    defense = Whole()


class Tactic(Cell):
    name = Words()
    hint = Words(limits.TEXT_LENGTH)
    basis = Choice("source", "house")


class Pack(Shape):
    tactics = Named(Word(), Part(Tactic))
    edges = Named(Word(), Named(Word(), Choice("source", "house", allow_none=True)))
    cells = Named(Word(), Named(Word(), Part(Cell, allow_none=True)))
    attested = Named(Word(), Named(Word(), Part(Cell, allow_none=True)))
    weapons = Named(Word(), Part(Weapon))
    profiles = Named(Word(), Part(Profile))


def _unknown_tactics(pack: Json) -> Iterator[Fault]:
    """The built-in edges may outlive one of the source's tactics that a later pack removed."""
    known = [*pack.get("tactics", {})]
    retired = {name for mine, row in pack.get("attested", {}).items() for name in (mine, *row)}
    for section in ("edges", "cells"):
        for mine, row in pack.get(section, {}).items():
            for path in [(mine,), *((mine, theirs) for theirs in row)]:
                if path[-1] not in known and path[-1] not in retired:
                    fix = suggestion(path[-1], known)
                    yield Fault((section, *path), f'There is no tactic "{path[-1]}". {fix}')


def _lopsided_cells(pack: Json) -> Iterator[Fault]:
    """Cells that would make it matter who is the protagonist."""
    for mine, row in pack.get("cells", {}).items():
        for theirs in row:
            cell, mirror = written(pack, "cells", mine, theirs), written(pack, "cells", theirs, mine)
            if cell and mirror and mine >= theirs and cell != (-mirror[1], -mirror[0]):
                yield Fault(
                    ("cells", mine, theirs),
                    "A tactic against itself must lose as much defense as it gains offense."
                    if mine == theirs
                    else f'This disagrees with the cell for "{theirs}" against "{mine}". Give only one of the two.',
                )


def _unknown_weapons(pack: Json) -> Iterator[Fault]:
    known = pack.get("weapons", {})
    for name, profile in pack.get("profiles", {}).items():
        carried = profile.get("weapons", [])
        for weapon in carried:
            if weapon not in known and (isinstance(carried, list) or carried[weapon] is None):
                message = f'There is no weapon "{weapon}". {suggestion(weapon, known)}'
                yield Fault(("profiles", name, "weapons"), message)


def check_pack(pack: Json) -> list[Fault]:
    if not 1 <= len(pack.get("tactics", {})) <= MOST_TACTICS:
        return [Fault(("tactics",), f"A pack needs from 1 to {MOST_TACTICS} tactics.")]
    return [*_unknown_tactics(pack), *_lopsided_cells(pack), *_unknown_weapons(pack)]

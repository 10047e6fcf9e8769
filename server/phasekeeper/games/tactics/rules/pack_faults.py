"""What can be wrong with a pack beyond its shape."""

from collections.abc import Iterator

from phasekeeper.engine.game import PackFault
from phasekeeper.engine.records import typed
from phasekeeper.games.shared.packs import dangling
from phasekeeper.games.tactics.model.fighter import FighterSpec
from phasekeeper.games.tactics.model.pack import TacticsPack
from phasekeeper.games.tactics.rules.chart import written
from phasekeeper.games.tactics.rules.fighters import by_name

#: Every view holds the whole chart, which grows with the square of this.
MOST_TACTICS = 30


def _unknown_tactics(pack: TacticsPack) -> Iterator[PackFault]:
    """The built-in edges may outlive one of the source's tactics that a later pack removed."""
    retired = {name for mine, row in pack.attested.items() for name in (mine, *row)}
    for section, rows in (("edges", pack.edges), ("cells", pack.cells)):
        for mine, row in rows.items():
            for path in [(mine,), *((mine, theirs) for theirs in row)]:
                if path[-1] not in retired:
                    yield from dangling(path[-1:], "tactic", pack.tactics, section, *path)


def _lopsided_cells(pack: TacticsPack) -> Iterator[PackFault]:
    """Cells that would make it matter who is the protagonist."""
    for mine, row in pack.cells.items():
        for theirs in row:
            cell, mirror = written(pack.cells, mine, theirs), written(pack.cells, theirs, mine)
            if cell and mirror and mine >= theirs and cell != (-mirror[1], -mirror[0]):
                yield (
                    ("cells", mine, theirs),
                    "A tactic against itself must lose as much defense as it gains offense."
                    if mine == theirs
                    else f'This disagrees with the cell for "{theirs}" against "{mine}". Give only one of the two.',
                )


def _unknown_weapons(pack: TacticsPack) -> Iterator[PackFault]:
    for name, profile in pack.profiles.items():
        carried = by_name(typed(profile, FighterSpec).weapons or [])
        types = [weapon.type for weapon in carried.values()]
        yield from dangling(types, "weapon", pack.weapons, "profiles", name, "weapons")


def faults_of(pack: TacticsPack) -> list[PackFault]:
    if not 1 <= len(pack.tactics) <= MOST_TACTICS:
        return [(("tactics",), f"A pack needs from 1 to {MOST_TACTICS} tactics.")]
    return [*_unknown_tactics(pack), *_lopsided_cells(pack), *_unknown_weapons(pack)]

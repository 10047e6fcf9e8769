"""The chart: what one tactic is worth against another, and how sure that is."""

from collections.abc import Mapping

from phasekeeper.games.shared.packs import label
from phasekeeper.games.tactics.model.pack import Basis, Cell, ChartedPack, TacticsPack, WrittenRow


def written(cells: Mapping[str, WrittenRow], mine: str, theirs: str) -> tuple[int, int] | None:
    """The offense and defense of a cell that the pack gives outright, from either side.

    My offense is their loss of defense, so one cell fixes its mirror, and it can't matter who is protagonist.
    """
    if (given := cells.get(mine, {}).get(theirs)) is not None:
        return given.offense, given.defense
    if (given := cells.get(theirs, {}).get(mine)) is not None:
        return -given.defense, -given.offense
    return None


def _cell(pack: TacticsPack, mine: str, theirs: str) -> Cell:
    net = written(pack.cells, mine, theirs)
    house = net is not None
    if net is None:
        my_edge, their_edge = pack.edges.get(mine, {}).get(theirs), pack.edges.get(theirs, {}).get(mine)
        edge = (my_edge is not None) - (their_edge is not None)
        own, other = pack.tactics[mine], pack.tactics[theirs]
        net = own.offense - other.defense + edge, own.defense - other.offense + edge
        house = "house" in (my_edge, their_edge, own.basis, other.basis)
    attested = written(pack.attested, mine, theirs)
    basis: Basis = "source" if attested == net else "house" if house or attested else "inferred"
    return Cell(*net, basis)


def charted(pack: TacticsPack) -> ChartedPack:
    labels = {name: label(name, tactic.name) for name, tactic in pack.tactics.items()}
    chart = {mine: {theirs: _cell(pack, mine, theirs) for theirs in labels} for mine in labels}
    return ChartedPack(pack.tactics, labels, chart, pack.weapons, pack.profiles)

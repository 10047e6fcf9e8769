"""The chart: what one tactic is worth against another, and how sure that is."""

from phasekeeper.engine.text import Text
from phasekeeper.engine.values import Json
from phasekeeper.games.shared import roster
from phasekeeper.games.tactics.state import Basis, Cell


def label(pack: Json, tactic: str) -> Text:
    return roster.label(tactic, pack["tactics"][tactic])


def modifiers(pack: Json, tactic: str) -> tuple[int, int]:
    """A tactic's own offense and defense."""
    entry = pack["tactics"][tactic]
    return entry.get("offense", 0), entry.get("defense", 0)


def written(pack: Json, section: str, mine: str, theirs: str) -> tuple[int, int] | None:
    """A cell that the pack gives outright, from either side.

    My offense is their loss of defense, so one cell fixes its mirror, and it can't matter who is protagonist.
    """
    cells = pack.get(section, {})
    if (given := cells.get(mine, {}).get(theirs)) is not None:
        return given.get("offense", 0), given.get("defense", 0)
    if (given := cells.get(theirs, {}).get(mine)) is not None:
        return -given.get("defense", 0), -given.get("offense", 0)
    return None


def _edge(pack: Json, holder: str, over: str) -> Basis | None:
    basis: Basis | None = pack.get("edges", {}).get(holder, {}).get(over)
    return basis


def cell(pack: Json, mine: str, theirs: str) -> Cell:
    net = written(pack, "cells", mine, theirs)
    house = net is not None
    if net is None:
        my_edge, their_edge = _edge(pack, mine, theirs), _edge(pack, theirs, mine)
        edge = (my_edge is not None) - (their_edge is not None)
        my_offense, my_defense = modifiers(pack, mine)
        their_offense, their_defense = modifiers(pack, theirs)
        net = my_offense - their_defense + edge, my_defense - their_offense + edge
        tactics = [pack["tactics"][tactic].get("basis", "house") for tactic in (mine, theirs)]
        house = "house" in (my_edge, their_edge, *tactics)
    attested = written(pack, "attested", mine, theirs)
    basis: Basis = "source" if attested == net else "house" if house or attested else "inferred"
    return {"offense": net[0], "defense": net[1], "basis": basis}

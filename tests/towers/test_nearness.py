"""The short cuts that spare the map must find all that the map would."""

from itertools import product

import pytest
from msgspec.structs import replace

from phasekeeper.games.towers.actions import Charge
from phasekeeper.games.towers.rules.movement import leeway
from phasekeeper.games.towers.rules.opportunity import first_provoked, provoked
from phasekeeper.geometry.battle_map import BattleMap
from phasekeeper.geometry.records import Body
from tests.towers.table import npc, pc, started

SPANS = [(1, 1), (2, 1), (1, 4), (2, 2), (4, 4)]
HEXES = [f"hex-{parity}-{lines}" for parity in ("odd", "even") for lines in ("rows", "columns")]


@pytest.mark.parametrize("grid", ["square", "gridless", *HEXES])
def test_everyone_in_reach_or_underfoot_is_near(grid):
    ground = BattleMap.from_data({"size": [40, 40], "grid": grid})
    play = started({"me": pc(1)}).encounter.context()
    play.ground, me = ground, play.state.combatants["me"]
    for mine, theirs, start in product(SPANS, SPANS, (19, 20)):
        here = Body((start, start), mine)
        others = {at: replace(me, at=at, span=theirs, side="them") for at in product(range(13, 27), repeat=2)}
        play.state.combatants = {"me": replace(me, span=mine), **others}
        in_reach = [at for at in others if ground.in_reach(Body(at, theirs), here, "alternating")]
        assert provoked(play, "me", here.at, ()) == in_reach
        assert first_provoked(play, "me", [(0, 0), here.at], ()) == (1, in_reach)
        underfoot = [at for at in others if ground.overlap(here, Body(at, theirs))]
        assert max(abs(each - start) for at in underfoot for each in at) <= leeway(mine, theirs)


def test_a_surveys_charges_are_exactly_the_legal_ones():
    walls = [{"from": [5, 5], "to": [5, 7]}, {"from": [6, 2], "to": [8, 2]}]
    foes = {"bob": npc(4, 3), "cal": npc(5, 5), "ogre": npc(6, 2, span=[2, 2]), "far": npc(30)}
    table = started({"ann": pc(1), **foes}, walls=walls)
    context = table.encounter.context()
    surveyed = table.do("survey", "ann")["charges"]
    assert set(surveyed) == {"bob", "cal", "ogre"}
    for target in foes:
        charge = Charge(do="charge", actor="ann", target=target, weapon="knife")
        squares = [list(at) for at in product(range(9), range(9)) if replace(charge, to=at).legal(context)]
        assert sorted(surveyed.get(target, [])) == squares

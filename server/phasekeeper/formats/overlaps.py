"""Combatants whom a scenario puts on one square. The rules allow it, but it is nearly always a slip."""

from phasekeeper.formats.faults import Fault
from phasekeeper.formats.scenario import Scenario
from phasekeeper.formats.setup import open_encounter
from phasekeeper.games.shared.arena import body_of, drawn_map
from phasekeeper.games.shared.riding import saddled_with
from phasekeeper.geometry.records import Body, Cell


def overlaps_in(scenario: Scenario) -> list[Fault]:
    """One for each who begins on somebody listed earlier. The fallen and reserves take up no room."""
    encounter = open_encounter(scenario.setup)
    ground, found = drawn_map(encounter.ground), []
    taken: dict[Cell, list[tuple[str, Body]]] = {}
    state = encounter.context().state
    for name, each in state.combatants.items():
        if each.is_down or each.in_reserve or not (body := body_of(each)):
            continue
        cells = ground.cells(body)
        shared = (
            f'"{other}" is on [{x}, {y}] too. Move one of them, unless they are meant to share it.'
            for x, y in cells
            for other, theirs in taken.get((x, y), ())
            if ground.layout.share_floor(body, theirs) and other not in saddled_with(state, name)
        )
        if message := next(shared, None):
            found.append(scenario.document.placed(Fault(("combatants", name, "at"), message)))
        for cell in cells:
            taken.setdefault(cell, []).append((name, body))
    return found

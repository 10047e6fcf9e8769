"""A declaration as a viewer may know it."""

from phasekeeper.engine.context import Context
from phasekeeper.games.shared.blind.showing import if_seen
from phasekeeper.games.tactics.model.fighter import Declaration


def declaration_seen(context: Context, declared: Declaration) -> Declaration:
    return Declaration(declared.tactic, if_seen(context, declared.target), declared.attack, declared.weapon)

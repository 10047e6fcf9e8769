"""Wounds. The series leaves damage to the host game, so all of this is a house rule."""

from phasekeeper.games.tactics.model.fighter import (
    Fighter,
    FighterKeepsake,
    KeptWounds,
    Wound,
    WoundCounts,
    Wounds,
)
from phasekeeper.games.tactics.model.options import TacticsOptions


def wound_for(options: TacticsOptions, severity: int) -> Wound:
    if severity >= options.out_at:
        return "out"
    return "serious" if severity >= options.serious_at else "shaken"


def _too_many(options: TacticsOptions, wounds: Wounds) -> bool:
    return wounds.serious >= options.serious_limit


def suffer(options: TacticsOptions, fighter: Fighter, wound: Wound) -> Wound:
    """Marks a wound, and gives what it comes to: one serious wound too many is `out`."""
    had = fighter.wounds
    fighter.wounds = Wounds(had.shaken + (wound == "shaken"), had.serious + (wound == "serious"))
    if wound == "out" or (wound == "serious" and _too_many(options, fighter.wounds)):
        fighter.out = True
        return "out"
    return wound


def set_wounds(options: TacticsOptions, fighter: Fighter, given: list[Wound] | WoundCounts) -> None:
    """A list replaces all wounds. Counts change only those named, and `out` only if they cross the limit."""
    had = fighter.wounds
    if isinstance(given, list):
        fighter.wounds = Wounds(given.count("shaken"), given.count("serious"))
        fighter.out = "out" in given or _too_many(options, fighter.wounds)
        return
    fighter.wounds = Wounds(
        had.shaken if given.shaken is None else given.shaken,
        had.serious if given.serious is None else given.serious,
    )
    if _too_many(options, fighter.wounds) != _too_many(options, had):
        fighter.out = _too_many(options, fighter.wounds)


def keepsake_of(fighter: Fighter) -> FighterKeepsake:
    return FighterKeepsake(KeptWounds(fighter.wounds.shaken, fighter.wounds.serious, fighter.out))


def restore(fighter: Fighter, kept: FighterKeepsake) -> None:
    if wounds := kept.wounds:
        fighter.wounds, fighter.out = Wounds(wounds.shaken, wounds.serious), wounds.out

"""Making a fighter of what a scenario or the GM says."""

from phasekeeper.engine.records import typed
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.packs import entry_in, with_profile
from phasekeeper.games.shared.roster import identity
from phasekeeper.games.tactics.model.fighter import (
    CarriedWeapon,
    Fighter,
    FighterSpec,
    GivenWeapons,
    Weapon,
    Wounds,
)
from phasekeeper.games.tactics.model.state import TacticsContext
from phasekeeper.games.tactics.rules.wounds import set_wounds


def by_name(given: GivenWeapons) -> dict[str, CarriedWeapon]:
    """A weapon that is only named is the pack's."""
    if isinstance(given, list):
        return {name: CarriedWeapon(name) for name in given}
    return {name: described or CarriedWeapon(name) for name, described in given.items()}


def _weapon(context: TacticsContext, carried: CarriedWeapon) -> Weapon:
    base = (
        entry_in(context.pack.weapons, carried.type, say("weapon"), "weapons") if carried.type else Weapon()
    )
    return Weapon(
        base.damage if carried.damage is None else carried.damage,
        base.ranged if carried.ranged is None else carried.ranged,
    )


def weapons_of(context: TacticsContext, given: GivenWeapons) -> dict[str, Weapon]:
    return {name: _weapon(context, carried) for name, carried in by_name(given).items()}


def recruit(context: TacticsContext, name: str, given: Json) -> Fighter:
    spec, options = typed(with_profile(context.pack.profiles, given), FighterSpec), context.state.options
    fighter = Fighter(
        **identity(name, spec, spec.kind),
        pool=options.default_pool if spec.pool is None else spec.pool,
        armor=spec.armor or 0,
        weapons=weapons_of(context, spec.weapons or []),
        wounds=Wounds(0, 0),
        out=False,
        revealed=None,
    )
    set_wounds(options, fighter, spec.wounds or [])
    if spec.out is not None:
        fighter.out = spec.out
    return fighter

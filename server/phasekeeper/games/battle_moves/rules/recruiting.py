"""Making a combatant of what a scenario or the MC says."""

from msgspec import UNSET

from phasekeeper.engine.records import typed
from phasekeeper.engine.values import Json
from phasekeeper.games.battle_moves.model.combatant import Battler, MovesKeepsake, MovesSpec
from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.battle_moves.rules.harm import is_at_limit
from phasekeeper.games.shared.packs import with_profile
from phasekeeper.games.shared.roster import identity


def recruit(context: MovesContext, name: str, given: Json) -> Battler:
    spec = typed(with_profile(context.pack.profiles, given), MovesSpec)
    combatant = Battler(
        **identity(name, spec, spec.kind),
        stats={"hard": 0, "sharp": 0, **(spec.stats or {})},
        weapon_harm=spec.weapon_harm or 0,
        armor=spec.armor or 0,
        ap=bool(spec.ap),
        size=spec.size or "individual",
        harm=spec.harm or 0,
        harm_limit=None if spec.harm_limit is UNSET else spec.harm_limit,
        out=False,
        dead=False,
        budget=spec.budget or 2,
        part_of=None,
        position=0,
        in_sight=True,
    )
    combatant.out = is_at_limit(context.state.options, combatant) if spec.out is None else spec.out
    return combatant


def restore(combatant: Battler, kept: MovesKeepsake) -> None:
    if kept.harm is not None:
        combatant.harm, combatant.out = kept.harm, kept.out or kept.dead
    combatant.dead = kept.dead and combatant.out

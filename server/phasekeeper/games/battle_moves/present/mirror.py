"""What a virtual tabletop should show."""

from phasekeeper.engine.mirror import Mirror, MirroredCombatant, Track
from phasekeeper.engine.text import say
from phasekeeper.games.battle_moves.model import words
from phasekeeper.games.battle_moves.model.combatant import CORRECTION_FORM
from phasekeeper.games.battle_moves.model.moves import ROLLED
from phasekeeper.games.battle_moves.model.state import MovesContext
from phasekeeper.games.battle_moves.rules.battle import Battle, battles_by_member
from phasekeeper.games.battle_moves.rules.harm import limit_of
from phasekeeper.games.shared.blind.showing import figure

#: The mirrored values, and where Foundry's `pbta` system usually keeps each.
PBTA_PATHS = {
    "harm": "system.attributes.harm.value",
    "armor": "system.attributes.armor.value",
    "stats.hard": "system.stats.hard.value",
    "stats.sharp": "system.stats.sharp.value",
}
MIRRORED_FORM = [each for each in CORRECTION_FORM if each["name"] in PBTA_PATHS]


def _mirrored(context: MovesContext, name: str, battle: Battle | None) -> MirroredCombatant:
    combatant = context.state.combatants[name]
    marks = [figure(combatant.position)] if battle and battle.move in ROLLED else []
    if (battle.chooser_for(name) if battle and not combatant.out else name) in context.state.sealed:
        marks.append("✓")
    stats = {f"stats.{stat}": combatant.stats[stat] for stat in words.STATS}
    return MirroredCombatant(
        tracks={"harm": Track(say("Harm"), 0, limit_of(context.state.options, combatant), "harm_limit")},
        values={"harm": combatant.harm, "armor": combatant.armor, **stats},
        defeated=combatant.out,
        badge=" ".join(marks) or None,
    )


def mirror(context: MovesContext) -> Mirror:
    battles = battles_by_member(context)
    combatants = {name: _mirrored(context, name, battles.get(name)) for name in context.state.combatants}
    latest = max((battle.state.round for battle in battles.values()), default=1)
    return Mirror(order=[], up=None, round=latest, combatants=combatants)

"""The values that a combatant spends and loses."""

from phasekeeper.engine.mirror import Track
from phasekeeper.engine.text import say
from phasekeeper.games.shared.views import Gauge
from phasekeeper.games.towers.model.rulebook import Rulebook
from phasekeeper.games.towers.model.state import Combatant


def gauges_of(combatant: Combatant) -> list[Gauge]:
    stats = combatant.stats
    found = [
        Gauge("stun", "STUN", combatant.stun, stats.STUN),
        Gauge("lethal", "LETHAL", combatant.lethal, stats.LETHAL),
    ]
    if stats.MANA:
        found.append(Gauge("mana", say("Mana"), combatant.mana, stats.MANA))
    for name, left in combatant.ammo.items():
        weapon = combatant.weapons[name]
        found.append(Gauge(f"ammo.{name}", weapon.name, left, weapon.shots or 0))
    for name, left in combatant.spare.items():
        weapon = combatant.weapons[name]
        found.append(
            Gauge(f"spare.{name}", say("{weapon}, spare", weapon=weapon.name), left, weapon.spare or 0)
        )
    return found


def spends_fate(book: Rulebook, combatant: Combatant) -> bool:
    return book.has_fate and any(book.traits[name].fate_cards for name in combatant.all_traits)


def keeps_fate(book: Rulebook, combatant: Combatant) -> bool:
    """Whether its Fate cards are worth counting. They have no maximum, and so are no gauge."""
    may_gain_some = book.has_fate and combatant.kind != "npc"
    return bool(combatant.fate_cards) or may_gain_some or spends_fate(book, combatant)


def track_of(gauge: Gauge) -> Track:
    if gauge.name.startswith("ammo."):
        return Track(say("{weapon} ammunition", weapon=gauge.label), gauge.max, gauge.max)
    if gauge.name.startswith("spare."):
        return Track(gauge.label, gauge.max, gauge.max)
    return Track(gauge.label, gauge.max, gauge.max, f"stats.{gauge.name.upper()}")

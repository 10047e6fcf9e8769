"""What a viewer sees of a fight of exchanges, and what a virtual tabletop should show."""

from collections.abc import Mapping

from phasekeeper.engine.mirror import Mirror, MirroredCombatant, Track
from phasekeeper.engine.records import Record
from phasekeeper.engine.sealed import own_choice
from phasekeeper.engine.text import Text, say
from phasekeeper.games.shared.arena import doors_view
from phasekeeper.games.shared.roster import knows_values
from phasekeeper.games.shared.views import CombatantView, Gauge, outside_of
from phasekeeper.games.tactics.model.fighter import Declaration, Weapon, Wounds
from phasekeeper.games.tactics.model.pack import Cell
from phasekeeper.games.tactics.model.state import TacticsContext, TacticsState
from phasekeeper.games.tactics.rules.declarations import declaration_seen


class FighterProfile(Record):
    kind: str
    side: str
    pool: int
    armor: int
    weapons: Mapping[str, Weapon]
    by_hand: bool


class FighterView(CombatantView, kw_only=True):
    ready: bool
    #: For its own player.
    choice: Declaration | None
    out: bool
    revealed: Declaration | None
    #: For those who may know its values.
    pool: int | None = None
    armor: int | None = None
    weapons: Mapping[str, Weapon] | None = None
    wounds: Wounds | None = None
    #: For the GM: the values of the profile form, as corrected since.
    profile: FighterProfile | None = None


class TacticsView(Record):
    exchange: int
    doors: dict[str, str]
    combatants: dict[str, FighterView]
    tactics: Mapping[str, str]
    chart: Mapping[str, Mapping[str, Cell]]


def _fighter_view(context: TacticsContext, name: str) -> FighterView:
    state = context.state
    fighter, choice = state.combatants[name], own_choice(context, state.sealed, name)
    tags: list[Text] = [say("Out")] if fighter.out else []
    shown = FighterView(
        **outside_of(context, name),
        ready=name in state.sealed,
        choice=declaration_seen(context, choice) if choice else None,
        out=fighter.out,
        revealed=declaration_seen(context, fighter.revealed) if fighter.revealed else None,
        gauges=[],
        tags=tags,
    )
    if knows_values(context, name):
        shown.pool, shown.armor, shown.weapons = fighter.pool, fighter.armor, fighter.weapons
        shown.wounds = wounds = fighter.wounds
        shown.gauges = [
            Gauge("wounds.serious", say("Serious wounds"), wounds.serious, state.options.serious_limit)
        ]
        if wounds.shaken:
            tags.append(say("Shaken") if wounds.shaken == 1 else say("Shaken ×{count}", count=wounds.shaken))
    if context.is_gm:
        shown.profile = FighterProfile(
            fighter.kind, fighter.side, fighter.pool, fighter.armor, fighter.weapons, fighter.by_hand
        )
        if fighter.by_hand:
            tags.append(say("Played by hand"))
    return shown


def view(context: TacticsContext) -> TacticsView:
    fighters, pack = {name: _fighter_view(context, name) for name in context.seen()}, context.pack
    return TacticsView(context.state.exchange, doors_view(context), fighters, pack.labels, pack.chart)


def mirror(state: TacticsState) -> Mirror:
    tracks = {
        "wounds.shaken": Track(say("Times shaken"), 0),
        "wounds.serious": Track(say("Serious wounds"), 0, state.options.serious_limit),
    }
    fighters = {
        name: MirroredCombatant(
            values={"wounds.shaken": each.wounds.shaken, "wounds.serious": each.wounds.serious},
            tracks=tracks,
            defeated=each.out,
            badge="✓" if name in state.sealed else None,
        )
        for name, each in state.combatants.items()
    }
    return Mirror(order=[], up=None, round=state.exchange, combatants=fighters)

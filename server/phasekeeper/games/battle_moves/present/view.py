"""What a viewer sees of the battles."""

from collections.abc import Mapping, Sequence

import msgspec

from phasekeeper.engine.records import Record
from phasekeeper.engine.sealed import own_choice
from phasekeeper.engine.text import Text, say
from phasekeeper.games.battle_moves.model import words
from phasekeeper.games.battle_moves.model.combatant import Battler
from phasekeeper.games.battle_moves.model.moves import Move, Role, Size, Stage, Stat
from phasekeeper.games.battle_moves.model.state import Bonus, MovesContext, SealedChoice, Terrain
from phasekeeper.games.battle_moves.rules.battle import Battle, all_battles, battles_by_member
from phasekeeper.games.battle_moves.rules.harm import limit_of
from phasekeeper.games.battle_moves.rules.points import points_of
from phasekeeper.games.battle_moves.rules.secrecy import choice_seen, choices_seen
from phasekeeper.games.shared.arena import doors_view
from phasekeeper.games.shared.blind.showing import entries_seen, if_seen, those_seen
from phasekeeper.games.shared.roster import knows_values
from phasekeeper.games.shared.views import CombatantView, Gauge, outside_of


class BattlerProfile(Record):
    kind: str
    side: str
    stats: Mapping[Stat, int]
    weapon_harm: int
    armor: int
    ap: bool
    size: Size
    budget: int
    harm_limit: int | None
    by_hand: bool


class BattlerView(CombatantView, kw_only=True):
    ready: bool
    #: For its own player.
    choice: SealedChoice | None
    size: Size
    out: bool
    dead: bool
    position: int
    in_sight: bool
    part_of: str | None
    #: Another NPC who chooses for it.
    chooser: str | None
    battle: str | None
    role: Role | None
    budget: int | None
    points: int | None
    #: For those who may know its values.
    stats: Mapping[Stat, int] | None = None
    weapon_harm: int | None = None
    armor: int | None = None
    ap: bool | None = None
    harm: int | None = None
    harm_limit: int | None = None
    #: For the GM: the values of the profile form, as corrected since.
    profile: BattlerProfile | None = None


class TerrainView(Terrain, frozen=True):
    labels: Sequence[Text]


class BonusView(Bonus, frozen=True):
    label: Text


class BattleView(Record):
    id: str
    move: Move
    label: Text
    round: int
    stage: Stage
    roles: dict[Role, list[str]]
    role_labels: dict[Role, Text]
    terrain: TerrainView | None
    bonuses: list[BonusView]
    choices: dict[str, SealedChoice]
    breaks: dict[str, list[str]]
    #: In a chase, the least of the `gaps`: how far each prey is ahead of the foremost hunter.
    gap: int | None
    gaps: dict[str, int]


class MovesView(Record):
    doors: dict[str, str]
    combatants: dict[str, BattlerView]
    battles: list[BattleView]


def _tags(context: MovesContext, combatant: Battler, chooser: str | None) -> list[Text]:
    tags: list[Text] = []
    if combatant.out:
        tags.append(say("Dead") if combatant.dead else say("Out"))
    if combatant.size != "individual":
        tags.append(words.SIZES[combatant.size])
    if not combatant.in_sight:
        tags.append(say("Out of sight"))
    if leader := chooser or if_seen(context, combatant.part_of):
        tags.append(say("With {name}", name=context.name(leader)))
    return tags


def _combatant_view(context: MovesContext, name: str, battle: Battle | None) -> BattlerView:
    combatant, choice = context.state.combatants[name], own_choice(context, context.state.sealed, name)
    first = battle.chooser_for(name) if battle and not combatant.out else name
    chooser = None if first == name else if_seen(context, first)
    shown = BattlerView(
        **outside_of(context, name),
        ready=first in context.state.sealed,
        choice=choice_seen(context, choice) if choice else None,
        size=combatant.size,
        out=combatant.out,
        dead=combatant.dead,
        position=combatant.position,
        in_sight=combatant.in_sight,
        part_of=if_seen(context, combatant.part_of),
        chooser=chooser,
        battle=battle.name if battle else None,
        role=battle.role_of(name) if battle else None,
        budget=combatant.budget if combatant.kind == "npc" else None,
        points=points_of(battle, name) if battle else None,
        tags=_tags(context, combatant, chooser),
        gauges=[],
    )
    if knows_values(context, name):
        shown.stats, shown.armor, shown.harm = combatant.stats, combatant.armor, combatant.harm
        shown.weapon_harm, shown.ap = combatant.weapon_harm, combatant.ap
        shown.harm_limit = limit = limit_of(context.state.options, combatant)
        shown.gauges = [Gauge("harm", say("Harm"), combatant.harm, limit)]
    if context.is_gm:
        shown.profile = msgspec.convert(combatant, BattlerProfile, from_attributes=True)
        if combatant.by_hand:
            shown.tags = [*shown.tags, say("Played by hand")]
    return shown


def _gaps(battle: Battle) -> dict[str, int]:
    if not (hunters := those_seen(battle.context, battle.standing("hunters"))):
        return {}
    foremost = max(map(battle.position, hunters))
    return {
        each: battle.position(each) - foremost for each in those_seen(battle.context, battle.standing("prey"))
    }


def _terrain_view(terrain: Terrain) -> TerrainView:
    return TerrainView(
        terrain.features, terrain.description, [words.FEATURES[each] for each in terrain.features]
    )


def _battle_view(battle: Battle) -> BattleView:
    context, state, gaps = battle.context, battle.state, _gaps(battle)
    return BattleView(
        id=battle.name,
        move=battle.move,
        label=battle.label,
        round=state.round,
        stage=state.stage,
        roles={role: those_seen(context, members) for role, members in state.roles.items()},
        role_labels={role: words.ROLES[role] for role in state.roles},
        terrain=_terrain_view(state.terrain) if state.terrain else None,
        bonuses=[
            BonusView(
                each.actor,
                each.bonus,
                if_seen(context, each.target),
                each.description,
                words.BONUSES[each.bonus],
            )
            for each in state.bonuses
            if context.sees(each.actor)
        ],
        choices=choices_seen(context, state.choices),
        breaks={
            name: those_seen(context, after) for name, after in entries_seen(context, state.breaks).items()
        },
        gap=min(gaps.values(), default=None),
        gaps=gaps,
    )


def view(context: MovesContext) -> MovesView:
    battles = battles_by_member(context)
    return MovesView(
        doors_view(context),
        {name: _combatant_view(context, name, battles.get(name)) for name in context.seen()},
        [_battle_view(each) for each in all_battles(context) if any(map(context.sees, each.members()))],
    )

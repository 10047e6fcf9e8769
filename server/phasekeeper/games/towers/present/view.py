"""What a viewer sees of the fight, built from the fields allowed."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import UNSET, UnsetType

from phasekeeper.engine.cards import FULL_DECK
from phasekeeper.engine.records import Record
from phasekeeper.engine.text import Text, say, titled
from phasekeeper.games.shared.arena import doors_view
from phasekeeper.games.shared.packs import usual_name
from phasekeeper.games.shared.roster import knows_values
from phasekeeper.games.shared.views import CombatantView, outside_of
from phasekeeper.games.towers.actions.attack import Attack
from phasekeeper.games.towers.model.gear import Weapon
from phasekeeper.games.towers.model.pack import PackWeapon
from phasekeeper.games.towers.model.specs import (
    CarriedWeapon,
    Stats,
)
from phasekeeper.games.towers.model.state import GM_DECK, Condition
from phasekeeper.games.towers.rules import clock, flips
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.gauges import gauges_of
from phasekeeper.games.towers.rules.hidden_time import as_known


class ProfileView(Record):
    """As `set` and `add` take it."""

    kind: str
    side: str
    stats: Stats
    armor: str | None
    traits: Sequence[str]
    size: int
    group: str | None
    weapons: dict[str, CarriedWeapon]


class TowersCombatantView(CombatantView, kw_only=True):
    reserve: bool
    defeated: bool
    fate: str | None
    flat_footed: bool
    initiative: int | None
    next: int | None
    size: int
    conditions: Mapping[str, Condition]
    holding: bool
    #: These are for those who may know its values.
    stun: int | None = None
    lethal: int | None = None
    mana: int | None = None
    ammo: Mapping[str, int] | None = None
    stats: Stats | None = None
    weapons: Mapping[str, Weapon] | None = None
    armor: str | UnsetType | None = UNSET
    traits: Sequence[str] | None = None
    used: Mapping[str, int] | None = None
    group: str | UnsetType | None = UNSET
    #: For the GM.
    profile: ProfileView | None = None


class DeckView(Record):
    left: int
    discards: Sequence[str]


class TowersView(Record):
    started: bool
    phase: int
    round: int
    up: str | None
    stopped: bool
    holding: list[str]
    released: list[str]
    order: list[str]
    combatants: dict[str, TowersCombatantView]
    decks: dict[str, DeckView]
    doors: dict[str, str]
    #: Why the viewer's combatant is up with no attack on offer.
    no_attack: Text | None


def _tags(play: Play, name: str) -> list[Text]:
    state = play.state
    me = state.combatants[name]
    if me.defeated:
        return [{"dead": say("Dead"), "wounded": say("Wounded")}.get(me.fate or "", say("Defeated"))]
    states = (
        (me.reserve, say("In reserve")),
        (name in state.holding, say("Holding")),
        (state.started and me.flat_footed and me.stands, say("Flat-footed")),
    )
    ills = [play.pack.condition_words(key, each.amount, each.until) for key, each in me.conditions.items()]
    return [*(words for applies, words in states if applies), *ills]


def _as_carried(play: Play, key: str, weapon: Weapon) -> CarriedWeapon:
    """With only the figures that aren't its type's."""
    entry = play.pack.weapons.get(weapon.type)
    usual = entry or PackWeapon()
    return CarriedWeapon(
        name=""
        if weapon.name == usual_name(usual.name or titled(weapon.type), key, weapon.type)
        else weapon.name,
        type=weapon.type if entry else None,
        attack=None if weapon.attack == usual.attack else weapon.attack,
        damage=None if weapon.damage == usual.damage else weapon.damage,
        increment=UNSET if weapon.increment == (usual.increment or None) else weapon.increment,
        shots=UNSET if weapon.shots == (usual.shots or None) else weapon.shots,
        keywords=[word for word in weapon.keywords if word not in (usual.keywords or ())],
        off_hand=weapon.off_hand,
    )


def _combatant(play: Play, name: str) -> TowersCombatantView:
    me = play.state.combatants[name]
    shown = TowersCombatantView(
        **outside_of(play, name),
        gauges=(), tags=_tags(play, name), reserve=me.reserve, defeated=me.defeated, fate=me.fate,
        flat_footed=me.flat_footed, initiative=me.initiative, next=me.next, size=me.size,
        conditions=me.conditions, holding=name in play.state.holding,
    )  # fmt: skip
    if knows_values(play, name):
        shown.gauges, shown.stun, shown.lethal, shown.mana = gauges_of(me), me.stun, me.lethal, me.mana
        shown.ammo, shown.stats, shown.weapons, shown.armor = me.ammo, me.stats, me.weapons, me.armor
        shown.traits, shown.used, shown.group = me.traits, me.used, me.group
    if play.is_gm:
        weapons = {key: _as_carried(play, key, weapon) for key, weapon in me.weapons.items()}
        shown.profile = ProfileView(
            me.kind, me.side, me.stats, me.armor, me.traits, me.size, me.group, weapons
        )
    return shown


def _why_no_attack(play: Play) -> Text | None:
    actor = play.own_turn
    attacks = play.pack.of_kind("attack")
    if not actor or any(each.legal(play) for do in attacks for each in Attack.candidates(play, do, actor)):
        return None
    me = play.state.combatants[actor]
    if not me.weapons:
        return say("{name} has no weapon. The GM can give one in the profile.", name=me.name)
    if me.at is None:
        return say("{name} isn't on the map, so can't attack or move.", name=me.name)
    if not any(
        each.side != me.side and each.stands and play.sees(name)
        for name, each in play.state.combatants.items()
    ):
        return say("{name} knows of no enemy to attack.", name=me.name)
    if 0 in me.ammo.values():
        return say("{name} has an empty gun, and nothing else reaches an enemy.", name=me.name)
    return say("No enemy can be attacked from here. Pick one to see why.")


def view_of(context: Play) -> TowersView:
    play = as_known(context)
    state = play.state

    def seen(names: Iterable[str]) -> list[str]:
        return [name for name in names if play.sees(name)]

    gone = {
        name: flips.seen_discards(play, name) for name in state.decks if name == GM_DECK or play.sees(name)
    }
    return TowersView(
        started=state.started,
        phase=state.phase,
        round=state.round,
        up=state.up if play.sees(state.up) else None,
        stopped=state.stopped and bool(seen(state.holding)),
        holding=seen(state.holding),
        released=seen(state.released),
        order=seen(clock.schedule(state)),
        combatants={name: _combatant(play, name) for name in play.seen()},
        decks={name: DeckView(len(FULL_DECK) - len(cards), cards) for name, cards in gone.items()},
        doors=doors_view(play),
        no_attack=_why_no_attack(play),
    )

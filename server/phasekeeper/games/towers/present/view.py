"""What a viewer sees of the fight, built from the fields allowed."""

from collections.abc import Iterable, Mapping, Sequence

from msgspec import UNSET, UnsetType, field

from phasekeeper.engine.cards import FULL_DECK
from phasekeeper.engine.declaring import Square
from phasekeeper.engine.records import Record
from phasekeeper.engine.text import Text, say
from phasekeeper.games.shared.arena import doors_view
from phasekeeper.games.shared.roster import knows_values
from phasekeeper.games.shared.views import CombatantView, outside_of
from phasekeeper.games.towers.actions.attack import Attack
from phasekeeper.games.towers.actions.power import Power
from phasekeeper.games.towers.model.gear import Weapon
from phasekeeper.games.towers.model.notes import amounts
from phasekeeper.games.towers.model.pack_behaviors import PLAIN
from phasekeeper.games.towers.model.specs import PoolType, Skill, Temporary
from phasekeeper.games.towers.model.state import GM_DECK, Combatant, Condition
from phasekeeper.games.towers.present.profile_view import ProfileView, profile_of
from phasekeeper.games.towers.rules import clock, flips, mana
from phasekeeper.games.towers.rules.behaviors import behavior_of
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.gauges import gauges_of, keeps_fate, spends_fate
from phasekeeper.games.towers.rules.hidden_time import as_known

_FATES = {
    "dead": say("Dead"),
    "wounded": say("Wounded"),
    "fled": say("Fled"),
    "surrendered": say("Surrendered"),
}


class TalentView(Record):
    name: str
    text: str
    #: It isn't automated.
    reminder: bool = False


class MarkedSquare(Record):
    label: str
    at: Square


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
    marked_squares: Sequence[MarkedSquare] | None = None
    #: These are for those who may know its values.
    stun: int | None = None
    lethal: int | None = None
    mana: int | None = None
    ammo: Mapping[str, int] | None = None
    stats: Mapping[str, int] | None = None
    weapons: Mapping[str, Weapon] | None = None
    armor: str | UnsetType | None = UNSET
    traits: Sequence[str] | None = None
    used: Mapping[str, int] | None = None
    group: str | UnsetType | None = UNSET
    class_name: str | None = field(default=None, name="class")
    class_rank: int | None = field(default=None, name="rank")
    #: Those of its traits that say what they do.
    talents: Sequence[TalentView] | None = None
    powers: Sequence[str] = ()
    skills: Mapping[str, Skill] = {}
    mana_left: Mapping[PoolType, int] | None = None
    fate_cards: int | None = None
    spare: Mapping[str, int] = {}
    temporary: Temporary | None = None
    #: For the GM.
    profile: ProfileView | None = None


class DeckView(Record):
    left: int
    discards: Sequence[str]


class UnusablePower(Record):
    power: str
    label: str
    reason: Text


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
    #: Its talents that the table must play by hand.
    reminders: Sequence[Text] = ()
    #: Its powers that have no offer of the turn.
    unusable: Sequence[UnusablePower] = ()


def _tags(play: Play, name: str) -> list[Text]:
    state = play.state
    me = state.combatants[name]
    if me.defeated:
        return [_FATES.get(me.fate or "", say("Defeated"))]
    states: tuple[tuple[bool, Text], ...] = (
        (me.reserve, say("In reserve")),
        (name in state.holding, say("Holding")),
        (state.started and me.flat_footed and me.stands, say("Flat-footed")),
    )
    if me.rides and play.sees(me.rides):
        states += ((True, say("Rides {name}", name=play.name(me.rides))),)
    ills = [play.pack.condition_words(key, each.amount, each.until) for key, each in me.conditions.items()]
    marks = [
        say("{mark}: {name}", mark=play.pack.traits[key].name, name=play.name(mark.target))
        for key, mark in me.marks.items()
        if mark.target and play.sees(mark.target)
    ]
    return [*(words for applies, words in states if applies), *ills, *marks]


def _private_tags(play: Play, me: Combatant) -> list[Text]:
    left, more = mana.mana_left(play.pack, me) if me.stats.MANA else {}, me.temporary
    pool = mana.pool_of(play.pack, me) if len(left) > 1 else {}
    found: list[Text] = [
        say("{type} mana {left}/{most}", type=mana.TYPE_NAMES[kind], left=left[kind], most=most)
        for kind, most in pool.items()
        if most
    ]
    if me.fate_cards or spends_fate(play.pack, me):
        found.append(say("Fate cards: {count}", count=me.fate_cards))
    return [*found, say("Temporary: {amounts}", amounts=amounts(more.stun, more.lethal))] if more else found


def _autopilot_tags(play: Play, name: str) -> list[Text]:
    behavior = behavior_of(play, name)
    tags: list[Text] = [] if behavior is play.pack.behaviors[PLAIN] else [behavior.name]
    return [*tags, say("Played by hand")] if play.state.combatants[name].by_hand else tags


def _add_values(play: Play, me: Combatant, shown: TowersCombatantView) -> None:
    book = play.pack
    shown.gauges, shown.stun, shown.lethal, shown.mana = gauges_of(me), me.stun, me.lethal, me.mana
    shown.ammo, shown.stats, shown.weapons, shown.armor = me.ammo, me.stats.by_name(), me.weapons, me.armor
    shown.traits, shown.used, shown.group = me.all_traits, me.used, me.group
    shown.tags = [*shown.tags, *([] if me.defeated else _private_tags(play, me))]
    shown.powers, shown.skills, shown.spare, shown.temporary = me.powers, me.skills, me.spare, me.temporary
    shown.fate_cards = me.fate_cards if keeps_fate(book, me) else None
    if me.stats.MANA and len(left := mana.mana_left(book, me)) > 1:
        shown.mana_left = left
    if me.class_name:
        shown.class_name, shown.class_rank = me.class_name, me.class_rank
    traits = (book.traits[name] for name in me.all_traits)
    shown.talents = [TalentView(each.name, each.text, each.reminder) for each in traits if each.text] or None


def _combatant(play: Play, name: str) -> TowersCombatantView:
    me = play.state.combatants[name]
    shown = TowersCombatantView(
        **outside_of(play, name),
        gauges=(), tags=_tags(play, name), reserve=me.reserve, defeated=me.defeated, fate=me.fate,
        flat_footed=me.flat_footed, initiative=me.initiative, next=me.next, size=me.size,
        conditions=me.conditions, holding=name in play.state.holding,
    )  # fmt: skip
    if me.marks and me.stands:
        squares = [
            MarkedSquare(play.pack.traits[key].name, mark.at) for key, mark in me.marks.items() if mark.at
        ]
        shown.marked_squares = squares or None
    if knows_values(play, name):
        _add_values(play, me, shown)
    if play.is_gm:
        shown.profile = profile_of(play.pack, me)
        shown.tags = [*shown.tags, *([] if me.defeated else _autopilot_tags(play, name))]
    return shown


def _why_no_attack(play: Play) -> Text | None:
    actor = play.own_turn
    attacks = play.pack.of_kind("attack")
    if not actor or any(next(Attack.plans_for(play, do, actor), None) for do in attacks):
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
    empty = [me.weapons[name] for name, left in me.ammo.items() if not left]
    if not all(weapon.thrown for weapon in empty):
        return say("{name} has an empty gun, and nothing else reaches an enemy.", name=me.name)
    if empty:
        return say("{weapon} has been thrown, and nothing else reaches an enemy.", weapon=empty[0].name)
    return say("No enemy can be attacked from here. Pick one to see why.")


def _reminders(play: Play) -> Sequence[Text]:
    actor = play.own_turn
    traits = (
        [play.pack.traits[name] for name in play.traits_on(play.state.combatants[actor])] if actor else []
    )
    return [say("{name}: {text}", name=each.name, text=each.text) for each in traits if each.reminder] or ()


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
        reminders=_reminders(play),
        unusable=[UnusablePower(do, play.pack.actions[do].name, why) for do, why in Power.unusable(play)]
        or (),
    )

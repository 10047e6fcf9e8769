"""A combatant's profile, as `set` and `add` take it."""

from collections.abc import Mapping, Sequence

from msgspec import UNSET, field

from phasekeeper.engine.declaring import Amount
from phasekeeper.engine.records import Record, plain, typed
from phasekeeper.engine.text import titled
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.packs import usual_name
from phasekeeper.games.towers.model.gear import Weapon
from phasekeeper.games.towers.model.pack import PackWeapon
from phasekeeper.games.towers.model.rulebook import Rulebook
from phasekeeper.games.towers.model.specs import CarriedWeapon, PoolType, Skill
from phasekeeper.games.towers.model.state import Combatant


class ProfileView(Record):
    kind: str
    side: str
    stats: Mapping[str, int]
    armor: str | None
    traits: Sequence[str]
    size: int
    group: str | None
    weapons: dict[str, CarriedWeapon]
    class_name: str | None = field(name="class")
    class_rank: int = field(name="rank")
    ranks: Mapping[str, int]
    powers: Sequence[str]
    skills: Mapping[str, Skill]
    mana_pool: Mapping[PoolType, int]
    behavior: str | None
    by_hand: bool
    height: Amount | None = None


def _as_carried(book: Rulebook, key: str, weapon: Weapon) -> CarriedWeapon:
    """With only the figures that aren't its type's."""
    entry = book.weapons.get(weapon.type)
    usual = entry or PackWeapon()
    return CarriedWeapon(
        name=""
        if weapon.name == usual_name(usual.name or titled(weapon.type), key, weapon.type)
        else weapon.name,
        type=weapon.type if entry else None,
        attack=None if weapon.attack == usual.attack else weapon.attack,
        damage=None if weapon.damage == usual.damage else weapon.damage,
        increment=UNSET if weapon.increment == (usual.increment or None) else weapon.increment,
        shots=UNSET if weapon.shots == (usual.shots or (1 if weapon.thrown else None)) else weapon.shots,
        keywords=[word for word in weapon.keywords if word not in (usual.keywords or ())],
        reach=None if weapon.reach == (usual.reach or 1) else weapon.reach,
        thrown=UNSET if weapon.thrown == (usual.thrown or None) else weapon.thrown,
        spare=UNSET if weapon.spare == (None if usual.spare is UNSET else usual.spare) else weapon.spare,
        no_lethal=None if weapon.no_lethal == bool(usual.no_lethal) else weapon.no_lethal,
        off_hand=weapon.off_hand,
    )


def _own_stats(me: Combatant) -> dict[str, int]:
    """MANA that follows the pool is given as 0, or saving the profile would fix it."""
    return me.stats.by_name() | ({"MANA": 0} if me.mana_follows_pool else {})


def profile_of(book: Rulebook, me: Combatant) -> ProfileView:
    weapons = {key: _as_carried(book, key, weapon) for key, weapon in me.weapons.items()}
    return ProfileView(
        me.kind, me.side, _own_stats(me), me.armor, me.traits, me.size, me.group, weapons,
        me.class_name, me.class_rank, me.ranks, me.powers, me.skills, me.mana_pool, me.behavior, me.by_hand,
        me.height,
    )  # fmt: skip


def profile_values(stored: Json) -> Json:
    """A stored combatant's values under a profile's names, with those that storing leaves out."""
    me = typed(stored, Combatant)
    training = {"class": me.class_name, "rank": me.class_rank, "powers": list(me.powers)}
    tables = {"ranks": me.ranks, "skills": me.skills, "mana_pool": me.mana_pool}
    played = {"behavior": me.behavior, "by_hand": me.by_hand}
    return (
        stored
        | training
        | played
        | {"stats": _own_stats(me)}
        | {key: plain(each) for key, each in tables.items()}
    )

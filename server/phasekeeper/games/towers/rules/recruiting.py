"""Making a combatant from what is said of it and the pack, and changing one in the same way."""

from collections.abc import Mapping

from msgspec import UNSET
from msgspec.structs import replace

from phasekeeper.engine.records import typed
from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.text import say, titled
from phasekeeper.engine.values import Json
from phasekeeper.games.shared.corrections import assign
from phasekeeper.games.shared.packs import entry_in, usual_name, with_profile
from phasekeeper.games.shared.roster import identity
from phasekeeper.games.towers.model.gear import Weapon
from phasekeeper.games.towers.model.pack import PackWeapon
from phasekeeper.games.towers.model.rulebook import Rulebook
from phasekeeper.games.towers.model.specs import CarriedWeapon, Correction, Newcomer, PoolType, Skill
from phasekeeper.games.towers.model.state import GM_DECK, Combatant
from phasekeeper.games.towers.model.stats import Stats
from phasekeeper.games.towers.rules import mana
from phasekeeper.games.towers.rules.conditions import conditions_from
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.wounds import is_spent

#: The fields of a spec that aren't simply a combatant's new values.
_WORKED_OUT = (
    "profile",
    "stats",
    "weapons",
    "ammo",
    "conditions",
    "used",
    "next",
    "carried",
    "tie_flips",
    "spare",
    "skills",
    "mana_left",
)
_ALL_BUT_TRAINING = {*Newcomer.__struct_fields__} - {"traits", "class_name", "class_rank", "mana_pool"}


def _weapon(book: Rulebook, name: str, given: str | CarriedWeapon) -> Weapon:
    """A weapon that gives its own `damage` needs no `type` in the pack."""
    own = CarriedWeapon(type=given) if isinstance(given, str) else given
    kind = own.type or name
    homemade = own.type is None and own.damage is not None and kind not in book.weapons
    entry = (
        PackWeapon(name=titled(kind))
        if homemade
        else entry_in(book.weapons, kind, say("weapon"), "weapons", name)
    )
    for keyword in own.keywords or ():
        entry_in(book.keywords, keyword, say("keyword"), "weapons", name, "keywords")
    increment = (entry.increment if own.increment is UNSET else own.increment) or None
    thrown = None if increment else (entry.thrown if own.thrown is UNSET else own.thrown) or None
    spare = entry.spare if own.spare is UNSET else own.spare
    return Weapon(
        name=own.name or usual_name(entry.name, name, kind),
        type=kind,
        attack=(entry.attack if own.attack is None else own.attack) or 0,
        damage=(entry.damage if own.damage is None else own.damage) or 0,
        increment=increment,
        shots=(entry.shots if own.shots is UNSET else own.shots) or (1 if thrown else None),
        keywords=tuple(dict.fromkeys([*(entry.keywords or ()), *(own.keywords or ())])),
        off_hand=bool(own.off_hand),
        reach=own.reach or entry.reach or 1,
        thrown=thrown,
        spare=None if spare is UNSET else spare,
        no_lethal=bool(entry.no_lethal if own.no_lethal is None else own.no_lethal),
    )


def _loaded(
    had: Mapping[str, int], full: Mapping[str, int], given: Mapping[str, int], key: str
) -> dict[str, int]:
    for name in given:
        if name not in full:
            raise unknown(
                say("gun") if key == "ammo" else say("gun with spare ammunition"),
                name,
                full,
                path=[key, name],
            )
    return {name: given.get(name, min(had.get(name, shots), shots)) for name, shots in full.items()}


def _restat(combatant: Combatant, stats: Stats) -> None:
    """A pool that was full is full again."""

    def fitted(value: int, old: int, new: int) -> int:
        return new if value == old else min(value, new)

    old, combatant.stats = combatant.stats, stats
    combatant.stun = fitted(combatant.stun, old.STUN, stats.STUN)
    combatant.lethal = fitted(combatant.lethal, old.LETHAL, stats.LETHAL)
    combatant.mana = fitted(combatant.mana, old.MANA, stats.MANA)


def _train(book: Rulebook, combatant: Combatant, spec: Correction) -> bool:
    """Gives it its traits, class, powers and pool. Says whether the spec has any that bear on its mana."""
    for place, power in enumerate(spec.powers or ()):
        entry_in(book.powers, power, say("power"), "powers", place)
    for key, traits in (("ranks", spec.ranks), ("marks", spec.marks)):
        for trait in traits or ():
            entry_in(book.traits, trait, say("trait"), key, trait)
    if (spec.traits, spec.class_name, spec.class_rank, spec.mana_pool) == (None, UNSET, None, None):
        return False
    for place, trait in enumerate(spec.traits or ()):
        entry_in(book.traits, trait, say("trait"), "traits", place)
    if spec.class_name and not book.classes:
        reason = say("This fight has no classes. Begin it with the pack {pack}.", pack="{builtin: classes}")
        raise Refusal("invalid", reason, path=["class"])
    if spec.class_name:
        entry_in(book.classes, spec.class_name, say("class"), "class")
    assign(combatant, spec, but=_ALL_BUT_TRAINING)
    name = combatant.class_name
    combatant.talents = tuple(book.classes[name].talents[: combatant.class_rank]) if name else ()
    return True


def _stats_of(book: Rulebook, combatant: Combatant, given: dict[str, int]) -> Stats:
    """A profile with no `MANA` of its own has as much as its pool, which may be its class's."""
    old = combatant.stats
    known = old.by_name()
    for name in given.keys() - known.keys():
        raise unknown(say("stat"), name, known, path=["stats", name])
    own = given.get("MANA", old.MANA)
    own = 0 if combatant.mana_follows_pool and own == old.MANA else own
    pooled = sum(mana.given_pool(book, combatant).values())
    if combatant.mana_pool and 0 < own < pooled:
        reason = say("The mana pool holds {pool} points, but MANA is only {mana}.", pool=pooled, mana=own)
        raise Refusal("invalid", reason, path=["mana_pool"])
    combatant.mana_follows_pool = bool(pooled and not own)
    return old.changed(given | {"MANA": own or pooled})


def _skills(combatant: Combatant, given: Mapping[str, int | Skill]) -> dict[str, Skill]:
    skills, stats = (
        {name: Skill(each) if isinstance(each, int) else each for name, each in given.items()},
        combatant.stats.by_name(),
    )
    for name, skill in skills.items():
        if skill.aspect and skill.aspect not in stats:
            raise unknown(say("Aspect"), skill.aspect, stats, path=["skills", name])
    return skills


def _refill(book: Rulebook, combatant: Combatant, given: Mapping[PoolType, int]) -> None:
    pool = mana.pool_of(book, combatant)
    for kind, count in given.items():
        if count > pool.get(kind, 0):
            reason = say("Its pool holds only {points}.", points=mana.points_words({kind: pool.get(kind, 0)}))
            raise Refusal("invalid", reason, path=["mana_left", kind])
    mana.set_left(book, combatant, {**mana.mana_left(book, combatant), **given})


def apply_spec(play: Play, name: str, combatant: Combatant, spec: Correction) -> None:
    """Gives it all that the spec names, but for its place on the clock."""
    book = play.pack
    if _train(book, combatant, spec) or spec.stats is not None:
        _restat(combatant, _stats_of(book, combatant, spec.stats or {}))
    if spec.weapons is not None:
        named = spec.weapons if isinstance(spec.weapons, dict) else {kind: kind for kind in spec.weapons}
        combatant.weapons = {key: _weapon(book, key, weapon) for key, weapon in named.items()}
    if spec.weapons is not None or spec.ammo is not None or spec.spare is not None:
        combatant.ammo = _loaded(combatant.ammo, combatant.full_ammo, spec.ammo or {}, "ammo")
        combatant.spare = _loaded(combatant.spare, combatant.full_spare, spec.spare or {}, "spare")
    if spec.armor:
        entry_in(book.armor, spec.armor, say("armor"), "armor")
    if spec.behavior:
        entry_in(book.behaviors, spec.behavior, say("behavior"), "behavior")
    if spec.skills is not None:
        combatant.skills = _skills(combatant, spec.skills)
    if spec.conditions is not None:
        combatant.conditions = conditions_from(play, spec.conditions)
    combatant.used = {**combatant.used, **(spec.used or {})}
    assign(combatant, spec, but=_WORKED_OUT)
    if spec.post is UNSET and (spec.behavior is not UNSET or spec.at):
        posted = combatant.behavior and book.behaviors[combatant.behavior].near_post is not None
        combatant.post = combatant.at if posted else None
    if spec.mana_left is not None:
        _refill(book, combatant, spec.mana_left)
    if name == GM_DECK and combatant.kind == "pc":
        raise Refusal("invalid", say("A PC can't have the id \"gm\", which is the NPCs' deck."))


def recruit(play: Play, name: str, given: Json) -> Combatant:
    spec, stats = typed(with_profile(play.pack.profiles, given), Newcomer), play.pack.usual_stats
    combatant = Combatant(
        **identity(name, spec, spec.kind),
        stats=stats, stun=stats.STUN, lethal=stats.LETHAL, mana=stats.MANA,
        size=0, armor=None, weapons={}, ammo={}, traits=(), conditions={}, used={},
        group=None, reserve=False, latecomer=False, defeated=False, fate=None, flat_footed=True,
        initiative=None, precedence=(), next=spec.next, held=None,
    )  # fmt: skip
    # An empty name has been replaced by its id.
    apply_spec(play, name, combatant, replace(spec, name=None))
    if spec.initiative is not None:
        combatant.precedence = (spec.initiative, combatant.stats.SS, *spec.tie_flips)
    if spec.defeated is None:
        combatant.defeated = is_spent(play.state.options, combatant)
    return combatant

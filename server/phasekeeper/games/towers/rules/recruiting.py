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
from phasekeeper.games.towers.model.specs import CarriedWeapon, Correction, Newcomer, Stats
from phasekeeper.games.towers.model.state import GM_DECK, Combatant
from phasekeeper.games.towers.rules.conditions import conditions_from
from phasekeeper.games.towers.rules.context import Play
from phasekeeper.games.towers.rules.wounds import is_beaten

#: The fields of a spec that aren't simply a combatant's new values.
_WORKED_OUT = ("profile", "stats", "weapons", "ammo", "conditions", "used", "next", "carried", "tie_flips")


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
    return Weapon(
        name=own.name or usual_name(entry.name, name, kind),
        type=kind,
        attack=(entry.attack if own.attack is None else own.attack) or 0,
        damage=(entry.damage if own.damage is None else own.damage) or 0,
        increment=(entry.increment if own.increment is UNSET else own.increment) or None,
        shots=(entry.shots if own.shots is UNSET else own.shots) or None,
        keywords=tuple(dict.fromkeys([*(entry.keywords or ()), *(own.keywords or ())])),
        off_hand=bool(own.off_hand),
    )


def _load(combatant: Combatant, given: Mapping[str, int]) -> None:
    full = combatant.full_ammo
    for name in given:
        if name not in full:
            raise unknown(say("gun"), name, full, path=["ammo", name])
    had = combatant.ammo
    combatant.ammo = {name: given.get(name, min(had.get(name, shots), shots)) for name, shots in full.items()}


def _restat(combatant: Combatant, stats: Stats) -> None:
    """A pool that was full is full again."""

    def fitted(value: int, old: int, new: int) -> int:
        return new if value == old else min(value, new)

    old, combatant.stats = combatant.stats, stats
    combatant.stun = fitted(combatant.stun, old.STUN, stats.STUN)
    combatant.lethal = fitted(combatant.lethal, old.LETHAL, stats.LETHAL)
    combatant.mana = fitted(combatant.mana, old.MANA, stats.MANA)


def apply_spec(play: Play, name: str, combatant: Combatant, spec: Correction) -> None:
    """Gives it all that the spec names, but for its place on the clock."""
    book = play.pack
    if spec.stats is not None:
        _restat(combatant, replace(combatant.stats, **spec.stats))
    if spec.weapons is not None:
        named = spec.weapons if isinstance(spec.weapons, dict) else {kind: kind for kind in spec.weapons}
        combatant.weapons = {key: _weapon(book, key, weapon) for key, weapon in named.items()}
    if spec.weapons is not None or spec.ammo is not None:
        _load(combatant, spec.ammo or {})
    if spec.armor:
        entry_in(book.armor, spec.armor, say("armor"), "armor")
    for place, trait in enumerate(spec.traits or ()):
        entry_in(book.traits, trait, say("trait"), "traits", place)
    if spec.conditions is not None:
        combatant.conditions = conditions_from(play, spec.conditions)
    combatant.used = {**combatant.used, **(spec.used or {})}
    assign(combatant, spec, but=_WORKED_OUT)
    if name == GM_DECK and combatant.kind == "pc":
        raise Refusal("invalid", say("A PC can't have the id \"gm\", which is the NPCs' deck."))


def recruit(play: Play, name: str, given: Json) -> Combatant:
    spec, stats = typed(with_profile(play.pack.profiles, given), Newcomer), Stats()
    combatant = Combatant(
        **identity(name, spec, spec.kind),
        stats=stats, stun=stats.STUN, lethal=stats.LETHAL, mana=stats.MANA,
        size=0, armor=None, weapons={}, ammo={}, traits=(), conditions={}, used={},
        group=None, reserve=False, latecomer=False, defeated=False, fate=None, flat_footed=True,
        initiative=None, rank=(), next=spec.next, held=None,
    )  # fmt: skip
    # An empty name has been replaced by its id.
    apply_spec(play, name, combatant, replace(spec, name=None))
    if spec.initiative is not None:
        combatant.rank = (spec.initiative, combatant.stats.SS, *spec.tie_flips)
    if spec.defeated is None:
        combatant.defeated = is_beaten(play.state.options, combatant.kind, combatant.stun, combatant.lethal)
    return combatant

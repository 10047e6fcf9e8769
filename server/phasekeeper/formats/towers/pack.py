"""A 99 Towers pack: gear, traits, conditions and actions, in a closed vocabulary of effects."""

from collections.abc import Iterable, Iterator

from phasekeeper.engine.values import Json
from phasekeeper.formats.faults import Fault, KeyPath
from phasekeeper.formats.fields import Choice, Flag, Many, Named, Number, Whole, Word, Words, suggestion
from phasekeeper.formats.schema import Part, Shape
from phasekeeper.formats.towers.combatant import Profile, Stats, WeaponFigures
from phasekeeper.formats.towers.commands import ACTION_KINDS, COMMANDS

_MODIFIERS = (
    "soft-cover",
    "hard-cover",
    "off-hand",
    "two-guns",
    "size",
    *(f"band-{n}" for n in range(2, 21)),
)


def _names() -> Many:
    return Many(Word(), single=True)


class When(Shape):
    action = _names()
    weapon = _names()
    range = Choice("melee", "ranged")


class Bonuses(Shape):
    attack_flip = Whole()
    attack_shift = Whole()
    defense_flip = Whole()
    defense_shift = Whole()
    damage = Whole()
    house = Flag()


class Effect(Bonuses):
    when = Part(When)
    initiative_flip = Whole()
    resilience = Whole()
    cost = Whole()
    increment = Whole()
    band = Whole()
    speed = Whole()
    speed_times = Number(0, 10)
    speed_at_most = Whole(0)
    cover_at_least = Choice("soft", "hard")
    soft_props_are_hard = Flag()
    allow = Many(Choice("ranged-charge", "two-guns"), single=True)
    waive = Many(Choice("off-hand", "two-guns", "opportunity-attack"), single=True)
    gain = _names()
    inflict = _names()
    lose_stun = Whole(0)
    lose_lethal = Whole(0)


class Entry(Shape):
    name = Words()
    house = Flag()
    effects = Many(Part(Effect), most=50, single=True)


class Action(Entry):
    kind = Choice(*ACTION_KINDS)
    cost = Whole(0)
    mana = Whole(0)
    uses = Whole(1)
    trait = Word()
    provokes = Flag()
    speed_times = Number(0, 10)
    straight_finish = Whole(0, 10)
    gain = _names()
    end = _names()
    regain_stun = Whole(0)
    only_with = Word()
    only_without = Word()


class Modifier(Bonuses):
    name = Words()


class Weapon(Entry, WeaponFigures):
    pass


class Armor(Entry):
    defense = Whole()
    resilience = Whole()
    keywords = _names()


class Trait(Entry):
    needs = Part(Stats)
    uses = Whole(1)


class Condition(Entry):
    severity = Choice("minor", "major")
    until = Choice("next-up", "next-action")
    phases = Whole(1)
    stacks_to = Whole(1)


class Pack(Shape):
    actions = Named(Word(), Part(Action))
    modifiers = Named(Choice(*_MODIFIERS), Part(Modifier))
    weapons = Named(Word(), Part(Weapon))
    armor = Named(Word(), Part(Armor))
    keywords = Named(Word(), Part(Entry))
    traits = Named(Word(), Part(Trait))
    conditions = Named(Word(), Part(Condition))
    profiles = Named(Word(), Part(Profile))


def _references(holder: Json, key: str, what: str, known: Iterable[str], path: KeyPath) -> Iterator[Fault]:
    named = holder.get(key) or []
    for name in [named] if isinstance(named, str) else named:
        if name not in known:
            yield Fault((*path, key), f'There is no {what} "{name}". {suggestion(name, known)}')


def _effect_faults(pack: Json, effect: Json, path: KeyPath) -> Iterator[Fault]:
    for key in ("gain", "inflict"):
        yield from _references(effect, key, "condition", pack["conditions"], path)
    when, actions = effect.get("when", {}), [*pack["actions"], *ACTION_KINDS, "opportunity-attack"]
    yield from _references(when, "action", "action", actions, (*path, "when"))
    yield from _references(
        when, "weapon", "weapon or keyword", pack["weapons"] | pack["keywords"], (*path, "when")
    )


def _profile_faults(pack: Json, profile: Json, path: KeyPath) -> Iterator[Fault]:
    yield from _references(profile, "armor", "armor", pack["armor"], path)
    yield from _references(profile, "traits", "trait", pack["traits"], path)
    weapons = profile.get("weapons", [])
    if isinstance(weapons, list):
        yield from _references(profile, "weapons", "weapon", pack["weapons"], path)
        return
    for name, weapon in weapons.items():
        own = {"type": weapon} if isinstance(weapon, str) else weapon
        if "type" in own or "damage" not in own:
            yield from _references(
                {name: own.get("type", name)}, name, "weapon", pack["weapons"], (*path, "weapons")
            )
        yield from _references(own, "keywords", "keyword", pack["keywords"], (*path, "weapons", name))


def _entry_faults(pack: Json, section: str, name: str, entry: Json) -> Iterator[Fault]:
    path = (section, name)
    for place, effect in enumerate(entry.get("effects", ())):
        yield from _effect_faults(pack, effect, (*path, "effects", place))
    yield from _references(entry, "keywords", "keyword", pack["keywords"], path)
    if section == "profiles":
        yield from _profile_faults(pack, entry, path)
    elif section == "weapons" and "damage" not in entry:
        yield Fault(path, 'A weapon needs its "damage".')
    elif section == "actions":
        if name in COMMANDS:
            yield Fault(path, f'"{name}" is a command of its own. Give the action another name.')
        if "cost" not in entry:
            yield Fault(path, 'An action needs its "cost", in phases.')
        yield from _references(entry, "trait", "trait", pack["traits"], path)
        for key in ("gain", "end", "only_with", "only_without"):
            yield from _references(entry, key, "condition", pack["conditions"], path)


def check_pack(merged: Json) -> list[Fault]:
    pack = {section: merged.get(section, {}) for section in PACK.fields}
    return [
        fault
        for section, entries in pack.items()
        for name, entry in entries.items()
        for fault in _entry_faults(pack, section, name, entry)
    ]


PACK = Pack()

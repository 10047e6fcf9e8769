"""What can be wrong with a merged pack whose shape is sound."""

from collections.abc import Collection, Iterator

from phasekeeper.engine.game import PackFault
from phasekeeper.engine.records import typed
from phasekeeper.games.shared.packs import dangling
from phasekeeper.games.towers.model.pack import Effect, Pack, PackAction, PackArmor, PackWeapon
from phasekeeper.games.towers.model.specs import CarriedWeapon, TowersSpec


def _effect_faults(
    pack: Pack, effect: Effect, kinds: Collection[str], *path: str | int
) -> Iterator[PackFault]:
    yield from dangling(effect.gain, "condition", pack.conditions, *path, "gain")
    yield from dangling(effect.inflict, "condition", pack.conditions, *path, "inflict")
    if when := effect.when:
        actions, weapons = [*pack.actions, *kinds, "opportunity-attack"], [*pack.weapons, *pack.keywords]
        yield from dangling(when.action or (), "action", actions, *path, "when", "action")
        yield from dangling(when.weapon or (), "weapon or keyword", weapons, *path, "when", "weapon")


def _profile_faults(pack: Pack, profile: TowersSpec, *path: str) -> Iterator[PackFault]:
    yield from dangling([profile.armor or None], "armor", pack.armor, *path, "armor")
    yield from dangling(profile.traits or (), "trait", pack.traits, *path, "traits")
    if not isinstance(profile.weapons, dict):
        yield from dangling(profile.weapons or (), "weapon", pack.weapons, *path, "weapons")
        return
    for name, weapon in profile.weapons.items():
        own = CarriedWeapon(type=weapon) if isinstance(weapon, str) else weapon
        if own.type or own.damage is None:
            yield from dangling([own.type or name], "weapon", pack.weapons, *path, "weapons", name)
        yield from dangling(own.keywords or (), "keyword", pack.keywords, *path, "weapons", name, "keywords")


def _action_faults(
    pack: Pack, name: str, action: PackAction, commands: Collection[str]
) -> Iterator[PackFault]:
    path = ("actions", name)
    if name in commands:
        yield path, f'"{name}" is a command of its own. Give the action another name.'
    if action.cost < 0:
        yield path, 'An action needs its "cost", in phases.'
    yield from dangling([action.trait], "trait", pack.traits, *path, "trait")
    yield from dangling(action.gain, "condition", pack.conditions, *path, "gain")
    yield from dangling(action.end, "condition", pack.conditions, *path, "end")
    yield from dangling([action.only_with], "condition", pack.conditions, *path, "only_with")
    yield from dangling([action.only_without], "condition", pack.conditions, *path, "only_without")


def faults_in(pack: Pack, commands: Collection[str], kinds: Collection[str]) -> Iterator[PackFault]:
    for section, entries in pack.sections_with_effects.items():
        for name, entry in entries.items():
            for place, effect in enumerate(entry.effects):
                yield from _effect_faults(pack, effect, kinds, section, name, "effects", place)
            if isinstance(entry, PackWeapon | PackArmor):
                yield from dangling(entry.keywords or (), "keyword", pack.keywords, section, name, "keywords")
            if isinstance(entry, PackWeapon) and entry.damage is None:
                yield (section, name), 'A weapon needs its "damage".'
            if isinstance(entry, PackAction):
                yield from _action_faults(pack, name, entry, commands)
    for name, profile in pack.profiles.items():
        yield from _profile_faults(pack, typed(profile, TowersSpec), "profiles", name)

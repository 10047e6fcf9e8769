"""What can be wrong with a merged pack whose shape is sound."""

from collections.abc import Collection, Iterable, Iterator

from phasekeeper.engine.game import PackFault
from phasekeeper.engine.records import given, typed
from phasekeeper.games.shared.packs import dangling
from phasekeeper.games.towers.model.gear import UNARMED
from phasekeeper.games.towers.model.pack import Pack, PackArmor, PackCondition, PackWeapon
from phasekeeper.games.towers.model.pack_actions import POWER, POWER_KEYS, STANDING_ACTIONS, PackAction
from phasekeeper.games.towers.model.pack_behaviors import CUNNING_KEYS, STANDING_BEHAVIORS
from phasekeeper.games.towers.model.pack_effects import ACTION_CLASSES, STATES, Effect, When
from phasekeeper.games.towers.model.pack_talents import PackReaction, PackTrait
from phasekeeper.games.towers.model.specs import CarriedWeapon, Skill, TowersSpec
from phasekeeper.games.towers.model.stats import NO_STAT, RANK, STATS, Figure, stats_in

Faults = Iterator[PackFault]
Key = str | int
#: The moments at which a reaction has no other party.
_ALONE = ("falling", "acting")


class _Checker:
    """`commands` are the names that no action may take."""

    def __init__(self, pack: Pack, commands: Collection[str], kinds: Collection[str]) -> None:
        self.pack, self.commands = pack, commands
        self.stats = [*STATS, *pack.stats]
        self.actions = [*pack.actions, *kinds, *STANDING_ACTIONS, *ACTION_CLASSES]
        self.weapons = [*pack.weapons, *pack.keywords, UNARMED]

    def conditions(self, entry: object, keys: Iterable[str], *path: Key) -> Faults:
        for key in keys:
            names = getattr(entry, key)
            listed = [names] if names is None or isinstance(names, str) else names
            yield from dangling(listed, "condition", self.pack.conditions, *path, key)

    def figure(self, figure: Figure | None, *path: Key) -> Faults:
        yield from dangling(stats_in(figure), "stat", [*self.stats, RANK], *path)

    def when(self, when: When | None, *path: Key) -> Faults:
        if when:
            conditions = self.pack.conditions
            yield from dangling(when.action or (), "action", self.actions, *path, "action")
            yield from dangling(when.weapon or (), "weapon or keyword", self.weapons, *path, "weapon")
            yield from dangling(
                when.holding_only or (), "weapon or keyword", self.weapons, *path, "holding_only"
            )
            yield from dangling(when.own or (), "condition", conditions, *path, "self")
            yield from dangling(
                when.target or (), "condition or state", [*conditions, *STATES], *path, "target"
            )
            yield from dangling(when.marked or (), "trait", self.pack.traits, *path, "marked")

    def effect(self, effect: Effect, *path: Key) -> Faults:
        ills = [*self.pack.keywords, *self.pack.conditions]
        yield from self.conditions(effect, ("gain", "inflict"), *path)
        yield from dangling(effect.immune, "keyword or condition", ills, *path, "immune")
        yield from dangling(effect.resist, "stat", self.stats, *path, "resist")
        yield from self.figure(effect.per, *path, "per")
        yield from self.when(effect.when, *path, "when")
        yield from self.when(effect.unless, *path, "unless")

    def action(self, name: str, action: PackAction, *path: Key) -> Faults:
        if name in self.commands:
            yield path, f'"{name}" is a command of its own. Give the action another name.'
        if action.cost < 0:
            yield path, 'An action needs its "cost", in phases.'
        yield from dangling([action.trait], "trait", self.pack.traits, *path, "trait")
        yield from self.conditions(action, ("gain", "end", "only_with", "only_without"), *path)
        yield from self.figure(action.uses, *path, "uses")
        if action.kind == POWER:
            yield from self.power(action, *path)
        else:
            message = "Only a power has this. Add kind: power, or remove it."
            yield from (((*path, key), message) for key in given(action) if key in POWER_KEYS)

    def power(self, power: PackAction, *path: Key) -> Faults:
        if power.targeting == "area" and not (power.area and len(power.area.shapes) == 1):
            yield (*path, "area"), "An area is one of {burst: 2}, {cone: 4} or {line: 6}, with its own size."
        if power.area and power.targeting != "area":
            yield (*path, "target"), 'A power with an "area" has target: area.'
        yield from dangling([power.attack], "stat", self.stats, *path, "attack")
        yield from dangling([power.against], "stat", self.stats, *path, "against")
        yield from dangling([power.resisted_by], "stat", [*self.stats, NO_STAT], *path, "resisted_by")
        yield from dangling([power.mark], "trait", self.pack.traits, *path, "mark")
        yield from dangling(power.keywords, "keyword", self.pack.keywords, *path, "keywords")
        yield from self.conditions(power, ("inflict",), *path)

    def reaction(self, reaction: PackReaction, *path: Key) -> Faults:
        if not reaction.does_anything:
            yield path, "This reaction does nothing. Give it something to do, such as attack: true."
        if reaction.needs_other and reaction.after in _ALONE:
            yield (*path, "after"), f'After "{reaction.after}" there is nobody else to do that to.'
        if reaction.spill and reaction.after != "felling":
            yield (*path, "spill"), "Only a felling hit has damage left over. Use after: felling."
        if reaction.step and reaction.automatic:
            yield (*path, "automatic"), "A step can't be automatic, since somebody must choose the square."
        yield from self.conditions(reaction, ("gain", "inflict", "inflict_one_of"), *path)
        for key in ("stun", "heal", "temporary"):
            yield from self.figure(getattr(reaction, key), *path, key)
        yield from self.when(reaction.when, *path, "when")
        yield from self.when(reaction.unless, *path, "unless")

    def trait(self, name: str, trait: PackTrait, *path: Key) -> Faults:
        traits = self.pack.traits
        if trait.reactions and name == "opportunity-attack":
            yield path, f'"{name}" is a decision of its own. Give the trait another name.'
        if sum(each.attack for each in trait.reactions) > 1:
            yield (
                (*path, "reactions"),
                "Only one of a trait's reactions can attack. Make the other a trait of its own.",
            )
        if trait.reminder and not trait.text:
            yield path, 'A reminder needs its "text".'
        yield from dangling(trait.needs or (), "stat", self.stats, *path, "needs")
        yield from self.figure(trait.uses, *path, "uses")
        yield from dangling([trait.aura.gives] if trait.aura else [], "trait", traits, *path, "aura", "gives")
        yield from dangling(trait.widens, "trait", traits, *path, "widens")
        yield from dangling(
            trait.raises_uses, "trait or action", [*traits, *self.pack.actions], *path, "raises_uses"
        )
        for other, uses in trait.raises_uses.items():
            yield from self.figure(uses, *path, "raises_uses", other)
        for place, reaction in enumerate(trait.reactions):
            yield from self.reaction(reaction, *path, "reactions", place)

    def profile(self, profile: TowersSpec, *path: Key) -> Faults:
        pack = self.pack
        powers = [do for do, action in pack.actions.items() if action.kind == POWER]
        aspects = [each.aspect for each in (profile.skills or {}).values() if isinstance(each, Skill)]
        yield from dangling([profile.armor or None], "armor", pack.armor, *path, "armor")
        yield from dangling(profile.traits or (), "trait", pack.traits, *path, "traits")
        yield from dangling(profile.ranks or (), "trait", pack.traits, *path, "ranks")
        yield from dangling(profile.powers or (), "power", powers, *path, "powers")
        yield from dangling([profile.class_name or None], "class", pack.classes, *path, "class")
        behaviors = [*STANDING_BEHAVIORS, *pack.behaviors]
        yield from dangling([profile.behavior or None], "behavior", behaviors, *path, "behavior")
        yield from dangling(aspects, "stat", self.stats, *path, "skills")
        for stat in profile.stats or ():
            yield from dangling([stat], "stat", self.stats, *path, "stats", stat)
        if not isinstance(profile.weapons, dict):
            yield from dangling(profile.weapons or (), "weapon", pack.weapons, *path, "weapons")
            return
        for name, weapon in profile.weapons.items():
            own = CarriedWeapon(type=weapon) if isinstance(weapon, str) else weapon
            if own.type or own.damage is None:
                yield from dangling([own.type or name], "weapon", pack.weapons, *path, "weapons", name)
            yield from dangling(
                own.keywords or (), "keyword", pack.keywords, *path, "weapons", name, "keywords"
            )


def faults_in(pack: Pack, commands: Collection[str], kinds: Collection[str]) -> Faults:
    check = _Checker(pack, commands, kinds)
    for section, entries in pack.sections_with_effects.items():
        for name, entry in entries.items():
            for place, effect in enumerate(entry.effects):
                yield from check.effect(effect, section, name, "effects", place)
            if isinstance(entry, PackWeapon | PackArmor):
                yield from dangling(entry.keywords or (), "keyword", pack.keywords, section, name, "keywords")
            if isinstance(entry, PackWeapon) and entry.damage is None:
                yield (section, name), 'A weapon needs its "damage".'
            if isinstance(entry, PackAction):
                yield from check.action(name, entry, section, name)
            if isinstance(entry, PackTrait):
                yield from check.trait(name, entry, section, name)
            if isinstance(entry, PackCondition):
                yield from check.conditions(entry, ("ends_with",), section, name)
    for name, profile in pack.profiles.items():
        yield from check.profile(typed(profile, TowersSpec), "profiles", name)
    for name, each in pack.classes.items():
        yield from dangling(each.talents, "trait", pack.traits, "classes", name, "talents")
    for name, behavior in pack.behaviors.items():
        for key in given(behavior).keys() & CUNNING_KEYS if behavior.thinks == "plain" else ():
            yield (
                ("behaviors", name, key),
                "Only a cunning behavior can do this. Remove it, or thinks: plain.",
            )
        if behavior.near_post is not None and behavior.near_ward is not None:
            yield ("behaviors", name, "near_ward"), "It can stay near its post or its ward, but not both."
    for name in pack.stats.keys() & {*STATS, RANK, NO_STAT}:
        yield ("stats", name), f'"{name}" has a meaning already. Give the stat another name.'

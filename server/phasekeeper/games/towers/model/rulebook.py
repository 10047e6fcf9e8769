"""A pack, compiled: every entry has its name, and the effects for a situation are added up only once."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial

from msgspec.structs import replace

from phasekeeper.engine.records import typed
from phasekeeper.engine.text import Text, say, titled
from phasekeeper.games.shared.packs import label
from phasekeeper.games.towers.model.attack_sums import Matchup, Sums, sums_of
from phasekeeper.games.towers.model.circumstances import Circumstances, Facts, needs_facts
from phasekeeper.games.towers.model.effects import Effects, Source, added_up
from phasekeeper.games.towers.model.gear import UNARMED, Weapon
from phasekeeper.games.towers.model.pack import Pack, PackWeapon
from phasekeeper.games.towers.model.pack_actions import POWER, STANDING_ACTIONS, PackAction
from phasekeeper.games.towers.model.pack_behaviors import STANDING_BEHAVIORS, PackBehavior
from phasekeeper.games.towers.model.pack_effects import PackEntry
from phasekeeper.games.towers.model.pack_talents import PackTrait
from phasekeeper.games.towers.model.stats import RANK, Stats, figured, stats_in

#: The conditions that have taken hold, each with its X.
InForce = tuple[tuple[str, int], ...]
_FISTS = PackWeapon(name="Unarmed", damage=0, no_lethal=True, house=True)


def qualifies(stats: Stats, trait: PackTrait) -> bool:
    return not trait.needs or all(stats.of(stat) >= least for stat, least in trait.needs.items())


def _known_as(do: str, action: PackAction) -> tuple[str, ...]:
    is_power = action.kind == POWER
    classes = {
        "move": action.kind == "charge",
        "spell": is_power and action.mana,
        "attack-power": is_power and action.harms,
        "no-phases": not action.cost,
    }
    return (do, action.kind, *(name for name, applies in classes.items() if applies))


def _asks_for_facts(entry: PackEntry | PackWeapon) -> bool:
    return any(
        needs_facts(each.when) or needs_facts(each.unless) or RANK in stats_in(each.per)
        for each in entry.effects
    )


def _lets_guns_threaten(entry: PackEntry | PackWeapon) -> bool:
    return any("ranged-opportunity-attack" in effect.allow for effect in entry.effects)


class Rulebook:
    def __init__(self, pack: Pack) -> None:
        for do, standing in STANDING_ACTIONS.items():
            pack.actions.setdefault(do, typed(standing, PackAction))
        sections = pack.sections_with_effects
        for section in (*sections.values(), pack.modifiers, pack.classes):
            for key, entry in section.items():
                entry.name = label(key, entry.name)
        self.actions, self.weapons, self.armor = pack.actions, pack.weapons, pack.armor
        self.keywords, self.traits, self.conditions = pack.keywords, pack.traits, pack.conditions
        self.profiles, self._modifiers, self.classes = pack.profiles, pack.modifiers, pack.classes
        behaviors = typed(STANDING_BEHAVIORS, dict[str, PackBehavior]) | pack.behaviors
        self.behaviors = {key: replace(each, name=label(key, each.name)) for key, each in behaviors.items()}
        self.powers = {do: pack.actions[do] for do in self.of_kind(POWER)}
        self.usual_stats = Stats().changed({name: stat.default for name, stat in pack.stats.items()})
        #: The stats that are offered to lessen damage.
        self.resistances = list(dict.fromkeys(["ER", "IR", *pack.stats]))
        fists = pack.weapons.get(UNARMED, _FISTS)
        self.unarmed = Weapon(
            fists.name or titled(UNARMED), UNARMED, fists.attack or 0, fists.damage or 0, None, None,
            tuple(fists.keywords or ()), False, no_lethal=bool(fists.no_lethal),
        )  # fmt: skip
        #: By action, what `when: {action: …}` matches.
        self.known_as = {do: _known_as(do, action) for do, action in pack.actions.items()}
        self.last_band = 1
        while f"band-{self.last_band + 1}" in pack.modifiers:
            self.last_band += 1

        # These let a fight skip the work for what its pack doesn't have.
        traits = pack.traits.items()
        self.auras = frozenset(name for name, trait in traits if trait.aura)
        self.reactive = frozenset(name for name, trait in traits if trait.reactions)
        self.traits_ask_facts = frozenset(name for name, trait in traits if _asks_for_facts(trait))
        others = [
            entry for name, section in sections.items() if name != "traits" for entry in section.values()
        ]
        self.others_ask_facts = any(map(_asks_for_facts, others))
        entries = [*others, *pack.traits.values()]
        self.has_immunities = any(effect.immune for entry in entries for effect in entry.effects)
        self.has_opportunity_shots = any(map(_lets_guns_threaten, entries))
        priced = (name for name, trait in traits if trait.fate_cards or trait.extra_shots)
        watchful = (name for name, trait in traits if _lets_guns_threaten(trait))
        #: With these, a plan depends on more than the two who fight.
        self.intricate_traits = self.auras.union(self.traits_ask_facts, priced, watchful)
        self.others_are_intricate = self.others_ask_facts or any(map(_lets_guns_threaten, others))
        #: Without such talents, a blow changes no plan, unless it leaves a note of a condition or a defeat.
        self.minds_blows = bool(self.intricate_traits or self.reactive or self.others_are_intricate)
        self.has_fate = any(trait.fate_cards for trait in pack.traits.values())
        #: No action of the pack's takes more, with every trait called on.
        self.most_mana = max(action.mana for action in pack.actions.values()) + sum(
            trait.mana for trait in pack.traits.values()
        )

        self.effects = lru_cache(maxsize=2048)(self._effects)
        house = frozenset(name for name, weapon in {**pack.weapons, UNARMED: fists}.items() if weapon.house)
        self.sums: Callable[[Matchup], Sums] = lru_cache(2048)(partial(sums_of, house, pack.armor))
        self.modifier = lru_cache(maxsize=256)(self._modifier)
        self.quickest_first = cache(
            lambda *kinds: sorted(self.of_kind(*kinds), key=lambda do: pack.actions[do].cost)
        )

    def of_kind(self, *kinds: str) -> list[str]:
        return [do for do, action in self.actions.items() if action.kind in kinds]

    def condition_words(self, name: str, amount: int = 1, until: int | None = None) -> Text:
        words = self.conditions[name].name + (f" {amount}" if amount > 1 else "")
        return (
            words if until is None else say("{condition} until phase {phase}", condition=words, phase=until)
        )

    def _modifier(self, name: str, times: int = 1, source: str | None = None) -> Effects:
        """One row of the table of attack modifiers, or nothing if the pack has removed it."""
        row = self._modifiers.get(name)
        return added_up(
            [(row, f"{row.name} ({source})" if source else row.name, row.house, times)] if row else []
        )

    def _effects(
        self,
        traits: tuple[str, ...],
        stats: Stats,
        armor: str | None,
        conditions: InForce,
        action: tuple[str, ...],
        weapon: Weapon | None,
        uses: tuple[str, ...],
        facts: Facts,
    ) -> Effects:
        now = Circumstances(action, weapon, dict(conditions), facts)
        counted: set[str] = set()

        def sources(
            entry: PackEntry | PackWeapon | None, times: int = 1, rank: int = 1, in_play: bool = True
        ) -> Iterator[Source]:
            for effect in entry.effects if entry else ():
                if entry and (in_play or effect.always) and now.allow(effect.when, effect.unless):
                    if effect.once in counted:
                        continue
                    if effect.once:
                        counted.add(effect.once)
                    per = 1 if effect.per is None else figured(effect.per, stats, rank)
                    yield effect, entry.name, effect.house or entry.house, times * per

        found: list[Source] = []
        for name in traits:
            if qualifies(stats, trait := self.traits[name]):
                found += sources(
                    trait, 1, dict(facts.ranks).get(name, 1), name in uses or not trait.has_price
                )
        if armor:
            found += sources(self.armor[armor])
            found += (each for name in self.armor[armor].keywords for each in sources(self.keywords[name]))
        found += (each for name, amount in conditions for each in sources(self.conditions[name], amount))
        if action:
            found += sources(self.actions.get(action[0]))
        if action and weapon:
            found += sources(self.weapons.get(weapon.type))
            found += (each for name in weapon.keywords for each in sources(self.keywords[name]))
        return added_up(found)

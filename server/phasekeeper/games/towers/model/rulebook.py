"""A pack, compiled: every entry has its name, and the effects for a situation are added up only once."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial

from phasekeeper.engine.text import Text, say
from phasekeeper.games.shared.packs import label
from phasekeeper.games.towers.model.attack_sums import Matchup, Sums, sums_of
from phasekeeper.games.towers.model.effects import Effects, added_up
from phasekeeper.games.towers.model.gear import Weapon
from phasekeeper.games.towers.model.pack import Pack, PackEntry, PackTrait, PackWeapon, When
from phasekeeper.games.towers.model.specs import Stats

#: The conditions that have taken hold, each with its X.
InForce = tuple[tuple[str, int], ...]


def qualifies(stats: Stats, trait: PackTrait) -> bool:
    return not trait.needs or all(getattr(stats, stat) >= least for stat, least in trait.needs.items())


def _applies(when: When, action: tuple[str, ...], weapon: Weapon | None) -> bool:
    if when.action is not None and not any(name in when.action for name in action):
        return False
    if weapon is None:
        return when.weapon is None and when.range is None
    if when.range not in (None, "melee" if weapon.increment is None else "ranged"):
        return False
    return when.weapon is None or any(word in when.weapon for word in (weapon.type, *weapon.keywords))


class Rulebook:
    def __init__(self, pack: Pack) -> None:
        for section in (*pack.sections_with_effects.values(), pack.modifiers):
            for key, entry in section.items():
                entry.name = label(key, entry.name)
        self.actions, self.weapons, self.armor = pack.actions, pack.weapons, pack.armor
        self.keywords, self.traits, self.conditions = pack.keywords, pack.traits, pack.conditions
        self.profiles, self._modifiers = pack.profiles, pack.modifiers
        #: By action, what `when: {action: …}` matches. A charge is a move too.
        self.known_as = {
            do: (do, action.kind, "move") if action.kind == "charge" else (do, action.kind)
            for do, action in pack.actions.items()
        }
        #: No action of the pack's takes more.
        self.most_mana = max([action.mana for action in pack.actions.values()], default=0)
        self.last_band = 1
        while f"band-{self.last_band + 1}" in pack.modifiers:
            self.last_band += 1
        self.effects = lru_cache(maxsize=2048)(self._effects)
        self.sums: Callable[[Matchup], Sums] = lru_cache(2048)(partial(sums_of, pack.weapons, pack.armor))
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
    ) -> Effects:
        def entries() -> Iterator[tuple[PackEntry | PackWeapon | None, int]]:
            for name in traits:
                if ((trait := self.traits[name]).uses is None or name in uses) and qualifies(stats, trait):
                    yield trait, 1
            if armor:
                yield self.armor[armor], 1
                yield from ((self.keywords[name], 1) for name in self.armor[armor].keywords)
            yield from ((self.conditions[name], amount) for name, amount in conditions)
            if action:
                yield self.actions.get(action[0]), 1
            if action and weapon:
                yield self.weapons.get(weapon.type), 1
                yield from ((self.keywords[name], 1) for name in weapon.keywords)

        return added_up(
            (effect, entry.name, effect.house or entry.house, times)
            for entry, times in entries()
            if entry
            for effect in entry.effects
            if effect.when is None or _applies(effect.when, action, weapon)
        )

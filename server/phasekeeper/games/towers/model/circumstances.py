"""Whether an effect's `when` and `unless` hold."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from phasekeeper.engine.records import Frozen
from phasekeeper.games.towers.model.gear import Weapon
from phasekeeper.games.towers.model.pack_effects import When


class Facts(Frozen, frozen=True, cache_hash=True):
    """Beyond a combatant's traits and conditions. Few effects ask, so these are gathered only for those."""

    #: The other party's conditions and states, and the holder's marks on it.
    target: tuple[str, ...] = ()
    marked: tuple[str, ...] = ()
    holding: tuple[Weapon, ...] = ()
    #: The holder's rank in each of its traits.
    ranks: tuple[tuple[str, int], ...] = ()
    skill: str | None = None
    #: A power's type of mana, and the types that pay for it.
    school: str | None = None
    paid: tuple[str, ...] = ()


NO_FACTS = Facts()


def needs_facts(when: When | None) -> bool:
    return when is not None and any((when.target, when.marked, when.holding_only))


def _any_in(wanted: Collection[str] | None, found: Iterable[str | None]) -> bool:
    return wanted is None or any(each in wanted for each in found)


class Circumstances(NamedTuple):
    action: tuple[str, ...]
    weapon: Weapon | None
    conditions: Collection[str]
    facts: Facts

    def _match(self, when: When) -> bool:
        weapon, facts = self.weapon, self.facts
        return (
            _any_in(when.action, self.action)
            and _any_in(when.weapon, (weapon.type, *weapon.keywords) if weapon else ())
            and when.range in (None, weapon and ("melee" if weapon.increment is None else "ranged"))
            and _any_in(when.own, self.conditions)
            and _any_in(when.target, facts.target)
            and _any_in(when.marked, facts.marked)
            and _any_in(when.skill, (facts.skill,))
            and _any_in(when.school, (facts.school,))
            and _any_in(when.paid, facts.paid)
            and (
                when.holding_only is None or all(each.is_any_of(when.holding_only) for each in facts.holding)
            )
        )

    def allow(self, when: When | None, unless: When | None) -> bool:
        return (when is None or self._match(when)) and not (unless is not None and self._match(unless))

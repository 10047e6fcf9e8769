"""The state of a 99 Towers fight."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import field

from phasekeeper.engine.cards import Deck
from phasekeeper.engine.command import Command
from phasekeeper.engine.declaring import Amount, Square
from phasekeeper.engine.records import Frozen, Record
from phasekeeper.engine.state import Participant, State
from phasekeeper.games.towers.model.gear import Weapon
from phasekeeper.games.towers.model.options import TowersOptions
from phasekeeper.games.towers.model.results import Acted
from phasekeeper.games.towers.model.specs import Keepsake, Mark, PoolType, Skill, Temporary
from phasekeeper.games.towers.model.stats import Stats

GM_DECK = "gm"
PHASES_IN_A_ROUND = 10


class Condition(Frozen, frozen=True):
    amount: int
    #: The phases at whose start it takes hold and lapses. None for at once, and for never.
    starts: int | None
    until: int | None


class Combatant(Participant, kw_only=True):
    stats: Stats
    stun: int
    lethal: int
    mana: int
    size: int
    armor: str | None
    weapons: Mapping[str, Weapon]
    ammo: Mapping[str, int]
    traits: tuple[str, ...]
    conditions: Mapping[str, Condition]
    #: How often each limited trait or action has been used.
    used: Mapping[str, int]
    group: str | None
    reserve: bool
    latecomer: bool
    defeated: bool
    fate: str | None
    flat_footed: bool
    initiative: int | None
    #: What settles a shared phase, highest first: the initiative total, SS, then each tie flip.
    precedence: tuple[int, ...] = field(name="rank")
    #: Its phase on the clock. None while off it.
    next: int | None
    #: From `hold` until it acts: its place among those who held.
    held: int | None
    class_name: str | None = field(default=None, name="class")
    class_rank: int = 1
    #: The traits that its class gives it.
    talents: tuple[str, ...] = ()
    ranks: Mapping[str, int] = {}
    powers: tuple[str, ...] = ()
    skills: Mapping[str, Skill] = {}
    #: By type, as its profile gives it. The rest of `MANA` is untyped.
    mana_pool: Mapping[PoolType, int] = {}
    #: By type, how much was gone when it last paid. `mana` has the last word: see `rules/mana.py`.
    mana_spent: Mapping[PoolType, int] = {}
    #: Its profile gave no `MANA`, so that follows its pool.
    mana_follows_pool: bool = False
    fate_cards: int = 0
    spare: Mapping[str, int] = {}
    temporary: Temporary | None = None
    #: By the trait that made each.
    marks: Mapping[str, Mark] = {}
    #: It has been healed since it was defeated.
    tended: bool = False
    behavior: str | None = None
    post: Square | None = None
    guards: str | None = None

    @property
    def all_traits(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.talents + self.traits)) if self.talents else self.traits

    def rank_in(self, trait: str) -> int:
        return self.ranks.get(trait, self.class_rank if trait in self.talents else 1)

    @property
    def left(self) -> tuple[int, int]:
        """Its STUN and LETHAL, with any that is temporary."""
        more = self.temporary
        return (self.stun + more.stun, self.lethal + more.lethal) if more else (self.stun, self.lethal)

    @property
    def is_down(self) -> bool:
        return self.defeated

    @property
    def in_reserve(self) -> bool:
        return self.reserve

    @property
    def stands(self) -> bool:
        return not (self.defeated or self.reserve)

    @property
    def melee_weapons(self) -> list[str]:
        return [name for name, weapon in self.weapons.items() if weapon.increment is None]

    @property
    def throwable(self) -> list[str]:
        return [name for name, weapon in self.weapons.items() if weapon.thrown]

    @property
    def full_ammo(self) -> dict[str, int]:
        return {name: weapon.shots for name, weapon in self.weapons.items() if weapon.shots is not None}

    @property
    def full_spare(self) -> dict[str, int]:
        guns = self.weapons.items()
        return {name: gun.spare for name, gun in guns if gun.spare is not None and gun.shots is not None}


class StepAhead(Frozen, frozen=True, array_like=True):
    x: int
    y: int
    #: Of the whole move, up to and including this step.
    cost: Amount
    #: Those that it opens.
    doors: tuple[str, ...]
    #: Where this step changes it.
    elevation: Amount | None = None
    offset: tuple[float, float] | None = None


class Pending(Record):
    """An action under way, which an opportunity attack can pause."""

    command: Command[Any, Any]
    steps: Sequence[StepAhead]
    steps_provoke: bool
    deed_provokes: bool
    #: The enemies who have had their one offer.
    offered: Sequence[str]
    #: Its result so far.
    result: Acted


class Reaction(Frozen, frozen=True):
    """One that has been set off, and is still to be taken or declined."""

    actor: str
    trait: str
    #: Which of the trait's reactions it is.
    place: int
    #: The other party to the attack that set it off.
    other: str | None = None
    #: The STUN and LETHAL that a felling hit had left over.
    surplus: tuple[int, int] = (0, 0)
    #: The mana that the power cost, by type.
    paid: tuple[tuple[PoolType, int], ...] = ()


class HiddenTime(Frozen, frozen=True):
    """What the players haven't been told since the clock ran on to somebody hidden."""

    #: The last phase that they saw.
    since: int
    #: By combatant, its mana as they know it and as it is.
    mana: Mapping[str, tuple[int, int]]
    #: By combatant, the conditions that have run out.
    lapsed: Mapping[str, Mapping[str, Condition]]


class TowersState(State, kw_only=True):
    options: TowersOptions
    combatants: dict[str, Combatant] = {}
    started: bool = False
    phase: int = 0
    #: The phase of the latest action, which a latecomer counts from.
    latest_action: int = 0
    #: Whoever is up, then those whom a released holder has put behind itself.
    front: list[str] = []
    holding: list[str] = []
    #: The clock has stopped with nobody up, so that holders can answer.
    stopped: bool = False
    pending: Pending | None = None
    decks: dict[str, Deck] = {}
    #: By deck, the discards that only the GM has seen.
    unseen: dict[str, Sequence[str]] = {}
    #: By combatant, what it brought from its last fight, until `start` takes it up.
    carried: dict[str, Keepsake] = {}
    hidden_time: HiddenTime | None = None
    reactions: Sequence[Reaction] = ()
    #: All that the present action has set off, so that none comes round again.
    set_off: Sequence[Reaction] = ()
    #: It has finished its action, and stays up only until the reactions are settled.
    acted: str | None = None

    @property
    def up(self) -> str | None:
        return self.front[0] if self.front else None

    @property
    def round(self) -> int:
        return self.phase // PHASES_IN_A_ROUND + 1 if self.started else 0

    @property
    def released(self) -> list[str]:
        return [name for name in self.front if self.combatants[name].held is not None]

    @property
    def is_under_way(self) -> bool:
        """It has started, and nobody owes a decision."""
        return self.started and not self.waiting

    def deck_of(self, combatant: str) -> str:
        return combatant if self.combatants[combatant].kind == "pc" else GM_DECK

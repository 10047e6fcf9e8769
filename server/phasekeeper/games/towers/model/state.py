"""The state of a 99 Towers fight."""

from collections.abc import Mapping, Sequence
from typing import Any

from phasekeeper.engine.cards import Deck
from phasekeeper.engine.command import Command
from phasekeeper.engine.declaring import Amount
from phasekeeper.engine.records import Frozen, Record
from phasekeeper.engine.state import Participant, State
from phasekeeper.games.towers.model.gear import Weapon
from phasekeeper.games.towers.model.options import TowersOptions
from phasekeeper.games.towers.model.results import Acted
from phasekeeper.games.towers.model.specs import Keepsake, Stats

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
    rank: tuple[int, ...]
    #: Its phase on the clock. None while off it.
    next: int | None
    #: From `hold` until it acts: its place among those who held.
    held: int | None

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
    def full_ammo(self) -> dict[str, int]:
        return {name: weapon.shots for name, weapon in self.weapons.items() if weapon.shots is not None}


class StepAhead(Frozen, frozen=True, array_like=True):
    x: int
    y: int
    #: Of the whole move, up to and including this step.
    cost: Amount
    #: Those that it opens.
    doors: tuple[str, ...]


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

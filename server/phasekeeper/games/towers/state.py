"""The state of a 99 Towers fight."""

from typing import Any, NotRequired, TypedDict, cast

from phasekeeper.engine.cards import Deck
from phasekeeper.engine.context import Context
from phasekeeper.engine.values import Command, Json
from phasekeeper.games.shared.roster import Identity

GM_DECK = "gm"
PHASES_IN_A_ROUND = 10
#: What a combatant has where its profile is silent.
DEFAULT_STATS = {
    "N": 2,
    "SPD": 5,
    "PA": 2,
    "PD": 2,
    "PX": 0,
    "ER": 0,
    "SS": 0,
    "STUN": 10,
    "LETHAL": 5,
    "MANA": 0,
}
#: Each present value, with the stat that is its maximum.
POOLS = {"stun": "STUN", "lethal": "LETHAL", "mana": "MANA"}

DEFAULT_OPTIONS: Json = {
    "attack_tie": "attacker",
    "hearts": "each",
    "stun_per_heart": 0,
    "zero_cards": "keep-worst",
    "zero_card_hearts": "kept",
    "reshuffle": "when-empty",
    "earliest_phase": 0,
    "flat_footed": "all",
    "second_shot": "always",
    "two_gun_hearts": "first-hit",
    "defeat": "anyone",
    "door_cost": 0,
    "free_actions_hurt": True,
    "opportunity_attacks": True,
    "npc_opportunity_attacks": "ask",
}


class Weapon(TypedDict):
    name: str
    type: str
    attack: int
    damage: int
    #: None for a melee weapon.
    increment: int | None
    #: None if it needs no ammunition.
    shots: int | None
    keywords: list[str]
    off_hand: bool


class Condition(TypedDict):
    amount: int
    #: The phases at whose start it takes hold and lapses. None for at once, and for never.
    starts: int | None
    until: int | None


class Combatant(Identity):
    stats: dict[str, int]
    stun: int
    lethal: int
    mana: int
    size: int
    armor: str | None
    weapons: dict[str, Weapon]
    ammo: dict[str, int]
    traits: list[str]
    conditions: dict[str, Condition]
    #: How often each limited trait or action has been used.
    used: dict[str, int]
    group: str | None
    reserve: bool
    latecomer: bool
    defeated: bool
    fate: str | None
    flat_footed: bool
    initiative: int | None
    #: What settles a shared phase, highest first: the initiative total, SS, then each tie flip.
    rank: list[int]
    #: Its phase on the clock. None while off it.
    next: int | None
    #: From `hold` until it acts: its place among those who held.
    held: int | None


class Pending(TypedDict):
    """An action under way, which an opportunity attack can pause."""

    command: Command
    #: The steps still to take, each `[x, y, cost so far, doors to open]`.
    steps: list[list[Any]]
    steps_provoke: bool
    deed_provokes: bool
    #: The enemies who have had their one offer.
    offered: list[str]
    #: Its result so far.
    result: Json


class HiddenTime(TypedDict):
    """What the players haven't been told since the clock ran on to somebody hidden."""

    #: The last phase that they saw.
    since: int
    #: By combatant, its mana as they know it and as it is.
    mana: dict[str, list[int]]
    #: By combatant, the conditions that have run out.
    lapsed: dict[str, dict[str, Condition]]


class Fight(TypedDict):
    options: Json
    pack: Json
    combatants: dict[str, Combatant]
    waiting: list[Json]
    ended: bool
    started: bool
    phase: int
    #: The phase of the latest action, which a latecomer counts from.
    latest_action: int
    #: Whoever is up, then those whom a released holder has put behind itself.
    front: list[str]
    holding: list[str]
    #: The clock has stopped with nobody up, so that holders can answer.
    stopped: bool
    pending: Pending | None
    decks: dict[str, Deck]
    #: By deck, the discards that only the GM has seen.
    unseen: dict[str, list[str]]
    #: By combatant, what it brought from its last fight, until `start` takes it up.
    carried: dict[str, Json]
    hidden_time: NotRequired[HiddenTime]


def fight_of(context: Context) -> Fight:
    return context.state  # type: ignore[return-value]


def combatant_of(context: Context, combatant: str) -> Combatant:
    """Refuses one that the viewer doesn't know of."""
    return cast(Combatant, context.combatant(combatant))


def up(fight: Fight) -> str | None:
    return fight["front"][0] if fight["front"] else None


def stands(combatant: Combatant) -> bool:
    return not (combatant["defeated"] or combatant["reserve"])


def deck_of(fight: Fight, combatant: str) -> str:
    return combatant if fight["combatants"][combatant]["kind"] == "pc" else GM_DECK

"""What an encounter of battle moves keeps."""

from typing import Literal, NotRequired, TypedDict

from phasekeeper.engine.context import Context
from phasekeeper.engine.report import Term
from phasekeeper.games.shared.roster import Identity

SIZES = ("individual", "small", "medium", "large")
OUTCOMES = ("disperse", "hole-up", "bring-forward", "fight-back", "die")
FEATURES = ("precipice", "wall", "shifting-ground", "exposed-place", "overhang", "broken-ground")
BONUSES = ("roll", "armor", "position", "enemy-roll", "harm", "move")
#: The prey's starting position.
LEADS = {"same-room": 1, "in-sight": 2, "out-of-sight": 4}
ROLES = {
    "massacre": ("attackers", "victims"),
    "cat-and-mouse": ("players",),
    "hunters-chase": ("hunters", "prey"),
}
#: The moves that are played with terrain, points and positions, and what a PC rolls in each.
STATS = {"cat-and-mouse": "sharp", "hunters-chase": "hard"}
#: What each role can spend points on.
POINTS = {
    "players": ("hide", "high-ground", "shoot", "action"),
    "hunters": ("ground", "shoot-to-kill", "action"),
    "prey": ("ground", "take-cover", "tooth-and-claw", "action"),
}
ONCE = ("hide", "tooth-and-claw", "action")

Stage = Literal["terrain", "choosing", "resolving", "resolved"]


class Combatant(Identity):
    stats: dict[str, int]
    weapon_harm: int
    armor: int
    ap: bool
    size: str
    harm: int
    #: None leaves it to the options.
    harm_limit: int | None
    out: bool
    dead: bool
    #: Its points each round, while it is an NPC.
    budget: int
    #: The NPC that chooses, and takes harm, for this token.
    part_of: str | None
    position: int
    in_sight: bool


class Choice(TypedDict, total=False):
    want: str
    dread: str
    outcome: str
    points: dict[str, int]
    target: str
    description: str


class Terrain(TypedDict):
    features: list[str]
    description: str | None


class Bonus(TypedDict):
    actor: str
    bonus: str
    target: str | None
    description: str | None


class Round(TypedDict):
    """What lasts one round."""

    stage: Stage
    terrain: Terrain | None
    bonuses: list[Bonus]
    dice: dict[str, list[int]]
    #: Empty until the reveal.
    choices: dict[str, Choice]
    #: Massacre: who was given armor by a perk, the MC's open prompts, and whose deaths are to confirm.
    shielded: list[str]
    complications: dict[str, str]
    dying: list[str]
    #: Cat and mouse: shooters yet to fire, each breaker's followers, and the best position that withdrew.
    volleys: list[list[str]]
    breaks: dict[str, list[str]]
    withdrawn: int | None


class Battle(Round):
    move: str
    round: int
    roles: dict[str, list[str]]


class Beat(TypedDict):
    """One thing that happened, in a result's `beats`."""

    kind: str
    actor: NotRequired[str]
    target: NotRequired[str | None]
    amount: NotRequired[int]
    #: Where the actor then stands.
    position: NotRequired[int]
    terms: NotRequired[list[Term]]
    #: The harm put its target out.
    out: NotRequired[bool]
    description: NotRequired[str | None]
    #: Of a beat about a volley, or the whole battle.
    members: NotRequired[list[str]]


def new_round(move: str) -> Round:
    return {
        "stage": "terrain" if move in STATS else "choosing",
        "terrain": None,
        "bonuses": [],
        "dice": {},
        "choices": {},
        "shielded": [],
        "complications": {},
        "dying": [],
        "volleys": [],
        "breaks": {},
        "withdrawn": None,
    }


def combatants_of(context: Context) -> dict[str, Combatant]:
    found: dict[str, Combatant] = context.state["combatants"]
    return found


def battles_of(context: Context) -> dict[str, Battle]:
    found: dict[str, Battle] = context.state["battles"]
    return found

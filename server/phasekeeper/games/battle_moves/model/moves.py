"""The three moves: their names for things, and what each role can do."""

from typing import Literal

Move = Literal["massacre", "cat-and-mouse", "hunters-chase"]
#: A running gunfight has no rules here, but a battle can be handed over to one.
AnyMove = Literal[Move, "running-gunfight"]
Role = Literal["attackers", "victims", "players", "hunters", "prey"]
Stage = Literal["terrain", "choosing", "resolving", "resolved"]
Size = Literal["individual", "small", "medium", "large"]
Stat = Literal["hard", "sharp", "cool", "hot", "weird"]
Lead = Literal["same-room", "in-sight", "out-of-sight"]
Feature = Literal["precipice", "wall", "shifting-ground", "exposed-place", "overhang", "broken-ground"]
BonusKind = Literal["roll", "armor", "position", "enemy-roll", "harm", "move"]
VictimOutcome = Literal["disperse", "hole-up", "bring-forward", "fight-back", "die"]
Point = Literal[
    "hide", "high-ground", "shoot", "action", "ground", "shoot-to-kill", "take-cover", "tooth-and-claw"
]

#: The prey's starting position.
LEADS: dict[Lead, int] = {"same-room": 1, "in-sight": 2, "out-of-sight": 4}
ROLES: dict[Move, tuple[Role, ...]] = {
    "massacre": ("attackers", "victims"),
    "cat-and-mouse": ("players",),
    "hunters-chase": ("hunters", "prey"),
}
#: The moves that are played with terrain, points and positions, and the stat that a PC rolls in each.
ROLLED: dict[Move, Stat] = {"cat-and-mouse": "sharp", "hunters-chase": "hard"}
#: What each role can spend points on.
POINTS: dict[Role, tuple[Point, ...]] = {
    "players": ("hide", "high-ground", "shoot", "action"),
    "hunters": ("ground", "shoot-to-kill", "action"),
    "prey": ("ground", "take-cover", "tooth-and-claw", "action"),
}
ONCE: tuple[Point, ...] = ("hide", "tooth-and-claw", "action")

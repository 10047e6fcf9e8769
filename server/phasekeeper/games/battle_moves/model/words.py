"""What each name in the three moves is called, and what it does."""

from phasekeeper.engine.text import Text, say
from phasekeeper.games.battle_moves.model.moves import (
    AnyMove,
    BonusKind,
    Feature,
    Lead,
    Point,
    Role,
    Size,
    Stat,
    VictimOutcome,
)

MOVES: dict[AnyMove, Text] = {
    "massacre": say("Massacre"),
    "cat-and-mouse": say("Cat and mouse"),
    "hunters-chase": say("Hunter's chase"),
    "running-gunfight": say("Running gunfight"),
}
ROLES: dict[Role, Text] = {
    "attackers": say("Attackers"),
    "victims": say("Victims"),
    "players": say("Players"),
    "hunters": say("Hunters"),
    "prey": say("Prey"),
}
SIZES: dict[Size, Text] = {
    "individual": say("Individual"),
    "small": say("Small gang"),
    "medium": say("Medium gang"),
    "large": say("Large gang"),
}
STATS: dict[Stat, Text] = {"hard": say("Hard"), "sharp": say("Sharp")}
LEADS: dict[Lead, Text] = {
    "same-room": say("In the same room"),
    "in-sight": say("In sight"),
    "out-of-sight": say("Out of sight"),
}
FEATURES: dict[Feature, Text] = {
    "precipice": say("Precipice"),
    "wall": say("Wall"),
    "shifting-ground": say("Shifting ground"),
    "exposed-place": say("Exposed place"),
    "overhang": say("Overhang"),
    "broken-ground": say("Broken ground"),
}
BONUSES: dict[BonusKind, Text] = {
    "roll": say("+1 to the roll"),
    "armor": say("+1 armor"),
    "position": say("+1 position"),
    "enemy-roll": say("−1 to an enemy's roll"),
    "harm": say("+1 harm"),
    "move": say("A move, narrated"),
}
BUDGETS: dict[int, Text] = {
    1: say("Weak, scared, noisy or badly led"),
    2: say("Ordinary"),
    3: say("Fearless, fanatical, uncanny or drilled"),
}
OUTCOMES: dict[VictimOutcome, Text] = {
    "disperse": say("Disperse"),
    "hole-up": say("Hole up"),
    "bring-forward": say("Bring forward"),
    "fight-back": say("Fight back"),
    "die": say("Die"),
}
#: For attackers, then for victims.
OUTCOME_MEANINGS: dict[VictimOutcome, Text] = {
    "disperse": say("They scatter and run."),
    "hole-up": say("They get into shelter."),
    "bring-forward": say("They hand over what you came for."),
    "fight-back": say("They turn on you."),
    "die": say("They fall where they stand."),
}
OUTCOME_HINTS: dict[VictimOutcome, Text] = {
    "disperse": say("Scatter and run. Unless all do, something is lost or carried off."),
    "hole-up": say("Get into shelter. Unless all do, the hiding place has a flaw."),
    "bring-forward": say(
        "Hand over what they came for. Unless all do, you have it, or draw eyes to whoever has."
    ),
    "fight-back": say("If all do, the massacre ends. If not, take +1 harm and pick a perk."),
    "die": say("If all do, the MC confirms the deaths. If not, take +1 harm."),
}
#: What the MC is asked when the victims differ.
COMPLICATIONS: dict[VictimOutcome, Text] = {
    "disperse": say("What is lost, or carried off?"),
    "hole-up": say("What is the flaw in the hiding place?"),
    "bring-forward": say("Do they have the thing, or draw eyes to whoever has?"),
}
POINTS: dict[Point, Text] = {
    "hide": say("Hide"),
    "high-ground": say("High ground"),
    "shoot": say("Shoot"),
    "ground": say("Ground"),
    "shoot-to-kill": say("Shoot to kill"),
    "take-cover": say("Take cover"),
    "tooth-and-claw": say("Tooth and claw"),
    "action": say("Action"),
}
POINT_HINTS: dict[Point, Text] = {
    "hide": say("Out of sight for the round. If you shoot too, pay 2 position or be seen."),
    "high-ground": say("+1 position each. The highest shoots last, and may withdraw unfollowed."),
    "shoot": say("Harm one target, +1 for each further point. If they are out of sight, lose 1 position."),
    "ground": say("+1 position each."),
    "shoot-to-kill": say("+1 harm each, for all the hunters."),
    "take-cover": say("+1 armor each, for all the prey."),
    "tooth-and-claw": say("Harm a hunter at your position. You may drop back 1 to reach one."),
    "action": say("Do one short thing of your own, and narrate it."),
}

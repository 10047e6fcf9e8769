"""The bounds on a fight, all well above real play."""

COMBATANTS = 200
CARDS_IN_A_FLIP = 26
DICE_IN_A_ROLL = 100
PATH_LENGTH = 500
#: How far reach is drawn, and a charge finds its own square. A longer move can still be given.
SPACES_SURVEYED = 40
#: The radius or length of an area, and the longest push or free step.
AREA = 40
#: Those that one action can set off, counting the reactions to them.
REACTIONS = 100
#: The largest stat, cost or modifier.
NUMBER = 10_000
NAME_LENGTH = 200
TEXT_LENGTH = 2_000
#: A virtual tabletop's saved profile, as text.
PROFILE_LENGTH = 100_000
#: Entries in one list or mapping of a command, a combatant or a pack.
ENTRIES = 1_000

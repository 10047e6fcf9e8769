"""The files and commands of 99 Towers."""

from phasekeeper.analysis.attack_odds import with_odds
from phasekeeper.formats.common import COMMON_DEFAULTS
from phasekeeper.formats.game import Game
from phasekeeper.formats.towers.combatant import Combatant, Keepsake, Options
from phasekeeper.formats.towers.commands import COMMANDS, action_shape
from phasekeeper.formats.towers.pack import PACK, check_pack
from phasekeeper.games.towers import RULES
from phasekeeper.games.towers.state import DEFAULT_OPTIONS

_OPTIONAL_KEYS = """
    action amended amends ammo armor attack band carried causes changes cost decks defense_flip disclosed entered fell
    from group initiative kept lethal lost mana moved next notes odds opportunity_attacks overruled path paused
    phases profile provokes reshuffled resumed shots spare stats stopped_by stun target text ties traits used
    weapon weapons
"""

GAME = Game(
    rules=with_odds(RULES),
    package="phasekeeper.games.towers",
    options=Options(),
    default_options=COMMON_DEFAULTS | DEFAULT_OPTIONS,
    combatant=Combatant(),
    pack=PACK,
    commands=COMMANDS,
    check_pack=check_pack,
    action_shape=action_shape,
    keepsake=Keepsake,
    optional_keys=frozenset(_OPTIONAL_KEYS.split()),
)

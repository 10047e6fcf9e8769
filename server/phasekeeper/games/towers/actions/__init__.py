"""One file an action. A line here registers it, and they are offered in this order."""

# isort: skip_file
# ruff: noqa: F401

from .simple import Simple
from .attack import Attack
from .move import Move
from .charge import Charge
from .power import Power
from .speak import Speak
from .reload import Reload
from .shake_off import ShakeOff
from .use_door import UseDoor
from .other import Other
from .opportunity_attack import OpportunityAttack
from .react import React
from .decline import Decline
from .hold import Hold
from .defer import Defer
from .release import Release
from .advance import Advance
from .force_delay import ForceDelay
from .join import Join
from .ambush import Ambush
from .skill_flip import SkillFlip
from .start import Start
from .reshuffle import Reshuffle
from .amend import Amend
from .correct import Correct
from .set_behavior import SetBehavior
from .give_up import GiveUp
from .damage import Damage
from .heal import Heal
from .add_condition import AddCondition
from .end_condition import EndCondition
from .add import Add
from .remove import Remove
from .end import End
from .fate import Fate

"""Losing and regaining STUN and LETHAL, and defeat."""

from phasekeeper.engine import waiting
from phasekeeper.games.towers.model.notes import Defeated, Regained
from phasekeeper.games.towers.model.options import TowersOptions
from phasekeeper.games.towers.model.specs import Temporary
from phasekeeper.games.towers.model.state import Combatant
from phasekeeper.games.towers.rules import clock, triggers
from phasekeeper.games.towers.rules.context import Play


def is_beaten(options: TowersOptions, kind: str, stun: int, lethal: int) -> bool:
    if options.defeat == "npcs-only":
        return kind == "npc" and stun <= 0
    return stun <= 0 or lethal <= 0


def is_spent(options: TowersOptions, combatant: Combatant) -> bool:
    return is_beaten(options, combatant.kind, *combatant.left)


def defeat(play: Play, actor: str) -> None:
    play.state.combatants[actor].defeated = True
    clock.place(play.state, actor, None)
    waiting.excuse(play, actor)


def fall(play: Play, actor: str) -> None:
    """Defeats one who is spent, unless a reaction may yet save it."""
    combatant = play.state.combatants[actor]
    if combatant.defeated or not is_spent(play.state.options, combatant):
        return
    if not (play.state.reactions and triggers.is_falling(play, actor)):
        defeat(play, actor)
        play.notes.append(Defeated(actor))


def _past_temporary(combatant: Combatant, more: Temporary, stun: int, lethal: int) -> tuple[int, int]:
    left = Temporary(max(more.stun - stun, 0), max(more.lethal - lethal, 0))
    combatant.temporary = left if left.stun or left.lethal else None
    return max(stun - more.stun, 0), max(lethal - more.lethal, 0)


def wound(play: Play, actor: str, stun: int, lethal: int) -> None:
    combatant = play.state.combatants[actor]
    if combatant.temporary:
        stun, lethal = _past_temporary(combatant, combatant.temporary, stun, lethal)
    if stun := stun if stun < combatant.stun else combatant.stun:
        combatant.stun -= stun
        play.spent.append((actor, "stun_lost", stun))
    if lethal := lethal if lethal < combatant.lethal else combatant.lethal:
        combatant.lethal -= lethal
        play.spent.append((actor, "lethal_lost", lethal))
    if not (combatant.stun and combatant.lethal):
        if play.pack.reactive and is_spent(play.state.options, combatant):
            triggers.set_off(play, ("falling",), triggers.about(actor))
        fall(play, actor)


def regain(play: Play, actor: str, stun: int, lethal: int = 0) -> tuple[int, int]:
    """Up to its maxima. That doesn't undo a defeat. Gives how much it was."""
    me = play.state.combatants[actor]
    stun, lethal = (
        max(min(stun, me.stats.STUN - me.stun), 0),
        max(min(lethal, me.stats.LETHAL - me.lethal), 0),
    )
    if stun or lethal:
        me.stun, me.lethal, me.tended = me.stun + stun, me.lethal + lethal, me.defeated
        play.notes.append(Regained(actor, stun, lethal))
    return stun, lethal

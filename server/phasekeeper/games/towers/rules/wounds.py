"""Losing and regaining STUN and LETHAL, and defeat."""

from phasekeeper.engine import waiting
from phasekeeper.games.towers.model.notes import Defeated, Regained
from phasekeeper.games.towers.model.options import TowersOptions
from phasekeeper.games.towers.rules import clock
from phasekeeper.games.towers.rules.context import Play


def is_beaten(options: TowersOptions, kind: str, stun: int, lethal: int) -> bool:
    if options.defeat == "npcs-only":
        return kind == "npc" and stun <= 0
    return stun <= 0 or lethal <= 0


def defeat(play: Play, actor: str) -> None:
    play.state.combatants[actor].defeated = True
    clock.place(play.state, actor, None)
    waiting.excuse(play, actor)


def wound(play: Play, actor: str, stun: int, lethal: int) -> None:
    combatant = play.state.combatants[actor]
    if stun := stun if stun < combatant.stun else combatant.stun:
        combatant.stun -= stun
        play.spent.append((actor, "stun_lost", stun))
    if lethal := lethal if lethal < combatant.lethal else combatant.lethal:
        combatant.lethal -= lethal
        play.spent.append((actor, "lethal_lost", lethal))
    if not combatant.defeated and is_beaten(
        play.state.options, combatant.kind, combatant.stun, combatant.lethal
    ):
        defeat(play, actor)
        play.notes.append(Defeated(actor))


def regain(play: Play, actor: str, most: int) -> None:
    combatant = play.state.combatants[actor]
    if (regained := min(most, combatant.stats.STUN - combatant.stun)) > 0:
        combatant.stun += regained
        play.notes.append(Regained(actor, regained))

"""Losing STUN and LETHAL, and defeat."""

from phasekeeper.engine import waiting
from phasekeeper.games.towers import clock
from phasekeeper.games.towers.effects import Effect
from phasekeeper.games.towers.play import Play
from phasekeeper.games.towers.state import Combatant, Fight


def is_beaten(fight: Fight, combatant: Combatant) -> bool:
    if fight["options"]["defeat"] == "npcs-only":
        return combatant["kind"] == "npc" and combatant["stun"] <= 0
    return combatant["stun"] <= 0 or combatant["lethal"] <= 0


def defeat(play: Play, actor: str) -> None:
    play.context.update(actor, defeated=True)
    clock.place(play, actor, None)
    waiting.excuse(play.context, actor)


def wound(play: Play, actor: str, stun: int, lethal: int) -> None:
    combatant = play[actor]
    play.context.update(
        actor, stun=max(combatant["stun"] - stun, 0), lethal=max(combatant["lethal"] - lethal, 0)
    )
    if not combatant["defeated"] and is_beaten(play.fight, play[actor]):
        defeat(play, actor)
        play.note("defeated", actor)


def suffer(play: Play, actor: str, effects: list[Effect]) -> None:
    """What an action costs someone who is bleeding or burning."""
    for does, cause, _, times in effects:
        if "lose_stun" in does or "lose_lethal" in does:
            stun, lethal = does.get("lose_stun", 0) * times, does.get("lose_lethal", 0) * times
            play.note("suffered", actor, cause=cause, stun=stun, lethal=lethal)
            wound(play, actor, stun, lethal)

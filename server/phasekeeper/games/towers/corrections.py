"""The GM's last word: values, the clock, who is in the fight, the decks, and the end."""

from phasekeeper.engine import waiting
from phasekeeper.engine.refusal import Refusal, unknown
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Command, Json, Result
from phasekeeper.games.shared import corrections, roster
from phasekeeper.games.shared.corrections import corrected, fields_of
from phasekeeper.games.towers import clock, flips, initiative, wounds
from phasekeeper.games.towers.actions import resume
from phasekeeper.games.towers.carry_over import bring_along, keepsakes
from phasekeeper.games.towers.combatants import check_id, checked_fields, ensure_deck, recruit
from phasekeeper.games.towers.movement import body
from phasekeeper.games.towers.opportunity import provoked
from phasekeeper.games.towers.play import Play
from phasekeeper.games.towers.state import combatant_of, deck_of, stands

_CLOCKWORK = ("rank", "held", "latecomer")


def _settle(play: Play) -> Result:
    """After a correction: drops offers that no longer stand, and gets the fight moving again."""
    context, pending = play.context, play.fight["pending"]
    if pending:
        actor = pending["command"]["actor"]
        able = provoked(context, actor, body(play[actor]), ()) if play[actor]["at"] else []
        for owed in play.fight["waiting"]:
            if owed["actor"] not in able:
                waiting.excuse(context, owed["actor"])
    resumed = resume(play)
    clock.move_on(play, play.fight["stopped"])
    return resumed


def _cut_short(play: Play, actor: str) -> None:
    """A paused mover whom the GM puts elsewhere stays there."""
    pending = play.fight["pending"]
    if pending and pending["command"]["actor"] == actor:
        play.context.put(("pending", "steps"), [])


def _reschedule(play: Play, actor: str, stood: bool, phase: int | None) -> Result:
    """Puts the clock right for a combatant whose values have just been set. `phase` is its new `next`."""
    combatant, fight = play[actor], play.fight
    if phase is not None and phase < fight["phase"]:
        raise Refusal("invalid", say("The clock is already on phase {phase}.", phase=fight["phase"]))
    if stood and not stands(combatant):
        waiting.excuse(play.context, actor)
        clock.place(play, actor, None)
    if not (fight["started"] and stands(combatant)):
        # Kept for when it starts or joins.
        if phase is not None and not combatant["defeated"]:
            play.context.update(actor, next=phase)
        return {}
    if not stood and phase is None:
        phase = combatant["next"]
    if not combatant["rank"]:
        return initiative.bring_in(play, actor, phase)
    if not stood or phase not in (None, combatant["next"]):
        clock.place(play, actor, max(phase or 0, fight["phase"]))
    return {"ties": initiative.break_ties(play)}


def set_values(play: Play, command: Command) -> Result:
    context, actor = play.context, command["actor"]
    before = combatant_of(context, actor)
    values = fields_of(command) | checked_fields(play.fight, command, before)
    values.pop("next", None)
    if "used" in values:
        values["used"] = before["used"] | values["used"]
    context.update(actor, **values)
    after = play[actor]
    check_id(actor, after["kind"])
    ensure_deck(context, deck_of(play.fight, actor))
    if "defeated" not in command and (before["stun"], before["lethal"]) != (after["stun"], after["lethal"]):
        context.update(actor, defeated=wounds.is_beaten(play.fight, after))
    if after["initiative"] is not None and (
        "initiative" in command or before["stats"]["SS"] != after["stats"]["SS"]
    ):
        context.update(actor, rank=[after["initiative"], after["stats"]["SS"]])
    if after["at"] != before["at"]:
        _cut_short(play, actor)
    scheduled = _reschedule(play, actor, stands(before), command.get("next"))
    result = corrected(context, actor, dict(before))
    changes = [change for change in result["changes"] if change["field"] not in _CLOCKWORK]
    return scheduled | result | {"changes": changes} | _settle(play)


def add(play: Play, command: Command) -> Result:
    actor = command["actor"]
    result = corrections.add(play.context, command, recruit)
    ensure_deck(play.context, deck_of(play.fight, actor))
    if "carried" in command and play[actor]["kind"] == "pc":
        bring_along(play, actor, command["carried"])
    if play.fight["started"] and stands(play[actor]):
        result = initiative.bring_in(play, actor, play[actor]["next"])
    return result | _settle(play)


def remove(play: Play, command: Command) -> Result:
    context, actor = play.context, command["actor"]
    combatant_of(context, actor)
    clock.place(play, actor, None)
    pending = play.fight["pending"]
    if pending and pending["command"]["actor"] == actor:
        context.put(("pending",), None)
        context.put(("waiting",), [])
    return roster.dismiss(context, actor) | _settle(play)


def ambush(play: Play, command: Command) -> Result:
    actor = command["actor"]
    combatant = combatant_of(play.context, actor)
    waiting.require_none(play.context)
    if not play.fight["started"] or combatant["defeated"]:
        raise Refusal("not-allowed", say("Only someone standing in a started fight can ambush."))
    play.context.update(actor, hidden=False, reserve=False)
    result: Result = (
        {"actor": actor} if combatant["rank"] else initiative.bring_in(play, actor, play.fight["phase"])
    )
    clock.place(play, actor, None)
    clock.put_up(play, actor)
    return result


def reshuffle(play: Play, command: Command) -> Result:
    decks = play.fight["decks"]
    if "deck" in command and command["deck"] not in decks:
        raise unknown(say("deck"), command["deck"], decks)
    chosen = [command["deck"]] if "deck" in command else list(decks)
    if command.get("keep_discards"):
        flips.reshuffle_unseen(play.context, chosen)
        return {"decks": chosen, "keep_discards": True}
    for deck in chosen:
        flips.reshuffle(play.context, deck, [])
    return {"decks": chosen}


def fate(play: Play, command: Command) -> Result:
    """Dead or wounded is narration: it holds nothing up, and only the GM can say it of a PC or a major NPC."""
    target = combatant_of(play.context, command["target"])
    if not target["defeated"] or not (target["kind"] == "npc" or play.context.is_gm):
        raise Refusal("not-allowed", say("Only a defeated NPC's fate can be told."))
    play.context.update(command["target"], fate=command["fate"])
    return {"target": command["target"], "fate": command["fate"]}


def end(play: Play, command: Command) -> Result:
    closing: Json = {
        "ended": True,
        "front": [],
        "holding": [],
        "stopped": False,
        "pending": None,
        "waiting": [],
    }
    for key, value in closing.items():
        play.context.put((key,), value)
    kept = keepsakes(play.context.state)
    combatants = play.fight["combatants"]
    return {
        "kept": {name: kept[each["character"]] for name, each in combatants.items() if each["kind"] == "pc"}
    }

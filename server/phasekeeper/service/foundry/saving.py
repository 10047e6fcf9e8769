"""A correction made in the fight goes into the token's saved profile too, and so lasts.

It is one command with the correction, so one undo takes back both. The next sync writes it to Foundry.
"""

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json, pick
from phasekeeper.formats.lasting import corrected_spec, lasting_fields
from phasekeeper.service.foundry.later_entries import LaterEntries
from phasekeeper.service.foundry.profiles import as_kept, kept_by
from phasekeeper.service.foundry.stamps import digest
from phasekeeper.service.live_encounter import Completed, LiveEncounter

#: Marks the saved profiles that corrections made. Each is one character's, where others may be a whole crowd's.
_CORRECTED_NOTE = "foundry-corrected"


def _mark(combatant: Json) -> str:
    return digest(combatant["character"], combatant.get("external_profile"))


def has_corrected_profile(live: LiveEncounter, combatant: Json) -> bool:
    return _mark(combatant) in (live.note(_CORRECTED_NOTE) or {})


def _lasting_changes(live: LiveEncounter, command: Json, spelt: Json) -> Json:
    """Found by trying the command, since a form sends more than was changed, and `+2` is no value to save."""
    encounter, actor = live.encounter, command["actor"]
    if not (named := sorted(lasting_fields(live.game, encounter.state["pack"]) & command.keys())):
        return {}
    try:
        states = encounter.state, encounter.decide(spelt).state
    except Refusal:
        # It is about to be refused in earnest.
        return {}
    before, after = (encounter.rules.profile_values(state["combatants"][actor]) for state in states)
    changes = {name: after.get(name) for name in named if after.get(name) != before.get(name)}
    if "stats" in changes:
        changes["stats"] = {
            name: to for name, to in after["stats"].items() if to != before["stats"].get(name)
        }
    # The fight holds a weapon's figures, where a profile names its type.
    return changes | pick(command, "weapons") if "weapons" in changes else changes


def with_saved_profile(live: LiveEncounter, later: LaterEntries, command: Json) -> Completed:
    """For a client's command. What a sync takes from a sheet is no correction to a profile."""
    spelt = later.spelt_out(command)
    combatant = live.encounter.state["combatants"].get(command["actor"]) if command["do"] == "set" else None
    if not (combatant and combatant["external_id"]) or "external_profile" in command:
        return Completed(spelt)
    if (saved := kept_by(combatant)) is None or not (changes := _lasting_changes(live, command, spelt)):
        return Completed(spelt)
    if not (kept := as_kept(corrected_spec(saved, later.by_type(changes)))):
        return Completed(spelt, [say("This is for this fight only: the profile is too long to save.")])
    marks = (live.note(_CORRECTED_NOTE) or {}) | {_mark(combatant | kept): True}
    return Completed(
        spelt | kept, [say("Saved in the profile, for later fights too.")], {_CORRECTED_NOTE: marks}
    )

"""Gives the fight the edits that were made in Foundry, as the GM's corrections."""

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json, pick
from phasekeeper.service.foundry.comparison import KEPT_PROFILE, Comparison, is_on_sheet
from phasekeeper.service.foundry.judging import ask
from phasekeeper.service.foundry.places import as_given
from phasekeeper.service.foundry.profiles import as_kept, kept_by
from phasekeeper.service.foundry.sheets import max_of
from phasekeeper.service.foundry.stamps import digest, nested


def take_edits(compared: Comparison) -> None:
    """As one `set`. If that is refused, each edit is tried alone, so that a bad one costs the others nothing."""
    if len(compared.taken) > 1 and not _take(compared, compared.taken):
        return
    for field in compared.taken:
        if not (refusal := _take(compared, [field])):
            continue
        if is_on_sheet(field):
            ask(compared, field, "refused")
        name, cause = compared.combatant["name"], compared.exchange.cause_of(refusal)
        compared.exchange.tell(say("The change to {name} wasn't taken. {reason}", name=name, reason=cause))


def _take(compared: Comparison, fields: list[str]) -> Refusal | None:
    values = {field: compared.meant(field) for field in fields if field != "profile"}
    given = as_given(dict(values), compared.exchange.pixels)
    for name, track in compared.tracks.items():
        if max_of(name) in given and track.max_field:
            given[track.max_field] = given.pop(max_of(name))
            # The rules would fill a full track to its new maximum, which the sheet doesn't say.
            given.setdefault(name, compared.held[name])
    edits = {field: [compared.stamp_digest(field), compared.shown[field]] for field in fields}
    changes = _profile_changes(compared) if "profile" in fields else {}
    if "external_profile" in changes:
        edits[KEPT_PROFILE] = [compared.stamp_digest(KEPT_PROFILE), digest(changes["external_profile"])]
    if not (given or changes):
        return None
    elsewhere = any(is_on_sheet(field) and compared.is_from_another_fight(field) for field in fields)
    remarks = [say("From the sheet, which another fight has changed.")] if elsewhere else []
    command = nested(given, changes) | {"do": "set", "actor": compared.actor}
    if refusal := compared.exchange.take(compared.token, edits, command, remarks):
        return refusal
    for field, value in values.items():
        compared.note_change(field, compared.held.get(field), value)
    return None


def _profile_changes(compared: Comparison) -> Json:
    before, profile = compared.stamped.get("profile"), compared.profile or {}
    if not isinstance(before, dict):
        return {}
    encounter = compared.exchange.encounter
    form = encounter.rules.forms(encounter.state["pack"])["profile"]
    counts = {each["name"]: each["default"] for each in form if "counts" in each}
    emptied = {
        key: counts.get(key, None if isinstance(value, str | None) else type(value)())
        for key, value in pick(encounter.rules.profile_values(compared.combatant), *before).items()
        if key not in profile and key not in compared.held
    }
    if "height" in before and "height" not in profile:
        emptied["height"] = compared.token.height
    changed = {key: value for key, value in profile.items() if before.get(key) != digest(value)}
    return emptied | changed | as_kept(compared.token.sent["profile"])


def settle_maxima(compared: Comparison) -> None:
    """The fight goes by the sheet's maximum. Where the profile has another, the GM is asked which to mend."""
    exchange, token = compared.exchange, compared.token
    for name, track in compared.tracks.items():
        most = compared.shown.get(max_of(name))
        if not (track.max_field and compared.profile and most == track.max) or compared.is_edited("profile"):
            continue
        fresh = exchange.recruiter.fresh(compared.profile)
        if not fresh or name not in fresh["tracks"] or (wanted := fresh["tracks"][name].max) in (None, most):
            continue
        keep = exchange.ask(
            digest(token.uuid, name, most, wanted),
            "maximum",
            token.uuid,
            say(
                "{name}'s maximum {what} is {sheet} on the sheet, but {profile} in the profile.",
                name=compared.combatant["name"],
                what=track.label,
                sheet=str(most),
                profile=str(wanted),
            ),
            say("Use the sheet's: {value}", value=str(most)),
            say("Use the profile's: {value}", value=str(wanted)),
        )
        if keep:
            saved = kept_by(exchange.encounter.state["combatants"][compared.actor]) or token.sent["profile"]
            mended = (
                as_kept(nested({track.max_field: most}, saved))
                if keep == "foundry"
                else nested({track.max_field: wanted})
            )
            exchange.attempt(mended | {"do": "set", "actor": compared.actor})

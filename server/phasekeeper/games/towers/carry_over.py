"""From fight to fight: what a PC keeps."""

from typing import cast

from phasekeeper.engine.cards import discards
from phasekeeper.engine.text import Text, listed, say
from phasekeeper.engine.values import Json, State
from phasekeeper.games.towers import wounds
from phasekeeper.games.towers.conditions import conditions_from
from phasekeeper.games.towers.flips import reshuffle
from phasekeeper.games.towers.play import Play
from phasekeeper.games.towers.state import POOLS, Combatant, Fight
from phasekeeper.games.towers.view import tracks, values_of


def _lasting_conditions(fight: Fight, combatant: Combatant) -> Json:
    """Phases are counted from the fight's end. What lasts only until a next turn is left behind."""

    def from_now(phase: int | None) -> int | None:
        return None if phase is None else max(phase - fight["phase"], 0)

    return {
        name: {"amount": each["amount"], "starts": from_now(each["starts"]), "until": from_now(each["until"])}
        for name, each in combatant["conditions"].items()
        if "until" not in fight["pack"]["conditions"][name]
    }


def keepsakes(state: State) -> dict[str, Json]:
    fight = cast(Fight, state)
    # A fight that ends unstarted has not taken up what was carried, and must not wipe it.
    return {
        combatant["character"]: {
            "stun": combatant["stun"],
            "lethal": combatant["lethal"],
            "mana": combatant["mana"],
            "ammo": combatant["ammo"],
            "conditions": _lasting_conditions(fight, combatant),
            "discards": discards(fight["decks"][name]),
        }
        | fight["carried"].get(name, {})
        for name, combatant in fight["combatants"].items()
        if combatant["kind"] == "pc"
    }


def _kept_values(combatant: Combatant, kept: Json) -> Json:
    """The profile may have changed between fights, so only what still fits it is restored."""
    values: Json = {
        pool: min(kept[pool], combatant["stats"][stat]) for pool, stat in POOLS.items() if pool in kept
    }
    if "ammo" in kept:
        full = {weapon: combatant["weapons"][weapon]["shots"] or 0 for weapon in combatant["ammo"]}
        values["ammo"] = {
            weapon: min(kept["ammo"].get(weapon, shots), shots) for weapon, shots in full.items()
        }
    return values


def _restore(play: Play, name: str, kept: Json, with_discards: bool) -> None:
    combatant, known = play[name], play.fight["pack"]["conditions"]
    lasting = {key: details for key, details in kept.get("conditions", {}).items() if key in known}
    play.context.update(
        name,
        **_kept_values(combatant, kept),
        conditions=combatant["conditions"] | conditions_from(play.fight, lasting),
    )
    if kept.keys() & {"stun", "lethal"} and wounds.is_beaten(play.fight, play[name]):
        wounds.defeat(play, name)
    if with_discards and kept.get("discards") and name in play.fight["decks"]:
        reshuffle(play.context, name, kept["discards"])


def _rest(play: Play, name: str) -> None:
    combatant = play[name]
    play.context.update(
        name,
        **{pool: combatant["stats"][stat] for pool, stat in POOLS.items()},
        ammo={weapon: combatant["weapons"][weapon]["shots"] for weapon in combatant["ammo"]},
        defeated=False,
    )


def _carried(fight: Fight) -> dict[str, Json]:
    return {name: kept for name, kept in fight["carried"].items() if name in fight["combatants"]}


def healed_by_rest(fight: Fight) -> dict[str, Text]:
    """By PC, what a rest would change, such as `STUN 9 → 24`."""
    healed = {}
    for name, kept in _carried(fight).items():
        combatant = fight["combatants"][name]
        values = values_of(cast(Combatant, combatant | _kept_values(combatant, kept)))
        changes: list[Text] = [
            say("{what} {before} → {after}", what=track.label, before=values[key], after=track.fresh)
            for key, track in tracks(combatant).items()
            if values[key] != track.fresh
        ]
        if combatant["defeated"]:
            changes.append(say("no longer defeated"))
        if changes:
            healed[name] = listed(changes)
    return healed


def take_up(play: Play, how: str) -> Json | None:
    """`carry` keeps everything, `reshuffle` all but the discards, and `rest` nothing."""
    carried = _carried(play.fight)
    result: Json = {"how": how, "actors": list(carried)}
    if how == "rest":
        result["healed"] = healed_by_rest(play.fight)
    for name, kept in carried.items():
        if how == "rest":
            _rest(play, name)
        else:
            _restore(play, name, kept, with_discards=how == "carry")
    play.context.put(("carried",), {})
    return result if carried else None


def bring_along(play: Play, name: str, kept: Json) -> None:
    """What a newcomer carries. Before the start it waits for the GM's choice, like everyone's."""
    if play.fight["started"]:
        _restore(play, name, kept, with_discards=True)
    else:
        play.context.put(("carried", name), kept)

"""From fight to fight: what a PC keeps."""

from typing import cast

from phasekeeper.core.cards import discards
from phasekeeper.core.values import Json, State
from phasekeeper.rules.towers import wounds
from phasekeeper.rules.towers.conditions import conditions_from
from phasekeeper.rules.towers.flips import reshuffle
from phasekeeper.rules.towers.play import Play
from phasekeeper.rules.towers.state import POOLS, Combatant, Fight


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
        combatant["character"]: fight["carried"].get(name)
        or {
            "stun": combatant["stun"],
            "lethal": combatant["lethal"],
            "mana": combatant["mana"],
            "ammo": combatant["ammo"],
            "conditions": _lasting_conditions(fight, combatant),
            "discards": discards(fight["decks"][name]),
        }
        for name, combatant in fight["combatants"].items()
        if combatant["kind"] == "pc"
    }


def _restore(play: Play, name: str, kept: Json) -> None:
    """The profile may have changed between fights, so only what still fits it is restored."""
    combatant, known = play[name], play.fight["pack"]["conditions"]
    full = {weapon: combatant["weapons"][weapon]["shots"] or 0 for weapon in combatant["ammo"]}
    play.context.update(
        name,
        **{pool: min(kept[pool], combatant["stats"][stat]) for pool, stat in POOLS.items()},
        ammo={weapon: min(kept["ammo"].get(weapon, shots), shots) for weapon, shots in full.items()},
        conditions=combatant["conditions"]
        | conditions_from(
            play.fight, {key: details for key, details in kept["conditions"].items() if key in known}
        ),
    )
    if wounds.is_beaten(play.fight, play[name]):
        wounds.defeat(play, name)


def _rest(play: Play, name: str) -> None:
    combatant = play[name]
    play.context.update(
        name,
        **{pool: combatant["stats"][stat] for pool, stat in POOLS.items()},
        ammo={weapon: combatant["weapons"][weapon]["shots"] for weapon in combatant["ammo"]},
        defeated=False,
    )


def take_up(play: Play, how: str) -> Json | None:
    """`carry` keeps everything, `reshuffle` all but the discards, and `rest` nothing."""
    carried = {name: kept for name, kept in play.fight["carried"].items() if name in play.fight["combatants"]}
    for name, kept in carried.items():
        if how == "rest":
            _rest(play, name)
            continue
        _restore(play, name, kept)
        if how == "carry" and kept["discards"] and name in play.fight["decks"]:
            reshuffle(play.context, name, kept["discards"])
    play.context.put(("carried",), {})
    return {"how": how, "actors": list(carried)} if carried else None

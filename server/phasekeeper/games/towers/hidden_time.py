"""The phases that pass while somebody hidden is up.

Players stay on the last phase that they saw. Mana and conditions that lapse would tell them the real one, so
they learn of those only when someone they can see comes up.
"""

from typing import cast

from phasekeeper.engine.context import Context
from phasekeeper.engine.events import ABSENT
from phasekeeper.engine.values import Json, Result, State
from phasekeeper.games.towers.state import Fight, HiddenTime, fight_of, up


def _nothing_since(phase: int) -> HiddenTime:
    return {"since": phase, "mana": {}, "lapsed": {}}


def withhold(context: Context, before: Fight, notes: list[Json]) -> None:
    """Keeps from the players that the clock ran on from `before`, and the `notes` of what that did."""
    earlier = before.get("hidden_time") or _nothing_since(before["phase"])
    mana, lapsed = dict(earlier["mana"]), dict(earlier["lapsed"])
    for note in notes:
        name = note["actor"]
        was = before["combatants"][name]
        note["withheld"] = True
        if note["note"] == "mana":
            known, real = mana.get(name, [was["mana"]] * 2)
            mana[name] = [known if real == was["mana"] else was["mana"], was["mana"] + note["amount"]]
        else:
            lapsed[name] = lapsed.get(name, {}) | {note["condition"]: was["conditions"][note["condition"]]}
    context.put(("hidden_time",), {"since": earlier["since"], "mana": mana, "lapsed": lapsed})


def disclose(context: Context) -> Result:
    """Once someone visible is up, or the fight is over, gives what was withheld as `disclosed` notes."""
    fight = fight_of(context)
    withheld, actor = fight.get("hidden_time"), up(fight)
    if not withheld or not (fight["ended"] or (actor and not fight["combatants"][actor]["hidden"])):
        return {}
    context.put(("hidden_time",), _nothing_since(withheld["since"]) if fight["ended"] else ABSENT)
    # In a fixed order, since the order that they came in tells where the clock stopped.
    notes: list[Json] = [
        {"note": "mana", "actor": name, "amount": real - known}
        for name, (known, real) in sorted(withheld["mana"].items())
    ]
    notes += [
        {"note": "lost", "actor": name, "condition": condition}
        for name, conditions in sorted(withheld["lapsed"].items())
        for condition in sorted(conditions)
    ]
    return {"disclosed": notes} if notes else {}


def as_players_know_it(fight: Fight) -> Fight:
    withheld = fight.get("hidden_time")
    if not withheld:
        return fight
    combatants = dict(fight["combatants"])
    for name, (known, real) in withheld["mana"].items():
        # Unless the GM has corrected it since.
        if name in combatants and combatants[name]["mana"] == real:
            combatants[name] = {**combatants[name], "mana": known}
    for name in combatants:
        conditions = combatants[name]["conditions"] | withheld["lapsed"].get(name, {})
        combatants[name] = {**combatants[name], "conditions": dict(sorted(conditions.items()))}
    return {**fight, "phase": withheld["since"], "combatants": combatants}


def as_known(context: Context) -> Context:
    """The fight as its viewer may know it. Whoever commands the hidden combatant knows the real phase."""
    fight = fight_of(context)
    if context.is_gm or "hidden_time" not in fight or context.sees(up(fight)):
        return context
    return Context(cast(State, as_players_know_it(fight)), context.ground, context.viewer)

"""Gaining and losing conditions."""

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Command, Json, Result
from phasekeeper.games.shared.roster import from_pack
from phasekeeper.games.towers.play import Play
from phasekeeper.games.towers.state import Condition, Fight, combatant_of


def condition_from(fight: Fight, name: str, given: Json) -> Condition:
    """`given` may have `amount`, `phases` (how long it lasts) and `after` (how long until it takes hold)."""
    entry = from_pack(fight["pack"], "conditions", name, say("condition"), "conditions", name)
    begins = fight["phase"] + given.get("after", 0)
    phases = given.get("phases", entry.get("phases"))
    return {
        "amount": given.get("amount", 1),
        "starts": begins if given.get("after") else given.get("starts"),
        "until": given.get("until") if phases is None or "until" in given else begins + phases,
    }


def conditions_from(fight: Fight, given: list[str] | Json) -> dict[str, Condition]:
    """From a list of names, or a mapping of names to amounts or to details."""
    named = given if isinstance(given, dict) else dict.fromkeys(given, 1)
    return {
        name: condition_from(fight, name, details if isinstance(details, dict) else {"amount": details})
        for name, details in named.items()
    }


def _earlier(first: int | None, second: int | None) -> int | None:
    return None if first is None or second is None else min(first, second)


def _later(first: int | None, second: int | None) -> int | None:
    return None if first is None or second is None else max(first, second)


def gain(play: Play, actor: str, name: str, given: Json | None = None) -> None:
    """A condition doesn't stack unless its entry says so: the longer duration and the larger X stay."""
    new = condition_from(play.fight, name, given or {})
    if old := play[actor]["conditions"].get(name):
        most = play.fight["pack"]["conditions"][name].get("stacks_to")
        new = {
            "amount": min(old["amount"] + new["amount"], most) if most else max(old["amount"], new["amount"]),
            "starts": _earlier(old["starts"], new["starts"]),
            "until": _later(old["until"], new["until"]),
        }
    play.context.put(("combatants", actor, "conditions", name), new)
    play.note("gained", actor, condition=name, amount=new["amount"], until=new["until"])


def lose(play: Play, actor: str, name: str) -> None:
    if name in play[actor]["conditions"]:
        play.context.drop(("combatants", actor, "conditions", name))
        play.note("lost", actor, condition=name)


def end_those_until(play: Play, actor: str, moment: str, but: list[str] | tuple[()] = ()) -> None:
    """`moment` is `next-up` or `next-action`."""
    entries = play.fight["pack"]["conditions"]
    for name in play[actor]["conditions"]:
        if entries[name].get("until") == moment and name not in but:
            lose(play, actor, name)


def lapse(play: Play) -> None:
    """Ends the conditions whose time ran out by the start of this phase."""
    for actor, combatant in play.fight["combatants"].items():
        for name, condition in combatant["conditions"].items() if combatant["conditions"] else ():
            if condition["until"] is not None and condition["until"] <= play.fight["phase"]:
                lose(play, actor, name)


def add_condition(play: Play, command: Command) -> Result:
    combatant_of(play.context, command["actor"])
    gain(play, command["actor"], command["condition"], command)
    return {"actor": command["actor"]}


def end_condition(play: Play, command: Command) -> Result:
    actor, name = command["actor"], command["condition"]
    combatant = combatant_of(play.context, actor)
    if name not in combatant["conditions"]:
        raise Refusal("invalid", say("{name} isn't {condition}.", name=combatant["name"], condition=name))
    lose(play, actor, name)
    return {"actor": actor}

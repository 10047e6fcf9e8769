"""Bringing fighters in, correcting them and taking them out."""

from phasekeeper.engine import sealed
from phasekeeper.engine.context import Context
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Command, Json, Result, Setup
from phasekeeper.games.shared import corrections, roster
from phasekeeper.games.shared.blind import corrections_in
from phasekeeper.games.shared.corrections import corrected
from phasekeeper.games.tactics.state import Fighter, Weapon, Wounds, fighters_of
from phasekeeper.games.tactics.wounds import too_many


def _weapons(pack: Json, given: list[str] | Json) -> dict[str, Weapon]:
    """A weapon that is only named is the pack's. One that is described is just as described."""
    weapons: dict[str, Weapon] = {}
    for name, own in (dict.fromkeys(given) if isinstance(given, list) else given).items():
        entry = roster.from_pack(pack, "weapons", name, say("weapon"), "weapons") if own is None else own
        weapons[name] = {"damage": entry.get("damage", 0), "ranged": entry.get("ranged", False)}
    return weapons


def _wounded(options: Json, wounds: Wounds, out: bool, given: list[str] | Json) -> tuple[Wounds, bool]:
    """A list of wounds replaces all of them; a mapping changes only the counts that it names."""
    if isinstance(given, list):
        after: Wounds = {"shaken": given.count("shaken"), "serious": given.count("serious")}
        return after, "out" in given or too_many(options, after)
    after = {
        "shaken": given.get("shaken", wounds["shaken"]),
        "serious": given.get("serious", wounds["serious"]),
    }
    crossed = too_many(options, after) != too_many(options, wounds)
    return after, too_many(options, after) if crossed else out


def _recruit(context: Context, name: str, spec: Json) -> Fighter:
    options = context.state["options"]
    wounds, out = _wounded(options, {"shaken": 0, "serious": 0}, False, spec.get("wounds", []))
    return {
        **roster.identity(name, spec),
        "pool": spec.get("pool", options["default_pool"]),
        "armor": spec.get("armor", 0),
        "weapons": _weapons(context.state["pack"], spec.get("weapons", [])),
        "wounds": wounds,
        "out": spec.get("out", out),
        "revealed": None,
    }


def begin(context: Context, setup: Setup) -> None:
    context.put(("exchange",), 1)
    roster.enlist_all(context, setup, _recruit)


def add(context: Context, command: Command) -> Result:
    return corrections.add(context, command, _recruit)


def remove(context: Context, command: Command) -> Result:
    """Declarations against the fighter stay sealed: dropping them would show whom they were aimed at."""
    return roster.dismiss(context, command["actor"])


def correct(context: Context, command: Command) -> Result:
    actor, values = command["actor"], corrections_in(command)
    before = context.combatant(actor)
    if "weapons" in values:
        values["weapons"] = _weapons(context.state["pack"], values["weapons"])
    if "wounds" in values:
        values["wounds"], out = _wounded(
            context.state["options"], before["wounds"], before["out"], values["wounds"]
        )
        values.setdefault("out", out)
    context.update(actor, **values)
    if fighters_of(context)[actor]["out"]:
        sealed.discard(context, actor)
    return corrected(context, actor, before)

"""Three fan-written battle moves for Apocalypse World: the massacre, cat and mouse, and the hunter's chase."""

from phasekeeper.engine.context import Context
from phasekeeper.engine.report import Report, report
from phasekeeper.engine.ruleset import CommandRule, RuleSet
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Command, Result
from phasekeeper.games.battle_moves import (
    beats,
    beginning,
    budget,
    cat_and_mouse,
    chase,
    combatants,
    forms,
    massacre,
    offers,
    reports,
    rounds,
    telling,
    view,
)
from phasekeeper.games.shared.blind import Narrator
from phasekeeper.games.shared.corrections import SET_OPTIONS
from phasekeeper.games.shared.maps import MAP_COMMANDS

_COMMANDS = {
    **MAP_COMMANDS,
    "begin": CommandRule(beginning.begin),
    "join": CommandRule(beginning.join),
    "running-gunfight": CommandRule(beginning.running_gunfight),
    "reveal": CommandRule(rounds.reveal, reveals=True),
    "next-round": CommandRule(rounds.next_round),
    "end": CommandRule(rounds.end),
    "end-fight": CommandRule(rounds.end_fight),
    "terrain": CommandRule(budget.terrain),
    "bonus": CommandRule(budget.bonus),
    "budget": CommandRule(budget.budget),
    "roll": CommandRule(budget.roll, who="actor"),
    "spend": CommandRule(budget.spend, who="actor", kind="sealed"),
    "choose": CommandRule(massacre.choose, who="actor", kind="sealed"),
    "perk": CommandRule(massacre.perk, who="actor"),
    "complication": CommandRule(massacre.complication),
    "confirm-deaths": CommandRule(massacre.confirm_deaths),
    "pay": CommandRule(cat_and_mouse.pay, who="actor"),
    "leave": CommandRule(cat_and_mouse.leave, who="actor"),
    "follow": CommandRule(cat_and_mouse.follow, who="actor"),
    "strike": CommandRule(chase.strike, who="actor"),
    "break-off": CommandRule(chase.break_off, who="actor"),
    "set": CommandRule(combatants.correct),
    "add": CommandRule(combatants.add),
    "remove": CommandRule(combatants.remove),
    "options": SET_OPTIONS,
}
_NARRATOR = Narrator(_COMMANDS, telling.tell, reports.report_own)


def _tell(context: Context, command: Command, result: Result) -> Result | None:
    """Any command can set a round going again, even one about somebody hidden: its beats are told apart."""
    if "changes" in result:
        # Whose group a token is in could name somebody hidden.
        result = result | {"changes": [each for each in result["changes"] if each["field"] != "part_of"]}
    told, seen = _NARRATOR.tell(context, command, result), telling.told_beats(context, result)
    if told is None:
        return {"beats": seen} if seen else None
    return told | {"beats": seen} if "beats" in result else told


def _report(context: Context, command: Command, result: Result) -> Report | None:
    blocks = [block for beat in result.get("beats", ()) for block in beats.blocks_for(context, beat)]
    card = None if set(result) == {"beats"} else _NARRATOR.report(context, command, result)
    if card is None:
        return report(say("The battle goes on"), *blocks) if blocks else None
    return card | {"blocks": [*card["blocks"], *blocks]}


RULES = RuleSet(
    name="battle-moves",
    title=say("Battle moves"),
    begin=combatants.begin,
    commands=_COMMANDS,
    view=view.view,
    offers=offers.offers,
    tell=_tell,
    report=_report,
    mirror=view.mirror,
    forms=forms.forms,
    board="phasekeeper-battle",
    defeat_field="out",
    presets={"pbta": forms.PBTA_PATHS},
)

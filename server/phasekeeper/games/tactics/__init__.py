"""Tactical exchanges: both sides declare a tactic blind, and one roll each is both offense and defense."""

from phasekeeper.engine.ruleset import CommandRule, RuleSet
from phasekeeper.engine.text import say
from phasekeeper.games.shared.blind import END_FIGHT, Narrator
from phasekeeper.games.shared.corrections import SET_OPTIONS
from phasekeeper.games.shared.maps import MAP_COMMANDS
from phasekeeper.games.tactics import exchange, fighters, forms, offers, reports, view

_COMMANDS = {
    **MAP_COMMANDS,
    "declare": CommandRule(exchange.declare, who="actor", kind="sealed"),
    "reveal": CommandRule(exchange.reveal, reveals=True),
    "set": CommandRule(fighters.correct),
    "add": CommandRule(fighters.add),
    "remove": CommandRule(fighters.remove),
    "options": SET_OPTIONS,
    "end-fight": END_FIGHT,
}
_NARRATOR = Narrator(_COMMANDS, reports.tell_reveal, reports.report_reveal)

RULES = RuleSet(
    name="tactics",
    title=say("Tactical exchanges"),
    begin=fighters.begin,
    commands=_COMMANDS,
    view=view.view,
    offers=offers.offers,
    tell=_NARRATOR.tell,
    report=_NARRATOR.report,
    mirror=view.mirror,
    forms=forms.forms,
    board="phasekeeper-tactics",
    defeat_field="out",
)

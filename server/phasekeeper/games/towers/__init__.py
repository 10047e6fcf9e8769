"""99 Towers: a phase clock, and flips from decks that remember their discards."""

from phasekeeper.engine.ruleset import CommandRule, RuleSet
from phasekeeper.games.shared.corrections import SET_OPTIONS
from phasekeeper.games.shared.maps import MAP_COMMANDS
from phasekeeper.games.towers import actions, conditions, corrections, forms, holding, initiative, menu, view
from phasekeeper.games.towers.amending import amend
from phasekeeper.games.towers.carry_over import keepsakes
from phasekeeper.games.towers.combatants import begin
from phasekeeper.games.towers.flips import reshuffle_unseen
from phasekeeper.games.towers.play import Rule, playing
from phasekeeper.games.towers.queries import query_commands
from phasekeeper.games.towers.reports import report_of
from phasekeeper.games.towers.telling import tell

_FOR_THE_ACTOR: dict[str, Rule] = {
    "hold": holding.hold,
    "release": holding.release,
    "defer": holding.defer,
    "opportunity-attack": actions.opportunity_attack,
    "decline": actions.decline,
}
_FOR_THE_GM: dict[str, Rule] = {
    "start": initiative.start,
    "join": initiative.join,
    "advance": holding.advance,
    "force-delay": holding.force_delay,
    "ambush": corrections.ambush,
    "set": corrections.set_values,
    "add": corrections.add,
    "remove": corrections.remove,
    "add-condition": conditions.add_condition,
    "end-condition": conditions.end_condition,
    "reshuffle": corrections.reshuffle,
    "amend": amend,
    "end": corrections.end,
    "end-fight": corrections.end,
}

RULES = RuleSet(
    name="99-towers",
    title="99 Towers",
    begin=begin,
    commands={
        **{do: CommandRule(playing(rule), "actor") for do, rule in _FOR_THE_ACTOR.items()},
        **{do: CommandRule(playing(rule)) for do, rule in _FOR_THE_GM.items()},
        "fate": CommandRule(playing(corrections.fate), "anyone"),
        "options": SET_OPTIONS,
        **MAP_COMMANDS,
        **query_commands(),
    },
    view=view.view,
    offers=menu.menu,
    tell=tell,
    report=report_of,
    mirror=view.mirror,
    forms=forms.forms_for,
    board="phasekeeper-clock",
    pack_action=CommandRule(playing(actions.act), "actor"),
    reshuffle_unseen=reshuffle_unseen,
    keepsakes=keepsakes,
    presets={"worldbuilding": {"stun": "system.health.value", "lethal": "system.power.value"}},
)

"""A number with a sign, in any game's `set`."""

import pytest

from phasekeeper.formats.scenario import parse_scenario
from phasekeeper.formats.scenario_check import LocalEncounter, play

ANN = {
    "99-towers": {"stats": {"STUN": 30, "PA": 3, "MANA": 6}, "stun": 10, "mana": 2, "weapons": ["pistol"]},
    "tactics": {"pool": 5, "armor": 1, "wounds": {"shaken": 2}},
    "battle-moves": {"kind": "pc", "harm": 2, "armor": 1, "budget": 2, "stats": {"hard": 1}},
}


def fight(rules):
    return LocalEncounter({"rules": rules, "combatants": {"ann": ANN[rules] | {"elevation": 2}}})


def nested(path, value):
    key, _, rest = path.partition(".")
    return {key: nested(rest, value) if rest else value}


def correct(table, path, value):
    return table.command({"do": "set", "actor": "ann", **nested(path, value)})


@pytest.mark.parametrize(
    ("rules", "path", "typed", "outcome"),
    [
        ("99-towers", "stun", "+8", 18),
        ("99-towers", "stun", " −3 ", 7),
        ("99-towers", "stun", "-99", 0),
        ("99-towers", "stun", "+99", 30),
        ("99-towers", "ammo.pistol", "+2", 6),
        ("99-towers", "stun", "99", 99),
        ("99-towers", "stun", "8", 8),
        ("99-towers", "mana", "+1", 3),
        ("99-towers", "ammo.pistol", "-2", 4),
        ("99-towers", "stats.PA", "+1", 4),
        ("99-towers", "elevation", "+1.5", 3.5),
        ("99-towers", "elevation", "-1", -1),
        ("99-towers", "size", "+1", 1),
        ("99-towers", "weapons.pistol.attack", "+3", 3),
        ("99-towers", "name", "+8", "+8"),
        ("tactics", "pool", "+1", 6),
        ("tactics", "wounds.shaken", "-1", 1),
        ("battle-moves", "harm", "+1", 3),
        ("battle-moves", "budget", "-5", 1),
        ("battle-moves", "stats.hard", "+2", 2),
    ],
)
def test_a_sign_is_a_change_unless_it_is_the_numbers_own_and_the_log_has_the_outcome(
    rules, path, typed, outcome
):
    table = fight(rules)
    assert correct(table, path, typed)["ok"]
    found = table.encounter.state["combatants"]["ann"]
    for key in path.split("."):
        found = found[key]
    assert found == outcome
    assert table.encounter.log[1].command == {"do": "set", "actor": "ann", **nested(path, outcome)}


@pytest.mark.parametrize(
    ("rules", "path", "typed", "why"),
    [
        ("99-towers", "stun", -3, 'write "-3" in quotes'),
        ("99-towers", "stun", "+1.5", "whole number"),
        ("99-towers", "stun", "+", "Expected a number"),
        ("99-towers", "next", "+2", "no number here"),
        ("battle-moves", "budget", "+2", "limit of 3"),
    ],
)
def test_a_change_that_cannot_be_made_is_refused(rules, path, typed, why):
    error = correct(fight(rules), path, typed)["error"]
    assert error["code"] == "invalid" and why in error["message"]


def test_a_change_to_nobody_or_in_a_preview_is_refused():
    table, change = fight("99-towers"), {"do": "set", "actor": "ann", "stun": "+1"}
    assert "bob" in table.command(change | {"actor": "bob"})["error"]["message"]
    assert table.command({"do": "preview", "command": change})["error"]["code"] == "invalid"


def test_a_files_plus_needs_no_quotes_and_is_a_change_only_in_a_set():
    text = """
rules: 99-towers
combatants: {ann: {stats: {STUN: +30}, stun: +10}}
steps: [{do: set, actor: ann, stun: +8, expect: {state: {combatants: {ann: {stun: +18}}}}}]
"""
    [played] = play(parse_scenario(text, "plus.yaml"))
    assert (played.failures, played.seen["state"]["combatants"]["ann"]["stun"]) == ([], 18)

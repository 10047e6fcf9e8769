from copy import deepcopy
from dataclasses import replace

import pytest

from phasekeeper.engine.values import pick
from phasekeeper.formats.matching import mismatches
from phasekeeper.formats.scenario import parse_scenario
from phasekeeper.formats.scenario_check import play
from tests.formats.scenario_text import DUEL, STREET_FIGHT, failures


@pytest.mark.parametrize(
    ("expected", "actual", "holds"),
    [
        ({"a": 1}, {"a": 1, "b": 2}, True),
        ({}, {"a": 1}, True),
        ({}, None, False),
        ({"a": None}, None, False),
        ([{"a": 1}], [{"a": 1, "b": 2}], True),
        ([1], [1, 2], False),
        ([2, 1], [1, 2], False),
        ([], {}, False),
        (True, 1, False),
        (1, True, False),
        (0, False, False),
        (0, None, False),
        (None, 0, False),
        (None, [], False),
        (True, "true", False),
        ("yes", True, True),
        ("12", 12, True),
        (12.0, 12, True),
        (12.5, 12, False),
        (-1, 1, False),
        (7, "7", True),
        ("Bandit 2", "bandit-2", True),
        ("bandit-1", "bandit-2", False),
        ("ten of diamonds", "10D", True),
        ("9♣", "9S", False),
        ({"Defence Cards": 2}, {"defense_cards": 2}, True),
        ({"A B": 1}, {"ab": 2, "a-b": 1}, True),
        ({"known": None}, {}, True),
        ({"known": 1}, {}, False),
        ({"knwon": None}, {}, False),
    ],
)
def test_matching(expected, actual, holds):
    assert (list(mismatches(expected, actual, {"known": "known"})) == []) is holds


def _numbers(value, path=()):
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _numbers(inner, (*path, key))
    elif type(value) is int:
        yield path


def test_changing_any_one_expected_number_of_the_street_fight_fails_it():
    scenario = parse_scenario(STREET_FIGHT, "fight.yaml")
    lines = STREET_FIGHT.splitlines()
    places = [(place, path) for place, step in enumerate(scenario.steps) for path in _numbers(step.expect)]
    assert len(places) > 100
    unchecked = [replace(step, expect=pick(step.expect, "refused")) for step in scenario.steps]
    for place, (*within, key) in places:
        step = deepcopy(scenario.steps[place])
        holder = step.expect
        for part in within:
            holder = holder[part]
        right = holder[key]
        holder[key] += 1
        (failure,) = failures(replace(scenario, steps=[*unchecked[:place], step]))
        assert (failure.step, failure.expected, failure.actual) == (place + 1, right + 1, right)
        assert str(right) in lines[failure.line - 1]


def _failures(*steps):
    return [
        str(failure) for failure in failures(DUEL + "steps:\n" + "".join(f"- {step}\n" for step in steps))
    ]


def test_a_failure_names_file_line_key_expected_and_actual():
    assert _failures("do: start\n  expect:\n    state:\n      combatants:\n        Bob: {at: [4, 1]}") == [
        "fight.yaml:12: state.combatants.Bob.at[1]: expected 1, got 0."
    ]


@pytest.mark.parametrize(
    ("expect", "ending"),
    [
        ("{state: {upp: null}}", 'state.upp: expected null, got no such key. Did you mean "up"?'),
        ("{views: {ann: {combatants: {bobb: null}}}}", 'Did you mean "bob"?'),
        ("{result: {zzzz: null}}", "Nothing in this fight has that name."),
    ],
)
def test_a_misspelt_key_fails_even_when_it_expects_null(expect, ending):
    (failure,) = _failures(f"{{do: start, expect: {expect}}}")
    assert failure.endswith(ending)


def test_a_known_name_may_be_missing():
    assert not _failures(
        "{do: start, expect: {result: {attack: null}, state: {combatants: {cy: null}}}}",
        "{do: add, actor: cy, profile: bandit, at: [9, 9], hidden: true}",
        "{do: remove, actor: bob, expect: {state: {combatants: {bob: null}}, views: {cy: {seed: null}}}}",
    )


def test_a_wrong_refusal_fails_and_stops_the_play():
    (failure,) = _failures("{do: start}", "{do: hold, actor: bob}", "{do: start}")
    assert failure.startswith('fight.yaml:9: refused: expected null, got "not-your-turn". Bob')
    (failure,) = _failures("{do: start, expect: {refused: Too Far}}")
    assert failure.endswith('expected "too-far", got null. The command was accepted.')


def test_another_refusal_than_the_one_expected_fails():
    (failure,) = _failures("{do: start}", "{do: hold, actor: bob, expect: {refused: invalid}}")
    assert 'expected "invalid", got "not-your-turn"' in failure


def test_a_step_may_be_malformed_on_purpose():
    assert not _failures(
        "{do: fly, expect: {refused: invalid, state: {started: false}}}",
        "{do: set, actor: ann, stun: 3.9, expect: {refused: invalid}}",
        "{expect: {refused: invalid, result: null}}",
    )


def test_without_a_seed_a_check_uses_zero():
    def results(seed):
        text = DUEL.split("decks")[0] + seed + "steps: [{do: start}]"
        return [played.seen["result"] for played in play(parse_scenario(text, "a.yaml"))]

    assert results("") == results("seed: 0\n") != results("seed: 1\n")

"""Fights that differ only in a secret must send a player exactly the same."""

import json

import pytest

from phasekeeper.formats.packs import builtin_pack
from tests.service.fights import DUEL, STREET, STREET_STEPS, UNDO, declare

#: As far as Bandit 3 stays hidden.
HIDDEN_STEPS = STREET_STEPS[: STREET_STEPS.index({"do": "set", "actor": "bandit-3", "hidden": False})]
QUESTIONS = [
    {"do": "view-map"},
    {"do": "survey", "actor": "smiley"},
    {"do": "measure", "from": "smiley", "to": [22, 9]},
    {"do": "measure", "from": "smiley", "to": [19, 2]},
    {"do": "measure", "from": "smiley", "to": "bandit-3"},
    {"do": "measure", "from": "smiley", "to": "bandit-4"},
    {"do": "preview", "command": {"do": "attack", "actor": "smiley", "target": "bandit-1"}},
    {"do": "attack", "actor": "smiley", "target": "bandit-3"},
    {"do": "door", "wall": "priest-hole", "state": "open"},
    UNDO,
]


async def all_that_is_sent(client, scenario, steps, as_, questions=()):
    encounter, sent = await client.create(scenario), []
    for step in steps:
        await client.play(encounter, step)
        sent.append(await client.view(encounter, as_))
        sent += [await client.command(encounter, question, as_) for question in questions]
    sent.append(await client.call("log", {"encounter": encounter} | ({} if as_ is None else {"as": as_})))
    return sent


def street(seed, lurker, wall):
    walls = [*STREET["map"]["walls"], {"from": [21, 6], "to": [21, 10], **wall}]
    return STREET | {
        "seed": seed,
        "options": {"players_see_odds": True, "creature_cover": True},
        "map": STREET["map"] | {"walls": walls},
        "combatants": STREET["combatants"] | {"bandit-3": STREET["combatants"]["bandit-3"] | lurker},
    }


@pytest.mark.parametrize("as_", [["smiley"], []])
async def test_players_learn_nothing_of_the_hidden_secret_doors_deck_order_or_the_seed(client, as_):
    secret_door = {"name": "priest-hole", "door": "closed", "secret": True}
    fights = [street(987654321, {}, secret_door), street(2, {"name": "Assassin", "at": [20, 9]}, {})]
    one, other = [await all_that_is_sent(client, each, HIDDEN_STEPS, as_, QUESTIONS) for each in fights]
    assert one == other
    told = json.dumps([each for each in one if each["ok"]])
    assert "Bandit 2" in told
    for secret in ("bandit-3", "Bandit 3", "priest-hole", "987654321"):
        assert secret not in told


async def test_the_gm_is_sent_what_the_players_are_not(client):
    told = json.dumps(await all_that_is_sent(client, STREET, HIDDEN_STEPS, None))
    assert "Bandit 3" in told


@pytest.mark.parametrize("as_", [None, ["bob"], []])
async def test_nobody_else_can_tell_which_choice_was_sealed(client, as_):
    sent = [
        await all_that_is_sent(client, DUEL, [declare("ann", "direct"), declare("ann", tactic), UNDO], as_)
        for tactic in builtin_pack("tactics")["tactics"]
    ]
    assert all(each == sent[0] for each in sent)

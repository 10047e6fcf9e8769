"""Fights for the tests of the service and the store."""

from phasekeeper.assets import EXAMPLES
from phasekeeper.formats.scenario import load_scenario

START = {"do": "start"}
#: Bandit 2's, and legal straight after `start`.
FIRST_MOVE = {"do": "reckless-move", "actor": "bandit-2", "to": [13, 5]}
UNDO = {"do": "undo"}

DUEL = {"rules": "tactics", "seed": 1, "combatants": {"ann": {"side": "a"}, "bob": {"side": "b"}}}


def declare(actor, tactic):
    return {"do": "declare", "actor": actor, "tactic": tactic}


def wound(stun):
    return {"do": "set", "actor": "smiley", "stun": stun}


def code(ack):
    """`ok`, or why not."""
    return "ok" if ack["ok"] else ack["error"]["code"]


def example(name):
    """Its scenario, and the steps that the rules accept."""
    scenario = load_scenario(EXAMPLES / f"{name}.yaml")
    return scenario.inline, [step.command for step in scenario.steps if not step.expect.get("refused")]


EXAMPLE_NAMES = ("street-fight", "hallway", "massacre", "cat-and-mouse", "hunters-chase")
STREET, STREET_STEPS = example("street-fight")

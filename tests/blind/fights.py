"""Fights for the tests of the two blind games, with commands checked as the service checks them."""

from pathlib import Path

import pytest

import phasekeeper
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import english
from phasekeeper.formats.games import game_named
from phasekeeper.formats.report_text import report_lines
from phasekeeper.formats.scenario import load_scenario
from phasekeeper.formats.setup import open_encounter, read_setup

EXAMPLES = ("hallway", "massacre", "cat-and-mouse", "hunters-chase")


def example_path(name):
    return Path(phasekeeper.__file__).parent / "examples" / f"{name}.yaml"


def example(name):
    return load_scenario(example_path(name))


class BlindFight:
    def __init__(self, rules, combatants, **more):
        self.game = game_named(rules)
        self.setup = read_setup({"rules": rules, "seed": 1, "combatants": combatants, **more})
        self.encounter = open_encounter(self.setup)

    def send(self, command, player=None):
        checked = self.game.read_command(command, self.encounter.state["pack"])
        self.last = self.encounter.apply(checked, None if player is None else frozenset(player))
        return self.last.result

    def do(self, do, actor=None, player=None, **fields):
        return self.send({"do": do, **({"actor": actor} if actor else {}), **fields}, player)

    def refused(self, *command, **fields):
        before = self.encounter.state
        with pytest.raises(Refusal) as caught:
            self.do(*command, **fields)
        assert self.encounter.state is before
        return caught.value.code

    def view(self, *player):
        return self.encounter.view(frozenset(player) if player else None)

    def each(self, key):
        """One value of every combatant, as the GM sees it."""
        return {name: combatant[key] for name, combatant in self.view()["combatants"].items()}

    def waiting(self):
        return [(owed["actor"], owed["decision"]) for owed in self.view()["waiting"]]

    def offers(self, do, *player):
        return [offer for offer in self.view(*player)["offers"] if offer["command"]["do"] == do]

    def offer(self, label, actor=None, player=()):
        (found,) = (
            each
            for each in self.view(*player)["offers"]
            if english(each["label"]) == label and actor in (None, each["command"].get("actor"))
        )
        return found

    def submit(self, label, of=None, player=(), **entered):
        """As a screen does: defaults fill in, what is empty is left out, and the offer's own command wins."""
        offer, values = self.offer(label, of, player), {}
        for field in offer["fields"]:
            section, _, key = field["name"].rpartition(".")
            value = entered.pop(key, field.get("default"))
            assert value not in (None, []) or not field.get("required"), field["name"]
            if value not in (None, []):
                (values.setdefault(section, {}) if section else values)[key] = value
        assert not entered
        return self.send(values | offer["command"], player or None)

    def card(self):
        return "\n".join(line.text for line in report_lines(self.last.report))


def pc(**fields):
    return {"kind": "pc", **fields}


def npc(**fields):
    return {"kind": "npc", **fields}


class Battle(BlindFight):
    """Begins one move, with each role given as a mapping of its combatants."""

    def __init__(self, move, options=None, lead=None, bystanders=None, **roles):
        everyone = {name: each for members in roles.values() for name, each in members.items()}
        super().__init__("battle-moves", everyone | (bystanders or {}), options=options or {})
        listed = {role: list(members) for role, members in roles.items()}
        self.do("begin", move=move, roles=listed, **({"lead": lead} if lead else {}))
        if move != "massacre":
            self.do("terrain", features=["wall"])

    def battle(self):
        (battle,) = self.view()["battles"]
        return battle

    def place(self, **positions):
        for name, position in positions.items():
            self.do("set", name, position=position)
        return self

    def spend(self, **spending):
        """Gives each just the budget for their points, such as `ann="hide shoot @bob"`, and reveals."""
        for name, typed in spending.items():
            points, _, target = typed.partition("@")
            count = len(points.split())
            if self.each("kind")[name] == "pc":
                self.do("roll", name, dice=[count + 2, count + 2])
            else:
                self.do("budget", name, points=count)
            self.do("spend", name, points=points.split(), target=target or None)
        return self.do("reveal")

    def next_round(self):
        self.do("next-round")
        self.do("terrain", features=["wall"])


def overridden(offers):
    """The fields whose values an offer's own command would replace."""
    return [
        (offer["command"], field["name"])
        for offer in offers
        for field in offer["fields"]
        if field["name"].partition(".")[0] in offer["command"]
    ]

"""A small fight to try one rule on."""

import pytest

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import english
from phasekeeper.formats.games import game_named
from phasekeeper.formats.setup import open_encounter, read_setup

GAME = game_named("99-towers")
STATS = {"N": 1, "SPD": 5, "PA": 2, "PD": 1, "PX": 1, "ER": 0, "SS": 0, "STUN": 50, "LETHAL": 10}


def pc(x, y=5, **fields):
    stats = STATS | {key: fields.pop(key) for key in list(fields) if key.isupper()}
    return {
        "kind": "pc",
        "side": "us",
        "at": [x, y],
        "weapons": ["pistol", "knife"],
        "stats": stats,
        **fields,
    }


def npc(x, y=5, **fields):
    return pc(x, y, **{"kind": "npc", "side": "them", **fields})


class Table:
    def __init__(self, combatants, walls=(), props=(), **scenario):
        ground = {"size": [50, 12], "walls": list(walls), "props": list(props)}
        self.setup = read_setup(
            {"rules": "99-towers", "seed": 1, "map": ground, "combatants": combatants, **scenario}
        )
        self.encounter = open_encounter(self.setup)

    def decide(self, do, actor=None, by=None, **fields):
        command = {"do": do, **({"actor": actor} if actor else {}), **fields}
        checked = GAME.read_command(command, self.encounter.state["pack"])
        return self.encounter.apply(checked, None if by is None else frozenset([by]))

    def do(self, *args, **fields):
        return self.decide(*args, **fields).result

    def refused(self, *args, **fields):
        before = self.encounter.state, self.encounter.seq
        with pytest.raises(Refusal) as caught:
            self.decide(*args, **fields)
        assert (self.encounter.state, self.encounter.seq) == before
        return caught.value.code

    def view(self, by=None):
        return self.encounter.view(None if by is None else frozenset([by]))

    def __getitem__(self, key):
        """A combatant's part of the GM's view, or else that key of the view."""
        view = self.view()
        return view["combatants"][key] if key in view["combatants"] else view[key]

    def attack(self, actor, target, cards=None, against=None, **fields):
        """An attack's part of the result. `cards` and `against` are what comes up, such as "KC 2D"."""
        flips = {name: typed.split() for name, typed in ((actor, cards), (target, against)) if typed}
        return self.do("attack", actor, target=target, flips=flips, **fields)["attack"]


def started(combatants, phases=None, **scenario):
    """The first listed is up on phase 1, and the rest are far behind it. Nobody is flat-footed."""
    table = Table({name: {"flat_footed": False, **each} for name, each in combatants.items()}, **scenario)
    names = [name for name, each in combatants.items() if not each.get("reserve")]
    table.do("start", phases=phases or {name: 100 * place + 1 for place, name in enumerate(names)})
    table.do("reshuffle")
    return table


def lines_of(told):
    return [english(block["text"]) for block in told["blocks"] if block["kind"] == "line"]

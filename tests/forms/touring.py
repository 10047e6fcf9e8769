"""Finds every offer of a game by playing it at random, and plans short tours that fill each in once."""

import ast
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from random import Random

from phasekeeper.assets import EXAMPLES
from phasekeeper.engine.records import plain
from phasekeeper.engine.refusal import Refusal
from phasekeeper.formats.games import game_named
from phasekeeper.formats.packs import builtin_pack
from phasekeeper.formats.scenario import load_scenario
from phasekeeper.formats.setup import open_encounter, read_setup
from tests.forms.casts import CASTS
from tests.forms.values import default_of, nested, other_values, with_defaults

STEPS, TRIES = 45, 40
#: A survey ends once it has tried all that it knows of, and this many walks in a row have found nothing new.
IDLE_WALKS = 6
MOST_WALKS = 80
#: These need no offer: they are given on the map, at the title, or by the forms of test_catalog.py.
_ELSEWHERE = {"door", "edit-map", "rename", "add", "remove", "options"}
#: These send only what was changed.
_AMENDING = ("correct", "options", "amend")
#: Left to chance, these would only cut a walk short.
_RARE = ("end", "end-fight", "undo", "redo", "remove")


class Twin:
    """A fight with no screen. With the same seed and commands, it is the same as the service's."""

    def __init__(self, scenario):
        self.game = game_named(scenario["rules"])
        self.encounter = open_encounter(read_setup(scenario))

    def decide(self, command, player=None):
        checked = self.game.read_command(command, self.encounter.state["pack"])
        return self.encounter.decide(checked, player and frozenset([player]))

    def apply(self, command, player=None):
        self.encounter.commit(self.decide(command, player))

    def view(self, player=None):
        return self.encounter.view(player and frozenset([player]))

    def offers(self, player=None):
        """Lean, as the page has them."""
        return plain(self.encounter.offers(player and frozenset([player]), lean=True))

    def squares(self, offer):
        """Those round its actor."""
        x, y = self.encounter.state["combatants"].get(offer["command"].get("actor"), {}).get("at") or (2, 2)
        return [(x + across, y + down) for across in range(-4, 5) for down in range(-2, 3)]


@dataclass
class Step:
    """With an `offer`, it is to be given through that form. Otherwise it only leads on to the next form."""

    command: dict
    offer: dict | None = None
    values: dict = field(default_factory=dict)
    player: str | None = None


def name_of(offer):
    label = offer["label"]
    return offer["command"]["do"], label if isinstance(label, str) else label["template"]


def _marks(offer, names):
    """What there is to try in an offer: itself, and each field. `flips.ann` is `flips.bob` again."""
    # Every power's form is made of the same fields.
    form = ("power", "") if offer.get("role") == "power" else name_of(offer)
    kinds = {each["name"]: each["kind"] for each in offer["fields"]}
    ids = {"gm", *offer["cast"]}
    plain = {name: ".".join("*" if part in ids else part for part in name.split(".")) for name in names}
    return {form} | {(*form, plain[name], kinds[name]) for name in names}


def _has_a_choice(field):
    if field.get("total") == 0 or field.get("options") == []:
        return False
    if field["kind"] in ("choice", "target"):
        return any(each["value"] != default_of(field) for each in field["options"])
    return field["kind"] != "choices" or len(field["options"]) > 1 or not field.get("default")


def _changed(offer, values):
    fields = [each for each in offer["fields"] if each["name"] in values and _has_a_choice(each)]
    return [each["name"] for each in fields if values[each["name"]] != default_of(each)]


def command_of(offer, values):
    """Unlike a faulty screen, it lets the values win over the offer's own command."""
    fields = offer["fields"]
    if offer.get("role") in _AMENDING:
        fields = [each for each in fields if each.get("required") or each["name"] in values]
    return offer["command"] | nested(with_defaults(fields, values))


def _labels_in(package):
    """The labels that its source gives to `offer` outright. One command can have several forms."""
    calls = (
        node
        for path in files(package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "offer"
    )
    labels = (label for call in calls for label in call.args[1:2] if isinstance(label, ast.Call))
    return {label.args[0].value for label in labels if getattr(label.func, "id", None) == "say"}


class Survey:
    def __init__(self, rules):
        #: Every form and field that was on offer, and those that a tour fills.
        self.met, self.tried = set(), set()
        self.tours, self._taken = [], Counter()
        self._commands = game_named(rules).commands(builtin_pack(rules))
        self._labels = _labels_in(game_named(rules).package)
        paths = sorted(EXAMPLES.glob("*.yaml"))
        examples = [load_scenario(path).inline for path in paths if "combatants:" in path.read_text("utf-8")]
        scenarios = [*CASTS.get(rules, ()), *(each for each in examples if each["rules"] == rules)]
        seed = found = 0
        while seed < MOST_WALKS and (seed < found + IDLE_WALKS or self.unmet or self.met - self.tried):
            scenario = {**scenarios[seed % len(scenarios)], "seed": seed}
            if steps := self._walk(scenario, scenario.pop("steps", []), Random(seed)):
                self.tours.append((scenario, steps))
                found = seed + 1
            seed += 1

    @property
    def unmet(self):
        """The game's labels that were never on offer, and its commands, under any of their names."""
        met = {do for do, *_ in self.met} | _ELSEWHERE
        return self._labels - {label for _, label, *_ in self.met} | {
            do
            for do, each in self._commands.items()
            if getattr(each, "kind", "") != "query" and not met & {do, *getattr(each, "names", ())}
        }

    def _accepted(self, twin, offer, luck, player, shares):
        for share in shares:
            values = other_values(offer["fields"], luck, twin.squares(offer), share)
            try:
                twin.decide(command := command_of(offer, values), player)
            except Refusal:
                continue
            yield Step(command, offer, values, player)

    def _newest(self, twin, offers, luck, player):
        """A filling that the rules accept, with as much as can be that no tour has yet."""
        for offer in offers:
            marks = _marks(offer, [each["name"] for each in offer["fields"] if _has_a_choice(each)])
            self.met |= marks
            wanted, best, most = marks - self.tried, None, set()
            shares = [1 - attempt / TRIES for attempt in range(TRIES if offer["fields"] else 1)]
            for step in self._accepted(twin, offer, luck, player, shares) if wanted else ():
                if len(new := _marks(offer, _changed(offer, step.values)) & wanted) > len(most):
                    best, most = step, new
                if most == wanted:
                    break
            if best:
                self.tried |= most
                return best
        return None

    def _onward(self, twin, offers, luck):
        offers = [each for each in offers if each["group"] != "correction"]

        def staleness(offer):
            """What has seldom been done is likeliest to lead somewhere new."""
            rare = offer["command"]["do"] in _RARE and luck.random() < 0.9
            return rare, luck.random() * (1 + self._taken[name_of(offer)])

        for offer in sorted(offers, key=staleness):
            for step in self._accepted(twin, offer, luck, None, [0.5, 0.5, 0.3, 0, 0, 0]):
                self._taken[name_of(offer)] += 1
                return Step(step.command)
        return None

    def _walk(self, scenario, opening, luck):
        twin, steps, left = Twin(scenario), [Step(command) for command in opening], STEPS
        for command in opening:
            twin.apply(command)
        pcs = [name for name, each in twin.view()["combatants"].items() if each["kind"] == "pc"]

        def offers(player=None):
            cast = list(twin.encounter.view(player and frozenset([player]), offers=False)["combatants"])
            # No screen draws the offer to add someone: they use the profile's form.
            drawn = [each for each in twin.offers(player) if each.get("role") != "add"]
            return [each | {"cast": cast} for each in drawn]

        while left:
            ours, player = offers(), luck.choice(pcs or [None])
            step = self._newest(twin, ours, luck, None)
            if not step and luck.random() < 0.3:
                step = self._newest(twin, offers(player), luck, player)
            if not step:
                left -= 1
                if not (step := self._onward(twin, ours, luck)):
                    break
            twin.apply(step.command, step.player)
            steps.append(step)
            # Back to where it was, for the other offers of that moment.
            undoable = twin.encounter.log[-1].undoable == twin.encounter.seq
            if step.offer and undoable and step.command["do"] != "redo":
                twin.apply({"do": "undo"})
                steps.append(Step({"do": "undo"}))
        while steps and not steps[-1].offer:
            steps.pop()
        return steps


survey_of = cache(Survey)

"""Random fights of legal and illegal commands, with what must hold after each."""

import json
import re
from contextlib import suppress
from itertools import product
from random import Random

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from phasekeeper.engine.cards import FULL_DECK
from phasekeeper.engine.events import Event, fold
from phasekeeper.engine.public_log import PublicLog
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import english
from phasekeeper.formats.export import as_scenario
from phasekeeper.formats.packs import merged_pack
from phasekeeper.formats.report_text import report_lines
from phasekeeper.formats.setup import open_encounter, read_setup
from tests.blind.fights import overridden
from tests.forms.values import is_asked
from tests.towers.table import GAME, Table, npc, pc

GUNS = {"right": "pistol", "left": {"type": "pistol", "off_hand": True}, "knife": "knife"}
COMBATANTS = {
    "a": pc(
        2, 2, N=9, PA=8, SS=2, STUN=25, MANA=3, weapons=GUNS, traits=["two-guns-blazing", "charging-fire"]
    ),
    "b": pc(3, 3, SPD=3, STUN=25, conditions={"burning": 1}),
    "x": npc(3, 2, SPD=3, PD=9, STUN=12, group="gang"),
    "y": npc(4, 4, SPD=3, PA=9, STUN=12, group="gang", span=[2, 2]),
    "lurker": npc(2, 4, SPD=3, hidden=True, kind="major"),
    "late": npc(7, 3, SPD=3, reserve=True),
}
WALLS = [{"from": [6, 0], "to": [6, 2]}, {"from": [6, 2], "to": [6, 4], "door": "closed", "name": "gate"}]
PACKS = [{"builtin": "classes"}, {"builtin": "powers"}]
SHAPES = {
    "actions": {
        "gust": {"kind": "power", "cost": 3, "area": {"cone": 3}, "push": 2, "affects": "enemies"},
        "ray": {"kind": "power", "cost": 4, "mana": 1, "mana_type": "light", "area": {"line": 5}, "attack": "SA",
                "against": "ID", "damage": 5, "resisted_by": "IR"},
        "balm": {"kind": "power", "cost": 0, "uses": 2, "area": {"burst": 2}, "heal": 6, "heal_lethal": 1},
    }
}  # fmt: skip
PACK = merged_pack(GAME, [*PACKS, SHAPES])
POWERS = [do for do, action in PACK["actions"].items() if action.get("kind") == "power"]
ARMS = {
    "rifle": {"damage": 8, "increment": 9, "shots": 3, "spare": 4, "keywords": ["rifle"]},
    "axe": {"damage": 4, "thrown": 3, "keywords": ["light", "knight"]},
    "pike": {"damage": 5, "reach": 2, "keywords": ["heavy", "knight"]},
    "pistol": "pistol",
}
NAMES = [*COMBATANTS, "new"]
SETTING = (
    "target",
    "weapons",
    "distance",
    "band",
    "cover",
    "cards",
    "flips",
    "defense_flips",
    "defense_shifts",
)
#: Corrections are many, and would crowd out the actions.
WEIGHTS = {"prompt": 8, "turn": 6, "flow": 4, "aside": 4, "correction": 1}


def trained(combatant, random):
    """With a class, other classes' talents, powers and odd weapons, so that they meet in every way."""
    return combatant | {
        "class": random.choice(list(PACK["classes"])),
        "rank": random.randint(1, 5),
        "traits": random.sample([name for name, each in PACK["traits"].items() if "reactions" in each], 3),
        "powers": random.sample(POWERS, 4),
        "weapons": dict(random.sample(list(ARMS.items()), 3)),
        "stats": combatant["stats"] | {"SA": 3, "PA": 3, "PD": 2, "PC": 2, "MANA": 8},
        "fate_cards": 2,
    }


def squares_of(combatant):
    (x, y), (wide, tall) = combatant["at"], combatant["span"]
    return set(product(range(x, x + wide), range(y, y + tall)))


def wild_command(random):
    def square():
        return [random.randint(-1, 8), random.randint(0, 6)]

    actor, target = random.choice(NAMES), random.choice(NAMES)
    acts = {"actor": actor, "overrule": random.random() < 0.4}
    values = {
        "stun": random.choice([0, 9]),
        "at": random.choice([square(), square(), None]),
        "next": random.randint(0, 40),
        "hidden": random.random() < 0.5,
        "reserve": random.random() < 0.5,
        "defeated": random.random() < 0.5,
        "initiative": 9,
        "kind": random.choice(["pc", "npc"]),
        "side": "us",
        "rides": random.choice([target, target, None]),
        "elevation": random.choice([0, 0.5, 2]),
        "weapons": random.choice([[], ["longblade"]]),
    }
    field = random.choice(list(values))
    return random.choice(
        [
            {"do": "attack", "target": target, **acts},
            {"do": "attack", "target": target, "flips": {"gm": random.sample(FULL_DECK, 3)}, **acts},
            {
                "do": random.choice(["combat-move", "reckless-move"]),
                "to": square(),
                "open_doors": True,
                **acts,
            },
            {"do": "charge", "to": square(), "target": target, **acts},
            {"do": "combat-move", "to": square(), "elevation": random.choice([0, 1, 3]), **acts},
            {"do": "edit-map", "paint_rough": [{"at": [random.randint(0, 6), 2], "span": [2, 3]}]},
            {"do": random.choice(["hold", "reload", "stand", "shake-off", "opportunity-attack"]), **acts},
            {"do": random.choice(["release", "join", "decline", "ambush", "remove"]), "actor": actor},
            {"do": random.choice(["advance", "force-delay", "start", "undo", "redo"])},
            {"do": random.choice(POWERS), "target": target, **acts},
            {"do": random.choice(POWERS), "at": square(), **acts},
            {"do": "react", **acts},
            {"do": random.choice(["damage", "heal"]), "targets": [actor], "stun": 9, "lethal": 1},
            {"do": "use-door", "wall": "gate", **acts},
            {"do": "defer", "actor": actor, "target": target},
            {"do": "amend", "modifiers": [{"name": "Fog", "flip": random.randint(-3, 3)}]},
            {"do": "add", "actor": "new", "profile": "bandit", "at": square()},
            *[{"do": "set", "actor": actor, field: values[field]}] * 3,
        ]
    )


class RandomFight(RuleBasedStateMachine):
    def cast(self, random):
        return COMBATANTS

    @initialize(seed=st.integers(0, 10**6), automatic=st.booleans())
    def set_the_table(self, seed, automatic):
        options = {"npc_opportunity_attacks": "automatic" if automatic else "ask"}
        self.table = Table(
            self.cast(Random(seed)), walls=WALLS, packs=[*PACKS, SHAPES], seed=seed, options=options
        )
        self.fight = self.table.encounter
        self.replayed, self.entries = {}, 0

    def send(self, command, by=None):
        decision = self.table.decide(**command, by=by)
        for report in filter(None, (decision.entry.report, decision.entry.public)):
            self.check_words(report)
        return decision.result

    def check_words(self, report):
        """Every blank is filled, and with words."""
        for words in (english(report["title"]), *(each.text for each in report_lines(report))):
            assert not re.search(r"[{}]|\bNone\b|UNSET", words), words

    def check_preview(self, preview, result):
        """An opportunity attack on the way, or a condition gained, can change the attack that follows."""
        assert preview["cost"] == result.get("cost", 0)
        assert preview["provokes"] or not result.get("provokes") or self.someone_is_hidden
        halted = "opportunity_attacks" in result and "reactions" in result
        if result.keys() & {"paused", "fell"} or self.someone_is_hidden or halted:
            return
        if "next" in result:
            assert preview["lands"] == result["next"]
        if "path" in preview:
            assert (preview["path"], preview["moved"]) == (result["path"], result["moved"])
        if "power" in preview and not result.get("opportunity_attacks"):
            self.check_power(preview["power"], result["power"])
        if "attack" in preview and not result.get("opportunity_attacks"):
            told, made = preview["attack"], result["attack"]
            assert {key: told[key] for key in SETTING} == {key: made[key] for key in SETTING}
            for planned, shot in zip(told["shots"], made["shots"], strict=False):
                assert (planned["shifts"], told["defense_cards"]) == (shot["shifts"], shot["defense_cards"])
                assert shot["damage"] == (planned["damage"] if shot["hit"] else [])

    def check_power(self, told, made):
        assert told.get("area") == made.get("area") and told.get("cards") == made.get("flip", {}).get("count")
        for planned, done in zip(told["targets"], made["targets"], strict=True):
            assert (planned["target"], "immune" in planned) == (done["target"], "immune" in done)
            assert planned.get("defense_cards") == done.get("defense", {}).get("flip", {}).get("count")
            assert "odds" not in planned or planned["odds"]["hit"] != ("0/1" if done["hit"] else "1/1")

    def filled(self, offer, random, by):
        command = dict(offer["command"])
        for field in (each for each in offer["fields"] if is_asked(each, command)):
            if field["name"] == "at":
                aims = [each for each in self.fight.legal_actions(by and frozenset([by])) if "at" in each]
                command["at"] = random.choice([each["at"] for each in aims if each["do"] == command["do"]])
            elif field["name"] == "targets":
                command["targets"] = [random.choice(field["options"])["value"]]
            elif field["name"] == "stun":
                command["stun"] = 6
            elif field["name"] == "behavior":
                command["behavior"] = random.choice(field["options"])["value"]
            elif field["name"] == "use" and random.random() < 0.5:
                # A price in mana or shots may be too much together with the action's own.
                called = command | {"use": [random.choice(field["options"])["value"]]}
                with suppress(Refusal):
                    self.table.do("preview", command=called, by=by)
                    command = called
            elif field["kind"] == "square" and field["required"] and "options" not in field:
                reach = self.table.do("survey", command["actor"], by=by)["reach"]
                command[field["name"]] = random.choice(reach[command["do"]])
            elif field.get("required") and "options" in field:
                command[field["name"]] = random.choice(field["options"])["value"]
            elif "default" in field:
                command[field["name"]] = field["default"]
        return command

    @rule(seed=st.integers(0, 10**6), by=st.sampled_from([None, None, None, "a", "b"]))
    def whatever_is_offered_is_accepted(self, seed, by):
        random = Random(seed)
        offers = [each for each in self.table.view(by)["offers"] if each["command"]["do"] != "end-fight"]
        assert not overridden(offers)
        if offers:
            (offer,) = random.choices(offers, [WEIGHTS[each["group"]] for each in offers])
            assert english(offer["label"])
            command = self.filled(offer, random, by)
            preview = offer.get("preview") and self.table.do("preview", command=command, by=by)
            combatants = self.fight.state["combatants"].values()
            self.someone_is_hidden = "path" in (preview or ()) and any(each["hidden"] for each in combatants)
            result = self.send(command, by)
            if preview:
                self.check_preview(preview, result)

    @rule(seed=st.integers(0, 10**6), by=st.sampled_from([None, None, "a", "b"]))
    def a_legal_action_is_accepted_as_it_is(self, seed, by):
        legal = self.fight.legal_actions(by and frozenset([by]))
        if commands := [command for command in legal if command["do"] != "end-fight"]:
            self.send(Random(seed).choice(commands), by)

    @rule(seed=st.integers(0, 10**6))
    def a_refusal_changes_nothing(self, seed):
        before = json.dumps(self.fight.state), self.fight.seq
        try:
            self.send(wild_command(Random(seed)))
        except Refusal:
            assert (json.dumps(self.fight.state), self.fight.seq) == before

    @rule(steps=st.integers(1, 3), reshuffle=st.booleans())
    def undo_then_redo_changes_nothing(self, steps, reshuffle):
        before, undone = self.fight.state, 0
        while undone < steps and self.fight.log[-1].undoable:
            self.send({"do": "undo", "reshuffle": reshuffle})
            undone += 1
        for _ in range(undone):
            self.send({"do": "redo"})
        assert self.fight.state == before
        assert list(self.fight.state["combatants"]) == list(before["combatants"])

    @invariant()
    def every_deck_has_its_52_cards(self):
        for deck in self.fight.state["decks"].values():
            assert sorted(deck["order"]) == sorted(FULL_DECK) and 0 <= deck["drawn"] <= 52

    @invariant()
    def the_log_replays_to_the_live_state(self):
        for entry in self.fight.log[self.entries :]:
            stored = json.loads(json.dumps([event.to_json() for event in entry.events]))
            self.replayed = fold(self.replayed, map(Event.from_json, stored))
        self.entries = len(self.fight.log)
        assert self.replayed == self.fight.state

    @invariant()
    def the_players_log_can_be_told_again(self):
        public = PublicLog(self.fight.context(), self.fight.state["pack"], self.fight.log)
        for report in filter(None, map(public.report, self.fight.log[-8:])):
            self.check_words(report)

    @invariant()
    def the_fight_is_never_stuck(self):
        view = self.table.view()
        standing = [
            name for name, each in view["combatants"].items() if not (each["defeated"] or each["reserve"])
        ]
        onward = {"start", "hold", "release", "advance", "decline"}
        assert not standing or onward & {offer["command"]["do"] for offer in view["offers"]}
        if view["started"]:
            assert sorted(view["order"] + view["holding"]) == sorted(standing)
            assert all(view["combatants"][name]["next"] >= view["phase"] for name in view["order"])
        for owed in view["waiting"]:
            assert owed["actor"] in [
                each["command"]["actor"] for each in view["offers"] if each["group"] == "prompt"
            ]

    @invariant()
    def a_rider_is_on_its_mount(self):
        combatants = self.table.view()["combatants"]
        for each in combatants.values():
            if mount := each.get("rides") and combatants[each["rides"]]:
                assert not (each["at"] and mount["at"]) or squares_of(each) & squares_of(mount)

    @invariant()
    def nothing_is_spent_that_wasnt_there(self):
        for each in self.table.view()["combatants"].values():
            assert all(0 <= gauge["value"] <= gauge["max"] for gauge in each["gauges"])
            assert sum(each.get("mana_left", {"any": each["mana"]}).values()) == each["mana"]
            assert min([each.get("fate_cards", 0), *each.get("mana_left", {}).values()]) >= 0

    def teardown(self):
        """Its export plays to the same state, with other luck."""
        scenario = as_scenario(self.table.setup, self.fight)
        steps = scenario.pop("steps", [])
        again = open_encounter(read_setup(scenario | {"seed": -1}))
        for step in steps:
            again.apply(
                GAME.read_command({k: v for k, v in step.items() if k != "expect"}, again.state["pack"])
            )
        assert again.state == self.fight.state


class RandomFightWithTalents(RandomFight):
    def cast(self, random):
        return {name: trained(each, random) for name, each in COMBATANTS.items()}


TestRandomFightWithTalents = RandomFightWithTalents.TestCase
TestRandomFightWithTalents.settings = settings(max_examples=8, stateful_step_count=90)
TestRandomFight = RandomFight.TestCase
TestRandomFight.settings = settings(max_examples=8, stateful_step_count=70)

"""Until a hidden combatant acts on someone they can see, players get the same whoever and wherever it is."""

import json
from random import Random

import pytest

from phasekeeper.engine.cards import FULL_DECK
from phasekeeper.engine.public_log import PublicLog
from phasekeeper.engine.refusal import Refusal
from phasekeeper.games.towers.model.options import TowersOptions
from phasekeeper.games.towers.rules.flips import cards_turned
from tests.towers.table import Table, npc, pc

VISIBLE = {
    "a": pc(2, MANA=9, mana=0, STUN=200),
    "b": pc(4, 4, MANA=4, mana=1, STUN=200),
    "x": npc(9, STUN=200),
}
INITIATIVE = {"a": ["KC"], "b": ["9D"]}
ACTIONS = 14


class Telling:
    """One fight. `script` decides all that is seen, and `secrets` all that is not.

    Players do see that play waits. With `same_waits` the script decides when it does, so that nothing may differ.
    """

    def __init__(self, seed, variant, same_waits):
        self.same_waits = same_waits
        self.script, self.secrets = Random(seed), Random(f"{seed} {variant}")
        secrets, self.lurker = self.secrets, f"lurker{variant}"
        stats = {stat: secrets.randint(1, 9) for stat in ("N", "SPD", "PA", "PD", "STUN", "MANA")}
        hidden = npc(*self.lair(), **stats, name=f"Lurker {variant}", hidden=True, kind="major")
        cast = [*VISIBLE.items()]
        cast.insert(secrets.randint(0, len(cast)), (self.lurker, hidden))
        options = {"creature_cover": True, "players_see_odds": True, "players_undo": same_waits}
        self.table = Table(dict(cast), options=options, decks={"gm": secrets.sample(FULL_DECK[:39], 20)})
        phases = {name: self.script.randint(0, 8) for name in VISIBLE}
        flips = INITIATIVE | {"x": ["4S"]}
        self.table.do(
            "start", phases=phases | {self.lurker: secrets.randint(9 if same_waits else 0, 15)}, flips=flips
        )

    def lair(self):
        """Within the PCs' reach and sight, but never in their way or next to them."""
        return self.secrets.randint(0, 12), self.secrets.randint(7, 10)

    def lurk(self):
        secrets, lurker = self.secrets, self.lurker
        if secrets.random() < 0.3:
            self.table.do("set", lurker, at=list(self.lair()), stun=secrets.randint(1, 5))
        cost = secrets.randint(1, 25 if self.same_waits else 12)
        if self.same_waits and self.table["phase"] + cost >= min(
            self.table[name]["next"] for name in VISIBLE
        ):
            cost += 100
        self.table.do("other", lurker, cost=cost, label=f"Scheme {secrets.random()}")

    def lie_in_wait(self, actor, cost):
        """Anywhere in the gap after this action, or nowhere near it."""
        table, waits = self.table, self.script.random() < 0.7
        soonest = min(table["phase"] + cost if name == actor else table[name]["next"] for name in VISIBLE)
        gap = range(table["phase"] + 1, soonest)
        table.do("set", self.lurker, next=self.secrets.choice(gap if gap and waits else range(500, 600)))

    def act(self):
        script, table, actor = self.script, self.table, self.table["up"]
        target = script.choice([name for name in VISIBLE if name != actor])
        if script.random() < 0.4:
            table.do("add-condition", target, condition="dazed", until=table["phase"] + script.randint(1, 15))
        if script.random() < 0.4:
            table.do("reshuffle")
            cards = script.sample(FULL_DECK, 12)
            flips = {actor: cards[:6], target: cards[6:]}
            odds = table.do(
                "preview", command={"do": "attack", "actor": actor, "target": target, "overrule": True}
            )
            counts = {actor: odds["attack"]["cards"], target: odds["attack"]["defense_cards"]}
            flips = {name: flips[name][: cards_turned(TowersOptions(), counts[name])] for name in flips}
            command, cost = {"do": "attack", "target": target, "flips": flips, "overrule": True}, odds["cost"]
        else:
            cost = script.randint(1, 24)
            command = {"do": "other", "cost": cost, "label": "Waits"}
        if self.same_waits:
            self.lie_in_wait(actor, cost)
        table.do(actor=actor, **command)

    def received(self):
        """Views, answers, the log and the tracker. `seq` is in none of them."""
        encounter, found = self.table.encounter, {}
        questions = [
            {"do": "survey", "actor": "a"},
            {"do": "measure", "from": "a", "to": [3, 9]},
            {"do": "preview", "command": {"do": "combat-move", "actor": "a", "to": [2, 9]}},
            {"do": "preview", "command": {"do": "attack", "actor": "a", "target": "x"}},
            {"do": "preview", "command": {"do": "attack", "actor": "a", "target": "lurker0"}},
        ]
        for place, question in enumerate(questions):
            try:
                found[f"question {place}"] = self.table.do(by="a", **question)
            except Refusal as refusal:
                found[f"question {place}"] = refusal.to_json()
        for viewer in (["a"], ["b"], []):
            found[f"view {viewer}"] = encounter.view(frozenset(viewer))
        public = PublicLog(encounter.context(), encounter.state["pack"], encounter.log)
        told = [report for entry in encounter.log if (report := public.report(entry))]
        # What lapsed during a wait is told after it.
        found["log"] = told if self.same_waits else [report["title"] for report in told if report["actor"]]
        mirror = encounter.mirror()
        found["tracker"] = [mirror["round"], [name for name in mirror["order"] if name in VISIBLE]]
        found["sheets"] = [
            [mirror["combatants"][name][part] for part in ("values", "badge")] for name in VISIBLE
        ]
        if self.table["up"] == self.lurker:
            # Undo goes out of the players' reach with the first unseen step, which says no more than `seq` does.
            for view in (found[part] for part in found if part.startswith("view")):
                view["offers"] = [offer for offer in view["offers"] if offer["command"]["do"] != "undo"]
        return found


@pytest.mark.parametrize("same_waits", [True, False])
@pytest.mark.parametrize("seed", range(8))
def test_nothing_depends_on_its_name_stats_square_or_phase(seed, same_waits):
    tellings, waits = [Telling(seed, variant, same_waits) for variant in range(4)], 0
    for _ in range(ACTIONS):
        waiting = []
        for telling in tellings:
            while telling.table["up"] == telling.lurker:
                waiting.append(telling.received())
                telling.lurk()
        playing = [telling.received() for telling in tellings]
        for alike in (waiting, playing):
            for other in alike[1:]:
                for part, expected in alike[0].items():
                    assert json.dumps(other[part]) == json.dumps(expected), part
        waits += len(waiting) > 1
        for telling in tellings:
            telling.act()
    assert waits > 0

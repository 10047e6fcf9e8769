"""What must hold however a fight goes."""

import json
from random import Random

import pytest

from phasekeeper.engine.events import Event, fold
from phasekeeper.engine.public_log import PublicLog
from phasekeeper.engine.text import english
from phasekeeper.formats.export import as_battle_report, as_scenario
from tests.blind.fights import BlindFight, overridden
from tests.blind.random_play import GAMES, HIDDEN, filled_in, new_fight, next_move

STEPS = {"tactics": 40, "battle-moves": 120}
FIGHTS = [("tactics", seed) for seed in range(3)] + [("battle-moves", seed) for seed in range(10)]


def assert_not_stuck(view):
    """Everyone who is waited for has a way to answer, and every battle a way on that isn't its end."""
    moving = [each["command"] for each in view["offers"] if each["group"] in ("prompt", "turn", "flow")]
    for owed in view["waiting"]:
        assert any((each["do"], each.get("actor")) == (owed["decision"], owed["actor"]) for each in moving)
    for battle in view.get("battles", ()):
        members = [each for role in battle["roles"].values() for each in role]
        assert any(
            each.get("actor") in members
            or ("actor" not in each and each.get("battle", battle["id"]) == battle["id"])
            for each in moving
        )
    assert moving or sum(not each["out"] for each in view["combatants"].values()) < 2


def replayed(fight):
    scenario = json.loads(json.dumps(as_scenario(fight.setup, fight.encounter)))
    steps = scenario.pop("steps", [])
    again = BlindFight(**scenario | {"seed": 99})
    for step in steps:
        again.send({key: value for key, value in step.items() if key != "expect"})
    return again.encounter.state


@pytest.mark.parametrize(("rules", "seed"), FIGHTS)
def test_whatever_is_offered_is_accepted_and_can_be_undone_replayed_and_exported(rules, seed):
    fight, luck = new_fight(rules), Random(seed)
    encounter = fight.encounter
    for _ in range(STEPS[rules]):
        before = encounter.state
        _, command, player = next_move(fight, luck)
        fight.send(command, player)
        assert_not_stuck(fight.view())
        assert not overridden(fight.view()["offers"] + fight.view("ann")["offers"])

        entry = fight.last.entry
        for_players = [entry.public, fight.view("ann"), player and [fight.last.result, fight.last.report]]
        assert HIDDEN not in json.dumps(for_players).lower()
        public = PublicLog(encounter.context(), encounter.state["pack"], encounter.log)
        assert HIDDEN not in json.dumps([public.report(each) for each in encounter.log[-8:]]).lower()
        assert all(
            english(block.get("text") or block["label"]) for block in (entry.report or {}).get("blocks", ())
        )

        if entry.kind in ("action", "sealed") and entry.undoable == entry.seq and luck.random() < 0.2:
            after = encounter.state
            fight.do("undo")
            assert encounter.state == before
            fight.do("redo")
            assert encounter.state == after

    stored = json.loads(json.dumps([event.to_json() for entry in encounter.log for event in entry.events]))
    assert fold({}, map(Event.from_json, stored)) == encounter.state
    again = replayed(fight)
    assert again | {"sealed": {}} == encounter.state | {"sealed": {}}
    # An export has the choices of a reveal that was undone, since everyone has seen them.
    undone = [encounter.log[each.origin].command["do"] for each in encounter.log if each.kind == "undo"]
    assert not again["sealed"] or "reveal" in undone


def sent_to_others(fight):
    """All that anybody but Ann's player can get of the last command, and of the fight."""
    encounter, entry = fight.encounter, fight.last.entry
    return {
        "answer": [fight.last.result, fight.last.report, encounter.seq],
        "log": [entry.kind, entry.origin, entry.result, entry.report, entry.public],
        "views": [fight.view(), fight.view("bob"), encounter.view(frozenset())],
        "mirror": encounter.mirror(),
    }


@pytest.mark.parametrize(("rules", "seed"), [(rules, seed) for rules in GAMES for seed in range(3)])
def test_before_a_reveal_others_get_the_same_whatever_was_chosen(rules, seed):
    one, other, luck = new_fight(rules), new_fight(rules), Random(seed)
    differed = 0
    for step in range(STEPS[rules]):
        if rules == "tactics" and one.each("out").get("ann"):
            # Only her choices differ, so a walk with her down would compare nothing.
            for fight in (one, other):
                fight.do("set", "ann", out=False)
        offer, command, player = next_move(one, luck)
        if command["do"] == "reveal" and one.encounter.state != other.encounter.state:
            # The twins must agree on what is revealed, or they would part for good.
            offer, player = next(each for each in one.view("ann")["offers"] if each.get("sealed")), ["ann"]
            command = twin = filled_in(offer, luck)
        else:
            twin = filled_in(offer, luck) if offer.get("sealed") and command["actor"] == "ann" else command
        one.send(command, player)
        other.send(twin, player)
        assert sent_to_others(one) == sent_to_others(other)
        differed += one.encounter.state != other.encounter.state
        if step % 10 == 9:
            assert as_scenario(one.setup, one.encounter) == as_scenario(other.setup, other.encounter)
            assert as_battle_report(one.encounter) == as_battle_report(other.encounter)
    assert differed

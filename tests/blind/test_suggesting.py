"""The autopilot of the two blind games."""

from collections import Counter
from random import Random

import pytest

from phasekeeper.engine.chance import Chance
from phasekeeper.engine.encounter import Encounter
from phasekeeper.engine.text import english
from phasekeeper.formats.setup import open_encounter
from tests.blind.fights import EXAMPLES, Battle, BlindFight, example, npc, pc
from tests.blind.random_play import GAMES, HIDDEN, filled_in, new_fight, next_move

STEPS = {"tactics": 40, "battle-moves": 100}


def suggested(fight, actor=None):
    return fight.do("suggest", actor)


def draws(fight, actor=None, times=200):
    """The commands that it suggests under as many seeds."""
    for seed in range(times):
        fight.encounter.seed = seed
        yield suggested(fight, actor)["command"]


def followed(fight, only_automatic=False):
    """Sends what it suggests, and gives those suggestions."""
    taken = []
    while not fight.encounter.state["ended"]:
        found = suggested(fight)
        if only_automatic and not found["automatic"]:
            break
        assert english(found["label"]) and english(found["why"])
        fight.send(found["command"])
        taken.append(found)
        assert len(taken) < 1000
    return taken


def actors(suggestions):
    return [each.get("actor") for each in suggestions]


@pytest.mark.parametrize("name", EXAMPLES)
def test_following_it_finishes_every_example_from_every_step(name):
    scenario = example(name)
    steps = [step.command for step in scenario.steps if "refused" not in (step.expect or {})]
    fight = BlindFight(scenario.setup["rules"], {})
    for played in range(len(steps) + 1):
        fight.encounter = open_encounter(scenario.setup | {"seed": played})
        for command in steps[:played]:
            fight.send(command)
        taken = followed(fight)
        assert (taken[-1]["command"], taken[-1]["automatic"]) == ({"do": "end-fight"}, False)
        assert played or "left standing" in english(taken[-1]["why"])
        assert fight.refused("suggest") == "not-allowed"


@pytest.mark.parametrize(("rules", "seed"), [(rules, seed) for rules in GAMES for seed in range(4)])
def test_wherever_play_has_led_it_is_legal_changes_nothing_and_finishes(rules, seed):
    fight, luck = new_fight(rules), Random(seed)
    for _ in range(STEPS[rules]):
        fight.send(*next_move(fight, luck)[1:])
        before = fight.encounter.state, fight.encounter.seq
        found = suggested(fight)
        assert (fight.encounter.state, fight.encounter.seq) == before
        fight.encounter.decide(fight.game.read_command(found["command"], before[0]["pack"]))
    followed(fight)


@pytest.mark.parametrize(("rules", "seed"), [(rules, seed) for rules in GAMES for seed in range(3)])
def test_it_is_the_same_whatever_anyone_has_sealed(rules, seed):
    fight, luck, differed = new_fight(rules), Random(seed), 0
    for _ in range(STEPS[rules]):
        fight.send(*next_move(fight, luck)[1:])
        one = fight.encounter
        changes = [each for each in fight.view()["offers"] if each.get("sealed") and each["group"] == "aside"]
        if not changes:
            continue
        sealed = dict(one.state["sealed"])
        for offer in changes:
            command = fight.game.read_command(filled_in(offer, luck), one.state["pack"])
            sealed[command["actor"]] = one.decide(command).state["sealed"][command["actor"]]
        other = Encounter(one.rules, one.state | {"sealed": sealed}, one.ground, one.log, one.seed)
        differed += sealed != one.state["sealed"]
        for query in [{"do": "suggest"}, *({"do": "suggest", "actor": actor} for actor in sealed)]:
            assert one.decide(query).result == other.decide(query).result
    assert differed


def gunfight(**more):
    cast = {"ann": pc(pool=6), "cy": npc(), "boss": npc(by_hand=True), "dee": npc()}
    return BlindFight("tactics", cast | more)


def stalking(**more):
    cast = {"ann": pc(weapon_harm=2), "cy": npc(weapon_harm=2), "boss": npc(by_hand=True), "dee": npc()}
    return Battle("cat-and-mouse", players=cast | more)


BOTH = pytest.mark.parametrize("begun", [gunfight, stalking])


@BOTH
def test_it_seals_for_the_npcs_that_play_themselves_and_no_further(begun):
    fight = begun()
    assert actors(followed(fight, only_automatic=True)) == ["cy", "dee"]
    assert fight.each("ready") == {"ann": False, "cy": True, "boss": False, "dee": True}
    while "actor" in (found := suggested(fight)):
        assert not found["automatic"]
        fight.send(found["command"])
    assert (found["command"]["do"], found["automatic"]) == ("reveal", False)


@BOTH
def test_it_is_the_gms_alone(begun):
    fight = begun()
    assert fight.refused("suggest", player=["ann"]) == "not-allowed"
    assert fight.refused("suggest", "ann", player=["ann"]) == "not-allowed"
    assert "by_hand" not in str(fight.view("ann")) and "by hand" not in str(fight.view("ann"))
    assert fight.each("profile")["boss"]["by_hand"]
    assert "by_hand" in [each["name"] for each in fight.game.rules.forms(fight.setup["pack"])["profile"]]


@BOTH
def test_it_leaves_the_fights_own_luck_alone(begun, monkeypatch):
    fight, seeds = begun(), set()
    generator = Chance._generator
    monkeypatch.setattr(Chance, "_generator", lambda self: seeds.add(self._seed) or generator(self))
    suggested(fight)
    assert seeds == {f"1:{fight.encounter.seq + 1}:suggest cy"}


@BOTH
def test_with_no_seed_the_same_fight_gives_different_draws(begun):
    fight = begun()
    assert suggested(fight) == suggested(fight)
    fight.encounter.seed = None
    assert len({str(suggested(fight)["command"]) for _ in range(60)}) > 1


@BOTH
def test_it_knows_nothing_of_another_sides_hidden(begun):
    lurker = {HIDDEN: pc(hidden=True, armor=0)}
    assert list(draws(begun(**lurker), "cy", 30)) == list(draws(begun(), "cy", 30))


def test_npcs_alone_play_on_until_one_side_is_left():
    fight = BlindFight("tactics", {name: npc(side=name, weapons=["sword"]) for name in ("a", "b")})
    followed(fight, only_automatic=True)
    assert fight.view()["victory"] and not fight.view()["ended"]


@pytest.mark.parametrize("rules", GAMES)
def test_a_fight_in_which_nobody_can_be_hurt_comes_to_an_end(rules):
    taken = followed(BlindFight(rules, {"ann": pc(armor=30), "cy": npc(armor=30)}))
    assert any("have passed with no" in english(each["why"]) for each in taken)


def test_a_fighter_shoots_from_afar_stabs_from_close_and_picks_the_foe_it_can_hurt():
    cast = {
        "cy": npc(weapons=["sword", "pistol"], at=[0, 0]),
        "tank": pc(armor=9, at=[3, 0]),
        "ann": pc(at=[4, 0]),
    }
    fight = BlindFight("tactics", cast, map={"size": [8, 3]})
    assert {(each["target"], each["weapon"]) for each in draws(fight, times=10)} == {("ann", "pistol")}
    fight.do("set", "ann", at=[1, 1])
    assert {(each["target"], each["weapon"]) for each in draws(fight, times=10)} == {("ann", "sword")}


def test_a_neutral_neither_attacks_nor_is_attacked():
    fight = gunfight(passer=npc(side="neutral", pool=0))
    assert suggested(fight, "passer")["command"]["attack"] is False
    assert {each["target"] for each in draws(fight, "cy", 20)} == {"ann"}


def test_a_stalker_varies_its_points_and_wastes_no_shot_on_armor():
    fight = stalking()
    spendings = Counter(str(each["points"]) for each in draws(fight, "cy"))
    assert len(spendings) >= 4 and max(spendings.values()) < 120
    fight.do("set", "ann", armor=5)
    assert not any("shoot" in each["points"] for each in draws(fight, "cy", 50))


def test_a_victim_never_chooses_to_die_and_fights_back_only_if_it_can_do_harm():
    fight = Battle("massacre", attackers={"ann": pc()}, victims={"meek": npc(), "bold": npc(weapon_harm=3)})
    escapes = {"disperse", "hole-up", "bring-forward"}
    assert {each["outcome"] for each in draws(fight, "meek", 60)} == escapes
    assert {each["outcome"] for each in draws(fight, "bold", 60)} == escapes | {"fight-back"}


@pytest.mark.parametrize(("aimed_at", "stays"), [("cy", True), ("dee", False)])
def test_it_pays_to_stay_hidden_only_from_a_shot_to_come(aimed_at, stays):
    fight = Battle("cat-and-mouse", players={"ann": pc(weapon_harm=2), "cy": npc(), "dee": npc()})
    fight.place(cy=2, ann=5).spend(cy="hide shoot @ann", ann=f"shoot @{aimed_at}", dee="hide")
    assert suggested(fight)["command"] == {"do": "pay", "actor": "cy", "stay_hidden": stays}


def test_prey_drop_back_for_the_hunter_whom_they_can_fell():
    hunters = {"ann": pc(), "bob": pc(harm=4)}
    fight = Battle("hunters-chase", hunters=hunters, prey={"cy": npc(weapon_harm=2)})
    fight.spend(ann="ground", bob="shoot-to-kill", cy="tooth-and-claw")
    assert suggested(fight)["command"] == {"do": "strike", "actor": "cy", "target": "bob", "drop_back": True}


def test_an_npc_follows_a_weaker_foe_and_the_chase_is_the_mcs_to_call():
    fight = Battle("cat-and-mouse", players={"ann": pc(), "cy": npc(weapon_harm=2)})
    fight.spend(ann="hide", cy="high-ground")
    fight.do("leave", "ann", how="break")
    assert [each["command"]["do"] for each in followed(fight, only_automatic=True)] == ["follow"]
    assert suggested(fight)["command"]["roles"] == {"hunters": ["cy"], "prey": ["ann"]}


def test_one_of_a_squad_who_is_played_by_hand_keeps_its_choice_for_the_mc():
    fight = BlindFight("battle-moves", {"ann": pc(), "cy": npc(), "boss": npc(by_hand=True)})
    fight.do("begin", move="cat-and-mouse", roles=["ann", "cy", "boss"], npcs_choose_as_one=True)
    assert fight.refused("suggest", "boss") == "not-allowed"
    fight.do("terrain", features=["wall"])
    found = suggested(fight, "boss")
    assert (found["actor"], found["automatic"]) == ("cy", False)

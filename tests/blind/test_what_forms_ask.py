"""What the two games' forms ask for, and where their refusals stand."""

import pytest

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import english
from tests.blind.fights import Battle, BlindFight, npc, pc


def fields_of(offer):
    return {field["name"]: field for field in offer["fields"]}


@pytest.mark.parametrize("rules", ["tactics", "battle-moves"])
def test_correct_renames_anyone_but_a_token(rules):
    fight = BlindFight(rules, {"ann": pc(), "bob": npc(external_id="Scene.a.Token.b")})
    assert fields_of(fight.offer("Correct Ann"))["name"]["default"] == "Ann"
    assert "name" not in fields_of(fight.offer("Correct Bob"))
    fight.submit("Correct Ann", name="Annika")
    assert fight.each("name") == {"ann": "Annika", "bob": "Bob"}


@pytest.mark.parametrize("rules", ["tactics", "battle-moves"])
def test_a_number_in_correct_that_takes_no_change_says_so(rules):
    def after(field, typed):
        fight = BlindFight(rules, {"ann": pc()})
        section, _, key = field["name"].rpartition(".")
        for value in (3, typed):
            fight.send({"do": "set", "actor": "ann"} | ({section: {key: value}} if section else {key: value}))
        return fields_of(fight.offer("Correct Ann"))[field["name"]]["default"]

    fields = BlindFight(rules, {"ann": pc()}).offer("Correct Ann")["fields"]
    numbers = [field for field in fields if field["kind"] == "number"]
    surprising = [each["name"] for each in numbers if (after(each, "+1"), after(each, "-1")) != (4, 2)]
    assert numbers
    assert surprising == [each["name"] for each in numbers if "note" in each]


def test_a_death_is_taken_back_in_correct():
    fight = BlindFight("battle-moves", {"ann": pc()})
    fight.do("set", "ann", dead=True)
    assert fields_of(fight.offer("Correct Ann"))["dead"]["default"] is True
    fight.submit("Correct Ann", dead=False)
    assert (fight.each("dead"), fight.each("out")) == ({"ann": False}, {"ann": True})


def test_only_the_form_stops_real_successes_at_the_pool():
    fight = BlindFight("tactics", {"ann": pc(pool=6), "bob": npc(pool=2)})
    for name in ("ann", "bob"):
        fight.do("declare", name, tactic="direct")
    fields = fields_of(fight.offer("Reveal"))
    assert (fields["successes.ann"]["max"], fields["successes.bob"]["max"]) == (6, 2)
    assert english(fields["successes.ann"]["note"]) == "Dice pool: 6"
    assert fight.do("reveal", successes={"ann": 33, "bob": 0})["successes"]["ann"] == 33


def test_next_round_names_who_would_escape():
    fight = Battle("cat-and-mouse", players={"ann": pc(), "bob": pc(), "cat": npc()})
    fight.spend(ann="hide", bob="hide", cat="high-ground")
    for name in ("ann", "bob"):
        fight.do("leave", name, how="break")
    fight.do("follow", "cat", target="ann")
    assert english(fight.offer("Next round")["hint"]) == "Nobody follows Bob: that is an escape."
    assert fight.do("next-round")["escaped"] == ["bob"]


def test_a_second_battle_of_a_move_is_called_after_it():
    fight = BlindFight("battle-moves", {name: pc() for name in "abcdef"})
    for hunter, prey, named in (("a", "b", {}), ("c", "d", {}), ("e", "f", {"battle": "pier-2"})):
        fight.do("begin", move="hunters-chase", roles={"hunters": [hunter], "prey": [prey]}, **named)
    labels = [english(battle["label"]) for battle in fight.view()["battles"]]
    assert labels == ["Hunter's chase", "Hunter's chase 2", "Pier 2"]


def assert_refused_at(field, fight, *offer, **entered):
    with pytest.raises(Refusal) as caught:
        fight.submit(*offer, **entered)
    assert ".".join(caught.value.details["path"]) == field
    assert '"' not in str(caught.value)


def test_what_a_form_can_get_wrong_is_refused_at_its_field():
    massacre = Battle("massacre", attackers={"ann": pc()}, victims={"bob": pc()})
    assert_refused_at("dread", massacre, "Choose", "ann", want="die", dread="die")

    hunt = Battle("cat-and-mouse", players={"ann": pc(), "bob": pc(), "cat": npc()})
    (lowering,) = (each for each in hunt.offers("bonus") if "bonus" in each["command"])
    assert_refused_at("target", hunt, english(lowering["label"]), actor="ann", target="ann")

    idle = BlindFight("battle-moves", {"ann": pc(), "bob": npc()})
    assert_refused_at("roles.victims", idle, "Begin: Massacre", victims=["ann", "bob"])

"""NPCs who share a choice, a budget and a position, and nothing else."""

import pytest

from tests.blind.fights import BlindFight, npc, pc

CAST = {
    "ann": pc(weapon_harm=3, harm_limit=20),
    "one": npc(weapon_harm=1, harm=1, budget=3, harm_limit=4),
    "two": npc(weapon_harm=2, armor=2, budget=1, harm_limit=9),
}
NPCS = ["one", "two"]


def begun(move, **roles):
    fight = BlindFight("battle-moves", CAST)
    fight.submit(f"Begin: {move}", **roles)
    if move != "Massacre":
        fight.do("terrain", features=["wall"])
    return fight


def played(fight, own, theirs, chooser="one"):
    """Ann has 2 points."""
    fight.do("roll", "ann", dice=[4, 4])
    fight.do("spend", "ann", points=own.split(), target="one")
    fight.do("spend", chooser, points=theirs.split(), target="ann")
    fight.do("reveal")
    return fight


def each(fight, key):
    return list(fight.each(key).values())


def acting(fight):
    return {offer["command"].get("actor") for offer in fight.view()["offers"] if offer["group"] == "turn"}


def test_by_the_forms_default_each_keeps_its_own_harm_and_armor():
    fight = begun("Massacre")
    assert "One, Two choose as one" in fight.card()
    assert (each(fight, "harm"), acting(fight)) == ([0, 1, 0], {"ann", "one"})
    assert fight.refused("choose", "two", outcome="die") == "not-allowed"
    fight.do("choose", "one", outcome="disperse")
    assert (each(fight, "ready"), each(fight, "chooser")) == ([False, True, True], [None, None, "one"])
    fight.do("choose", "ann", want="die", dread="hole-up")
    fight.do("reveal")
    assert (each(fight, "harm"), each(fight, "out")) == ([0, 4, 1], [False, True, False])
    fight.submit("Next round")
    assert acting(fight) == {"ann", "two"}


def test_every_token_of_theirs_is_marked_ready():
    fight = begun("Massacre")
    fight.do("choose", "one", outcome="die")
    assert [each["badge"] for each in fight.encounter.mirror()["combatants"].values()] == [None, "✓", "✓"]


def test_the_form_still_has_tokens_of_one_gang_and_separate_groups():
    assert each(begun("Massacre", npcs_as_one=True), "part_of") == [None, None, "one"]
    assert acting(begun("Massacre", npcs_choose_as_one=False)) == {"ann", "one", "two"}


def test_they_fight_back_with_one_perk_and_each_pays_for_it():
    fight = BlindFight("battle-moves", CAST | {"bob": pc()})
    fight.submit("Begin: Massacre", attackers=["ann"], victims=[*NPCS, "bob"])
    fight.do("choose", "ann", want="die", dread="hole-up")
    fight.do("choose", "one", outcome="fight-back")
    fight.do("choose", "bob", outcome="disperse")
    fight.do("reveal")
    assert fight.waiting() == [("one", "perk")]
    fight.do("perk", "one", perk="action")
    assert each(fight, "harm") == [0, 5, 2, 3]


def test_they_have_the_firsts_budget_and_one_position():
    fight = begun("Cat and mouse")
    assert each(fight, "points") == [None, 3, 3]
    fight.do("budget", "two", points=2)
    fight.do("bonus", "two", bonus="position")
    assert each(played(fight, "hide action", "high-ground high-ground"), "position") == [0, 3, 3]
    fight.do("set", "two", position=7)
    assert each(fight, "position") == [0, 7, 7]


def test_they_hide_together_fire_their_best_weapon_once_and_are_seen_together():
    fight = played(begun("Cat and mouse"), "shoot action", "hide high-ground shoot")
    assert (each(fight, "harm"), each(fight, "in_sight")) == ([2, 1, 0], [True, True, True])
    assert each(fight, "position") == [-1, 1, 1]


def test_the_rest_still_fire_when_the_first_is_shot_down():
    fight = played(begun("Cat and mouse"), "shoot action", "high-ground shoot shoot")
    assert (each(fight, "harm"), each(fight, "out")) == ([3, 4, 0], [False, True, False])


def test_they_cannot_shoot_each_other_or_be_a_battle_by_themselves():
    assert begun("Cat and mouse").refused("spend", "one", points={"shoot": 3}, target="two") == "invalid"
    alone = BlindFight("battle-moves", CAST)
    assert alone.refused("begin", move="cat-and-mouse", roles=NPCS, npcs_choose_as_one=True) == "invalid"


def test_they_withdraw_together():
    fight = played(begun("Cat and mouse"), "hide action", "high-ground high-ground hide")
    fight.submit("Withdraw")
    assert each(fight, "battle") == [None] * 3


def test_they_follow_into_a_chase_where_their_points_count_once():
    fight = played(begun("Cat and mouse"), "hide action", "high-ground high-ground hide")
    for label in ("Make a break", "Follow Ann", "Chase Ann"):
        fight.submit(label)
    assert (each(fight, "role"), each(fight, "position")) == (["prey", "hunters", "hunters"], [1, 2, 2])
    fight.do("terrain", features=["wall"])
    played(fight, "ground ground", "ground shoot-to-kill shoot-to-kill")
    assert (each(fight, "harm"), each(fight, "position")) == ([4, 1, 0], [3, 3, 3])
    fight.submit("Break off")
    assert fight.view()["battles"] == []


def test_as_prey_they_strike_once_and_share_their_cover():
    fight = played(begun("Hunter's chase"), "ground action", "tooth-and-claw take-cover action")
    fight.submit("Strike")
    assert each(fight, "harm") == [2, 3, 0]


@pytest.mark.parametrize(
    "change", [{"do": "remove"}, {"do": "set", "out": True}, {"do": "set", "kind": "pc"}]
)
def test_the_next_chooses_when_the_first_no_longer_can(change):
    fight = begun("Massacre")
    fight.do("choose", "one", outcome="die")
    fight.send(change | {"actor": "one"})
    assert "two" in acting(fight)

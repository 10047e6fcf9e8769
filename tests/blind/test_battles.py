"""What the three battle moves share: harm, running battles, terrain and points."""

import pytest

from phasekeeper.formats.report_text import report_lines
from tests.blind.fights import Battle, BlindFight, npc, pc


def harm_from(*attackers, victim, options=None):
    """Harm as established, through a massacre in which nothing changes it."""
    cast = {f"raider-{place}": each for place, each in enumerate(attackers)}
    fight = Battle("massacre", options, attackers=cast, victims={"vic": victim})
    for name in cast:
        fight.do("choose", name, want="die", dread="fight-back")
    fight.do("choose", "vic", outcome="hole-up")
    fight.do("reveal")
    return fight


@pytest.mark.parametrize(
    ("attacker", "victim", "harm"),
    [
        (npc(weapon_harm=3), pc(armor=1), 2),
        (npc(weapon_harm=1), pc(armor=3), 0),
        (npc(weapon_harm=3, ap=True), pc(armor=2), 3),
        (npc(weapon_harm=2, size="small"), pc(), 3),
        (npc(weapon_harm=2, size="medium"), pc(), 4),
        (npc(weapon_harm=2, size="large"), npc(size="small", armor=1), 3),
        (pc(weapon_harm=3), npc(size="medium"), 1),
    ],
)
def test_harm_as_established(attacker, victim, harm):
    assert harm_from(attacker, victim=victim).each("harm")["vic"] == harm


@pytest.mark.parametrize(
    ("armor", "options", "harm"), [(0, {}, 3), (2, {}, 2), (2, {"best_harm_only": False}, 3)]
)
def test_a_side_deals_its_best_single_figure_against_each_target(armor, options, harm):
    fight = harm_from(pc(weapon_harm=3), pc(weapon_harm=2, ap=True), victim=pc(armor=armor), options=options)
    assert fight.each("harm")["vic"] == harm
    assert ("the side's best (house)" in fight.card()) == (not options)


@pytest.mark.parametrize(
    ("victim", "limit"), [(pc(), 6), (npc(), 3), (npc(size="small"), 5), (npc(harm_limit=7), 7)]
)
def test_who_is_out_at_what_harm_and_nobody_is_killed(victim, limit):
    for harm in (limit - 1, limit):
        fight = harm_from(npc(weapon_harm=harm, size=victim.get("size", "individual")), victim=victim)
        assert (fight.each("out")["vic"], fight.each("dead")["vic"]) == (harm == limit, False)


def test_the_mc_amends_harm_and_being_out_follows_it():
    fight = harm_from(npc(weapon_harm=3), victim=npc())
    fight.do("set", "vic", harm=2)
    assert not fight.each("out")["vic"]
    fight.do("set", "vic", harm_limit=2)
    assert fight.each("out")["vic"]


def test_several_battles_run_at_once_each_combatant_in_at_most_one():
    fight = Battle(
        "massacre",
        attackers={"a": npc(weapon_harm=1)},
        victims={"b": pc()},
        bystanders={"c": npc(), "d": npc()},
    )
    assert fight.refused("begin", move="cat-and-mouse", roles={"players": ["b", "c"]}) == "not-allowed"
    fight.do("begin", move="cat-and-mouse", roles={"players": ["c", "d"]}, battle="yard")
    assert fight.refused("terrain", features=["wall"]) == "invalid"
    fight.do("terrain", features=["wall"], battle="yard")
    fight.do("spend", "c", points={"high-ground": 2})
    fight.do("choose", "a", want="die", dread="disperse")
    fight.do("choose", "b", outcome="fight-back")
    assert set(fight.do("reveal", battle="massacre")["choices"]) == {"a", "b"}
    assert (fight.battle()["id"], fight.each("ready")["c"]) == ("yard", True)
    fight.do("end")
    assert (fight.view()["battles"], fight.each("ready")["c"], fight.view()["ended"]) == ([], False, False)


@pytest.mark.parametrize(
    "roles",
    [{"attackers": ["a"]}, {"attackers": ["a"], "victims": ["a", "b"]}, {"hunters": ["a"], "victims": ["b"]}],
)
def test_a_battle_needs_each_of_its_roles_and_nobody_in_two(roles):
    assert (
        BlindFight("battle-moves", {"a": pc(), "b": pc()}).refused("begin", move="massacre", roles=roles)
        == "invalid"
    )


@pytest.mark.parametrize(("as_one", "choosers"), [(True, ["one"]), (False, ["one", "two"])])
def test_one_npc_stands_for_a_sides_tokens_unless_the_mc_announces_groups(as_one, choosers):
    fight = BlindFight("battle-moves", {"ann": pc(weapon_harm=3), "one": npc(), "two": npc()})
    fight.do(
        "begin", move="massacre", roles={"attackers": ["ann"], "victims": ["one", "two"]}, npcs_as_one=as_one
    )
    assert fight.view()["battles"][0]["roles"]["victims"] == choosers
    fight.do("choose", "ann", want="die", dread="fight-back")
    for name in choosers:
        fight.do("choose", name, outcome="disperse")
    fight.do("reveal")
    assert (fight.each("harm"), fight.each("out")["two"]) == ({"ann": 0, "one": 3, "two": 3}, True)


def test_a_latecomer_joins_and_is_waited_for():
    fight = Battle("cat-and-mouse", players={"a": npc(), "b": npc()}, bystanders={"c": npc()})
    for name in "ab":
        fight.do("spend", name, points={"high-ground": 2})
    fight.do("join", "c", position=1)
    assert fight.refused("reveal") == fight.refused("next-round") == "still-waiting"
    fight.spend(c="high-ground")
    assert fight.each("position") == {"a": 2, "b": 2, "c": 2}


def stalking(**options):
    return Battle(
        "cat-and-mouse", options, players={"ann": pc(stats={"sharp": 1, "hard": -2}), "gang": npc()}
    )


def test_each_round_opens_with_terrain():
    fight = stalking()
    fight.spend(ann="hide high-ground", gang="hide")
    fight.do("next-round")
    assert fight.refused("roll", "ann") == fight.refused("spend", "gang", points=["hide"]) == "not-allowed"
    assert fight.refused("terrain", features=[]) == fight.refused("terrain", features=["lava"]) == "invalid"
    features = ["precipice", "wall", "shifting-ground", "exposed-place", "overhang", "broken-ground"]
    fight.do("terrain", features=features, description="A quarry")
    assert fight.battle()["terrain"]["features"] == features
    assert "A quarry" in fight.card()


@pytest.mark.parametrize(
    ("dice", "total", "points"), [([2, 3], 6, 1), ([3, 3], 7, 2), ([4, 4], 9, 2), ([4, 5], 10, 3)]
)
def test_a_roll_gives_points_by_its_band_once_a_round(dice, total, points):
    fight = stalking()
    result = fight.do("roll", "ann", dice=dice)
    assert (result["total"], result["points"], fight.each("points")["ann"]) == (total, points, points)
    assert fight.refused("roll", "ann") == "not-allowed"


def test_a_chase_is_rolled_with_hard_and_a_players_dice_are_the_services():
    fight = Battle("hunters-chase", hunters={"gang": npc()}, prey={"ann": pc(stats={"sharp": 1, "hard": -2})})
    assert fight.refused("roll", "ann", dice=[6, 6], player=["ann"]) == "not-allowed"
    result = fight.do("roll", "ann", player=["ann"])
    assert result["total"] == sum(result["dice"]) - 2
    assert fight.last.entry.happened == {"dice": result["dice"]}


@pytest.mark.parametrize("points", [1, 3])
def test_an_npc_has_two_points_unless_a_budget_says_otherwise_and_everyone_is_told(points):
    fight = stalking()
    assert fight.refused("roll", "gang") == fight.refused("budget", "ann", points=3) == "not-allowed"
    assert fight.refused("budget", "gang", points=4) == "invalid"
    fight.do("spend", "gang", points={"high-ground": 2})
    fight.do("budget", "gang", points=points)
    assert fight.last.entry.public == fight.last.entry.report
    gang = fight.view("ann")["combatants"]["gang"]
    assert (gang["points"], gang["ready"]) == (points, False)


@pytest.mark.parametrize(
    "points",
    [{"high-ground": 1}, {"high-ground": 3}, {"hide": 2}, {"action": 2}, {"ground": 2}, {"shoot": 2}],
)
def test_spending_is_exact_capped_and_of_the_move(points):
    assert stalking().refused("spend", "gang", points=points) == "invalid"


def test_a_pc_rolls_before_spending_and_an_action_is_narrated_at_the_reveal():
    fight = stalking(once_caps=False)
    assert fight.refused("spend", "ann", points=["hide"]) == "not-allowed"
    fight.do("spend", "gang", points={"action": 2, "hide": 0}, description="Cuts the lights")
    fight.spend(ann="hide high-ground")
    assert "Cuts the lights" in fight.card()


@pytest.mark.parametrize(
    ("grant", "total"),
    [({"actor": "ann", "bonus": "roll"}, 8), ({"actor": "gang", "bonus": "enemy-roll", "target": "ann"}, 6)],
)
def test_a_bonus_to_a_roll_lasts_the_round(grant, total):
    fight = stalking()
    fight.do("bonus", **grant)
    assert fight.do("roll", "ann", dice=[3, 3])["total"] == total
    fight.do("spend", "ann", points={"high-ground": fight.each("points")["ann"]})
    fight.spend(gang="hide")
    fight.next_round()
    assert fight.do("roll", "ann", dice=[3, 3])["total"] == 7


def test_a_bonus_after_the_roll_changes_its_points():
    fight = stalking()
    fight.do("roll", "ann", dice=[4, 4])
    fight.do("spend", "ann", points={"high-ground": 2})
    assert fight.refused("bonus", "gang", bonus="enemy-roll") == "invalid"
    fight.do("bonus", "ann", bonus="roll")
    assert (fight.each("points")["ann"], fight.each("ready")["ann"]) == (3, False)


def test_bonuses_to_harm_and_armor_last_the_round_but_position_stays():
    fight = Battle("cat-and-mouse", players={"a": pc(weapon_harm=2), "b": pc(weapon_harm=2)})
    for bonus in ("harm", "armor", "position", "move"):
        fight.do("bonus", "a", bonus=bonus)
    fight.spend(a="shoot @b", b="shoot @a")
    assert fight.each("harm") == {"a": 1, "b": 3}
    fight.next_round()
    fight.spend(a="shoot @b", b="shoot @a")
    assert (fight.each("harm"), fight.each("position")) == ({"a": 3, "b": 5}, {"a": 1, "b": 0})


def test_every_ready_made_profile_loads():
    profiles = stalking().setup["pack"]["profiles"]
    fight = BlindFight("battle-moves", {name: {"profile": name} for name in profiles})
    assert (fight.each("harm_limit")["small-gang"], fight.each("budget")["veteran"]) == (5, 3)


def test_the_mc_regroups_tokens_and_players_never_learn_of_a_hidden_leader():
    cast = {"ann": pc(), "one": npc(), "two": npc(), "boss": npc(hidden=True, harm=1)}
    fight = BlindFight("battle-moves", cast, options={"players_see_npc_values": True})
    fight.do("set", "two", part_of="one")
    fight.do("set", "one", part_of="boss")
    assert fight.each("harm") == {"ann": 0, "one": 1, "two": 1, "boss": 1}
    assert "boss" not in str([fight.last.entry.public, fight.view("ann")]).lower()
    assert (
        fight.refused("set", "ann", part_of="boss")
        == fight.refused("set", "boss", part_of="two")
        == "invalid"
    )
    fight.do("remove", "boss")
    assert set(fight.each("part_of").values()) == {None}


def test_harm_from_someone_hidden_is_told_without_its_source():
    fight = harm_from(npc(weapon_harm=3, hidden=True), victim=pc(armor=1))
    public = fight.last.entry.public
    assert "Vic takes 2 harm." in [line.text for line in report_lines(public)]
    assert "raider" not in str(public).lower()

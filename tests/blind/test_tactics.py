"""Tactical exchanges, ruling by ruling."""

from itertools import product

import pytest

from phasekeeper.formats.export import as_scenario
from phasekeeper.formats.faults import InvalidInput
from phasekeeper.formats.report_text import report_lines
from tests.blind.fights import BlindFight, npc, pc

GUN = {"gun": {"damage": 2, "ranged": True}}
CLUB = {"club": {"damage": 2}}
#: Written out, not computed: s is source and h is house. Columns are in the rows' order.
CHART = {
    "direct":                "0/0    2/-2s  -2/2   -1/1   0/0    0/0    1/1h",
    "overwhelming-offense":  "2/-2s  4/-4   0/0s   1/-1   1/-3h  2/-2   2/-2",
    "defensive":             "-2/2   0/0s   -4/4   -3/3   -2/2   -3/1h  -2/2",
    "cover-and-move":        "-1/1   1/-1   -3/3   -2/2   -1/1s  -1/1   -1/1",
    "draw-and-counter":      "0/0    3/-1h  -2/2   -1/1s  0/0    0/0    0/0",
    "target-extremities":    "0/0    2/-2   -1/3h  -1/1   0/0    0/0    -1/-1s",
    "beat-the-weapon-aside": "-1/-1h 2/-2   -2/2   -1/1   0/0    1/1s   0/0",
}  # fmt: skip


def duel(ann=None, bob=None, **more):
    return BlindFight(
        "tactics", {"ann": pc(weapons=GUN) | (ann or {}), "bob": npc(weapons=GUN) | (bob or {})}, **more
    )


def exchange(fight, ann=0, bob=0, tactics=("direct", "direct"), **given):
    fight.do("declare", "ann", tactic=tactics[0], target="bob")
    fight.do("declare", "bob", tactic=tactics[1], target="ann")
    return fight.do("reveal", successes={"ann": ann, "bob": bob}, **given)


def figures(attack):
    return attack["offense"], attack["cover"], attack["defense"], attack["hit"]


def test_every_cell_of_the_chart_and_its_basis():
    marks = {"source": "s", "house": "h", "inferred": ""}
    chart = duel().view()["chart"]
    assert {
        mine: [f"{cell['offense']}/{cell['defense']}{marks[cell['basis']]}" for cell in row.values()]
        for mine, row in chart.items()
    } == {mine: row.split() for mine, row in CHART.items()}


@pytest.mark.parametrize("mine", CHART)
def test_the_cell_goes_once_to_the_protagonist_and_swapping_them_changes_no_hit(mine):
    led_by_ann, led_by_bob = duel({"armor": 99}, {"armor": 99}), duel(npc(armor=99), pc(armor=99))
    for (theirs, cell), (ann, bob) in product(
        zip(CHART, CHART[mine].split(), strict=True), [(4, 4), (5, 3), (2, 5)]
    ):
        offense, defense = map(int, cell.rstrip("sh").split("/"))
        one, other = (
            exchange(each, ann, bob, (mine, theirs))["attacks"] for each in (led_by_ann, led_by_bob)
        )
        assert figures(one["ann"]) == (ann + offense, 0, bob, ann + offense >= bob)
        assert figures(one["bob"]) == (bob, 0, ann + defense, bob >= ann + defense)
        assert (one["ann"]["protagonist"], other["ann"]["protagonist"]) == ("ann", "bob")
        for name in ("ann", "bob"):
            assert (other[name]["hit"], other[name]["margin"]) == (one[name]["hit"], one[name]["margin"])


@pytest.mark.parametrize("kind", ["pc", "npc"])
def test_between_two_of_a_kind_the_first_listed_is_the_protagonist(kind):
    attacks = exchange(duel({"kind": kind}, {"kind": kind}), 3, 3, ("direct", "overwhelming-offense"))[
        "attacks"
    ]
    assert (figures(attacks["ann"]), figures(attacks["bob"])) == ((5, 0, 3, True), (3, 0, 1, True))


def test_a_declaration_can_be_changed_until_the_reveal_which_waits_for_all():
    fight = duel()
    fight.do("declare", "ann", tactic="defensive", target="bob")
    assert fight.refused("reveal") == "still-waiting"
    assert not fight.offers("reveal")
    assert exchange(fight, 1, 0, ("overwhelming-offense", "direct"))["attacks"]["ann"]["offense"] == 3
    assert fight.each("ready") == {"ann": False, "bob": False}
    assert fight.refused("reveal") == "still-waiting"


def test_whoever_makes_no_attack_still_defends_with_their_tactic():
    fight = duel()
    fight.do("declare", "ann", tactic="defensive", attack=False)
    fight.do("declare", "bob", tactic="direct")
    attacks = fight.do("reveal", successes={"ann": 2, "bob": 3})["attacks"]
    assert (attacks["ann"], figures(attacks["bob"])) == (None, (3, 0, 4, False))


@pytest.mark.parametrize(
    "fields", [{"tactic": "cunning"}, {"target": "ann"}, {"target": "nobody"}, {"weapon": "cannon"}]
)
def test_a_wrong_declaration_is_refused(fields):
    assert duel().refused("declare", "ann", **{"tactic": "direct", "target": "bob"} | fields) == "invalid"


@pytest.mark.parametrize(("options", "successes"), [({}, 3), ({"success_on": 4}, 4)])
def test_a_five_or_more_is_a_success(options, successes):
    fight = duel(bob={"pool": 7}, options=options)
    for name in ("ann", "bob"):
        fight.do("declare", name, tactic="direct")
    result = fight.do("reveal", dice={"ann": [1, 4, 5, 6, 5, 2]})
    assert result["successes"]["ann"] == successes
    assert len(result["dice"]["bob"]) == 7
    assert fight.last.entry.happened == {"dice": result["dice"]}


def test_distance_and_cover_come_off_a_shot_and_nothing_is_clamped():
    attacks = exchange(duel(), 1, 0, ("defensive", "direct"), distance=3, cover={"bob": 2})["attacks"]
    assert (figures(attacks["ann"]), figures(attacks["bob"])) == ((-4, 2, 0, False), (-3, 0, 3, False))
    assert exchange(duel(), 0, 0, ("overwhelming-offense", "direct"))["attacks"]["bob"]["defense"] == -2


@pytest.mark.parametrize(("ann", "hit"), [(3, False), (4, True)])
def test_cover_counts_against_the_hit_and_ties_hit(ann, hit):
    assert figures(exchange(duel(), ann, 2, cover={"bob": 2})["attacks"]["ann"]) == (ann, 2, 2, hit)


def test_both_can_fall_at_once():
    fight = duel({"weapons": {"axe": {"damage": 5}}}, {"weapons": {"axe": {"damage": 5}}})
    exchange(fight, 2, 2)
    assert fight.each("out") == {"ann": True, "bob": True}
    assert fight.refused("declare", "ann", tactic="direct") == "not-allowed"


@pytest.mark.parametrize(("ann", "bob", "leader"), [(3, 2, "ann"), (2, 3, "bob"), (2, 2, None)])
def test_the_higher_raw_roll_controls_the_range(ann, bob, leader):
    assert exchange(duel(), ann, bob, ("defensive", "direct"))["controls_range"] == leader


def on_a_map(x, weapons=GUN, **ground):
    return duel({"at": [0, 1], "weapons": weapons}, {"at": [x, 1]}, map={"size": [20, 3], **ground})


@pytest.mark.parametrize(("spaces", "distance"), [(4, 0), (5, 1), (9, 1), (10, 2)])
def test_on_a_map_distance_is_one_for_each_full_five_spaces(spaces, distance):
    assert exchange(on_a_map(spaces), 5)["attacks"]["ann"]["offense"] == 5 - distance


@pytest.mark.parametrize(("level", "cover"), [("soft", 1), ("hard", 2)])
def test_on_a_map_soft_cover_is_one_and_hard_is_two(level, cover):
    attacks = exchange(on_a_map(4, props=[{"at": [3, 1], "cover": level}]))["attacks"]
    assert (attacks["ann"]["cover"], attacks["bob"]["cover"]) == (cover, 0)


def test_total_cover_means_no_shot_but_not_to_melee_and_the_reveals_values_win():
    wall = [{"from": [5, 0], "to": [5, 3]}]
    result = exchange(on_a_map(12, CLUB, walls=wall), 3, 2)
    assert (figures(result["attacks"]["ann"]), result["attacks"]["bob"]) == ((3, 0, 2, True), None)
    assert result["no_attack"] == {"bob": "no-line-of-fire"}
    attacks = exchange(on_a_map(12, CLUB, walls=wall), 3, 2, distance=0, cover={"ann": 0, "bob": 4})[
        "attacks"
    ]
    assert (figures(attacks["ann"]), figures(attacks["bob"])) == ((3, 0, 2, True), (2, 0, 3, False))


def test_with_three_each_rolls_once_and_each_attack_has_its_own_pair():
    fight = BlindFight(
        "tactics", {"bob": npc(weapons=CLUB), "ann": pc(weapons=CLUB), "cy": npc(weapons=CLUB)}
    )
    assert fight.refused("declare", "ann", tactic="direct") == "invalid"
    fight.do("declare", "ann", tactic="defensive", target="bob")
    fight.do("declare", "bob", tactic="overwhelming-offense", target="cy")
    fight.do("declare", "cy", tactic="target-extremities", target="ann")
    result = fight.do("reveal", successes={"ann": 3, "bob": 2, "cy": 4})
    assert {name: figures(attack) for name, attack in result["attacks"].items()} == {
        "ann": (3, 0, 2, True),
        "bob": (4, 0, 4, True),
        "cy": (4, 0, 4, True),
    }
    assert (result["controls_range"], result["attacks"]["ann"]["controls_range"]) == ("cy", "ann")


@pytest.mark.parametrize(
    ("margin", "armor", "severity", "wound"),
    [(0, 5, -3, "shaken"), (0, 0, 2, "shaken"), (2, 1, 3, "serious"), (2, 0, 4, "serious"), (4, 1, 5, "out")],
)
def test_severity_is_damage_plus_margin_less_armor(margin, armor, severity, wound):
    fight = duel(bob={"armor": armor})
    attack = exchange(fight, margin + 2, 1, cover={"bob": 1})["attacks"]["ann"]
    assert (attack["severity"], attack["wound"], fight.each("out")["bob"]) == (
        severity,
        wound,
        wound == "out",
    )
    assert "(house)" in fight.card()


def test_wounds_carry_no_penalty_and_a_second_serious_one_is_out():
    fight = duel({"armor": 9})
    wounds = [exchange(fight, ann, 1)["attacks"]["ann"]["wound"] for ann in (2, 1, 1, 1)]
    assert (wounds, fight.each("out")["bob"]) == (["serious", "shaken", "shaken", "shaken"], False)
    attacks = exchange(fight, 2, 1)["attacks"]
    assert (attacks["ann"]["wound"], attacks["bob"]["offense"], fight.each("out")["bob"]) == ("out", 1, True)


def test_two_serious_wounds_in_one_exchange_are_out():
    fight = BlindFight("tactics", {"ann": pc(), "bob": npc(weapons=CLUB), "cy": npc(weapons=CLUB)})
    for name, target in (("ann", "bob"), ("bob", "ann"), ("cy", "ann")):
        fight.do("declare", name, tactic="direct", target=target)
    fight.do("reveal", successes={"ann": 0, "bob": 1, "cy": 1})
    assert fight.each("out") == {"ann": True, "bob": False, "cy": False}


def test_the_gm_can_change_any_wound():
    fight = duel()
    fight.do("set", "bob", wounds=["serious", "shaken", "serious"])
    assert (fight.each("wounds")["bob"], fight.each("out")["bob"]) == ({"shaken": 1, "serious": 2}, True)
    fight.do("set", "bob", wounds={"serious": 1})
    assert (fight.each("wounds")["bob"], fight.each("out")["bob"]) == ({"shaken": 1, "serious": 1}, False)
    fight.do("set", "bob", defeated=True)
    assert fight.each("out")["bob"]
    assert fight.refused("set", "ann", wounds=[], player=["ann"]) == "not-allowed"


@pytest.mark.parametrize("correction", [{"do": "remove"}, {"do": "set", "out": True}])
def test_losing_a_target_before_the_reveal_neither_strands_the_exchange_nor_shows_the_aim(correction):
    fight = BlindFight("tactics", {"ann": pc(), "bob": npc(), "cy": npc()})
    fight.do("declare", "ann", tactic="direct", target="cy")
    fight.do("declare", "bob", tactic="direct", target="ann")
    fight.send(correction | {"actor": "cy"})
    assert fight.each("ready")["ann"]
    assert fight.do("reveal")["no_attack"] == {"ann": "no-target"}


def test_a_pack_adds_a_tactic_and_replaces_a_cell_with_its_mirror():
    pack = {
        "tactics": {"feint": {"offense": 1, "defense": -1}},
        "edges": {"feint": {"defensive": "house"}, "direct": None},
        "cells": {"direct": {"overwhelming-offense": {"offense": 3, "defense": 1}}},
    }
    fight = duel(packs=[pack])
    chart = fight.view()["chart"]
    assert chart["feint"]["defensive"] == {"offense": 0, "defense": 2, "basis": "house"}
    assert chart["overwhelming-offense"]["direct"] == {"offense": -1, "defense": -3, "basis": "house"}
    assert chart["direct"]["beat-the-weapon-aside"] == {"offense": 0, "defense": 0, "basis": "inferred"}
    assert exchange(fight, 2, 2, ("feint", "direct"))["attacks"]["ann"]["offense"] == 3


@pytest.mark.parametrize(
    ("pack", "message"),
    [
        ({"edges": {"direct": {"defensiv": "house"}}}, 'Did you mean "defensive"'),
        ({"cells": {"direct": {"direct": {"offense": 1}}}}, "against itself"),
        (
            {"cells": {"direct": {"defensive": {"offense": 1}}, "defensive": {"direct": {"offense": 1}}}},
            "disagrees",
        ),
        ({"profiles": {"cop": {"weapons": ["pistal"]}}}, 'Did you mean "pistol"'),
    ],
)
def test_a_wrong_pack_is_refused_with_its_fix(pack, message):
    with pytest.raises(InvalidInput, match=message):
        duel(packs=[pack])


def test_every_ready_made_profile_can_fight():
    profiles = duel().setup["pack"]["profiles"]
    fight = BlindFight("tactics", {name: {"profile": name} for name in profiles})
    assert fight.each("weapons")["gunman"] == {
        "pistol": {"damage": 2, "ranged": True},
        "knife": {"damage": 1, "ranged": False},
    }
    assert len(fight.offers("declare")) == len(profiles)


def test_a_wound_from_someone_hidden_is_told_without_its_source():
    fight = duel(bob={"hidden": True})
    assert fight.refused("declare", "ann", tactic="direct", target="bob", player=["ann"]) == "invalid"
    exchange(fight, 0, 1)
    public = fight.last.entry.public
    assert "Ann is hit, and is seriously wounded." in [line.text for line in report_lines(public)]
    assert "bob" not in str([public, fight.view("ann")]).lower()


def test_in_a_crowd_only_the_nearest_targets_are_explained_but_a_player_is_told_of_all():
    crowd = {f"foe-{far}": npc(weapons=GUN, at=[far + 5, 0]) for far in reversed(range(39))}
    fight = BlindFight("tactics", {"ann": pc(weapons=GUN, at=[0, 0]), **crowd})

    def explained(*player):
        targets = fight.offers("declare", *player)[0]["fields"][1]["options"]
        return [each["value"] for each in targets if "A shot loses" in str(each.get("hint"))]

    assert (explained(), len(explained("ann"))) == (["foe-0"], 39)


def two_pairs(**hidden):
    arms = {"weapons": CLUB | GUN}
    return BlindFight("tactics", {"ann": pc(**arms), "bob": npc(**arms), "cy": pc(), "dee": npc(**hidden)})


def declare_the_rest(fight, *done):
    for name, target in {"ann": "bob", "bob": "ann", "cy": "dee", "dee": "cy"}.items():
        if name not in done:
            fight.do("declare", name, tactic="direct", target=target, attack=False)


def test_each_pair_is_told_who_controls_its_range():
    fight = two_pairs()
    declare_the_rest(fight)
    result = fight.do("reveal", successes={"ann": 1, "bob": 2, "cy": 4, "dee": 4})
    assert result["ranges"] == [
        {"pair": ["ann", "bob"], "controls_range": "bob"},
        {"pair": ["cy", "dee"], "controls_range": None},
    ]
    assert "Bob controls the range to Ann" in fight.card()
    assert "Cy and Dee tie" in fight.card()


def test_players_hear_of_no_pair_with_someone_hidden():
    fight = two_pairs(hidden=True)
    declare_the_rest(fight)
    fight.do("reveal", successes={"ann": 1, "bob": 2, "cy": 4, "dee": 5})
    told = [each.text for each in report_lines(fight.last.entry.public) if "range" in each.text]
    assert told == ["Bob controls the range to Ann, and says whether to close or part."]


@pytest.mark.parametrize("player", [(), ("ann",)])
@pytest.mark.parametrize("entered", [{}, {"target": "bob", "attack": True}])
def test_changing_the_tactic_keeps_the_rest_and_shows_it_to_its_player_alone(player, entered):
    fight, aim = two_pairs(), {"target": "dee", "weapon": "gun", "attack": False}
    fight.do("declare", "ann", tactic="direct", **aim)
    fields = fight.offer("Change the tactic", player=player)["fields"]
    assert {each["name"]: each["default"] for each in fields if "default" in each} == (aim if player else {})
    fight.submit("Change the tactic", player=player, tactic="defensive", **entered)
    declare_the_rest(fight, "ann")
    assert fight.do("reveal")["choices"]["ann"] == {"tactic": "defensive"} | aim | entered

    again = two_pairs()
    for step in as_scenario(fight.setup, fight.encounter)["steps"]:
        again.send({key: value for key, value in step.items() if key != "expect"})
    assert again.encounter.state == fight.encounter.state


def test_a_kept_target_who_has_gone_gives_way_without_a_word():
    fight = two_pairs()
    fight.do("declare", "ann", tactic="direct", target="dee")
    fight.do("remove", "dee")
    fight.submit("Change the tactic", tactic="defensive")
    assert fight.view("ann")["combatants"]["ann"]["choice"]["target"] == "bob"


def test_redoing_a_reveal_is_announced():
    fight = duel()
    exchange(fight)
    fight.do("undo")
    fight.do("redo")
    assert "The reveal stands again" in str(fight.last.entry.public)

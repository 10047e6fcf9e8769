"""The massacre, row by row."""

import pytest

from tests.blind.fights import Battle, npc, pc


def massacre(attackers, victims, options=None, victim=None):
    """Each attacker is "want dread" and deals 2 harm. The victims are a, b and c."""
    raiders = {f"raider-{place}": choice.split() for place, choice in enumerate(attackers)}
    chosen = dict(zip("abc", victims.split(), strict=False))
    fight = Battle(
        "massacre",
        options,
        attackers=dict.fromkeys(raiders, npc(weapon_harm=2)),
        victims=dict.fromkeys(chosen, victim or pc(weapon_harm=5)),
    )
    for name, (want, dread) in raiders.items():
        fight.do("choose", name, want=want, dread=dread)
    for name, outcome in chosen.items():
        fight.do("choose", name, outcome=outcome)
    return fight, fight.do("reveal")


def harm(fight):
    return [amount for name, amount in fight.each("harm").items() if name in "abc"]


@pytest.mark.parametrize(
    ("attackers", "victims", "unanimous", "taken"),
    [
        (["die fight-back"], "hole-up hole-up", "hole-up", [2, 2]),
        (["die fight-back"], "disperse", "disperse", [2]),
        (["disperse die", "disperse hole-up"], "disperse disperse", "disperse", [1, 1]),
        (["disperse die", "hole-up die"], "disperse disperse", "disperse", [2, 2]),
        (["disperse die"], "disperse hole-up", None, [2, 2]),
        (["die disperse"], "disperse hole-up", None, [3, 3]),
        (["die disperse", "die hole-up"], "disperse hole-up disperse", None, [3, 3, 3]),
        (["die disperse"], "disperse disperse", "disperse", [3, 3]),
        (["disperse hole-up"], "die disperse", None, [3, 2]),
        (["disperse die"], "die disperse", None, [4, 3]),
        (["disperse hole-up"], "die die", "die", [2, 2]),
    ],
)
def test_what_the_choices_do_to_the_harm(attackers, victims, unanimous, taken):
    fight, result = massacre(attackers, victims)
    assert (result["unanimous"], harm(fight), fight.waiting()) == (unanimous, taken, [])
    assert fight.battle()["stage"] == "resolved"


@pytest.mark.parametrize(
    ("options", "victim", "taken"),
    [
        ({"once_caps": False}, pc(), [4, 4]),
        ({}, pc(armor=3), [0, 0]),
        ({"gather_modifiers": False}, pc(armor=3), [1, 1]),
    ],
)
def test_dread_counts_once_and_is_gathered_with_armor_unless_the_options_say_not(options, victim, taken):
    assert harm(massacre(["die disperse"], "disperse disperse", options, victim)[0]) == taken


def test_when_all_fight_back_the_battle_ends_after_the_harm_and_they_deal_none():
    fight, result = massacre(["die disperse"], "fight-back fight-back")
    assert (result["unanimous"], fight.waiting(), fight.view()["battles"]) == ("fight-back", [], [])
    assert fight.each("harm") == {"raider-0": 0, "a": 2, "b": 2}
    assert len(fight.offers("begin")) == 3


@pytest.mark.parametrize(
    ("victim", "named", "dead"), [(npc(), {}, True), (pc(), {}, False), (pc(), {"victims": ["a"]}, True)]
)
def test_when_all_die_the_mc_confirms_it_and_must_name_a_pc(victim, named, dead):
    fight, _ = massacre(["disperse hole-up"], "die", victim=victim)
    assert (fight.each("dead")["a"], len(fight.offers("confirm-deaths"))) == (False, 2)
    fight.do("confirm-deaths", **named)
    assert (fight.each("dead")["a"], fight.each("out")["a"]) == (dead, dead)
    assert fight.refused("confirm-deaths") == "not-allowed"


def test_when_victims_differ_the_mc_is_prompted_for_each_complication_and_nothing_waits():
    fight, result = massacre(["die fight-back"], "disperse hole-up bring-forward")
    assert result["complications"] == {"a": "disperse", "b": "hole-up", "c": "bring-forward"}
    assert all(words in fight.card() for words in ("carried off", "flaw in the hiding place", "draw eyes"))
    fight.do("complication", "b", description="The cellar floods")
    assert [offer["command"]["actor"] for offer in fight.offers("complication")] == ["a", "c"]
    assert fight.do("next-round")["round"] == 2
    assert massacre(["die fight-back"], "disperse disperse")[1]["complications"] == {"a": None, "b": None}


def test_fighting_back_alone_costs_one_harm_and_earns_a_perk_before_any_harm_is_dealt():
    fight, _ = massacre(["die hole-up"], "fight-back fight-back disperse")
    assert fight.waiting() == [("a", "perk"), ("b", "perk")]
    assert fight.refused("next-round") == fight.refused("reveal") == "still-waiting"
    assert fight.refused("perk", "c", perk="action") == "not-allowed"
    for target in ({}, {"target": "a"}, {"target": "raider-0"}):
        assert fight.refused("perk", "a", perk="armor", **target) == "invalid"
    fight.do("perk", "a", perk="armor", target="b", player=["a"])
    assert harm(fight) == [0, 0, 0]
    fight.do("perk", "b", perk="action")
    assert harm(fight) == [3, 2, 2]

    fight.do("next-round")
    fight.do("choose", "raider-0", want="die", dread="hole-up")
    for name in "abc":
        fight.do("choose", name, outcome="disperse")
    fight.do("reveal")
    assert harm(fight) == [5, 4, 4]


@pytest.mark.parametrize("correction", [{"do": "remove"}, {"do": "set", "out": True}])
def test_the_harm_falls_when_the_one_who_owes_a_perk_is_taken_away(correction):
    fight, _ = massacre(["die fight-back"], "fight-back disperse")
    fight.send(correction | {"actor": "a"})
    assert (fight.waiting(), fight.each("harm")["b"]) == ([], 3)
    assert "Raider 0 harms B: 3" in fight.card()


@pytest.mark.parametrize(
    ("actor", "choice"),
    [
        ("r", {"want": "die"}),
        ("r", {"want": "die", "dread": "die"}),
        ("r", {"outcome": "die"}),
        ("v", {"want": "die"}),
    ],
)
def test_each_role_makes_its_own_kind_of_choice_and_there_is_no_roll(actor, choice):
    fight = Battle("massacre", attackers={"r": pc()}, victims={"v": pc()})
    assert fight.refused("choose", actor, **choice) == "invalid"
    assert fight.refused("roll", actor) == fight.refused("terrain", features=["wall"]) == "not-allowed"


def test_the_fallen_sit_out_the_next_round():
    fight, _ = massacre(["disperse hole-up"], "die disperse", victim=npc())
    fight.do("next-round")
    assert [offer["command"]["actor"] for offer in fight.offers("choose")] == ["raider-0", "b"]
    assert fight.refused("choose", "a", outcome="die") == "not-allowed"


@pytest.mark.parametrize(
    ("label", "entered", "dead"),
    [
        ("Confirm the deaths", {}, [True, True]),
        ("Confirm the deaths", {"victims": ["b"]}, [False, True]),
        ("Nobody dies", {}, [False, False]),
    ],
)
def test_those_ticked_in_the_form_die(label, entered, dead):
    fight, _ = massacre(["disperse hole-up"], "die die", victim=npc())
    fight.submit(label, **entered)
    assert [fight.each("dead")[name] for name in "ab"] == dead

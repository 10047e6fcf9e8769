from phasekeeper.engine.events import fold
from tests.towers.table import Table, npc, pc, started


def test_the_first_phase_is_twenty_less_the_total_and_never_below_zero():
    table = Table({"a": pc(0, N=2), "b": pc(1, N=6)}, decks={"a": ["9C", "3C"], "b": ["AS"]})
    table.do("start")
    assert [(table[each]["initiative"], table[each]["next"]) for each in "ab"] == [(11, 9), (21, 0)]
    assert (table["phase"], table["up"]) == (0, "b")
    assert table.refused("start") == "not-allowed"


def test_a_shared_phase_goes_to_initiative_then_to_soft_strength():
    decks = {"a": ["5C"], "b": ["5C"], "c": ["6C"]}
    table = Table({"a": pc(0), "b": pc(1, SS=1), "c": pc(2)}, decks=decks)
    assert table.do("start", phases={"a": 3, "b": 3, "c": 3})["ties"] == []
    assert table["order"] == ["c", "b", "a"]


def test_a_tie_is_flipped_once_and_stands_in_every_view_every_phase_and_a_replay():
    table = Table({"a": pc(0), "b": npc(9)}, decks={"a": ["5C", "7C", "2C"], "gm": ["5D", "7D", "3D"]})
    ties = table.do("start")["ties"]
    assert [(tie["actors"], tie["flip"]["cards"]) for tie in ties] == [
        (["a"], ["7C"]), (["b"], ["7D"]), (["a"], ["2C"]), (["b"], ["3D"]),
    ]  # fmt: skip
    for _ in range(2):
        assert table["order"] == table.view("a")["order"] == ["b", "a"]
        table.do("delay", "b")
        table.do("delay", "a")
    assert table["decks"]["a"]["discards"] == ["5C", "7C", "2C"]
    assert (
        fold({}, [event for entry in table.encounter.log for event in entry.events]) == table.encounter.state
    )


def test_a_latecomer_who_ties_flips_against_the_flips_that_stand():
    combatants = {"a": pc(0), "b": pc(1), "c": pc(2, reserve=True)}
    table = Table(combatants, decks={"a": ["5C", "9C"], "b": ["5C", "3C"], "c": ["5C", "6C"]})
    table.do("start")
    assert [tie["actors"] for tie in table.do("join", "c")["ties"]] == [["c"]]
    assert table["order"] == ["a", "c", "b"]


def test_a_group_shares_one_flip_and_acts_in_listed_order():
    combatants = {"x": npc(5, group="gang"), "a": pc(0), "y": npc(6, group="gang", SS=3)}
    table = Table(combatants, decks={"gm": ["KC"], "a": ["2C"]})
    table.do("start")
    assert (table["order"], table["y"]["initiative"]) == (["x", "y", "a"], 14)
    assert table["decks"]["gm"]["discards"] == ["KC"]


def test_a_latecomer_counts_from_the_latest_action_and_leaves_who_is_up_alone():
    combatants = {
        "a": pc(0),
        "b": npc(9),
        "early": npc(12, reserve=True, N=5, flat_footed=True),
        "slow": npc(14, reserve=True),
    }
    table = started(combatants, {"a": 2, "b": 6})
    table.do("other", "a", cost=9)
    result = table.do("join", "early", flips={"gm": ["AS", "2C", "3C", "4C", "5C"]})
    assert "notes" not in result
    assert (table["up"], table["order"], table["early"]["next"]) == ("b", ["b", "early", "a"], 6)
    assert table["early"]["flat_footed"]
    table.do("join", "slow", flips={"gm": ["7D"]})
    assert table["slow"]["next"] == 2 + 20 - 8


def test_each_multiple_of_ten_gives_a_mana_up_to_the_maximum():
    table = started({"a": pc(0, MANA=5, mana=0)}, {"a": 4})
    seen = [table["a"]["mana"]]
    for cost in (5, 1, 21, 100):
        table.do("other", "a", cost=cost)
        seen.append(table["a"]["mana"])
    assert seen == [1, 1, 2, 4, 5]


def test_other_spends_mana_and_is_refused_without_it():
    table = started({"a": pc(0, MANA=3)})
    table.do("other", "a", label="Spark", cost=2, mana=2)
    assert (table["a"]["mana"], table["a"]["next"]) == (1, 3)
    assert table.refused("other", "a", cost=2, mana=2) == "not-allowed"


def test_the_reckless_penalty_ends_even_with_nobody_between():
    table = started({"a": pc(0), "b": npc(30)})
    table.do("reckless-move", "a", to=[10, 5])
    assert (table["up"], table["phase"], table["a"]["conditions"]) == ("a", 8, {})


def holders():
    table = started({"a": pc(0), "b": pc(1), "x": npc(20)}, {"a": 1, "b": 2, "x": 4})
    table.do("hold", "a")
    table.do("hold", "b")
    return table


def test_a_holder_goes_just_before_whoever_is_up():
    table = holders()
    table.do("release", "b")
    assert (table["up"], table["holding"]) == ("b", ["a"])
    table.do("delay", "b")
    assert (table["up"], table["phase"], table["b"]["next"]) == ("x", 4, 6)


def test_the_clock_stops_for_holders_until_it_is_advanced():
    table = holders()
    assert table.refused("advance") == "not-allowed"
    table.do("delay", "x")
    assert (table["up"], table["phase"], table["stopped"]) == (None, 4, True)
    table.do("advance")
    assert (table["up"], table["phase"], table["holding"]) == ("x", 6, ["a", "b"])


def test_only_a_released_holder_defers_and_only_to_another():
    table = holders()
    assert table.refused("release", "x") == "not-allowed"
    table.do("release", "a")
    assert table.refused("defer", "a", target="b") == table.refused("defer", "a", target="x") == "not-allowed"
    table.do("release", "b")
    table.do("defer", "a", target="b")
    table.do("delay", "b")
    assert table["up"] == "a"


def test_a_forced_delay_ends_a_stand_off():
    table = holders()
    table.do("hold", "x")
    assert table["up"] is None
    table.do("force-delay")
    assert (table["phase"], table["holding"]) == (6, [])
    assert [table[each]["next"] for each in "abx"] == [6, 6, 6]


def test_an_ambush_reveals_and_goes_ahead_of_whoever_is_up():
    table = started({"a": pc(0), "x": npc(9, hidden=True, reserve=True)})
    table.do("ambush", "x")
    assert (table.view("a")["up"], table["order"], table["x"]["flat_footed"]) == ("x", ["x", "a"], False)


def test_a_latecomer_leaves_a_stopped_clock_stopped():
    table = started({"a": pc(0), "x": npc(20), "late": npc(22, reserve=True)}, {"a": 1, "x": 4})
    table.do("hold", "a")
    table.do("delay", "x")
    table.do("join", "late", phase=4)
    assert (table["up"], table["stopped"]) == (None, True)
    table.do("advance")
    assert (table["up"], table["phase"]) == ("late", 4)


def test_a_forced_delay_is_an_action_for_someone_bleeding():
    table = started({"a": pc(0, conditions={"bleeding": 2})})
    table.do("hold", "a")
    table.do("force-delay")
    assert (table["a"]["lethal"], table["phase"]) == (8, 3)

"""Cat and mouse, ruling by ruling, and its hand-overs."""

import pytest

from tests.blind.fights import Battle, npc, pc


def stalking(player=None, options=None, **positions):
    cast = dict.fromkeys("abc", player or pc(weapon_harm=2))
    return Battle("cat-and-mouse", options, players=cast).place(**positions)


def values(fight, key):
    return list(fight.each(key).values())


def after_a_round(options=None, **positions):
    fight = stalking(options=options, **positions)
    fight.spend(a="action", b="action", c="action")
    return fight


def test_position_starts_at_nought_and_carries_over_but_hiding_lasts_one_round():
    fight = stalking()
    fight.spend(a="high-ground high-ground hide", b="high-ground", c="action")
    assert (values(fight, "position"), values(fight, "in_sight")) == ([2, 1, 0], [False, True, True])
    fight.next_round()
    fight.spend(a="high-ground", b="shoot shoot shoot @a", c="action")
    assert (values(fight, "position"), values(fight, "harm")) == ([3, 1, 0], [4, 0, 0])


def test_high_ground_is_added_before_the_order_is_fixed():
    result = stalking(b=1, c=3).spend(a="high-ground high-ground shoot @b", b="shoot @a", c="shoot @a")
    assert result["order"] == ["b", "a", "c"]


def test_a_target_out_of_sight_costs_the_shooter_one_position_and_takes_nothing():
    fight = stalking()
    fight.spend(a="shoot shoot @b", b="hide", c="action")
    assert (values(fight, "position"), values(fight, "harm")) == ([-1, 0, 0], [0, 0, 0])


@pytest.mark.parametrize(("stay_hidden", "positions", "harm"), [(True, [0, 2, 0], 0), (False, [2, 3, 0], 2)])
def test_a_hiding_shooter_pays_two_or_is_in_sight_for_later_shooters(stay_hidden, positions, harm):
    fight = stalking(a=2, b=3)
    fight.spend(a="hide shoot @c", b="shoot @a", c="action")
    assert (fight.waiting(), values(fight, "harm")) == ([("a", "pay")], [0, 0, 2])
    assert fight.refused("leave", "c", how="break") == "still-waiting"
    fight.do("pay", "a", stay_hidden=stay_hidden, player=["a"])
    assert (values(fight, "position"), fight.each("harm")["a"], fight.waiting()) == (positions, harm, [])


@pytest.mark.parametrize(("position", "asked"), [(3, True), (2, False)])
def test_a_miss_comes_off_first_and_one_without_two_to_pay_is_exposed(position, asked):
    fight = stalking(a=position, b=5)
    fight.spend(a="hide shoot @c", b="shoot @a", c="hide")
    assert fight.waiting() == ([("a", "pay")] if asked else [])
    assert (fight.each("position")["a"], fight.each("harm")["a"]) == (position - 1, 0 if asked else 2)


def test_an_option_lets_a_shooter_pay_into_the_negative():
    fight = stalking(options={"pay_only_if_able": False})
    fight.spend(a="hide shoot @c", b="action", c="action")
    fight.do("pay", "a", stay_hidden=True)
    assert fight.each("position")["a"] == -2


@pytest.mark.parametrize(("together", "harm", "positions"), [(True, 0, [0, -1, 1]), (False, 2, [0, 0, 1])])
def test_equal_positions_fire_at_whoever_was_in_sight_before(together, harm, positions):
    fight = stalking(options={"ties_fire_together": together}, c=1)
    fight.spend(a="hide shoot @b", b="shoot @a", c="action")
    assert (values(fight, "harm"), values(fight, "position")) == ([harm, 2, 0], positions)
    assert ("fire together (house)" in fight.card()) == together


@pytest.mark.parametrize(
    ("position", "options", "harm"),
    [(0, {}, [3, 3, 0]), (1, {}, [0, 3, 0]), (1, {"out_loses_shot": False}, [3, 3, 0])],
)
def test_equals_can_fell_each_other_but_one_already_out_loses_the_shot(position, options, harm):
    fight = stalking(npc(weapon_harm=3), options, b=position)
    fight.spend(a="shoot @b", b="shoot @a", c="action")
    assert values(fight, "harm") == harm


@pytest.mark.parametrize("correction", [{"do": "remove"}, {"do": "set", "out": True}])
def test_later_shooters_fire_when_the_one_who_owes_is_taken_away(correction):
    fight = stalking(a=2, b=3)
    fight.spend(a="hide shoot @c", b="shoot @c", c="action")
    fight.send(correction | {"actor": "a"})
    assert (fight.waiting(), fight.each("harm")["c"], fight.battle()["stage"]) == ([], 4, "resolved")


def test_only_the_highest_may_withdraw_unfollowed_and_only_after_the_shots():
    assert stalking(a=2).refused("leave", "a", how="withdraw") == "not-allowed"
    fight = after_a_round(a=2, b=1)
    fight.do("leave", "a", how="withdraw", player=["a"])
    assert (fight.battle()["roles"], fight.waiting()) == ({"players": ["b", "c"]}, [])
    assert (
        fight.refused("follow", "b", target="a")
        == fight.refused("leave", "b", how="withdraw")
        == "not-allowed"
    )
    fight.do("leave", "b", how="withdraw", overrule=True)
    assert fight.view()["battles"] == []


def test_all_who_share_the_highest_position_may_withdraw():
    fight = after_a_round(a=2, b=2)
    assert [offer["command"]["how"] for offer in fight.offers("leave")] == ["withdraw", "withdraw", "break"]
    fight.do("leave", "a", how="withdraw")
    assert fight.do("leave", "b", how="withdraw")["how"] == "withdraw"


@pytest.mark.parametrize(
    ("followed", "options", "escaped"),
    [(False, {}, ["c"]), (True, {}, []), (False, {"unfollowed_break_escapes": False}, [])],
)
def test_a_break_that_nobody_follows_is_an_escape_and_blocks_nothing(followed, options, escaped):
    fight = after_a_round(options, a=2)
    fight.do("leave", "c", how="break")
    if followed:
        fight.do("follow", "a", target="c")
    assert (fight.waiting(), fight.do("next-round")["escaped"]) == ([], escaped)
    assert len(fight.battle()["roles"]["players"]) == 3 - len(escaped)


@pytest.mark.parametrize(
    ("held", "options", "positions"),
    [((3, 1), {}, [3, 3]), ((-1, -2), {}, [0, 2]), ((-1, -2), {"carry_negative_position": True}, [-1, 0])],
)
def test_a_chase_takes_the_breaker_and_followers_with_their_positions(held, options, positions):
    fight = Battle("cat-and-mouse", options, players=dict.fromkeys("abcd", npc())).place(
        a=held[0], b=held[1], c=5
    )
    fight.spend(**dict.fromkeys("abcd", "action"))
    fight.do("leave", "b", how="break")
    fight.do("follow", "a", target="b")
    assert (
        fight.refused("begin", move="hunters-chase", roles={"hunters": ["c"], "prey": ["b"]}) == "not-allowed"
    )
    fight.do("begin", move="hunters-chase", roles={"hunters": ["a"], "prey": ["b"]}, lead="in-sight")
    assert values(fight, "position") == [*positions, 5, 0]
    assert [battle["roles"] for battle in fight.view()["battles"]] == [
        {"players": ["c", "d"]},
        {"hunters": ["a"], "prey": ["b"]},
    ]
    assert fight.do("next-round", battle="cat-and-mouse")["round"] == 2


@pytest.mark.parametrize("command", [{"do": "running-gunfight"}, {"do": "begin", "move": "running-gunfight"}])
def test_a_running_gunfight_is_handed_over_with_its_positions_listed(command):
    fight = after_a_round(a=3, b=-1)
    fight.do("leave", "b", how="break")
    fight.do("follow", "a")
    result = fight.send(command)
    assert (result["handed_over"], result["positions"]) == (["b", "a"], {"a": 3, "b": -1, "c": 0})
    assert "Positions: A 3, B −1, C 0." in fight.card()
    assert fight.view()["battles"] == []


def two_flee():
    fight = Battle("cat-and-mouse", players={"a": pc(), "b": pc(), "c": npc(), "d": npc()})
    fight.spend(a="hide", b="high-ground", c="high-ground high-ground", d="hide")
    for name in "ab":
        fight.submit("Make a break", name)
    fight.submit("Follow A", "c")
    return fight


def chases(fight):
    return [each["roles"] for each in fight.view()["battles"] if each["move"] == "hunters-chase"]


@pytest.mark.parametrize("second", [None, "Follow B too", "Follow B instead"])
def test_two_who_flee_can_be_chased_together_by_one_follower(second):
    fight = two_flee()
    if second:
        fight.submit(second)
    assert fight.battle()["breaks"] == {
        "a": ["c"] * ("instead" not in str(second)),
        "b": ["c"] * bool(second),
    }
    first = next(each for each in fight.view()["offers"] if each["group"] == "flow")
    assert (first == fight.offer("Chase A, B")) == ("too" in str(second))
    fight.submit("Chase A, B")
    assert (chases(fight), values(fight, "position")) == (
        [{"hunters": ["c"], "prey": ["a", "b"]}],
        [1, 2, 2, 0],
    )


def test_two_who_flee_can_each_have_a_chase():
    fight = two_flee()
    fight.submit("Follow B", "d")
    fight.submit("Chase A")
    fight.submit("Chase B (Cat and mouse)")
    assert chases(fight) == [{"hunters": ["c"], "prey": ["a"]}, {"hunters": ["d"], "prey": ["b"]}]


def test_changing_the_points_keeps_a_players_target_and_asks_the_mc_again():
    fight = Battle("cat-and-mouse", players={"a": pc(), "b": npc(), "c": npc()})
    fight.do("roll", "a", dice=[4, 4])
    fight.do("spend", "a", points=["shoot", "action"], target="c", description="Shouts")

    def defaults(*player):
        (change,) = (each for each in fight.offers("spend", *player) if each["command"]["actor"] == "a")
        return {each["name"]: each["default"] for each in change["fields"] if "default" in each}

    assert (defaults("a"), defaults()) == ({"target": "c", "description": "Shouts"}, {})

"""Who the GM's view says has won."""

import pytest

from phasekeeper.engine.text import english
from tests.blind import fights
from tests.towers.table import Table, npc, pc


def verdict(view):
    return view["victory"] and (view["victory"]["winner"], english(view["victory"]["text"]))


def after_defeats(*defeated, **more):
    table = Table({"ann": pc(1), "bob": pc(2), "cy": npc(8), **more})
    for actor in defeated:
        table.do("set", actor, defeated=True)
    return table


@pytest.mark.parametrize(
    ("defeated", "more", "said"),
    [
        ([], {}, None),
        (["ann"], {}, None),
        (["cy"], {}, ("us", "Only one side is left standing: Ann, Bob.")),
        (["cy", "ann"], {}, ("us", "Only one side is left standing: Bob.")),
        (["ann", "bob", "cy"], {}, (None, "Nobody is left standing.")),
        (["cy"], {"dee": npc(9, side="others")}, None),
        (["cy"], {"dee": npc(9, hidden=True)}, None),
        (["ann", "bob"], {"dee": npc(9, side="neutral")}, ("them", "Only one side is left standing: Cy.")),
        (
            ["cy"],
            {"dee": npc(9, reserve=True), "eve": pc(3, reserve=True)},
            ("us", "Only one side is left standing: Ann, Bob. Still in reserve: Dee."),
        ),
    ],
)
def test_a_side_wins_when_another_has_fallen_and_no_third_stands(defeated, more, said):
    assert verdict(after_defeats(*defeated, **more).view()) == said


def test_a_side_with_no_enemy_yet_has_not_won():
    assert verdict(Table({"ann": pc(1), "cy": npc(8, reserve=True)}).view()) is None


def test_a_player_is_not_told_since_that_would_show_that_nobody_is_hiding():
    assert verdict(after_defeats("cy").view("ann")) is None


def test_nothing_is_said_once_the_fight_has_ended():
    table = after_defeats("cy")
    table.do("end-fight")
    assert verdict(table.view()) is None


@pytest.mark.parametrize(("rules", "fall"), [("tactics", {"out": True}), ("battle-moves", {"harm": 9})])
def test_the_blind_games_have_winners_too(rules, fall):
    fight = fights.BlindFight(rules, {"ann": {"side": "us"}, "cy": {"side": "them"}})
    assert verdict(fight.view()) is None
    fight.do("set", "cy", **fall)
    assert verdict(fight.view()) == ("us", "Only one side is left standing: Ann.")

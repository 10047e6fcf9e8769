"""A player's fight must look the same whether or not someone hidden is in it."""

import json

from phasekeeper.engine.refusal import Refusal
from tests.towers.table import Table, npc, pc, started


def all_that_a_player_gets(table, *questions):
    answers = []
    for question in questions:
        try:
            answers.append(table.do(by="a", **question))
        except Refusal as refusal:
            answers.append(refusal.to_json())
    return [table.view("a"), answers, [entry.public for entry in table.encounter.log if entry.public]]


def test_a_hidden_combatant_changes_nothing_that_a_player_is_sent():
    questions = (
        {"do": "survey", "actor": "a"},
        {"do": "propose", "actor": "a", "to": [3, 5]},
        {"do": "preview", "command": {"do": "combat-move", "actor": "a", "to": [5, 5]}},
        {"do": "preview", "command": {"do": "attack", "actor": "a", "target": "x"}},
        {"do": "attack", "actor": "a", "target": "lurker"},
        {"do": "attack", "actor": "a", "target": "lurkr"},
        {"do": "charges", "actor": "a", "target": "lurker"},
        {"do": "survey", "actor": "lurker"},
        {"do": "defer", "actor": "a", "target": "lurker"},
        {"do": "fate", "target": "lurker", "fate": "dead"},
    )
    options = {"creature_cover": True, "players_see_odds": True}
    seen = []
    for extra in ({}, {"lurker": npc(3, hidden=True, flat_footed=False)}):
        decks = {"a": ["KC", "4D"], "gm": ["2C", "KH", "9S"]}
        table = Table({"a": pc(0), "x": npc(9), **extra}, decks=decks, options=options)
        table.do("start", phases=dict.fromkeys(extra, 30))
        if extra:
            table.do("set", "lurker", stun=4, at=[3, 5])
            table.do("add-condition", "lurker", condition="dazed")
        seen.append(all_that_a_player_gets(table, *questions))
    # The tie with the lurker cost the player one card, which only the GM saw.
    assert seen[0] == seen[1]


def test_what_a_hidden_combatant_does_is_told_to_nobody():
    table = started({"lurker": npc(6, hidden=True), "a": pc(0)}, {"lurker": 1, "a": 20})
    assert table.view("a")["up"] is None
    assert table.decide("attack", "lurker", target="a").entry.public is None
    assert table.decide("undo").entry.public is None
    table.do("redo")
    table.do("hold", "lurker")
    table.do("delay", "a", by="a")
    sent = json.dumps(all_that_a_player_gets(table))
    assert "lurker" not in sent.lower()
    assert [deck["discards"] for deck in table.view("a")["decks"].values()] == [[], []]


def test_a_move_stops_short_of_someone_hidden_and_only_the_gm_hears_why():
    table = started({"a": pc(0), "lurker": npc(3, hidden=True, weapons=[])})
    decision = table.decide("combat-move", "a", by="a", to=[5, 5])
    assert (table["a"]["at"], decision.entry.result["stopped_by"]) == ([2, 5], "lurker")
    assert "lurker" not in json.dumps([decision.result, decision.report, decision.entry.public]).lower()


def test_a_hidden_enemys_opportunity_attack_keeps_it_hidden():
    table = started({"a": pc(5), "lurker": npc(6, hidden=True)})
    assert table.do("combat-move", "a", by="a", to=[2, 5])["provokes"] == []
    assert table.view("a")["waiting"] == []
    assert table.decide("opportunity-attack", "lurker").entry.public["actor"] == "a"
    assert "lurker" not in json.dumps(all_that_a_player_gets(table)).lower()


def test_an_npcs_values_are_the_gms_unless_the_option_is_on():
    table = started({"a": pc(0), "x": npc(9)})
    assert not {"stun", "stats", "ammo"} & set(table.view("a")["combatants"]["x"])
    assert table.decide("set", "x", stun=3).entry.public is None
    table.do("options", players_see_npc_values=True)
    assert table.view("a")["combatants"]["x"]["stun"] == 3


def test_a_reserve_is_seen_unless_it_is_hidden():
    table = started({"a": pc(0), "b": pc(1, reserve=True), "x": npc(9, reserve=True, hidden=True)})
    assert list(table.view("a")["combatants"]) == ["a", "b"]


def test_the_players_clock_and_mana_wait_while_someone_hidden_is_up():
    cast = {"a": pc(0, MANA=5, mana=0), "lurker": npc(9, hidden=True)}
    table = started(cast, {"a": 2, "lurker": 13}, options={"players_undo": True})
    table.do("other", "a", cost=20)

    def seen():
        view = table.view("a")
        return view["up"], view["phase"], view["round"], view["combatants"]["a"]["mana"]

    assert (table["phase"], table["a"]["mana"], seen()) == (13, 2, (None, 2, 1, 1))
    told = table.decide("other", "lurker", cost=30).entry.public
    assert seen() == ("a", 22, 3, 3)
    assert "lurker" not in json.dumps(told).lower()
    assert table.refused("undo", by="a") == "not-allowed"

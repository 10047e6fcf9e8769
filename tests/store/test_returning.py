"""A PC of a campaign who is added to a fight brings its wounds, in every game."""

import pytest

from phasekeeper.formats.export import as_scenario
from tests.store.tables import played

#: By game: the field for wounds, then how it reads unhurt, hurt, and hurt worse.
WOUNDS = {
    "99-towers": ("stun", 10, 6, 3),
    "tactics": ("wounds", *({"shaken": count, "serious": 0} for count in range(3))),
    "battle-moves": ("harm", 0, 1, 2),
}
ADD = {"do": "add", "actor": "ann", "kind": "pc"}
every_game = pytest.mark.parametrize("rules", WOUNDS)


def second_fight(store, rules, *commands):
    """Ann was hurt in the first, and isn't in this one yet."""
    key, _, hurt, _ = WOUNDS[rules]
    ours = {"rules": rules, "campaign": "ours", "seed": 1}
    first = ours | {"combatants": {"ann": {"kind": "pc", key: hurt}}}
    played(store, first, {"do": "end-fight"})
    start = [{"do": "start"}] if rules == "99-towers" else []
    return played(store, ours | {"combatants": {"bob": {}}}, *start, *commands)


def wounds_of(table, actor="ann"):
    return table.encounter.state["combatants"][actor][WOUNDS[table.setup["rules"]][0]]


@every_game
def test_a_latecomer_brings_its_wounds_and_an_export_replays_that(store, rules):
    table = second_fight(store, rules, ADD)
    assert wounds_of(table) == WOUNDS[rules][2]
    assert "come back as they were" in str(table.entries(None, 1, None))
    scenario = as_scenario(table.setup, table.encounter)
    steps = [{key: each for key, each in step.items() if key != "expect"} for step in scenario.pop("steps")]
    assert wounds_of(played(store, scenario, *steps)) == WOUNDS[rules][2]


@every_game
def test_one_who_left_this_fight_comes_back_as_it_left(store, rules):
    key, _, _, worse = WOUNDS[rules]
    hurt, leave = {"do": "set", "actor": "ann", key: worse}, {"do": "remove", "actor": "ann"}
    assert wounds_of(second_fight(store, rules, ADD, hurt, leave, ADD)) == worse


@every_game
def test_what_the_command_says_has_the_last_word(store, rules):
    key, fresh, hurt, worse = WOUNDS[rules]
    table = second_fight(store, rules)
    for given, wounds in [
        ({key: worse}, worse),
        ({"carried": {}}, fresh),
        ({"kind": "npc"}, fresh),
        ({"external_id": "Scene.a.Token.b"}, fresh),
        ({"actor": "cy"}, fresh),
        ({"actor": "cy", "character": "ann"}, hurt),
    ]:
        table.command(ADD | given)
        assert wounds_of(table, given.get("actor", "ann")) == wounds, given
        table.command({"do": "undo"})


@every_game
def test_players_hear_nothing_of_a_hidden_latecomer(store, rules):
    table = second_fight(store, rules, ADD | {"hidden": True})
    assert table.entries(table.encounter.seq - 1, 5, frozenset()) == []


def test_one_who_left_unhurt_and_is_remade_stronger_is_still_unhurt(store):
    cy = ADD | {"actor": "cy"}
    table = second_fight(
        store, "99-towers", cy, {"do": "remove", "actor": "cy"}, cy | {"stats": {"STUN": 30}}
    )
    assert wounds_of(table, "cy") == 30


def test_without_a_campaign_nothing_is_brought(store):
    table = played(store, {"rules": "battle-moves"}, ADD | {"harm": 2}, {"do": "remove", "actor": "ann"}, ADD)
    assert wounds_of(table) == 0

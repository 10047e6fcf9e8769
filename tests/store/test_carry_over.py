from tests.service.fights import START, STREET, UNDO, wound
from tests.store.tables import played

CAMPAIGN = STREET | {"campaign": "red-veil"}
END = {"do": "end-fight"}


def next_stun(store, scenario=CAMPAIGN):
    return played(store, scenario, START).encounter.state["combatants"]["smiley"]["stun"]


def test_wounds_carry_within_a_campaign_once_the_fight_has_ended(store):
    table = played(store, CAMPAIGN, START, wound(7))
    assert next_stun(store) == 20
    table.command(END)
    assert next_stun(store) == 7
    assert next_stun(store, STREET | {"campaign": "elsewhere"}) == next_stun(store, STREET) == 20


def test_undoing_the_end_brings_back_what_the_fight_before_left(store):
    played(store, CAMPAIGN, START, wound(7), END)
    second = played(store, CAMPAIGN, START, wound(3), END)
    assert next_stun(store) == 3
    second.command(UNDO)
    assert next_stun(store) == 7
    second.command({"do": "redo"})
    assert next_stun(store) == 3


def test_a_character_who_sat_a_fight_out_keeps_what_they_had(store):
    first = played(store, CAMPAIGN, START, wound(7), END)
    played(store, CAMPAIGN, START, {"do": "remove", "actor": "smiley"}, END)
    store.delete(first.id)
    assert next_stun(store) == 7


def test_a_fight_keeps_what_it_began_with(store):
    first = played(store, CAMPAIGN, START, wound(7), END)
    second = played(store, CAMPAIGN, START)
    first.command(UNDO)
    assert store.open(second.id).setup["carried"]["smiley"]["stun"] == 7

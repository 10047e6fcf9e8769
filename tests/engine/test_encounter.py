"""The core, through a game just big enough to use all of it."""

import pytest

from phasekeeper.engine import sealed
from phasekeeper.engine.cards import FULL_DECK, stacked_deck
from phasekeeper.engine.chance import Chance
from phasekeeper.engine.encounter import Encounter
from phasekeeper.engine.events import Event, fold
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import report
from phasekeeper.engine.ruleset import CommandRule, RuleSet
from phasekeeper.engine.text import say


def begin(context, setup):
    for name in ("ann", "bob", "spy"):
        context.put(("combatants", name), {"name": name, "hidden": name == "spy", "score": 0})


def score(context, command):
    context.update(command["actor"], score=context.combatant(command["actor"])["score"] + command["by"])
    if command["by"] > 9:
        raise Refusal("too-far", say("Too much."))
    return {}


RULES = RuleSet(
    "tally",
    "Tally",
    begin,
    {
        "score": CommandRule(score, who="actor"),
        "look": CommandRule(lambda context, command: context.combatant(command["at"]), "anyone", "query"),
        "remove": CommandRule(lambda context, command: context.drop(("combatants", command["actor"])) or {}),
        "pick": CommandRule(
            lambda context, command: sealed.seal(context, command["actor"], command["pick"]) or {},
            "actor",
            "sealed",
        ),
        "reveal": CommandRule(lambda context, command: sealed.reveal(context, ["ann"]), reveals=True),
    },
    view=lambda context: {"combatants": {each: sealed.view_of(context, each) for each in context.seen()}},
    offers=lambda context: [],
    tell=lambda context, command, result: result,
    report=lambda context, command, result: report(str(command)),
    mirror=None,
    forms=None,
)


@pytest.fixture
def fight():
    return Encounter.begin(RULES, {"title": "", "options": {}, "pack": {}})


def refusal(fight, command, viewer=None):
    with pytest.raises(Refusal) as caught:
        fight.apply(command, viewer)
    return caught.value


def test_a_late_refusal_changes_nothing(fight):
    before = fight.state
    assert refusal(fight, {"do": "score", "actor": "ann", "by": 10}).code == "too-far"
    assert (fight.state, fight.seq) == (before, 0)


def test_undo_and_redo_walk_both_ways_and_the_log_replays(fight):
    for do in (1, 2, 4, "undo", "undo", "redo", "undo", "undo", "redo", "redo"):
        fight.apply({"do": do} if isinstance(do, str) else {"do": "score", "actor": "ann", "by": do})
    assert fight.state["combatants"]["ann"]["score"] == 3
    stored = [event.to_json() for entry in fight.log for event in entry.events]
    assert fold({}, map(Event.from_json, stored)) == fight.state
    fight.apply({"do": "score", "actor": "bob", "by": 1})
    assert refusal(fight, {"do": "redo"}).code == "not-allowed"


def test_undoing_a_removal_keeps_the_listed_order(fight):
    fight.apply({"do": "remove", "actor": "ann"})
    fight.apply({"do": "undo"})
    assert list(fight.state["combatants"]) == ["ann", "bob", "spy"]


def test_a_player_acts_only_for_their_own_and_without_the_gms_fields(fight):
    ann = frozenset({"ann"})
    fight.apply({"do": "score", "actor": "ann", "by": 1}, ann)
    for command in (
        {"do": "score", "actor": "bob", "by": 1},
        {"do": "score", "actor": "ann", "by": 1, "dice": [6]},
        {"do": "remove", "actor": "ann"},
        {"do": "undo"},
    ):
        assert refusal(fight, command, ann).code == "not-allowed"


def test_a_hidden_combatant_is_refused_as_if_it_did_not_exist(fight):
    ann = frozenset({"ann"})
    hidden = refusal(fight, {"do": "look", "at": "spy"}, ann).to_json()
    fight.apply({"do": "remove", "actor": "spy"})
    assert refusal(fight, {"do": "look", "at": "spy"}, ann).to_json() == hidden


def test_a_sealed_choice_is_its_players_alone_and_undoing_the_reveal_says_so(fight):
    assert refusal(fight, {"do": "reveal"}).code == "still-waiting"
    fight.apply({"do": "pick", "actor": "ann", "pick": {"hand": "paper"}})
    assert "paper" not in str([fight.view(), fight.view(frozenset({"bob"})), fight.log[1].report])
    assert fight.view(frozenset({"ann"}))["combatants"]["ann"]["choice"] == {"hand": "paper"}
    assert fight.apply({"do": "reveal"}).result == {"ann": {"hand": "paper"}}
    assert fight.apply({"do": "undo"}).result["choices_seen"]


def test_a_seeded_shuffle_is_the_same_on_every_python():
    order = stacked_deck(Chance("7:0"), ["AS"])["order"]
    assert sorted(order) == sorted(FULL_DECK)
    assert order[:5] == ["AS", "2S", "4D", "3C", "7S"]

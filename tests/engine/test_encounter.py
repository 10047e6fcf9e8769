"""The engine, through a game just big enough to use all of it."""

import pytest

from phasekeeper.engine import sealed
from phasekeeper.engine.cards import FULL_DECK, stacked_deck
from phasekeeper.engine.chance import Chance
from phasekeeper.engine.command import Command
from phasekeeper.engine.context import Context
from phasekeeper.engine.encounter import Encounter
from phasekeeper.engine.events import Event, fold
from phasekeeper.engine.game import Game
from phasekeeper.engine.records import Record
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.report import report
from phasekeeper.engine.state import Participant, State
from phasekeeper.engine.text import say
from phasekeeper.games.shared.roster import Spec, dismiss, identity


class Player(Participant, kw_only=True):
    score: int
    scores: list[int]


class Tally(State):
    combatants: dict[str, Player] = {}


class Said(Record):
    said: object = None


class Told(Command):
    actor: str = ""

    def tell(self, context, result):
        return result

    def report(self, context, result):
        return report(f"{self.do} {self.actor}")


class Score(Told):
    names, who = ("score",), "actor"
    by: int = 0

    def run(self, context):
        context.require_seen(self.actor)
        context.state.combatants[self.actor].score += self.by
        context.state.combatants[self.actor].scores += [self.by] if self.by else []
        if self.by > 9:
            raise Refusal("too-far", say("Too much."))
        return Said()


class Look(Told):
    names, who, kind = ("look",), "anyone", "query"
    at: str = ""

    def run(self, context):
        context.require_seen(self.at)
        return context.state.combatants[self.at]


class Remove(Told):
    names = ("remove",)

    def run(self, context):
        return Said(dismiss(context, self.actor).name)


class Pick(Told):
    names, who, kind = ("pick",), "actor", "sealed"
    pick: object = None

    def run(self, context):
        return Said(sealed.seal(context, self.actor, self.pick))


class Reveal(Told):
    names, reveals = ("reveal",), True

    def run(self, context):
        return sealed.reveal(context, context.state.sealed, ["ann"])


class TallyGame(Game):
    name = title = "tally"
    context_type, state_type, pack_type = Context, Tally, Record
    command_types = (Score, Look, Remove, Pick, Reveal)
    mirror = forms = None

    def begin(self, context, opening):
        for name in ("ann", "bob", "spy"):
            who = identity(name, Spec(name=name, hidden=name == "spy"), "pc")
            context.state.combatants[name] = Player(**who, score=0, scores=[])

    def view(self, context):
        choices = context.state.sealed
        shown = {
            each: {"ready": each in choices, "choice": sealed.own_choice(context, choices, each)}
            for each in context.seen()
        }
        return {"combatants": shown}


RULES = TallyGame()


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
    order = stacked_deck(Chance("7:0"), ["AS"]).order
    assert sorted(order) == sorted(FULL_DECK)
    assert order[:5] == ["AS", "2S", "4D", "3C", "7S"]

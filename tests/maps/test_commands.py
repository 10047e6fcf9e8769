import pickle

import pytest

from phasekeeper.engine.records import typed
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import english
from phasekeeper.formats.games import game_named
from phasekeeper.formats.setup import ground_of, open_encounter, read_setup
from phasekeeper.games.shared.cover import CoverCause, cover_words
from tests.maps.building import wall

PLAYER = frozenset({"ann"})
ACROSS = {"do": "measure", "from": "ann", "to": "bob"}


class MapFight:
    """Ann at [0, 4] and Bob at [6, 4]. These commands are the same in every game."""

    def __init__(self, *walls, props=(), options=None, **others):
        combatants = {"ann": {"kind": "pc", "at": [0, 4]}, "bob": {"at": [6, 4]}, **others}
        self.setup = read_setup(
            {
                "rules": "tactics",
                "options": options or {},
                "map": {"size": [12, 10], "walls": list(walls), "props": list(props)},
                "combatants": {name: {"pool": 4, **spec} for name, spec in combatants.items()},
            }
        )
        self.encounter = open_encounter(self.setup)

    def do(self, command, viewer=None):
        checked = game_named("tactics").read_command(command, self.setup["pack"])
        return self.encounter.apply(checked, viewer).result

    def refusal(self, command, viewer=None):
        with pytest.raises(Refusal) as raised:
            self.do(command, viewer)
        return raised.value

    def cover(self):
        return self.do(ACROSS)["cover"]


def gated(**traits):
    return MapFight(wall(3, 0, 3, 4.5), wall(3, 4.5, 3, 10, name="gate", **traits))


def test_foundrys_ids_are_kept_out_of_the_words_at_the_table():
    name = "Y8nbFwPD7xmdqV3s"
    fight = MapFight(wall(3, 0, 3, 9, name=name, door="closed"))
    causes = typed(fight.do(ACROSS)["causes"], list[CoverCause])
    assert english(cover_words(causes)[0]) == "4 lines blocked by a door"
    assert name in english(cover_words(causes, with_ids=True)[0])
    (door,) = (offer for offer in fight.encounter.view()["offers"] if offer["command"]["do"] == "door")
    (listed,) = door["fields"][0]["options"]
    assert (listed["value"], english(listed["label"])) == (name, "The door at [3, 4]")


def test_a_door_changes_the_next_answer_and_can_be_undone():
    fight = MapFight(wall(3, 0, 3, 10, name="Great Gate", door="closed"))
    causes = typed(fight.do(ACROSS)["causes"], list[CoverCause])
    assert list(map(english, cover_words(causes))) == ["4 lines blocked by a door (great-gate)"]
    fight.do({"do": "door", "wall": "GREAT GATE", "state": "open"})
    assert (fight.cover(), fight.encounter.view()["doors"]) == ("none", {"great-gate": "open"})
    fight.do({"do": "undo"})
    assert (fight.cover(), fight.encounter.state["doors"]) == ("total", {})


def test_a_wrong_door_is_refused_with_the_likely_one():
    fight = gated(door="closed")
    assert 'Did you mean "gate"?' in str(fight.refusal({"do": "door", "wall": "gait", "state": "open"}))
    assert "not a door" in str(fight.refusal({"do": "door", "wall": "wall-1", "state": "open"}))


def test_measure_takes_squares_places_and_combatants():
    fight = MapFight(cat={})
    place = {"at": [0, 0], "span": [2, 2], "elevation": 4}
    assert fight.do({"do": "measure", "from": place, "to": [9, 0]})["distance"] == 10
    assert fight.do({"do": "measure", "from": [3, 4], "to": "Bob"})["distance"] == 3
    assert "[12, 0] is off the map" in str(fight.refusal(ACROSS | {"to": [12, 0]}))
    assert "Cat isn't on the map" in str(fight.refusal(ACROSS | {"to": "cat"}))
    assert fight.encounter.seq == 0


@pytest.mark.parametrize(
    "command",
    [
        ACROSS,
        {"do": "view-map"},
        {"do": "door", "wall": "gate", "state": "open"},
        {"do": "edit-map", "remove": "gate"},
    ],
)
def test_a_player_cannot_tell_a_secret_door_from_a_wall(command):
    def answer(fight):
        try:
            return fight.do(command, PLAYER), fight.encounter.view(PLAYER)
        except Refusal as refusal:
            return refusal.to_json()

    assert answer(gated(door="secret")) == answer(gated())
    assert "gate" not in str(answer(gated(door="secret")))


@pytest.mark.parametrize(
    ("door", "state", "told"),
    [("secret", "open", False), ("closed", "locked", False), ("closed", "open", True)],
)
def test_players_are_told_only_of_an_ordinary_door_moving(door, state, told):
    fight = gated(door=door)
    fight.do({"do": "door", "wall": "gate", "state": state})
    entry = fight.encounter.log[1]
    assert entry.report and bool(entry.public) is told
    assert "locked" not in str([fight.encounter.view(PLAYER)["doors"], fight.do({"do": "view-map"}, PLAYER)])


def test_a_hidden_combatant_is_measured_like_one_that_is_not_there():
    ask = ACROSS | {"to": "cat"}
    lurking = MapFight(options={"creature_cover": True}, cat={"at": [5, 4], "hidden": True})
    assert lurking.refusal(ask, PLAYER).to_json() == MapFight().refusal(ask, PLAYER).to_json()
    assert lurking.cover() == "none"


def test_a_bystander_gives_cover_only_by_the_option_and_until_it_falls():
    fight = MapFight(cat={"at": [5, 4]})
    assert fight.cover() == "none"
    fight.do({"do": "options", "creature_cover": True})
    assert fight.do(ACROSS, PLAYER)["causes"] == [
        {"kind": "creature", "name": "Cat", "effect": "screened", "lines": 1}
    ]
    assert fight.cover() == "soft"
    fight.do({"do": "set", "actor": "cat", "out": True})
    assert fight.cover() == "none"


def test_undo_passes_over_a_wall_edit():
    fight = MapFight()
    fight.do({"do": "set", "actor": "bob", "at": [7, 4]})
    fight.do({"do": "edit-map", "walls": [wall(3, 0, 3, 10)]})
    fight.do({"do": "undo"})
    assert (fight.do(ACROSS)["distance"], fight.cover()) == (6, "total")


def test_the_gms_word_on_a_wall_outlasts_its_redrawing_until_taken_back():
    fight = MapFight(wall(3, 0, 3, 10, name="hedge"))
    fight.do({"do": "edit-map", "cover": {"hedge": "soft"}})
    fight.do({"do": "edit-map", "walls": [wall(2, 0, 2, 10, name="hedge")]})
    assert fight.cover() == "soft"
    fight.do({"do": "edit-map", "cover": {"hedge": None}})
    assert fight.cover() == "total"
    assert 'Did you mean "hedge"?' in str(fight.refusal({"do": "edit-map", "cover": {"hedg": "soft"}}))


def test_props_are_painted_overruled_and_erased_and_the_edits_replay():
    fight = MapFight()
    edits = [
        ({"paint": [{"at": [5, 4], "name": "cart"}]}, "soft"),
        ({"cover": {"cart": "hard"}}, "hard"),
        ({"erase": [[5, 4]]}, "none"),
        ({"props": [{"at": [5, 4], "cover": "hard"}]}, "hard"),
    ]
    for edit, level in edits:
        fight.do({"do": "edit-map", **edit})
        assert fight.cover() == level
    replayed = ground_of(fight.setup, [fight.encounter.log[seq].command for seq in range(1, 5)])
    assert pickle.loads(pickle.dumps(replayed)).data() == fight.do({"do": "view-map"})["map"]


def test_a_redrawn_door_stands_as_it_is_drawn():
    fight = gated(door="closed")
    fight.do({"do": "door", "wall": "gate", "state": "open"})
    fight.do({"do": "edit-map", "walls": [wall(3, 4.5, 3, 10, name="gate", door="locked")]})
    assert fight.encounter.view()["doors"] == {"gate": "locked"}


def test_a_new_grid_ends_what_can_be_undone():
    fight = MapFight()
    fight.do({"do": "set", "actor": "bob", "at": [7, 4]})
    fight.do({"do": "edit-map", "map": {"size": [12, 10], "grid": "hex"}})
    assert "nothing to undo" in str(fight.refusal({"do": "undo"}))

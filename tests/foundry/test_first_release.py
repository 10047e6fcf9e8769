"""The first release's module and service made this world and database, and stopped in mid-fight."""

import json
import shutil
from pathlib import Path

import pytest

from phasekeeper.store.folder import DataFolder
from tests.foundry import street
from tests.foundry.world import id_of
from tests.serving import ServiceProcess

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

FIXTURES = Path(__file__).parent / "fixtures"


def test_its_fight_resumes_with_no_question_and_plays_to_the_books_ending(foundry, tmp_path):
    shutil.copyfile(FIXTURES / "stamp-1.sqlite3", DataFolder(tmp_path).database)
    data = json.loads((FIXTURES / "stamp-1.world.json").read_text("utf-8"))
    with ServiceProcess(tmp_path) as service:
        world = foundry(service=service, data=data | {"defaults": {}})
        world.expect_a_broken_link()
        gm = world.join("gm").catch_up()
        gm.settle()
        assert gm.run("[seat.seq, seat.resumed, seat.questions, seat.problems, seat.differences]") == [
            6,
            True,
            [],
            [],
            [],
        ]
        assert (len(gm.cards()), gm.run("combat._turnEvents")) == (3, [])

        # Smiley's second token kept values of its own then, and still does.
        gm.play({"do": "set", "actor": "double", "stun": 3})
        double = gm.run(
            'scene.tokens.get(arg).getFlag("phasekeeper", "values.stun")', id_of("Token", "double")
        )
        assert (double, gm.bar("smiley")) == (3, (20, 20))
        gm.play({"do": "undo"}, {"do": "undo"})
        assert gm.run("scene.walls.get(arg).ds", street.DOOR) == 0
        gm.run("scene.tokens.get(arg).delete()", id_of("Token", "double"))
        gm.settle()

        street.play(gm, street.STEPS[3:])
        street.assert_the_books_ending(gm)

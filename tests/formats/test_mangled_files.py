"""Whatever is done to a file, it plays or is refused with a place. Any other exception fails the test."""

import json
import random

import pytest

from phasekeeper.assets import EXAMPLES
from phasekeeper.formats.document import load_document
from phasekeeper.formats.faults import InvalidInput
from phasekeeper.formats.packs import builtin_pack
from phasekeeper.formats.scenario import parse_scenario
from phasekeeper.formats.scenario_check import play
from tests.formats.mangling import ODD_BYTES, mangle
from tests.formats.scenario_text import DUEL

NAMES = ["street-fight", "hallway", "massacre", "cat-and-mouse", "hunters-chase"]


def _is_played(content):
    try:
        run = play(parse_scenario(content, "fight.yaml"))
    except InvalidInput as error:
        assert error.to_json()["code"] == "invalid"
        assert error.faults
        assert all(fault.file == "fight.yaml" and fault.message for fault in error.faults)
        return False
    assert all(str(failure).startswith("fight.yaml:") for played in run for failure in played.failures)
    return True


def mangled_files(name, count):
    """Each has one or two changes, to the scenario or to a whole pack inside it."""
    data = load_document(EXAMPLES / f"{name}.yaml").data
    with_pack = data | {"packs": [{"replace": True, **builtin_pack(data["rules"])}]}
    chance = random.Random(name)
    for number in range(count):
        in_pack = number % 3 == 0
        copy = json.loads(json.dumps(with_pack if in_pack else data))
        for _ in range(1 + number % 2):
            mangle(copy["packs"][0] if in_pack else copy, chance)
        yield json.dumps(copy, indent=0)


def mangled_bytes(count):
    text = (DUEL + "steps:\n  - &a {do: start}\n  - <<: *a\n    expect: {refused: 'not-allowed'}\n").encode()
    chance = random.Random(1)
    for _ in range(count):
        place = chance.randrange(len(text))
        yield text[:place] + chance.choice(ODD_BYTES) + text[place + chance.choice([0, 1, 9, 999]) :]


@pytest.mark.parametrize("name", NAMES)
def test_mangled_values(name):
    assert {_is_played(text) for text in mangled_files(name, 36)} == {True, False}


def test_mangled_bytes():
    assert {_is_played(content) for content in mangled_bytes(200)} == {True, False}

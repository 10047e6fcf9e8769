import pytest

from phasekeeper.assets import EXAMPLES
from phasekeeper.formats.document import load_document
from phasekeeper.formats.pack_file import check_pack_file, game_of_pack
from phasekeeper.formats.scenario import load_scenario
from tests.formats.scenario_text import failures
from tests.shared_files import SHARED, needs_shared


@pytest.mark.parametrize("path", sorted(EXAMPLES.rglob("*.yaml")), ids=lambda path: path.stem)
def test_every_example_passes(path):
    document = load_document(path)
    if game := game_of_pack(document):
        check_pack_file(document, game)
    else:
        scenario = load_scenario(path)
        assert any(step.expect for step in scenario.steps)
        assert failures(scenario) == []


@needs_shared
def test_the_street_fight_is_the_reference_one():
    reference = SHARED / "scenarios" / "street-fight.yaml"
    assert load_document(EXAMPLES / "street-fight.yaml").data == load_document(reference).data


@needs_shared
@pytest.mark.parametrize(
    "case",
    [
        *("powers", "door-and-skill", "respond-in-kind"),
        *("upper-floor-walls", "low-wall", "bystander-diagonal", "rough-and-riding"),
    ],
)
def test_the_reference_cases_hold(case):
    assert failures(load_scenario(SHARED / "cases" / f"{case}.yaml")) == []

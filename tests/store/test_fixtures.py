"""What earlier releases stored must open, and play on. scripts/write_store_fixture.py wrote these."""

import shutil
from pathlib import Path

import pytest

from phasekeeper.service.live_encounter import LiveEncounter
from phasekeeper.store.archive import import_archive
from phasekeeper.store.database import FORMAT
from phasekeeper.store.encounters import open_store
from tests.service.fights import START, STREET, UNDO
from tests.store.tables import played

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.fixture(params=range(1, FORMAT + 1))
def stem(request):
    return FIXTURES / f"format-{request.param}"


@pytest.fixture
def old(folder, stem):
    folder.path.mkdir()
    shutil.copyfile(stem.with_suffix(".sqlite3"), folder.database)
    with open_store(folder) as store:
        yield store


def goes_on(street):
    view = street.encounter.view()
    assert (view["phase"], view["up"], view["combatants"]["galbraith"]["stun"]) == (21, "smiley", 14)
    assert street.command({"do": "measure", "from": [1, 8], "to": [1, 9]})["result"]["cover"] == "total"
    street.command(UNDO)
    again = {"do": "attack", "actor": "smiley", "target": "bandit-1", "weapon": "right", "second": "left"}
    shots = street.command(again)["result"]["attack"]["shots"]
    assert [(shot["attack"], shot["defense"]) for shot in shots] == [(15, 13), (12, 9)]


def test_the_street_fight_goes_on_with_its_map_its_decks_and_its_ids(old):
    street = LiveEncounter(old, old.open("street"))
    assert street.command(START, "step-0")["seq"] == 1
    assert street.note("note") == {"kept": True}
    goes_on(street)


def test_an_archive_of_it_goes_on_too(store, stem):
    goes_on(
        LiveEncounter(
            store, store.open(import_archive(store, stem.with_suffix(".phasekeeper.json").read_bytes()))
        )
    )


@pytest.mark.parametrize("name", ["exchange", "massacre"])
def test_sealed_choices_can_still_be_revealed(old, name):
    table = LiveEncounter(old, old.open(name))
    sealed = table.encounter.state["sealed"]
    assert len(sealed) >= 2
    assert table.command({"do": "reveal"})["result"]["choices"].keys() == sealed.keys()


def test_wounds_from_an_ended_fight_are_still_carried(old):
    assert [each["encounter"] for each in old.listed() if each["ended"]] == ["ended"]
    following = played(old, STREET | {"campaign": "fixture"}, START)
    assert following.encounter.state["combatants"]["galbraith"]["stun"] == 14

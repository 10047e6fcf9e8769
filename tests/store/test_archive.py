import json

import pytest

from phasekeeper.formats.packs import builtin_pack
from phasekeeper.service.live_encounter import LiveEncounter
from phasekeeper.store.archive import as_archive, import_archive
from phasekeeper.store.encounters import open_store
from phasekeeper.store.exporting import exported
from phasekeeper.store.folder import DataFolder
from tests.service.fights import DUEL, START, STREET, STREET_STEPS, UNDO, declare, wound
from tests.store.tables import played, refusal

REVEAL = {"do": "reveal"}
ROUND = [declare("ann", "direct"), declare("bob", "direct"), REVEAL]
STURDY = DUEL | {"options": {"serious_at": 50, "out_at": 99}}


@pytest.fixture
def elsewhere(tmp_path):
    with open_store(DataFolder(tmp_path / "elsewhere")) as store:
        yield store


def archive_of(table):
    return b"".join(as_archive(table.store, table.stored))


def moved(table, store):
    return LiveEncounter(store, store.open(import_archive(store, archive_of(table))))


def test_a_fight_goes_on_the_same_on_another_machine(store, elsewhere):
    fence = {"do": "edit-map", "walls": [{"name": "fence", "from": [0, 9], "to": [1, 9]}]}
    table = played(store, STREET, *STREET_STEPS[:8], fence, UNDO)
    copy = moved(table, elsewhere)
    assert (copy.id, copy.setup, copy.encounter.state) == (table.id, table.setup, table.encounter.state)
    for command in ({"do": "redo"}, *STREET_STEPS[8:], {"do": "view-map"}):
        assert copy.command(command) == table.command(command)


def test_wounds_move_with_an_ended_fight_but_a_copy_changes_nobodys(store, elsewhere):
    campaign = STREET | {"campaign": "red-veil"}
    first = played(store, campaign, START, wound(7), {"do": "end-fight"})
    played(store, campaign, START, wound(3), {"do": "end-fight"})
    moved(first, elsewhere)
    assert moved(first, store).id != first.id
    assert [each.carried("red-veil", "99-towers")["smiley"]["stun"] for each in (elsewhere, store)] == [7, 3]


@pytest.mark.parametrize(
    "afterwards",
    [
        [],
        [declare("ann", "direct")],
        [UNDO],
        [UNDO, {"do": "redo"}],
        [{"do": "remove", "actor": "ann"}],
        [declare("bob", "direct"), {"do": "remove", "actor": "bob"}, UNDO],
        [{"do": "end-fight"}],
        ROUND,
        [declare("ann", "direct"), *ROUND, UNDO],
    ],
)
def test_exports_are_identical_whichever_unrevealed_choice_was_made(store, afterwards):
    texts = set()
    for tactic in builtin_pack("tactics")["tactics"]:
        table = played(store, STURDY, *ROUND, declare("ann", tactic), *afterwards)
        forms = (exported(store, table.stored, form)[0] for form in ("archive", "scenario", "report"))
        texts.add(tuple(b"".join(pieces).replace(table.id.encode(), b"") for pieces in forms))
    assert len(texts) == 1


def test_after_an_import_open_choices_are_made_again_and_old_reveals_can_be_undone(store, elsewhere):
    table = played(store, STURDY, *ROUND, *ROUND[:2])
    copy = moved(table, elsewhere)
    assert refusal(copy.command, REVEAL).code == "still-waiting"
    for each in (table, copy):
        for _ in range(3):
            each.command(UNDO)
    assert copy.encounter.state == table.encounter.state
    assert copy.encounter.state["sealed"].keys() == {"ann", "bob"}


def changed(*path, to):
    def change(archive):
        for key in path[:-1]:
            archive = archive[key]
        archive[path[-1]] = to

    return change


@pytest.mark.parametrize(
    ("change", "says"),
    [
        (changed("archive", to="other"), "isn't a Phasekeeper archive"),
        (changed("format", to=2), "newer Phasekeeper"),
        (changed("encounter", to="../x"), "encounter"),
        (changed("scenario", "map", to="cave.uvtt"), "path"),
        (changed("entries", to=[]), "at least 1"),
        (changed("entries", 1, "by", to=5), "altered: Expected `array | null`"),
        (changed("entries", 1, "public", "blocks", to=["x"]), "altered"),
        (changed("entries", 2, "command", "actor", to=[]), "altered"),
        (changed("entries", 2, "origin", to=1), "out of place"),
        (changed("entries", 2, "events", to=[{"path": ["ended"], "before": False}]), "don't add up"),
        (
            changed(
                "entries", 2, "events", to=[{"path": ["holding"], "before": [], "after": ["smiley"] * 1001}]
            ),
            "don't add up",
        ),
        (changed("entries", 1, "seq", to=5), "out of place"),
        (changed("entries", 1, "undoable", to=2), "out of place"),
        (changed("entries", 1, "kind", to="redo"), "out of place"),
        (changed("entries", 1, "report", "title", "template", to="{a:>999999999}"), "altered"),
        (changed("entries", 2, "events", 0, "after", to=2**70), "altered"),
        (changed("entries", 2, "events", 0, "before", to=19), "doesn't follow"),
        (changed("entries", 2, "events", 0, "path", to=["title", "x"]), "isn't there"),
        (changed("entries", 2, "events", to=[{"path": ["combatants", "x"], "after": {}}]), "don't add up"),
    ],
)
def test_an_altered_archive_is_refused_and_nothing_is_stored(store, elsewhere, change, says):
    archive = json.loads(archive_of(played(store, STREET, START, wound(5))))
    change(archive)
    refused = refusal(import_archive, elsewhere, json.dumps(archive))
    assert refused.code == "invalid"
    assert says in str(refused)
    assert elsewhere.listed() == []


def test_a_scenario_is_told_from_an_archive_that_is_cut_short(store, elsewhere):
    assert "open it instead" in str(refusal(import_archive, elsewhere, "rules: tactics\ncombatants: {}"))
    assert "cut short" in str(refusal(import_archive, elsewhere, archive_of(played(store, DUEL))[:-9]))

"""Every automated talent has a scenario in `talents/`, which holds with the talent and fails without it."""

import json
import re
from pathlib import Path

import pytest

from phasekeeper.formats.document import load_document
from phasekeeper.formats.games import game_named
from phasekeeper.formats.packs import merged_pack
from phasekeeper.formats.scenario import parse_scenario
from phasekeeper.formats.scenario_check import play

ROOT = Path(__file__).resolve().parents[2]
FOLDER = Path(__file__).parent / "talents"
TOWERS = game_named("99-towers")
TABLE = load_document(FOLDER / "_table.yaml").data
TABLE_PACK = merged_pack(TOWERS, TABLE["packs"])
SCENARIOS = {
    talent: scenario
    for path in sorted(FOLDER.glob("[a-z]*.yaml"))
    for talent, scenario in load_document(path).data.items()
}

PACK = merged_pack(TOWERS, [{"builtin": "classes"}])
TRAITS = PACK["traits"]
TALENTS = [talent for each in PACK["classes"].values() for talent in each.get("talents", ())]
FROM_AURAS = {trait["aura"]["gives"] for trait in TRAITS.values() if "aura" in trait}
ADVANTAGES = sorted(TRAITS.keys() - {*merged_pack(TOWERS)["traits"], *TALENTS, *FROM_AURAS})
#: The keys of a trait that do nothing in a fight.
WORDS = {"name", "text", "source", "house", "reminder"}


def status(talent):
    trait = TRAITS[talent]
    if not trait.get("reminder"):
        return "automated"
    if trait.keys() - WORDS:
        return "partly"
    return "unread" if "see the book" in trait["text"] else "reminder"


READABLE = [talent for talent in TALENTS if status(talent) != "unread"]
AUTOMATED = [talent for talent in TALENTS if status(talent) == "automated"]


@pytest.fixture
def failures(monkeypatch):
    def played(talent, pack):
        # Merging the same packs for every scenario would take most of the time.
        monkeypatch.setattr("phasekeeper.formats.setup.merged_pack", lambda *_: pack)
        own = SCENARIOS[talent]
        decks = {name: cards for name, cards in TABLE["decks"].items() if name in (*own["combatants"], "gm")}
        whole = TABLE | own | {"packs": [], "decks": decks | own.get("decks", {})}
        run = play(parse_scenario(json.dumps(whole), talent))
        return [f"Step {failure.step} of {failure}" for step in run for failure in step.failures]

    return played


@pytest.mark.parametrize("talent", SCENARIOS)
def test_a_talent_does_what_its_scenario_expects_and_is_missed_without(talent, failures):
    assert failures(talent, TABLE_PACK) == []
    emptied = {key: value for key, value in TRAITS[talent].items() if key in WORDS}
    assert failures(talent, TABLE_PACK | {"traits": TABLE_PACK["traits"] | {talent: emptied}})


def test_whatever_is_automated_has_a_scenario():
    working = [name for name in (*TALENTS, *ADVANTAGES) if status(name) in ("automated", "partly")]
    assert sorted(SCENARIOS) == sorted(working)


def test_four_in_five_of_the_readable_talents_are_automated():
    assert len(READABLE) == 64
    assert len(AUTOMATED) >= 0.8 * len(READABLE)


def test_every_talent_says_what_it_does_and_where_that_is_from():
    for name in (*TALENTS, *ADVANTAGES, *FROM_AURAS):
        assert TRAITS[name]["text"], name
        assert re.match(r"https://(www\.)?99towers\.org/", TRAITS[name]["source"]), name


def test_no_code_names_a_talent():
    sources = [
        *(ROOT / "server").rglob("*.py"),
        *(path for path in (ROOT / "foundry-module").rglob("*.js") if "node_modules" not in path.parts),
    ]
    assert {path.suffix for path in sources} == {".py", ".js"}
    ids = re.compile(rf"\b(?:{'|'.join((*TALENTS, *ADVANTAGES, *FROM_AURAS))})\b")
    assert {
        str(path): named for path in sources if (named := ids.findall(path.read_text(encoding="utf-8")))
    } == {}


def test_the_manual_agrees_with_the_pack():
    page = (ROOT / "docs" / "classes.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (\d*) *\| [^|]*`([\w-]+)` \| (.*) \| (\w+)(, house)? \|$", page, re.MULTILINE)
    ranks = {
        talent: str(rank)
        for each in PACK["classes"].values()
        for rank, talent in enumerate(each.get("talents", ()), 1)
    }
    assert rows == [
        (ranks.get(name, ""), name, TRAITS[name]["text"], status(name), ", house" * ("house" in TRAITS[name]))
        for name in (*TALENTS, *ADVANTAGES)
    ]
    share = round(100 * len(AUTOMATED) / len(READABLE))
    assert f"{len(AUTOMATED)} of the {len(READABLE)} talents that could be read ({share}%)" in page

import json
import re

import pytest

from phasekeeper.formats.document import parse_document
from phasekeeper.formats.faults import InvalidInput
from phasekeeper.formats.scenario import load_scenario, parse_scenario
from phasekeeper.formats.scenario_check import play
from phasekeeper.formats.setup import ground_of, read_setup
from tests.formats.scenario_text import DUEL, STREET_FIGHT, failures, faults


def _results(text):
    run = play(parse_scenario(text, "fight.yaml"))
    assert [failure for played in run for failure in played.failures] == []
    return [played.seen["result"] for played in run]


def _cards(pattern):
    suits = {"C": ("♣", "Clubs"), "D": ("♦", "Diamonds"), "H": ("♥", "Hearts"), "S": ("♠", "Spades")}
    return lambda text: re.sub(
        r"\b(10|[2-9JQKA])([CDHS])(?=[,\]])",
        lambda card: pattern.format(card[1].replace("10", "T"), card[2].lower(), *suits[card[2]]),
        text,
    )


RETYPINGS = {
    "keys in capitals": lambda text: re.sub(r"[a-z_]+(?=:)", lambda key: key[0].upper(), text),
    "spaces for hyphens": lambda text: re.sub(
        r"reckless-move|combat-move|heavy-pistol|two-guns-blazing|bandit-\d|too-far|off_hand|99-towers",
        lambda name: re.sub("[-_]", " ", name[0]).title(),
        text,
    ),
    "british": lambda text: text.replace("armor", "armour").replace("defense", "defence"),
    "quoted numbers": lambda text: re.sub(r"(?<=[ \[])(\d+)(?=[,}\]\n])", r'"\1"', text),
    "yes and no": lambda text: text.replace(": true", ": yes").replace(": false", ": No"),
    "small cards": _cards("{0}{1}"),
    "suit signs": _cards("{0}{2}"),
    "cards in words": _cards("{0} of {3}"),
    "json": lambda text: json.dumps(parse_document(text, "").data),
}


@pytest.fixture(scope="module")
def book_results():
    return _results(STREET_FIGHT)


@pytest.mark.parametrize("retyping", RETYPINGS)
def test_the_street_fight_retyped_plays_the_same(retyping, book_results):
    text = RETYPINGS[retyping](STREET_FIGHT)
    assert text != STREET_FIGHT
    assert _results(text) == book_results


def test_names_in_any_script_and_either_normal_form():
    text = DUEL.replace("ann", "Zoe\u0308").replace("bob", "李 小龙")
    steps = "steps:\n- {do: start, expect: {state: {up: ZOË, combatants: {李-小龙: {stun: 15}}}}}"
    assert failures(text + steps) == []


def test_all_faults_at_once_each_with_its_line_and_fix():
    text = """\
rules: 99-towers
titel: Duel
options: {attack_tie: atacker}
combatants:
  ann: {stats: {PA: 3.9}}
  bob: {side: red, side: blue}
decks: {gm: [9C, 9 of clubs]}
steps:
  - {do: atack, actor: ann}
  - do: hold
    acter: ann
    expect: {reslt: {}}
"""
    assert faults(text) == [
        'fight.yaml:2: titel: Unknown key. Did you mean "title"?',
        'fight.yaml:3: options.attack_tie: "atacker" isn\'t known here. Did you mean "attacker"?',
        "fight.yaml:5: combatants.ann.stats.PA: Expected a whole number, not 3.9. Use 3 or 4.",
        'fight.yaml:6: "side" is given twice, here and on line 6. Remove one.',
        "fight.yaml:7: decks.gm: 9C is listed twice. Remove one.",
        'fight.yaml:9: steps[0].do: There is no command "atack". Did you mean "attack"?',
        "fight.yaml:10: steps[1].actor: This is required, and is missing.",
        'fight.yaml:11: steps[1].acter: Unknown key. Did you mean "actor"?',
        'fight.yaml:12: steps[1].expect.reslt: Unknown key. Did you mean "result"?',
    ]


def test_every_combatant_with_an_unknown_name_is_reported_even_beside_other_faults():
    text = STREET_FIGHT.replace("right: heavy-pistol", "right: hevy-pistol").replace(
        "charging-fire", "chargin-fire"
    )
    lines = text.splitlines()
    weapon, trait = (
        next(n for n, line in enumerate(lines, 1) if word in line) for word in ("hevy", "chargin-")
    )
    for extra in ("", "seed: 1.5\n"):
        first, second, *rest = faults(text + extra)
        assert re.fullmatch(rf'fight.yaml:{weapon}: combatants.smiley.weapons.*"heavy-pistol"\?', first)
        assert re.fullmatch(rf'fight.yaml:{trait}: combatants.galbraith.traits.*"charging-fire"\?', second)
        assert len(rest) == bool(extra)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "Expected a scenario, with keys like rules and steps, not nothing."),
        ("- a", "not a list"),
        ("title: x", "Name the rule set"),
        ("rules: 99-tower", 'Did you mean "99-towers"?'),
        (DUEL + "Title: Again", '"title" is given twice'),
        (DUEL + "steps: {do: start}", "Expected a list"),
        (DUEL + "steps: [start]", "Expected a command, like {do: start}"),
        (
            DUEL + "steps: [{do: start, expect: {views: {anne: {}}}}]",
            'No such combatant. Did you mean "ann"?',
        ),
        (DUEL.replace("{ann: [", "{anne: ["), 'Did you mean "ann"?'),
        ("rules: tactics\ndecks: {gm: [9C]}", "uses no cards"),
        (DUEL + "carried: {ann: {stun: lots}}", "carried.ann"),
    ],
)
def test_unusable_scenarios(text, words):
    assert words in "\n".join(faults(text))


def test_empty_parts_are_as_if_left_out():
    scenario = parse_scenario(
        "rules: tactics\ntitle:\noptions:\npacks:\nmap:\ncombatants:\nsteps:\n", "a.yaml"
    )
    assert (scenario.inline, scenario.steps, scenario.setup["combatants"]) == ({"rules": "tactics"}, [], {})


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "my maps").mkdir()
    (tmp_path / "my maps" / "yard.json").write_text('{"size": [7, 5]}')
    (tmp_path / "pack.yaml").write_text("weapons: {rifle: {damage: 9}}")
    return tmp_path


@pytest.mark.parametrize("path", ["my maps/yard.json", "my maps\\yard.json", "{File: my maps/yard.json}"])
def test_paths_start_from_the_scenario_and_are_inlined(folder, path):
    (folder / "fight.yaml").write_text(f"{DUEL}map: {path}\npacks: pack.yaml")
    scenario = load_scenario(folder / "fight.yaml")
    assert scenario.inline["map"]["size"] == [7, 5]
    assert scenario.inline["packs"] == [{"weapons": {"rifle": {"damage": 9}}}]
    assert read_setup(scenario.inline) == scenario.setup


def test_a_misspelt_path(folder):
    (folder / "fight.yaml").write_text(f"{DUEL}map: my maps/yrad.json")
    with pytest.raises(
        InvalidInput, match=r'fight.yaml:7: map: There is no file .* Did you mean "yard.json"'
    ):
        load_scenario(folder / "fight.yaml")


@pytest.mark.parametrize(
    "part", ["map: my maps/yard.json", "map: {file: my maps/yard.json}", "packs: [pack.yaml]"]
)
def test_what_came_over_the_network_reads_no_file(folder, monkeypatch, part):
    monkeypatch.chdir(folder)
    assert "can't be read from a path here" in faults(DUEL + part)[0]


def test_a_new_fight_takes_no_steps():
    with pytest.raises(InvalidInput, match="can't have steps"):
        read_setup({"rules": "tactics", "steps": [{"do": "reveal"}]})


def test_the_ground_follows_edits():
    setup = read_setup({"rules": "tactics", "map": {"size": [5, 5]}})
    edit = {"do": "edit-map", "paint": [{"at": [1, 2], "cover": "hard"}]}
    assert [prop["at"] for prop in ground_of(setup, [edit]).data()["props"]] == [[1, 2]]

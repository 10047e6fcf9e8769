import random
import re
from contextlib import suppress

import pytest
from markdown_it import MarkdownIt

from phasekeeper.assets import EXAMPLES
from phasekeeper.engine.refusal import Refusal
from phasekeeper.formats.export import as_battle_report, as_inline, as_scenario, as_yaml
from phasekeeper.formats.scenario import load_scenario, parse_scenario
from phasekeeper.formats.scenario_check import LocalEncounter, play
from phasekeeper.formats.setup import read_setup
from tests.formats.scenario_text import DUEL, failures
from tests.page.mages import START, mages

UNDO, REDO, REVEAL = {"do": "undo"}, {"do": "redo"}, {"do": "reveal"}


def _table(inline, *commands):
    table = LocalEncounter(inline)
    for command in commands:
        ack = table.command(command)
        assert ack["ok"], (command, ack)
    return table


def _exports(table):
    return as_yaml(as_scenario(table.setup, table.encounter)), as_battle_report(table.encounter)


def _replayed(table):
    """The export, played as `check` plays it."""
    scenario = parse_scenario(_exports(table)[0].encode(), "export.yaml")
    tables = []
    run = play(scenario, lambda inline: tables.append(LocalEncounter(inline)) or tables[0])
    assert [str(failure) for played in run for failure in played.failures] == []
    return tables[0].encounter


def _offered(table, chance):
    """Some command on offer, with its required fields filled in, given by the GM or by its actor's player."""
    offers = [each for each in table.view()["offers"] if each["group"] != "correction"]
    if not offers or chance.random() < 0.3:
        return chance.choice([UNDO, UNDO, REDO, UNDO | {"reshuffle": True}]), None
    offer = chance.choice(offers)
    command = dict(offer["command"])
    for field in offer["fields"]:
        values = [option["value"] for option in field.get("options", ())]
        if field["kind"] == "square":
            command[field["name"]] = [chance.randrange(4, 20), chance.randrange(4, 9)]
        elif field["kind"] == "points":
            command[field["name"]] = {chance.choice(values): field["total"]}
        elif field.get("required") and values:
            command[field["name"]] = values[:1] if field["kind"] == "choices" else chance.choice(values)
    return command, frozenset([command["actor"]]) if "actor" in command and chance.random() < 0.5 else None


@pytest.mark.parametrize("name", ["street-fight", "hallway", "massacre", "cat-and-mouse", "hunters-chase"])
def test_a_fight_that_wanders_from_an_example_replays_to_the_same_state(name):
    scenario = load_scenario(EXAMPLES / f"{name}.yaml")
    # The replay must not lean on the seed, since a live fight has none.
    table = LocalEncounter(scenario.inline | {"seed": 7, "decks": {}})
    del table.setup["seed"]
    chance = random.Random(name)
    for step in scenario.steps[: len(scenario.steps) // 2]:
        table.command({key: value for key, value in step.command.items() if key != "dice"})
    for _ in range(120):
        command, viewer = _offered(table, chance)
        with suppress(Refusal):
            table.encounter.apply(table.game.read_command(command, table.setup["pack"]), viewer)
    assert table.encounter.seq > 30
    assert _replayed(table).state | {"sealed": {}} == table.encounter.state | {"sealed": {}}


def test_map_edits_packs_reshuffles_and_what_was_carried_are_all_in_it():
    kept = {
        "stun": 3,
        "lethal": 4,
        "mana": 0,
        "ammo": {"right": 1},
        "conditions": {},
        "discards": ["KS", "2C"],
    }
    table = _table(
        parse_scenario(DUEL, "").inline
        | {"map": {"size": [9, 9]}, "packs": [{"weapons": {"pistol": {"damage": 1}}}]}
        | {"campaign": "world", "carried": {"ann": kept}},
        {"do": "start", "phases": {"ann": 0}},
        {"do": "edit-map", "walls": [{"from": [2, 0], "to": [2, 1], "door": "closed", "name": "gate"}]},
        {"do": "door", "wall": "gate", "state": "open"},
        {"do": "attack", "actor": "ann", "target": "bob", "weapon": "right"},
        UNDO | {"reshuffle": True},
        {"do": "add", "actor": "cy", "profile": "knight", "at": [5, 5]},
        UNDO,
        REDO,
        {"do": "reshuffle"},
    )
    replayed = _replayed(table)
    assert replayed.state == table.encounter.state
    assert replayed.state["combatants"]["ann"]["stun"] == 3
    assert replayed.ground.data() == table.encounter.ground.data()
    assert "campaign" not in as_scenario(table.setup, table.encounter)
    assert read_setup(as_inline(table.setup)) == table.setup


def test_an_export_checks_how_it_ends():
    text, _ = _exports(_table(parse_scenario(DUEL, "").inline, {"do": "start"}))
    (failure,) = failures(text.replace("STUN: 15", "STUN: 16"))
    assert (failure.key, failure.expected, failure.actual) == ("state.combatants.bob.stun", 15, 16)


SPARRING = {"rules": "tactics", "seed": 1, "combatants": {"ann": {"kind": "pc"}, "bob": {}, "cy": {}}}


def _declare(actor, tactic="direct"):
    return {"do": "declare", "actor": actor, "tactic": tactic, "target": "cy" if actor == "bob" else "bob"}


ANN, OTHERS = _declare("ann"), [_declare("bob"), _declare("cy")]
#: None stands for the choice that is never revealed.
SECRETS = {
    "still sealed": [ANN, *OTHERS, REVEAL, None],
    "changed": [None, ANN, *OTHERS, REVEAL],
    "changed, and the change undone": [*OTHERS, ANN, None, UNDO, REVEAL],
    "undone and redone": [None, UNDO, REDO, UNDO, ANN, *OTHERS, REVEAL],
    "made after a reveal was undone": [ANN, *OTHERS, REVEAL, UNDO, None],
    "dropped with its actor": [None, {"do": "remove", "actor": "ann"}, *OTHERS, REVEAL],
    "dropped by the end": [None, {"do": "end-fight"}],
    "undone past": [{"do": "set", "actor": "bob", "armor": 2}, None, UNDO, UNDO, REDO, REDO],
}


@pytest.mark.parametrize("case", SECRETS)
def test_exports_are_the_same_whatever_was_chosen_and_not_revealed(case):
    # The first repeats the choice that is revealed, so it makes no event.
    tables = [
        _table(SPARRING, *(command or _declare("ann", tactic) for command in SECRETS[case]))
        for tactic in ("direct", "defensive", "cover-and-move")
    ]
    assert len({_exports(table) for table in tables}) == 1
    assert _replayed(tables[1]).state["combatants"] == tables[1].encounter.state["combatants"]


def test_the_battle_report_indents_a_powers_details_under_each_target():
    _, report = _exports(_table(mages(), START, {"do": "burst", "actor": "mira", "at": [10, 3]}))
    assert re.search(
        r"^   - Imp: .*\n(     - .*\n)*     - Imp defends: .*\n       - Cards: 2", report, re.MULTILINE
    )


def test_the_battle_report_tells_what_stands():
    attack = {"do": "attack", "actor": "ann", "target": "bob", "weapon": "right"}
    inline = parse_scenario(DUEL, "").inline | {"decks": {"ann": ["KS", "2C", "AH", "3D", "4D", "5D", "6D"]}}
    start = {"do": "start", "flips": {"gm": ["2S", "3S"]}}
    _, report = _exports(
        _table(inline | {"seed": 1}, start, {"do": "aim", "actor": "ann"}, UNDO, attack, UNDO, REDO)
    )
    assert report.startswith("# Duel\n")
    assert "Ann attacks: [A♥] 3♦ 4♦ 5♦ 6♦" in report
    assert report.count("Ann attacks") == 1
    assert "Aim" not in report
    assert "| Bob | opposition | STUN 7/15, LETHAL 7/8" in report


@pytest.mark.parametrize(
    "text",
    [
        "<img src=x onerror=y>",
        "[a](b) ![c][d] [e]: f",
        "*a* _b_ `c` ~~d~~ | &amp; \\",
        "1. a",
        "- a",
        "# a #",
    ],
)
def test_in_the_battle_report_users_text_stays_text(text):
    inline = {"rules": "99-towers", "title": text, "combatants": {"ann": {"profile": "bandit", "name": text}}}
    _, report = _exports(
        _table(inline, {"do": "start"}, {"do": "speak", "actor": "ann", "text": f"{text}\n\n---"})
    )
    lines = [
        token.children
        for token in MarkdownIt().enable(["table", "strikethrough"]).parse(report)
        if token.children
    ]
    assert {child.type for line in lines for child in line} == {"text", "strong_open", "strong_close"}
    shown = ["".join(child.content for child in line) for line in lines]
    assert shown.count(text) == 2
    assert f"{text} ---" in shown

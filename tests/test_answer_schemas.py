"""What the service really sends fits the schemas that it publishes."""

import json
from contextlib import suppress
from functools import cache
from random import Random

import pytest
from jsonschema import Draft202012Validator

from phasekeeper.engine.refusal import Refusal
from phasekeeper.formats.games import GAME_NAMES
from phasekeeper.service.events import all_events
from scripts.write_schemas import FOLDER
from tests.blind.fights import BlindFight
from tests.blind.random_play import new_fight, next_move
from tests.foundry.test_events import WORLD, claim, snapshot
from tests.preparation.files import sent
from tests.service.fights import FIRST_MOVE, START, STREET, UNDO
from tests.serving import connected, serving
from tests.towers.test_random_play import COMBATANTS, WALLS, wild_command

#: By command, the role that its offers must have, since the UI finds them by that alone.
ROLES = {
    "attack": "attack", "start": "start", "advance": "advance", "release": "release", "ambush": "ambush",
    "undo": "undo", "redo": "redo", "set": "correct", "add": "add", "remove": "remove", "options": "options",
    "end-fight": "end",
}  # fmt: skip


def _closed(schema):
    """The published schemas let a later release add keys. Here a key that they don't know is a fault."""
    return {"additionalProperties": False, **schema} if "properties" in schema else schema


@cache
def _validator(name):
    return Draft202012Validator(json.loads((FOLDER / f"{name}.json").read_bytes(), object_hook=_closed))


def check(name, value):
    _validator(name).validate(value)


def _towers_moves(fight, luck):
    """Legal actions, wild ones, and the queries that go with them."""
    player = luck.choice([None, None, ["a"], ["b"]])
    legal = fight.encounter.legal_actions(player and frozenset(player))
    legal = [each for each in legal if each["do"] != "end-fight"]
    command = luck.choice(legal) if legal and luck.random() < 0.7 else wild_command(luck)
    actor, square = command.get("actor", "a"), [luck.randint(0, 7), luck.randint(0, 6)]
    queries = [
        {"do": "preview", "command": command},
        {"do": "survey", "actor": actor},
        {"do": "propose", "actor": actor, "to": square},
        {"do": "charges", "actor": actor},
        {"do": "measure", "from": actor, "to": square},
    ]
    return [(each, player) for each in (queries[0], luck.choice(queries[1:]), command)]


def _blind_moves(fight, luck):
    return [next_move(fight, luck)[1:]]


def _fight(rules):
    if rules == "99-towers":
        return BlindFight(rules, COMBATANTS, map={"size": [12, 8], "walls": WALLS})
    return new_fight(rules)


def _check_view(rules, view):
    check(f"view.{rules}", view)
    for offer in view["offers"]:
        if offer["command"]["do"] in ROLES and not offer["command"].get("overrule"):
            assert offer["role"] == ROLES[offer["command"]["do"]]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("rules", GAME_NAMES)
def test_the_views_and_results_of_random_play_fit(rules, seed):
    fight, luck, accepted = _fight(rules), Random(seed), 0
    moves, player = (_towers_moves, "a") if rules == "99-towers" else (_blind_moves, "ann")
    for step in range(80):
        for command, by in moves(fight, luck):
            with suppress(Refusal):
                told = fight.send(command, by)
                accepted += 1
                check(f"result.{rules}", {command["do"]: told})
                if by and fight.last.entry:
                    check(f"result.{rules}", {command["do"]: fight.last.entry.result})
        if step % 8 == 0:
            _check_view(rules, fight.view())
            _check_view(rules, fight.view(player))
    assert accepted >= 60
    for do in ("view-map", "end-fight"):
        check(f"result.{rules}", {do: fight.do(do)})
    _check_view(rules, fight.view())


async def test_every_events_acknowledgement_fits(tmp_path):
    async with serving(tmp_path) as service, connected(service.url) as client:
        heard = set()

        async def call(event, ok=True, **payload):
            ack = await client.call(event, payload)
            assert ack["ok"] is ok, ack
            check("acknowledgements", {event: ack})
            heard.add(event)
            return ack

        about = {"encounter": (await call("create", scenario=STREET))["encounter"]}
        for id, command in enumerate(
            [START, FIRST_MOVE, UNDO, {"do": "set", "actor": "smiley", "hidden": True}]
        ):
            await call("command", **about, id=str(id), command=command)
        await call("command", ok=False, **about, id="again", command=START)
        for viewer in ({}, {"as": ["smiley"]}):
            await call("view", **about, **viewer)
            await call("log", **about, **viewer)
        await call("simulate", **about, fights=2)
        set_up = await call("set-up", **about)
        await call("balance", **about, vary="bandit", win=0.99, seed=1)
        sheet = sent({"guns.csv": "Weapon,Damage\nPistol,9\nSling,2"})
        own = await call("import-pack", rules="99-towers", files=sheet)
        await call("export-pack", rules="99-towers", pack=own["pack"])
        await call("list")
        await call("picture", **about)
        await call("catalog")
        await call("open", example="hallway")
        await call("command", **about, id="end", command={"do": "end-fight"})
        await call("sequel", **about)
        archive = await call("export", **about, format="archive")
        await call("delete", **about)
        await call("import", text=archive["text"])

        await call("foundry-hello")
        writer = {"world": WORLD, "epoch": (await call("foundry-lease", **claim()))["epoch"]}
        read = snapshot()
        await call("open", text=json.dumps(read["scene"]), name="scene.json")
        await call("foundry-set-up", world=WORLD, **read, scenario={"rules": "99-towers"})
        await call("foundry-place", scene=read["scene"], files=sent({"street.yaml": set_up["text"]}))
        begun = await call("foundry-begin", **writer, **read, id="1", scenario={"rules": "99-towers"})
        writer["encounter"] = begun["encounter"]
        sync = writer | read | {"system": "any", "ruler": 4}
        assert (await call("foundry-sync", **sync, mark=begun["mark"]))["writes"]
        assert (await call("foundry-sync", **sync, mark=begun["mark"] | {"seq": 99}))["questions"]
        await call("foundry-archive", **writer)
    assert heard == set(all_events())


@pytest.mark.parametrize("rules", GAME_NAMES)
def test_a_wrong_view_does_not_fit(rules):
    view = _fight(rules).view()
    name, combatant = next(iter(view["combatants"].items()))
    assert _validator(f"view.{rules}").is_valid(view)
    for wrong in (
        {key: value for key, value in view.items() if key != "victory"},
        view | {"victor": None},
        view | {"options": {}},
        view | {"offers": [view["offers"][0] | {"role": "dance"}]},
        view | {"combatants": {name: combatant | {"span": [1, "1"]}}},
    ):
        assert not _validator(f"view.{rules}").is_valid(wrong)


@pytest.mark.parametrize(
    ("name", "value", "fits"),
    [
        ("result.99-towers", {"preview": {"cost": 1, "provokes": [], "blocks": []}}, True),
        ("result.99-towers", {"preview": {"cost": 1, "provokes": [], "blocks": [{"kind": "sum"}]}}, False),
        ("result.99-towers", {"preview": {"cost": 1, "provokes": [], "blocks": [], "odds": None}}, False),
        ("result.tactics", {"declare": {"actor": "a"}}, False),
        ("acknowledgements", {"create": {"ok": True, "encounter": "e"}}, True),
        ("acknowledgements", {"create": {"ok": True}}, False),
        ("acknowledgements", {"create": {"ok": False, "encounter": "e"}}, False),
    ],
)
def test_what_fits(name, value, fits):
    assert _validator(name).is_valid(value) is fits

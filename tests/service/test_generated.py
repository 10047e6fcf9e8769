"""Seeded messages and files, valid and mangled. Each gets a result or a coded error."""

import json
import random

import pytest

from phasekeeper.service.events import all_events
from tests.service.authority import AUTHORITY
from tests.service.fights import EXAMPLE_NAMES, UNDO, code, example

ODD = [
    None,
    True,
    False,
    0,
    1,
    -1,
    3,
    3.9,
    9999,
    -9999,
    10**30,
    float("nan"),
    "",
    "0",
    "gm",
    "AS",
    "{x}",
    "\ud800",
]
ODD += [
    "é" * 300,
    "pistol",
    [],
    [[]],
    [0, 0],
    [-5, 9999],
    [None],
    ["AS"],
    [6, 6],
    {},
    {"do": "undo"},
    {"": None},
]


def mangled(chance, value, names):
    """`value` with one part of it dropped, repeated, renamed or replaced."""
    if not isinstance(value, dict | list) or not value or chance.random() < 0.05:
        return chance.choice(chance.choice([ODD, names]))
    copy, roll = value.copy(), chance.random()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if roll < 0.1:
        del copy[key]
    elif roll < 0.2 and isinstance(copy, list):
        copy.append(copy[key])
    elif roll < 0.2:
        copy[chance.choice([*names, "actor", "target", "to", "dice", "flips", "at"])] = copy.pop(key)
    else:
        copy[key] = mangled(chance, value[key], names)
    return copy


def require_coded(ack, sent):
    assert code(ack) != "internal", sent
    assert ack["ok"] or (ack["error"]["message"] and isinstance(ack["error"]["details"], dict)), sent


def filled_in(chance, offer):
    command = dict(offer["command"])
    for field in offer["fields"]:
        values = [option["value"] for option in field.get("options", ())] or [field.get("default", 1)]
        if "." not in field["name"] and (field.get("required") or chance.random() < 0.2):
            command[field["name"]] = chance.choice(values)
    return command


async def fuzz_commands(client, name, seed):
    """Follows the example, straying at every step and then undoing its way back."""
    chance, (scenario, steps) = random.Random(f"{name} {seed}"), example(name)
    names = list(scenario["combatants"])
    known = [{"do": do, **fields} for do, (_, fields) in AUTHORITY[scenario["rules"]].items()]
    encounter, codes = await client.create(scenario | {"seed": seed}), set()
    for step in steps:
        view = home = await client.view(encounter)
        for _ in range(12):
            cast = {key: chance.choice(names) for key in ("actor", "target")}
            other = {key: cast.get(key, value) for key, value in chance.choice(known).items()}
            offered = filled_in(chance, chance.choice(view["state"]["offers"]))
            command = chance.choice([step, chance.choice(steps), other, offered])
            if command["do"] in ("undo", "redo", "edit-map"):
                continue
            if chance.random() < 0.6:
                command = mangled(chance, command, names)
            as_ = chance.choice([None, None, chance.sample(names, chance.randrange(3))])
            ack = await client.command(encounter, command, as_)
            require_coded(ack, (command, as_))
            codes.add(code(ack))
            before, view = view, await client.view(encounter)
            assert view["ok"] and (await client.view(encounter, names[:1]))["ok"], command
            assert ack["ok"] or view == before, command
        while view["seq"] > home["seq"] and code(ack := await client.command(encounter, UNDO)) == "ok":
            if ack["result"]["undone"] <= home["seq"]:
                await client.play(encounter, {"do": "redo"})
                break
        require_coded(await client.command(encounter, step), step)
    return encounter, codes


async def fuzz_payloads(client, name, seed):
    chance, (scenario, steps) = random.Random(f"{name} {seed}"), example(name)
    names = list(scenario["combatants"])
    encounter = await client.create(scenario | {"seed": seed})
    await client.play(encounter, *steps[:6])
    archive = json.loads((await client.call("export", {"encounter": encounter, "format": "archive"}))["text"])
    text = (await client.call("export", {"encounter": encounter}))["text"]
    about = {"encounter": encounter, "as": names[:1], "after": 0}
    for _ in range(15):
        cut = chance.randrange(len(text))
        messages = [
            ("create", {"scenario": mangled(chance, scenario, names)}),
            ("create", {"scenario": mangled(chance, archive["scenario"], names)}),
            (
                "import",
                {"text": json.dumps(archive | {"entries": mangled(chance, archive["entries"], names)})},
            ),
            ("open", {"text": json.dumps(mangled(chance, scenario | {"steps": steps}, names))}),
            (
                "open",
                {
                    "text": text[:cut]
                    + chance.choice(["", "\t", "*", "[", '"', "\0"])
                    + text[cut + 9 : 2 * cut]
                },
            ),
            ("command", mangled(chance, about | {"id": str(cut), "command": steps[0]}, names)),
            ("log", mangled(chance, about, names)),
            (
                chance.choice([event for event in all_events() if event != "delete"]),
                mangled(chance, about, names),
            ),
        ]
        for event, payload in messages:
            ack = await client.call(event, payload)
            require_coded(ack, (event, payload))
            if event in ("create", "import") and ack["ok"]:
                assert (await client.view(ack["encounter"]))["ok"], payload
                require_coded(await client.call("export", {"encounter": ack["encounter"]}), payload)


@pytest.mark.parametrize("name", EXAMPLE_NAMES)
async def test_commands(client, name):
    encounter, codes = await fuzz_commands(client, name, 1)
    assert codes >= {"ok", "invalid", "not-allowed"}
    archive = await client.call("export", {"encounter": encounter, "format": "archive"})
    assert code(await client.call("import", {"text": archive["text"]})) == "ok"


@pytest.mark.parametrize("name", EXAMPLE_NAMES[:3])
async def test_payloads_and_files(client, name):
    await fuzz_payloads(client, name, 1)

"""The four examples through a running service, and what it lets out before a reveal."""

import json

import pytest
from click.testing import CliRunner

from phasekeeper.cli import main
from tests.blind.fights import EXAMPLES, example, example_path
from tests.serving import ServiceProcess, connected, serving

#: By example: who chooses, and two choices that differ in every part.
CHOICES = {
    "hallway": ("nick", "declare", {"tactic": "defensive", "attack": False}, {"tactic": "direct"}),
    "massacre": ("mara", "choose", {"outcome": "fight-back"}, {"outcome": "die"}),
    "cat-and-mouse": (
        "pike",
        "spend",
        {"points": {"shoot": 2}, "target": "vega"},
        {"points": ["hide", "action"]},
    ),
    "hunters-chase": (
        "mara",
        "spend",
        {"points": {"take-cover": 1}},
        {"points": ["action"], "description": "Ducks"},
    ),
}


def first_round(name):
    """The example's accepted commands up to its first reveal, but for the choice under test; then the reveal."""
    actor, do, *_ = CHOICES[name]
    commands = [step.command for step in example(name).steps if "refused" not in step.expect]
    end = next(place for place, command in enumerate(commands) if command["do"] == "reveal")
    return [each for each in commands[:end] if (each["do"], each.get("actor")) != (do, actor)], commands[end]


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with ServiceProcess(tmp_path_factory.mktemp("service")) as running:
        yield running


@pytest.mark.parametrize("through_a_service", [False, True])
def test_the_examples_pass(service, through_a_service):
    arguments = [str(example_path(name)) for name in EXAMPLES] + ["--server", service.url] * through_a_service
    done = CliRunner().invoke(main, ["check", *arguments], env={"PHASEKEEPER_KEY": service.key})
    assert (done.exit_code, "4 of 4 files passed" in done.output) == (0, True), done.output


async def all_sent_to_others(data, name, choice):
    actor, do, *_ = CHOICES[name]
    scenario = example(name).inline
    async with serving(data) as service, connected(service.url) as client:
        encounter = await client.create(scenario, id="same")
        about = {"encounter": encounter}
        sent = [
            await client.command(encounter, command, id=f"step-{place}")
            for place, command in enumerate(first_round(name)[0])
        ]
        # The GM's browser relays a player's command, and so sees its acknowledgement.
        sent.append(
            await client.command(encounter, {"do": do, "actor": actor, **choice}, [actor], id="choice")
        )
        for viewer in ({}, {"as": []}, {"as": [each for each in scenario["combatants"] if each != actor]}):
            sent += [await client.call(event, about | viewer) for event in ("view", "log")]
        sent += [
            await client.call("export", about | {"format": each})
            for each in ("scenario", "report", "archive")
        ]
        assert all(ack["ok"] for ack in sent), sent
        own = await client.call("view", about | {"as": [actor]})
        return json.dumps(sent, indent=1).replace(encounter, "it"), own["state"]["combatants"][actor][
            "choice"
        ]


@pytest.mark.parametrize("name", EXAMPLES)
async def test_acknowledgements_views_logs_and_exports_are_the_same_whatever_was_chosen(tmp_path, name):
    (one, first), (other, second) = [
        await all_sent_to_others(tmp_path / str(place), name, choice)
        for place, choice in enumerate(CHOICES[name][2:])
    ]
    assert first != second
    assert one == other


def test_a_choice_survives_a_kill_and_undoing_the_reveal_tells_everyone(service):
    fights = {}
    for name in EXAMPLES:
        actor, do, choice, _ = CHOICES[name]
        about = fights[name] = {
            "encounter": service.post("create", {"scenario": example(name).inline})["encounter"]
        }
        for place, command in enumerate([*first_round(name)[0], {"do": do, "actor": actor, **choice}]):
            assert service.post("command", about | {"id": str(place), "command": command})["ok"]
    service.kill()
    service.start()
    for name, about in fights.items():
        actor, _, choice, _ = CHOICES[name]
        for_gm = service.post("view", about)["state"]["combatants"][actor]
        assert (for_gm["ready"], for_gm["choice"]) == (True, None)
        revealed = service.post("command", about | {"id": "reveal", "command": first_round(name)[1]})
        assert revealed["result"]["choices"][actor].items() >= choice.items()
        assert service.post("command", about | {"id": "undo", "command": {"do": "undo"}})["result"][
            "choices_seen"
        ]
        assert "Everyone has seen those choices" in json.dumps(
            service.post("log", about | {"as": []})["entries"][-1]
        )

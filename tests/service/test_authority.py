"""Every command of every game, against everyone who might send it."""

import pytest

from phasekeeper.formats.games import GAME_NAMES, game_named
from phasekeeper.formats.packs import builtin_pack
from phasekeeper.service import gate
from tests.service.authority import ANYONE, AUTHORITY, GM, OWNER
from tests.service.fights import DUEL, EXAMPLE_NAMES, FIRST_MOVE, STREET_STEPS, UNDO, code, declare, example

SENDERS = {"the GM": None, "its owner": ["ann"], "another player": ["bob"], "a player with nobody": []}
LET_THROUGH = {GM: {"the GM"}, OWNER: {"the GM", "its owner"}, ANYONE: set(SENDERS)}


def is_barred(ack):
    """As opposed to refused by the rules, which can also say `not-allowed`."""
    return code(ack) == "not-allowed" and ack["error"]["message"].startswith(
        ("Only the GM", "You can only act")
    )


def pair(rules):
    profile = next(iter(builtin_pack(rules)["profiles"]))
    walls = [{"name": "gate", "from": [4, 0], "to": [4, 1], "door": "closed"}]
    combatants = {
        name: {"profile": profile, "kind": "pc", "side": name, "at": [x, 0]}
        for x, name in enumerate(("ann", "bob"))
    }
    return {"rules": rules, "map": {"size": [5, 5], "walls": walls}, "combatants": combatants}


@pytest.mark.parametrize("rules", GAME_NAMES)
def test_the_table_has_every_command(rules):
    assert AUTHORITY[rules].keys() == game_named(rules).commands(builtin_pack(rules)).keys()


@pytest.mark.parametrize("rules", GAME_NAMES)
async def test_every_command_against_every_sender(client, stranger, monkeypatch, rules):
    monkeypatch.setattr(gate, "_STEP_SECONDS", 0)
    for do, (who, fields) in AUTHORITY[rules].items():
        encounter, command = await client.create(pair(rules)), {"do": do, **fields}
        for headers, expected in (({}, "no-key"), ({"Authorization": "Bearer wrong"}, "wrong-key")):
            payload = {"encounter": encounter, "id": "a", "command": command}
            async with stranger.post("/api/command", json=payload, headers=headers) as response:
                assert code(await response.json()) == expected
        for sender, as_ in reversed(SENDERS.items()):
            assert (await client.view(encounter))["seq"] == 0 or "its owner" in LET_THROUGH[who]
            ack = await client.command(encounter, command, as_)
            assert ack["ok"] or (code(ack) != "internal" and "faults" not in ack["error"]["details"]), (
                do,
                ack,
            )
            assert is_barred(ack) is (sender not in LET_THROUGH[who]), (do, sender, ack)


@pytest.mark.parametrize("name", EXAMPLE_NAMES)
async def test_in_play_each_step_is_barred_to_others_and_open_to_its_owner(client, name):
    scenario, steps = example(name)
    encounter = await client.create(scenario)
    await client.play(encounter, {"do": "options", "players_enter_cards": True, "players_overrule": True})
    for command in steps:
        who, actor = AUTHORITY[scenario["rules"]][command["do"]][0], command.get("actor")
        barred = {GM: list(scenario["combatants"]), OWNER: list(scenario["combatants"].keys() - {actor})}
        if who in barred:
            assert is_barred(await client.command(encounter, command, barred[who])), command
        assert code(await client.command(encounter, command, [actor] if who == OWNER else None)) == "ok", (
            command
        )


@pytest.mark.parametrize(
    ("command", "option"),
    [
        (STREET_STEPS[3] | {"flips": {"galbraith": ["AS", "KS"]}}, "players_enter_cards"),
        (STREET_STEPS[3] | {"cover": "none"}, "players_overrule"),
        (STREET_STEPS[3] | {"Overrule": "yes"}, "players_overrule"),
        (UNDO, "players_undo"),
    ],
)
async def test_a_player_needs_the_gms_leave_to_enter_cards_overrule_or_undo(client, fight, command, option):
    await client.play(fight, FIRST_MOVE)
    assert is_barred(await client.command(fight, command, ["galbraith"]))
    await client.play(fight, {"do": "options", option: True})
    if command is UNDO:
        await client.play(fight, STREET_STEPS[3])
    assert code(await client.command(fight, command, ["galbraith"])) == "ok"


@pytest.mark.parametrize("forged", [{"as": None}, {"as": ""}, {"as": False}, {"as": {}}, {"ass": ["bob"]}])
async def test_a_broken_as_is_never_taken_for_the_gm(client, forged):
    duel = await client.create(DUEL)
    for event, more in (("view", {}), ("log", {}), ("command", {"id": "a", "command": {"do": "end-fight"}})):
        assert code(await client.call(event, {"encounter": duel, **more, **forged})) == "invalid"


async def test_a_command_cannot_name_its_own_sender(client):
    duel = await client.create(DUEL)
    for forged in ({"as": ["ann"]}, {"by": None}, {"Actor": "bob"}):
        assert code(await client.command(duel, declare("ann", "direct") | forged, ["bob"])) == "invalid"


@pytest.mark.parametrize("event", ["export", "delete", "catalog", "sequel"])
async def test_the_gms_events_take_no_as(client, fight, event):
    assert code(await client.call(event, {"encounter": fight, "as": ["smiley"]})) == "invalid"

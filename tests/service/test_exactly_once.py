import asyncio

from tests.service.fights import DUEL, FIRST_MOVE, START, STREET, UNDO, code, declare, wound
from tests.serving import ServiceProcess, connected, serving


async def test_a_repeated_id_gets_the_same_answer_and_does_nothing(client, fight):
    first, second = await asyncio.gather(*(client.command(fight, FIRST_MOVE, id="a", after=1) for _ in "12"))
    assert first == second
    assert await client.command(fight, dict(reversed(FIRST_MOVE.items())), id="a", after=2) == first
    assert (first["seq"], (await client.view(fight))["seq"]) == (2, 2)


async def test_an_id_with_another_body_or_sender_is_invalid(client, fight):
    await client.command(fight, FIRST_MOVE, id="a")
    for command, as_ in (
        (wound(1), None),
        ({"do": "view-map"}, None),
        (FIRST_MOVE, ["bandit-2"]),
        (FIRST_MOVE, []),
    ):
        assert code(await client.command(fight, command, as_, id="a")) == "invalid"
    assert (await client.view(fight))["seq"] == 2


async def test_ids_belong_to_their_encounter(client, fight):
    await client.command(fight, FIRST_MOVE, id="a")
    assert (await client.command(await client.create(STREET), START, id="a"))["seq"] == 1


async def test_accepted_refused_and_undone_ids_answer_the_same_after_a_restart(tmp_path):
    sent = [("early", FIRST_MOVE), ("start", START), ("move", FIRST_MOVE), ("undo", UNDO)]
    async with serving(tmp_path) as service, connected(service.url) as client:
        encounter = await client.create(STREET, id="new")
        answers = [await client.command(encounter, command, id=id) for id, command in sent]
        view = await client.view(encounter)
    assert [ack["ok"] for ack in answers] == [False, True, True, True]
    async with serving(tmp_path) as service, connected(service.url) as client:
        assert await client.create(STREET, id="new") == encounter
        # The move would be legal now, both as the refused try and as the undone one.
        assert [await client.command(encounter, command, id=id) for id, command in sent] == answers
        assert await client.view(encounter) == view
        assert (await client.command(encounter, FIRST_MOVE))["seq"] == 4


async def test_a_create_sent_twice_at_once_makes_one_encounter(client):
    assert len(set(await asyncio.gather(*(client.create(STREET, id="new") for _ in range(3))))) == 1
    assert code(await client.call("create", {"scenario": DUEL, "id": "new"})) == "invalid"
    assert len((await client.call("list"))["encounters"]) == 1


async def test_two_clients_at_once_get_one_winner_and_one_stale(service, client, fight):
    async with connected(service.url) as rival:
        acks = await asyncio.gather(
            client.command(fight, wound(1), after=1), rival.command(fight, wound(2), after=1)
        )
    assert sorted(map(code, acks)) == ["ok", "stale"]
    assert (await client.view(fight))["state"]["combatants"]["smiley"]["stun"] == (1 if acks[0]["ok"] else 2)


async def test_a_client_ahead_of_a_restored_database_is_stale_too(client, fight):
    assert code(await client.command(fight, FIRST_MOVE, after=9)) == "stale"


async def test_sealed_choices_and_queries_ignore_after(client):
    duel = await client.create(DUEL)
    for command in (declare("ann", "direct"), declare("bob", "direct"), {"do": "view-map"}):
        assert code(await client.command(duel, command, after=0)) == "ok"
    assert code(await client.command(duel, {"do": "reveal"}, after=0)) == "stale"


async def test_commands_sent_without_waiting_run_in_order_whatever_their_size(client, fight):
    big = {"do": "edit-map", "walls": [{"from": [0, 0], "to": [0, 1 + step / 5000]} for step in range(3000)]}
    commands = [wound(1), big, *map(wound, range(2, 20))]
    acks = await asyncio.gather(*(client.command(fight, command) for command in commands))
    assert [ack["seq"] for ack in acks] == list(range(2, 22))


async def test_a_command_whose_link_drops_before_the_answer_counts_once(service, client, fight):
    async with connected(service.url) as dropped:
        await dropped.socket.emit("command", {"encounter": fight, "id": "a", "command": FIRST_MOVE})
        while (await client.pushed("changed"))["seq"] < 2:
            pass
    assert (await client.command(fight, FIRST_MOVE, id="a"))["seq"] == (await client.view(fight))["seq"] == 2


def test_a_sealed_choice_outlives_a_killed_service(tmp_path):
    with ServiceProcess(tmp_path / "my fights é #1%20") as service:
        duel = service.post("create", {"scenario": DUEL})["encounter"]
        service.post("command", {"encounter": duel, "id": "a", "command": declare("ann", "direct")})
        service.kill()
        service.start()
        seen = service.post("view", {"encounter": duel, "as": ["ann"]})["state"]["combatants"]["ann"]
    assert seen["choice"]["tactic"] == "direct"


async def test_of_two_who_send_one_sealed_suggestion_strictly_one_wins(client):
    duel = await client.create(DUEL)
    suggested = await client.command(duel, {"do": "suggest"})
    command, seq = suggested["result"]["command"], suggested["seq"]
    acks = await asyncio.gather(*(client.command(duel, command, after=seq, strict=True) for _ in range(2)))
    assert sorted(map(code, acks)) == ["ok", "stale"]
    assert code(await client.command(duel, command, after=seq)) == "ok"

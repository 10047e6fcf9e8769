"""Players act through the GM's browser, with their own authority, and learn no secrets."""

import json

import pytest

from tests.foundry import street
from tests.foundry.session import eventually
from tests.foundry.world import example, id_of

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

MOVE, CHARGE, JOIN = street.STEPS[:3]


def test_players_act_for_their_own_tokens_and_wait_without_a_gm(foundry):
    world = foundry()
    gm = world.join("gm").begin()
    ann, bob = world.join("ann"), world.join("bob")
    gm.play(MOVE)

    assert ann.send(CHARGE)["error"]["code"] == "not-allowed"
    for command in (
        {"do": "undo"},
        {"do": "set", "actor": "galbraith", "stun": 99},
        CHARGE | {"cover": "none"},
    ):
        assert bob.send(command)["error"]["code"] == "not-allowed"
    assert bob.run('seat.request("export")')["error"]["code"] == "not-allowed"

    ann.drag("smiley", [3, 3])
    eventually(lambda: ann.cell("smiley"), [0, 5])
    eventually(ann.notices, ["Phasekeeper: That token can't move now, so it was put back."])

    bob.drag("galbraith", [4, 4])
    assert "combat-move" in bob.proposed()
    assert gm.run("intent.proposal") is None
    bob.run("intent.cancel()")
    eventually(lambda: bob.cell("galbraith"), [1, 6])
    street.play(bob, [CHARGE])
    assert (ann.values("bandit-2")["stun"], ann.cell("galbraith")) == (9, [7, 6])
    assert "stun" not in ann.view()["combatants"]["bandit-2"]

    gm.page.close()
    ann.until('seat.status.state === "paused"')
    assert ann.run("seat.status.reason") == "No GM is connected."
    assert ann.run("seat.send(arg)", CHARGE)["error"]["code"] == "offline"


def test_only_the_sender_that_foundry_names_counts(foundry):
    world = foundry()
    gm = world.join("gm").begin()
    gm.play(MOVE)
    ann, bob = world.join("ann").catch_up(), world.join("bob").catch_up()
    writer = next(message["writer"] for _, message in world.server.delivered if message["kind"] == "status")
    claims = {"user": id_of("User", "gm"), "sender": id_of("User", "bob"), "as": ["galbraith"], "isGM": True}
    about = {"encounter": world.encounter, **claims}
    requests = [
        {"want": "command", "command": CHARGE},
        {"want": "command", "command": {"do": "undo"}},
        {"want": "event", "event": "view", "payload": {"encounter": world.encounter}},
        {"want": "begin", "scenario": {"rules": "99-towers"}},
        {"want": "answer", "keys": ["any"], "keep": "foundry"},
    ]
    for number, request in enumerate(requests):
        ask = {"kind": "ask", "id": f"forged-{number}", "writer": writer, "private": True, **claims}
        ann.run(
            'game.socket.emit("module.phasekeeper", arg)', ask | {"request": request | about | {"id": number}}
        )

    def codes():
        answers = [
            each for _, each in world.server.delivered if each["kind"] == "answer" and "forged" in each["id"]
        ]
        return [each["ack"].get("error", {}).get("code") for each in answers]

    eventually(codes, ["not-allowed"] * len(requests))

    lie = {
        "kind": "changed",
        "encounter": world.encounter,
        "notices": [{"user": id_of("User", "bob"), "text": "Lie"}],
    }
    ann.run('game.socket.emit("module.phasekeeper", arg)', lie)
    # Marking an update as the module's own, or spoiling a stamp, gives a player nothing either.
    ann.run('token("smiley").actor.update({"system.health.value": 99}, {phasekeeper: true})')
    gm.until('seat.questions[0]?.kind === "player"')
    ann.run('token("smiley").actor.setFlag("phasekeeper", "valuesStamp", "{")')
    gm.settle()
    assert gm.view()["combatants"]["smiley"]["stun"] == 20
    assert (bob.view()["up"], bob.notices()) == ("galbraith", [])


@pytest.mark.parametrize("hidden_as", ["token", "combatant"])
def test_a_hidden_combatant_is_in_nothing_sent_or_written_for_players(foundry, hidden_as):
    world = foundry()
    gm = world.join("gm")
    gm.add_to_combat()
    gm.run(f'{hidden_as}("bandit-3").update({{hidden: true}})')
    gm.run(f'{"combatant" if hidden_as == "token" else "token"}("bandit-3").update({{hidden: false}})')
    gm.begin()
    ann = world.join("ann")
    gm.play(JOIN, {"do": "set", "actor": "bandit-3", "next": 7, "stun": 4}, MOVE)
    assert gm.view()["up"] == "bandit-3"
    assert (ann.view()["up"], ann.tracker()["up"]) == (None, None)
    assert ann.run("combat.turns.map((each) => each.initiative)") == [4, 3, 2, 1, None]
    refusal = ann.send({"do": "attack", "actor": "smiley", "target": "bandit-1", "weapon": "right"})
    assert refusal["error"]["code"] == "not-your-turn"
    gm.play(
        {"do": "speak", "actor": "bandit-3", "text": "Psst"},
        {"do": "reload", "actor": "bandit-3", "overrule": True},
    )
    gm.play({"do": "undo"})
    assert len(ann.catch_up().run("seat.log()")) == len(ann.cards()) == 2

    public = world.heard_by("ann") + json.dumps(world.written())
    for secret in ("bandit-3", "Psst"):
        assert secret not in public
    assert "Bandit 3" not in public
    assert world.tokens["bandit-3"] not in world.heard_by("ann")
    assert (ann.values("bandit-3"), ann.actor("bandit-3")["system"]["health"]["value"]) == (None, 10)
    assert ann.run('combatant("bandit-3").flags.phasekeeper.badge') is None

    gm.play({"do": "ambush", "actor": "bandit-3"})
    assert gm.run('[token("bandit-3").hidden, combatant("bandit-3").hidden]') == [False, False]
    assert (gm.values("bandit-3")["stun"], gm.tracker()["up"]) == (4, "Bandit 3")


def test_a_player_gets_previews_only_for_tokens_in_sight(foundry):
    world = foundry()
    world.join("gm").begin().play(MOVE)
    bob = world.join("bob")
    preview = {"do": "preview", "command": CHARGE}
    assert bob.send(preview)["ok"]
    assert "bandit-2" in bob.send({"do": "survey", "actor": "galbraith"})["result"]["targets"]
    bob.run('token("bandit-2")._inSight = false')
    assert bob.send(preview)["error"]["code"] == "not-allowed"
    survey = bob.send({"do": "survey", "actor": "galbraith"})["result"]
    assert "bandit-1" in survey["targets"]
    assert "bandit-2" not in {**survey["targets"], **survey["charges"]}


def test_a_sealed_choice_reaches_the_gms_browser_and_changes_nothing_else(foundry):
    world = foundry(example("massacre").inline, system="pbta")
    gm = world.join("gm")
    gm.run('token("rook").actor.update({"system.attributes.harm.value": 1})')
    gm.run('token("mara").actor.update({"system.attributes.armor.value": 1})')
    gm.begin()
    ann, bob = world.join("ann"), world.join("bob")
    steps = [step.command for step in example("massacre").steps if "refused" not in step.expect]
    gm.play(*steps[:2])

    def after_choosing(outcome):
        gm.settle()
        ann.catch_up()
        written, delivered = len(world.written()), len(world.server.delivered)
        bob.play({"do": "choose", "actor": "mara", "outcome": outcome})
        seen = [client.view() for client in (gm, ann, bob)]
        sent = {to for to, message in world.server.delivered[delivered:] if message["kind"] == "ask"}
        assert sent == {id_of("User", "gm")}
        flags = [item["flags"]["phasekeeper"] for each in world.written()[written:] for item in each["items"]]
        gm.play({"do": "undo"})
        return seen, [{**each, "fight": each.get("fight", {}).get("proof")} for each in flags]

    assert after_choosing("hole-up") == after_choosing("die")

    bob.play(steps[2])
    ann.drag("rook", [9, 9])
    eventually(lambda: gm.view()["combatants"]["rook"]["at"], [9, 9])
    cards = len(gm.cards())
    gm.play(*steps[3:6])
    assert len(gm.cards()) == cards + 1
    bob.play(steps[6])
    harm = {name: gm.actor(name)["system"]["attributes"]["harm"]["value"] for name in world.tokens}
    assert harm == {"rook": 1, "mara": 3, "tem": 2, "crowd": 3}
    assert gm.run("combat.turns.map((each) => each.initiative)") == [None] * 4


def test_where_recipients_is_ignored_nothing_private_is_sent(foundry):
    world = foundry(example("hallway").inline)
    world.server.limits_delivery = False
    gm = world.join("gm")
    gm.run('token("henchman").update({hidden: true})')
    gm.begin(map=False)
    ann, assistant = world.join("ann").catch_up(), world.join("assistant").catch_up()
    assert (list(assistant.view()["combatants"]), assistant.run("seat.isGM")) == (["nick"], False)
    assert "henchman" not in world.heard_by("ann").lower()

    gm.play({"do": "set", "actor": "henchman", "hidden": False})
    declare = {"do": "declare", "actor": "nick", "tactic": "defensive", "target": "henchman", "attack": False}
    assert "Tell it to the GM" in ann.send(declare)["error"]["message"]
    assert '"want": "command"' not in world.heard_by("assistant")
    gm.play(declare)
    nick = ann.view()["combatants"]["nick"]
    assert (nick["ready"], nick["choice"], nick["at"]) == (True, None, None)


@pytest.mark.parametrize(
    ("name", "written"),
    [
        ("hallway", {"nick": "wounds", "henchman": "wounds"}),
        ("cat-and-mouse", {"vega": "harm", "pike": "harm"}),
        ("hunters-chase", {"mara": "harm", "enforcer": "harm"}),
    ],
)
def test_the_blind_games_are_played_with_each_player_at_their_own_seat(foundry, name, written):
    scenario = example(name)
    world = foundry(scenario.inline | {"options": {"players_enter_cards": True}})
    gm = world.join("gm").begin(map=False)
    pcs = [key for key, each in scenario.inline["combatants"].items() if each["kind"] == "pc"]
    seats = {key: world.join(user) for key, user in zip(pcs, ("ann", "bob"), strict=False)}
    for step in scenario.steps:
        seat = seats.get(step.command.get("actor"), gm)
        offered = [offer["command"]["do"] for offer in seat.view()["offers"]]
        ack = (seat if step.command["do"] in offered else gm).send(step.command)
        assert ack.get("error", {}).get("code") == step.expect.get("refused"), ack
    assert '"choice": {' not in world.heard_by("ann")

    combatants = gm.view()["combatants"]
    shown = {key: gm.values(key)[field] for key, field in written.items()}
    assert shown == {key: combatants[key][field] for key, field in written.items()}
    assert any(any(value.values()) if isinstance(value, dict) else value for value in shown.values())

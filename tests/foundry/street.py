"""The book's street fight as it is played in Foundry, and how the world must look afterwards."""

from tests.foundry.session import eventually
from tests.foundry.world import example, id_of

STEPS = [
    step.command
    for step in example("street-fight").steps
    if "refused" not in step.expect and step.command["do"] not in ("start", "measure")
]
DOOR = id_of("Wall", "saloon-door")


def wounds(client, name):
    """Its values, but for the empty Hand of Fate that a PC has where the classes are in play."""
    return {key: value for key, value in client.values(name).items() if (key, value) != ("fate_cards", 0)}


def prepare(gm, command):
    """Does in Foundry what a GM would do there. Gives what is left to send, if anything."""
    if command["do"] == "set":
        gm.run(
            "Promise.all([token(arg), combatant(arg)].map((each) => each.update({hidden: false})))",
            command["actor"],
        )
        gm.until("!seat.state.combatants[arg].hidden", command["actor"])
        return None
    if "to" not in command or command.get("open_doors"):
        return command
    gm.drag(command["actor"], command["to"])
    fields = {key: value for key, value in command.items() if key != "to"}
    gm.until("intent.proposal?.query.actor === arg", command["actor"])
    return gm.proposed()[command["do"]]["command"] | fields


def play(gm, steps):
    for step in steps:
        if command := prepare(gm, step):
            gm.play(command)


def assert_the_books_ending(client):
    # One for the start and one for each action, but none for the hidden bandit's joining.
    shown = [step["do"] for step in STEPS if step["do"] not in ("set", "join")]
    eventually(lambda: [card["struck"] for card in client.cards()], [False] * (1 + len(shown)))
    eventually(client.tracker, {"order": ["Galbraith", "Smiley", "Bandit 3"], "up": "Galbraith", "round": 3})
    assert wounds(client, "galbraith") == {"stun": 14, "lethal": 9, "ammo": {"pistol": 5}}
    assert client.actor("galbraith")["system"] == {
        "health": {"value": 14, "max": 24},
        "power": {"value": 9, "max": 11},
    }
    assert wounds(client, "smiley") == {"stun": 20, "lethal": 10, "ammo": {"right": 4, "left": 4}}
    fallen = client.run("combat.combatants.filter((each) => each.defeated).map((each) => each.name)")
    marked = client.run(
        'scene.tokens.filter((each) => each.actor.statuses.has("dead")).map((each) => each.name)'
    )
    assert fallen == marked == ["Bandit 1", "Bandit 2"]
    assert [client.values(f"bandit-{number}")["stun"] for number in (1, 2, 3)] == [0, 0, 15]
    assert {name: client.cell(name) for name in client.world.tokens} == {
        "bandit-1": [17, 8],
        "bandit-2": [13, 5],
        "bandit-3": [19, 4],
        "smiley": [0, 5],
        "galbraith": [12, 6],
    }
    assert client.run("scene.walls.get(arg).ds", DOOR) == 1
    base = client.world.data["documents"]["Actor"][0]
    assert client.run('token("bandit-1").baseActor.toObject()') == base | {"type": "npc", "_statuses": []}


def documents(client):
    """All that the fight shows in Foundry but its chat cards."""
    return {
        "tracker": client.tracker(),
        "door": client.run("scene.walls.get(arg).ds", DOOR),
        "tokens": client.run(
            """combat.combatants.map(({token, hidden, defeated, flags}) => [token.name, token._source.x,
            token._source.y, token.hidden, hidden, defeated, [...token.actor.statuses],
            flags.phasekeeper.badge ?? null])"""
        ),
        "sheets": {
            name: (client.values(name), client.actor(name)["system"])
            for name in client.world.tokens
            if name != "bandit-3"
        },
    }

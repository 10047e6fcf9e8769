"""Users in a stand-in world, and what a test has them do."""

import json
import time
from urllib.parse import urlencode

from playwright.sync_api import Error

from phasekeeper.engine.text import english
from phasekeeper.store.folder import pairing_string
from tests.browser import PATIENCE_MS
from tests.foundry.link import CuttableLink
from tests.foundry.server import FoundryServer
from tests.foundry.world import ROLES, corner, id_of

_SCOPE = """async ([arg, ids]) => {{
  const bridge = game.modules.get("phasekeeper").api, seat = bridge.seat, combat = game.combat;
  const scene = standIn.viewedScene(), token = (name) => scene.tokens.get(ids[name]);
  const combatant = (name) => combat.combatants.find((each) => each.tokenId === ids[name]);
  const {{ intentOf }} = await import("/modules/phasekeeper/ui/intent.js"), intent = seat && intentOf(seat);
  const value = await ({});
  return value?._source ? true : Array.isArray(value) && value[0]?._source ? value.length : value;
}}"""


def eventually(read, wanted=True):
    """Waits for `read()` to give `wanted`, and fails with what it gave last."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while (found := read()) != wanted and time.monotonic() < deadline:
        time.sleep(0.01)
    assert found == wanted, found


def words_in(value):
    if isinstance(value, dict) and "template" in value:
        return english(value)
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
    return str(value) if inner is None else " ".join(map(words_in, inner))


class World:
    def __init__(self, tabs, pages, background, service, scenario, data):
        """With `pages` to use again, it does without the module's windows."""
        self.pages = pages
        self.tabs, self.background, self.service, self.scenario = tabs, background, service, scenario
        self.data = data
        self.tokens = {key: id_of("Token", key) for key in scenario["combatants"]}
        self.server = FoundryServer(data, windows=pages is None)
        background.run(self.server.start())
        self.link = CuttableLink(background, service.port)
        self.pairing = pairing_string(self.link.url, service.key)

    def close(self):
        self.link.close()
        self.background.run(self.server.stop())

    def join(self, user, paired=True, **options):
        """A GM comes paired, and is waited for if they are the active one. `options` are Playwright's."""
        page = self.pages.take() if self.pages else self.tabs.open(**options)
        paired = paired and ROLES[user] >= 3
        client = UserTab(self, user, page).load(self.pairing if paired else None)
        if paired and self.link.up:
            client.until("!game.users.activeGM.isSelf || bridge.isWriter")
        return client

    def expect_a_broken_link(self):
        self.tabs.allow("net::ERR_", "WebSocket")

    def heard_by(self, user):
        """All that the module has sent to this user over Foundry's socket, as text."""
        return json.dumps([message for to, message in self.server.delivered if to == id_of("User", user)])

    def written(self):
        """All that the module has written into documents, which every browser gets."""
        return [each for each in self.data["operations"] if each["options"].get("phasekeeper")]


class UserTab:
    def __init__(self, world, user, page):
        self.world, self.user, self.page = world, user, page

    def load(self, pairing=None):
        query = {"user": id_of("User", self.user)} | ({"pairing": pairing} if pairing else {})
        self.page.goto(f"{self.world.server.url}/game?{urlencode(query)}")
        self.page.wait_for_function("globalThis.game?.ready", polling=20)
        return self

    def another_tab(self):
        return UserTab(self.world, self.user, self.page.context.new_page()).load()

    def run(self, expression, arg=None):
        """In scope: `bridge`, `seat`, `intent`, `combat`, `scene`, `token(id)`, `combatant(id)` and `arg`."""
        return self.page.evaluate(_SCOPE.format(expression), [arg, self.world.tokens])

    def until(self, expression, arg=None):
        def holds():
            try:
                return self.run(f"Boolean({expression})", arg) or [
                    expression,
                    self.run("bridge.status"),
                    self.notices(),
                ]
            except Error as error:
                return error.message

        eventually(holds)

    def settle(self):
        """For a GM: returns once a whole sync has been made and written."""
        assert self.run('seat.answer([], "service")')["ok"]

    def add_to_combat(self, *names):
        self.run(
            """(combat ?? await Combat.create({scene: scene.id})).createEmbeddedDocuments("Combatant",
            arg.map(token).map(({id, actorId, hidden}) => ({tokenId: id, sceneId: scene.id, actorId, hidden})))""",
            list(names or self.world.tokens),
        )

    def try_to_begin(self, **more):
        if not self.run("combat"):
            self.add_to_combat()
        scenario = self.world.scenario
        given = {
            key: scenario[key] for key in ("rules", "options", "decks", "seed", "packs") if key in scenario
        }
        return self.run("bridge.begin(game.combat, arg)", given | more)

    def begin(self, **more):
        ack = self.try_to_begin(**more)
        assert ack["ok"], ack
        self.world.encounter = ack["encounter"]
        return self

    def catch_up(self):
        """Waits until this seat shows what the service has."""
        encounter = self.run("seat?.encounter") or self.world.encounter
        seq = self.world.service.post("view", {"encounter": encounter})["seq"]
        self.until('seat.status.state === "connected" && seat.state && seat.seq >= arg', seq)
        return self

    def send(self, command):
        return self.catch_up().run("seat.send(arg)", command)

    def play(self, *commands):
        for command in commands:
            ack = self.send(command)
            assert ack["ok"], ack

    def view(self):
        return self.catch_up().run("seat.state")

    def drag(self, name, *cells):
        """Through each of these squares. Like a GM's unconstrained movement, it passes walls."""
        scene = self.run("({...scene._source})")
        options = "{method: 'dragging', constrainOptions: {ignoreWalls: true}}"
        self.run(f"token(arg[0])._travel(arg[1], {options})", [name, [corner(scene, cell) for cell in cells]])

    def proposed(self):
        """What the panel offers for the drag, by command."""
        self.until("intent.proposal?.offers.length || intent.proposal?.refusals.length")
        return {offer["command"]["do"]: offer for offer in self.run("intent.proposal.offers")}

    def confirm(self, command):
        """Takes the drag as the offer that `command` names, with its other keys as the form's fields."""
        self.play(self.proposed()[command["do"]]["command"] | command)

    def cell(self, name):
        return self.run(
            """[["x", "sceneX"], ["y", "sceneY"]].map(
            ([axis, pad]) => (token(arg)._source[axis] - scene.dimensions[pad]) / scene.grid.size)""",
            name,
        )

    def look_at(self, place):
        """Views the world's scene of that number."""
        self.run("game.scenes.contents[arg].view()", place)
        return self

    def bar(self, name):
        health = self.actor(name)["system"]["health"]
        return health["value"], health["max"]

    def set_bar(self, name, value):
        self.run('token(arg[0]).actor.update({"system.health.value": arg[1]})', [name, value])

    def questions(self):
        return [english(question["text"]) for question in self.run("seat.questions")]

    def answer(self, keep):
        assert self.run("seat.answer(seat.questions.map(({key}) => key), arg)", keep)["ok"]

    def log(self):
        """All the words in it."""
        return words_in(self.catch_up().run("seat.log()"))

    def actor(self, name):
        return self.run("token(arg).actor.toObject()", name)

    def values(self, name):
        return self.actor(name)["flags"].get("phasekeeper", {}).get("values")

    def tracker(self):
        """Those with a rank, in order, and who is up."""
        return self.run(
            """{order: combat.turns.filter((each) => each.initiative !== null).map((each) => each.name),
            up: combat.combatant?.name ?? null, round: combat.round}"""
        )

    def cards(self):
        return self.run(
            """game.messages.map((message) => {
              const card = new DOMParser().parseFromString(message.content, "text/html");
              const title = card.querySelector(".pk-report-title").textContent;
              return {title, text: card.body.textContent, struck: Boolean(card.querySelector(".pk-undone"))};
            })"""
        )

    def notices(self):
        return self.run("standIn.notices")

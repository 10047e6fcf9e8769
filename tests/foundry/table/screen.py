"""What a person does on the stand-in's screen, with the mouse and the keyboard alone."""

from playwright.sync_api import expect

from tests.foundry.world import corner

VIEWPORT = {"width": 1600, "height": 900}


def press(scope, name, exact=True):
    scope.get_by_role("button", name=name, exact=exact).click()


def sit(world, user, **options):
    return FoundryScreen(world.join(user, viewport=VIEWPORT, **options))


class FoundryScreen:
    def __init__(self, client):
        self.client, self.page = client, client.page
        self.window = self.page.locator("#phasekeeper-fight")
        self.panel = self.window.locator("phasekeeper-panel")
        self.form = self.panel.locator(".pk-form")
        self.dock = self.page.locator("#phasekeeper-dock")
        self.sidebar = self.page.locator("#sidebar")
        self.dialog = self.page.locator("dialog[open]")

    def spot(self, place):
        """The middle of a square, or of a token by its id, on this screen."""
        scene = self.client.run("({...scene._source})")
        found = self.client.run(
            """[arg.place.x === undefined ? token(arg.place)._source : arg.place].map(({x, y}) =>
            canvas.clientCoordinatesFromCanvas({x: x + arg.half, y: y + arg.half}))[0]""",
            {
                "place": place if isinstance(place, str) else corner(scene, place),
                "half": scene["grid"]["size"] / 2,
            },
        )
        return found["x"], found["y"]

    def click(self, place, button="left"):
        self.page.mouse.click(*self.spot(place), button=button)

    def drag(self, place, to):
        self.page.mouse.move(*self.spot(place))
        self.page.mouse.down()
        self.page.mouse.move(*self.spot(to))
        self.page.mouse.up()

    def target(self, token):
        self.page.mouse.move(*self.spot(token))
        self.page.keyboard.press("t")

    def select(self, *tokens):
        self.click(tokens[0])
        self.page.keyboard.down("Shift")
        for token in tokens[1:]:
            self.click(token)
        self.page.keyboard.up("Shift")

    def hud(self, token, label):
        self.click(token, button="right")
        press(self.page.locator("#token-hud"), label)

    def tool(self, title):
        press(self.page.locator("#scene-controls"), title)

    def tab(self, name):
        press(self.page.locator("#sidebar-tabs"), name)

    def add_to_combat(self, *tokens):
        tokens = tokens or tuple(self.client.world.tokens)
        self.select(*tokens)
        self.hud(tokens[0], "Toggle Combat State")
        self.client.until("arg.every((name) => combat && combatant(name))", tokens)
        # A click on nothing closes the HUD. The bottom left corner is clear on any map.
        self.page.mouse.click(5, self.page.viewport_size["height"] - 5)

    def slip_in(self, **luck):
        """No table can choose its shuffle, so `decks` or a `seed` is slipped in under the Start button."""
        self.client.run(
            """void (bridge.begin = (combat, given) =>
            bridge.constructor.prototype.begin.call(bridge, combat, {...given, ...arg}))""",
            luck,
        )

    def start(self, rules=None):
        """From the tracker's button, for the tokens in combat. `rules` is the rule set's title."""
        before = self.client.run("seat?.encounter ?? null")
        if not self.window.is_visible():
            press(self.sidebar, "Start with Phasekeeper")
        if rules:
            self.window.get_by_label("Rule set").select_option(label=rules)
        press(self.window, "Start")
        self.client.until("seat?.state && seat.encounter !== arg", before)
        self.client.until('intent.engaged || !seat.state.offers.some(({command}) => command.do === "start")')
        self.client.world.encounter = self.client.run("seat.encounter")
        expect(self.panel).to_be_visible()

    def act(self, scope, name):
        """Presses a button that changes the fight, and waits for that."""
        seq = self.client.catch_up().run("seat.seq")
        press(scope, name)
        self.client.until("seat.seq > arg && !intent.busy", seq)

    def shoot(self, target):
        """An ordinary attack: target, then one confirmation."""
        seq = self.client.catch_up().run("seat.seq")
        self.target(target)
        expect(self.form.locator(".pk-blocks")).to_be_visible()
        self.page.keyboard.press("Enter")
        self.client.until("seat.seq > arg && !intent.busy && game.user.targets.size === 0", seq)

    def lettering(self):
        """The words on the canvas, other than tokens' badges."""
        return self.client.run('canvas.interface._all().flatMap((each) => "text" in each ? [each.text] : [])')

    def shapes(self, kind):
        """How many lines or polygons are on the canvas."""
        every = 'canvas.interface._all().flatMap((each) => "_shapes" in each ? each._shapes : [])'
        return self.client.run(f"{every}.filter((each) => each.shape === arg).length", kind)

    def badges(self):
        """By name, of the tokens that this user sees."""
        return self.client.run(
            """Object.fromEntries(canvas.tokens.placeables.filter((each) => each.isVisible).flatMap((each) =>
            each._inside._all().filter((part) => "text" in part).map(({text}) => [each.document.name, text])))"""
        )

    def picture(self, path, theme="dark"):
        self.client.run("(document.body.className = `theme-${arg}`, standIn.paint())", theme)
        self.page.screenshot(path=path, animations="disabled", scale="css")

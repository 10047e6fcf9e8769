"""Seeded evenings of anything at all. No sheet value changes but through a logged outcome or an answered question."""

import os
import random
from collections import defaultdict

import pytest

from tests.foundry.campaign import assert_agreement, fight, party_world

pytest_plugins = ["tests.browser"]
pytestmark = pytest.mark.browser

SEEDS = range(int(os.environ.get("PHASEKEEPER_EVENINGS", 3)))
STEPS = 60
GUNS = {"Ada": "right", "Kit": "pistol", "Thug": "pistol", "Mook": "pistol"}
NAMED = "scene.tokens.find(({name}) => name === arg[0])"
#: By sheet, whose it is and what it holds. A linked actor is on no scene in particular.
SHEETS = """Object.fromEntries([
  ...game.actors.filter((actor) => actor.hasPlayerOwner).map((actor) => [actor, null, actor.name]),
  ...game.scenes.contents.flatMap(({tokens}, place) =>
    tokens.filter(({actorLink, hidden}) => !actorLink && !hidden).map(({actor, name}) => [actor, place, name])),
].map(([{uuid, system, flags}, place, name]) => [uuid, {place, name, values: {
  stun: system.health.value, most: system.health.max, lethal: system.power.value,
  ammo: flags.phasekeeper.values?.ammo?.[arg[name]] ?? 6}}]))"""


class RandomEvening:
    def __init__(self, world, seed):
        self.chance, self.world = random.Random(seed), world
        self.gm, self.ann = world.join("gm"), world.join("ann")
        self.place, self.commands = 0, 0
        self.deleted = {}
        #: By character and field, the outcomes of the commands given since somebody last edited it.
        self.outcomes = defaultdict(set)
        #: What the fights had when the GM said that they were right.
        self.granted = defaultdict(set)
        self.sheets = {}

    def character(self, name, place):
        return name, None if name in ("Ada", "Kit") else place

    def state(self):
        encounter = self.gm.run("seat?.encounter")
        return encounter and self.world.service.post("view", {"encounter": encounter})["state"]

    def held(self):
        return {
            (name, self.character(each["name"], self.place), field): value
            for name, each in self.state()["combatants"].items()
            for field, value in {
                "stun": each["stun"],
                "lethal": each["lethal"],
                "ammo": each["ammo"][GUNS[each["name"]]],
            }.items()
        }

    def give(self, command):
        """Straight to the service, as from its own page, so that it can be given while the link is down."""
        self.commands += 1
        before = self.held()
        about = {"encounter": self.gm.run("seat.encounter"), "id": str(self.commands)}
        self.world.service.post("command", about | {"command": command})
        for key, value in self.held().items():
            if before.get(key, value) != value:
                self.outcomes[key[1:]].add(value)

    def edit(self, name):
        field, path, most = self.chance.choice(
            [("stun", "system.health.value", 15), ("ammo", f"flags.phasekeeper.values.ammo.{GUNS[name]}", 6)]
        )
        editor = self.ann.look_at(self.place) if name == "Ada" and self.chance.random() < 0.3 else self.gm
        value = self.chance.randint(0, most)
        uuid = self.gm.run(f"{NAMED}?.actor.uuid", [name])
        if not uuid or value == self.sheets[uuid]["values"][field]:
            return
        editor.until(NAMED, [name])
        editor.run(f"{NAMED}.actor.update({{[arg[1]]: arg[2]}})", [name, path, value])
        self.gm.until(
            f"foundry.utils.getProperty({NAMED}.actor._source, arg[1]) === arg[2]", [name, path, value]
        )
        self.sheets[uuid]["values"][field] = value
        self.outcomes.pop((self.character(name, self.place), field), None)

    def take_out(self, name):
        if self.chance.random() < 0.5:
            self.gm.run("combat?.combatants.find(({name}) => name === arg)?.delete()", name)
        elif source := self.gm.run(f"{NAMED}?.toObject()", [name]):
            self.deleted[name, self.place] = source
            self.gm.run(f"{NAMED}.delete()", [name])

    def put_in(self, name):
        if not self.gm.run(NAMED, [name]):
            self.gm.run('scene.createEmbeddedDocuments("Token", [arg])', self.deleted[name, self.place])
        self.gm.run(
            f"""[{NAMED}].map(({{id}}) => combat?.combatants.some(({{tokenId}}) => tokenId === id) === false &&
            combat.createEmbeddedDocuments("Combatant", [{{tokenId: id, sceneId: scene.id}}]))[0]""",
            [name],
        )

    def act(self, _name):
        state = self.state()
        if not state or not state["combatants"]:
            return
        actor, target = state["up"], self.chance.choice(list(state["combatants"]))
        gun = actor and GUNS[state["combatants"][actor]["name"]]
        commands = [
            {"do": "attack", "actor": actor, "target": target, "weapon": gun},
            {"do": "reload", "actor": actor, "weapon": gun},
            {"do": "set", "actor": target, "stun": self.chance.randint(1, 15), "defeated": False},
        ]
        start = {"do": "start", "carry": self.chance.choice(["carry", "rest"])}
        self.give(self.chance.choices(commands, [4, 1, 2])[0] if state["started"] else start)

    def step_back(self, _name):
        if self.state():
            for do in self.chance.choice([["undo"], ["undo"], ["undo", "undo"], ["redo"]]):
                self.give({"do": do})

    def toggle_link(self, _name):
        link = self.world.link
        link.cut() if link.up else link.mend()

    def reload(self, _name):
        self.gm.load().look_at(self.place)

    def answer(self, _name):
        if self.world.link.up and self.gm.run("seat?.questions.length"):
            keep = self.chance.choice(["foundry", "service"])
            for key, value in self.held().items() if keep == "service" else ():
                self.granted[key[1:]].add(value)
            self.gm.answer(keep)

    def next_fight(self, _name):
        self.gm.run("combat?.delete()")
        if self.world.link.up:
            self.gm.run("Combat.create({scene: scene.id})")
            for name in self.chance.sample(list(GUNS), 3):
                self.put_in(name)
            self.gm.begin()

    def check(self, story):
        gm = self.gm
        gm.until("bridge.isWriter === arg", self.world.link.up)
        if self.world.link.up:
            gm.run("Promise.all(bridge.seats.map((each) => each.answer([], 'service')))")
            if not gm.run("bridge.seats.some(({questions}) => questions.length)"):
                assert_agreement(gm)
        now = gm.run(SHEETS, GUNS)
        for uuid in now.keys() & self.sheets.keys():
            character = self.character(now[uuid]["name"], now[uuid]["place"])
            for field, value in now[uuid]["values"].items():
                allowed = self.outcomes[character, field] | self.granted[character, field]
                assert value in {self.sheets[uuid]["values"][field], *allowed}, (character, field, story)
        self.sheets = now
        self.granted.clear()


WEIGHTS = {
    RandomEvening.edit: 5,
    RandomEvening.take_out: 3,
    RandomEvening.put_in: 4,
    RandomEvening.act: 9,
    RandomEvening.step_back: 4,
    RandomEvening.toggle_link: 2,
    RandomEvening.reload: 1,
    RandomEvening.answer: 5,
    RandomEvening.next_fight: 1,
}


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.thorough) for seed in SEEDS[1:])])
def test_no_sheet_changes_unaccounted_for(foundry, seed):
    world = party_world(foundry, generation=13 + seed % 2)
    world.expect_a_broken_link()
    evening = RandomEvening(world, seed)
    gm, chance, story = evening.gm, evening.chance, []
    for place in (1, 0):
        fight(gm.look_at(place), "ada", "thug", "kit", "mook")
    evening.check(story)
    for _ in range(STEPS):
        evening.place = chance.choice([evening.place, 0, 1])
        gm.look_at(evening.place)
        [step], name = chance.choices(list(WEIGHTS), list(WEIGHTS.values())), chance.choice(list(GUNS))
        # An outage is short.
        step = RandomEvening.toggle_link if not world.link.up and chance.random() < 0.25 else step
        story.append(f"{step.__name__} {name} on {evening.place}")
        step(evening, name)
        evening.check(story)
    assert evening.commands > 0

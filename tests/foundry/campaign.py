"""A world with one party and several scenes, and the check that Foundry and its fights agree."""

import copy
import json
import uuid

from tests.foundry.session import eventually
from tests.foundry.world import corner, id_of, make_world, scene_export

PARTY = {
    "rules": "99-towers",
    "seed": 1,
    "combatants": {
        "ada": {"profile": "gunslinger", "kind": "pc", "at": [1, 1]},
        "kit": {"profile": "knight", "kind": "pc", "at": [1, 3]},
        "thug": {"profile": "bandit", "at": [6, 1]},
        "mook": {"profile": "bandit", "at": [6, 3]},
        "lurker": {"profile": "bandit", "at": [5, 2], "hidden": True},
    },
}
#: The squares that the party's tokens and their moves need.
ROOM = (7, 5)

_DISAGREEMENTS = """bridge.seats.filter(({state}) => state && !state.ended).flatMap((seat) => {
  const {state, combat, frame} = seat, found = [];
  const expect = (what, shown, held) =>
    JSON.stringify(shown) === JSON.stringify(held) || found.push({what, shown, held});
  const rowOf = (id) => combat.combatants.find(({token}) => token?.uuid === state.combatants[id].external_id);
  expect("questions", seat.questions, []);
  for (const [id, held] of Object.entries(state.combatants)) {
    const row = rowOf(id), {token} = row ?? {};
    expect(`${id} has a row`, Boolean(row), true);
    if (!row) continue;
    const at = ["x", "y"].map((axis, place) => (token._source[axis] - frame.origin[place]) / frame.cell);
    if (held.at) expect(`${id}'s square`, at, held.at);
    expect(`${id} is hidden`, token.hidden || row.hidden, held.hidden);
    if (held.hidden && !token.actor.hasPlayerOwner) continue;
    const {system, flags} = token.actor._source, {stun, lethal, ammo} = flags.phasekeeper.values ?? {};
    expect(`${id}'s bars`, system, {
      health: {value: held.stun, max: held.stats.STUN}, power: {value: held.lethal, max: held.stats.LETHAL}});
    expect(`${id}'s values`, [stun, lethal, ...Object.keys(held.ammo).map((gun) => ammo?.[gun])],
      [held.stun, held.lethal, ...Object.values(held.ammo)]);
    expect(`${id} is defeated`, row.defeated, held.defeated);
  }
  const seen = (id) => id && !state.combatants[id].hidden;
  const ranked = combat.turns.filter(({initiative}) => initiative !== null);
  const order = [...state.order, ...state.holding].filter(seen);
  expect("the order", ranked.map(({id}) => id), order.map((id) => rowOf(id)?.id));
  expect("who is up", combat.combatant?.id ?? null, seen(state.up) ? rowOf(state.up)?.id : null);
  if (seen(state.up)) expect("the round", combat.round, state.round);
  return found;
})"""


def party_world(foundry, scenes=None, corners=None, generation=13, **options):
    """Everyone has a token on every scene, with one id, as when a scene is duplicated. `corners` shift them."""
    scenes = scenes or [scene_export({"size": [12, 6]}, generation) for _ in range(2)]
    data = make_world(f"world-{uuid.uuid4().hex}", PARTY, generation, "worldbuilding", True, scenes[0])
    tokens = data["documents"]["Scene"][0]["tokens"]
    data["documents"]["Scene"] = []
    for place, scene in enumerate(scenes):
        left, top = corners[place] if corners else (0, 0)
        squares = [(left + each["at"][0], top + each["at"][1]) for each in PARTY["combatants"].values()]
        placed = [copy.deepcopy(token) | corner(scene, at) for token, at in zip(tokens, squares, strict=True)]
        own = {"_id": id_of("Scene", str(place)), "name": f"Act {place + 1}", "active": place == 0}
        data["documents"]["Scene"].append(scene | own | {"tokens": placed})
    return foundry(scenario=PARTY, data=data, **options)


def fight(gm, *names, carry=None):
    """Begins and starts one on the scene being viewed. They come up in the order given."""
    gm.add_to_combat(*names)
    gm.begin(options={"diagonals": "equidistant"})
    if carry and any(offer["command"]["do"] == "start" for offer in gm.view()["offers"]):
        gm.play({"do": "start", "carry": carry})
    elif any(offer["command"]["do"] == "start" for offer in gm.view()["offers"]):
        gm.play({"do": "start"})
    gm.play(*({"do": "set", "actor": name, "next": 20 + place} for place, name in enumerate(names)))
    return gm


def held(gm, name):
    return gm.view()["combatants"][name]


def assert_agreement(gm):
    """Sheets, bars, squares and the tracker, for every running fight."""
    gm.run("Promise.all(bridge.seats.map((each) => each.answer([], 'service')))")
    eventually(lambda: json.dumps(gm.run(_DISAGREEMENTS)), "[]")

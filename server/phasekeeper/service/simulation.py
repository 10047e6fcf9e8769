"""The `simulate` and `balance` events: a fight played out many times, in a worker process."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json, WrittenCommand
from phasekeeper.formats.fields import Number, Whole, Words
from phasekeeper.formats.messages import AboutSetUp
from phasekeeper.formats.setup import SEED, read_setup
from phasekeeper.preparation.balance import Balancer
from phasekeeper.preparation.trying import simulator_of
from phasekeeper.service.acknowledgements import Balanced, Simulated
from phasekeeper.service.calls import Call, Handler
from phasekeeper.service.hub import Hub
from phasekeeper.service.live_encounter import LiveEncounter
from phasekeeper.service.preparing import as_file, require_one_subject, set_up_of
from phasekeeper.simulation import Simulator, new_seed, require_playable, simulate_within

MOST_FIGHTS = 10_000
#: No fight is begun that would run past this.
FIGHTING_SECONDS = 10.0
#: The worker is killed after this, which a single long fight can reach.
LONGEST_SECONDS = 25.0
BALANCING_SECONDS = 30.0
_VARIED = ("stats", "stun", "lethal", "mana")

T = TypeVar("T")


class Simulate(AboutSetUp):
    fights = Whole(1, MOST_FIGHTS, load_default=500)
    seed = Whole(-SEED, SEED)


class AskBalance(AboutSetUp):
    vary = Words(load_default=None)
    side = Words(load_default=None)
    win = Number(0.01, 0.99, load_default=0.5)
    seed = Whole(-SEED, SEED)


async def _play_out(hub: Hub, job: Callable[[], T], seconds: float) -> T:
    """One at a time for the whole service, which bounds the cores and the memory that they take."""
    if hub.is_lane_busy("simulate"):
        raise Refusal("too-many", say("A simulation is already running. Try again in a few seconds."))
    try:
        async with hub.lane("simulate"):
            return await hub.processes.run(job, seconds)
    except TimeoutError:
        reason = say("This fight is too large to simulate here. Export it for phasekeeper simulate.")
        raise Refusal("too-large", reason) from None
    except ChildProcessError:
        raise Refusal("internal", say("The simulation was stopped before it had an answer.")) from None


async def _simulate(call: Call, payload: Json) -> Simulated:
    def of_fight(live: LiveEncounter) -> tuple[int, Simulator]:
        encounter = live.encounter
        require_playable(encounter.rules.name, encounter.state)
        return encounter.seq, Simulator(encounter.state, encounter.ground, seed)

    require_one_subject(payload)
    seed = payload.get("seed", new_seed())
    if "encounter" in payload:
        seq, simulator = await call.hub.run(payload["encounter"], of_fight)
    else:
        seq, simulator = (
            0,
            await call.hub.offload(lambda: simulator_of(read_setup(payload["scenario"]), seed)),
        )
    job = partial(simulate_within, simulator, payload["fights"], FIGHTING_SECONDS)
    return cast(Simulated, {"seq": seq, **await _play_out(call.hub, job, LONGEST_SECONDS)})


def _commands_between(before: Json, after: Json) -> list[WrittenCommand]:
    """Of two casts that differ only in who is in them, in some stats, and in what moves with those."""
    commands: list[Any] = [{"do": "remove", "actor": name} for name in before if name not in after]
    for name, spec in after.items():
        if name not in before:
            commands.append({"do": "add", "actor": name, **spec})
        elif changed := {
            key: spec[key] for key in _VARIED if key in spec and spec[key] != before[name].get(key)
        }:
            commands.append({"do": "set", "actor": name, **changed})
    return commands


def _balanced(inline: Json, payload: Json) -> Balanced:
    balancer = Balancer(
        inline, payload["vary"], payload["side"], payload["win"], payload.get("seed", new_seed())
    )
    found = balancer.run(seconds=BALANCING_SECONDS)
    text, filename = as_file(balanced := balancer.scenario(found["value"]))
    commands = _commands_between(read_setup(inline)["combatants"], read_setup(balanced)["combatants"])
    return {**found, "text": text, "filename": filename, "commands": commands}


async def _balance(call: Call, payload: Json) -> Balanced:
    job = partial(_balanced, await set_up_of(call, payload), payload)
    return await _play_out(call.hub, job, BALANCING_SECONDS + LONGEST_SECONDS - FIGHTING_SECONDS)


EVENTS = {"simulate": Handler(Simulate(), _simulate), "balance": Handler(AskBalance(), _balance)}

"""The `simulate` event: the live fight played out many times, in a worker process."""

from functools import partial
from typing import cast

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.formats.fields import Whole
from phasekeeper.formats.messages import AboutEncounter
from phasekeeper.formats.setup import SEED
from phasekeeper.service.acknowledgements import Simulated
from phasekeeper.service.calls import Call, Handler
from phasekeeper.service.hub import Hub
from phasekeeper.service.live_encounter import LiveEncounter
from phasekeeper.simulation import Simulator, new_seed, require_playable, simulate_within

MOST_FIGHTS = 10_000
#: No fight is begun that would run past this.
FIGHTING_SECONDS = 10.0
#: The worker is killed after this, which a single long fight can reach.
LONGEST_SECONDS = 25.0


class Simulate(AboutEncounter):
    fights = Whole(1, MOST_FIGHTS, load_default=500)
    seed = Whole(-SEED, SEED)


async def _play_out(hub: Hub, simulator: Simulator, fights: int) -> Json:
    """One at a time for the whole service, which bounds the cores and the memory that they take."""
    if hub.is_lane_busy("simulate"):
        raise Refusal("too-many", say("A simulation is already running. Try again in a few seconds."))
    job = partial(simulate_within, simulator, fights, FIGHTING_SECONDS)
    try:
        async with hub.lane("simulate"):
            return await hub.processes.run(job, LONGEST_SECONDS)
    except TimeoutError:
        reason = say("This fight is too large to simulate here. Export it for phasekeeper simulate.")
        raise Refusal("too-large", reason) from None
    except ChildProcessError:
        raise Refusal("internal", say("The simulation was stopped before it had an answer.")) from None


async def _simulate(call: Call, payload: Json) -> Simulated:
    def job(live: LiveEncounter) -> tuple[int, Simulator]:
        encounter = live.encounter
        require_playable(encounter.rules.name, encounter.state)
        return encounter.seq, Simulator(encounter.state, encounter.ground, payload.get("seed", new_seed()))

    seq, simulator = await call.hub.run(payload["encounter"], job)
    return cast(Simulated, {"seq": seq, **await _play_out(call.hub, simulator, payload["fights"])})


EVENTS = {"simulate": Handler(Simulate(), _simulate)}

"""The service's side of the Foundry module. Foundry owns the map, and the service owns the fight."""

from phasekeeper.engine.values import Json
from phasekeeper.formats.foundry_messages import MESSAGES
from phasekeeper.service.calls import Call, Handler
from phasekeeper.service.foundry.beginning import opening_of
from phasekeeper.service.foundry.lease import Leases
from phasekeeper.service.foundry.marks import first_mark
from phasekeeper.service.foundry.sync import reconcile
from phasekeeper.service.live_encounter import LiveEncounter


async def _hello(call: Call, payload: Json) -> Json:
    return {}


async def _lease(call: Call, payload: Json) -> Json:
    return {"epoch": call.hub.part(Leases).claim(payload, call.connection)}


async def _begin(call: Call, payload: Json) -> Json:
    call.hub.part(Leases).require(payload)
    scenario, notes, report = await call.hub.offload(lambda: opening_of(call.hub.store, payload))
    # A retry reads the tokens afresh, so it is known by its id alone.
    encounter = await call.hub.create(scenario, payload["id"], notes, {"world": payload["world"]}, report)
    return {"encounter": encounter, "mark": first_mark(encounter, scenario["rules"])}


async def _sync(call: Call, payload: Json) -> Json:
    leases = call.hub.part(Leases)

    def job(live: LiveEncounter) -> Json:
        # Here and not sooner, since the lease can change hands while this waits its turn.
        leases.require(payload)
        return reconcile(live, payload)

    return await call.hub.run(payload["encounter"], job, heavy=call.heavy)


async def _archive(call: Call, payload: Json) -> Json:
    call.hub.part(Leases).require(payload)

    def job(live: LiveEncounter) -> Json:
        # A duplicated world lists the original's fights too.
        if live.setup.get("campaign") == payload["world"] and not live.encounter.state["ended"]:
            live.command({"do": "end-fight"})
        return {}

    return await call.hub.run(payload["encounter"], job)


EVENTS = {
    event: Handler(MESSAGES[event], run)
    for event, run in {
        "foundry-hello": _hello,
        "foundry-lease": _lease,
        "foundry-begin": _begin,
        "foundry-sync": _sync,
        "foundry-archive": _archive,
    }.items()
}

"""The service's side of the Foundry module. Foundry owns the map, and the service owns the fight."""

from phasekeeper.engine.values import Json
from phasekeeper.formats.foundry_messages import MESSAGES
from phasekeeper.formats.messages import files_of
from phasekeeper.service.acknowledgements import Done
from phasekeeper.service.calls import Call, Handler, Run
from phasekeeper.service.foundry.acknowledgements import CombatRead, FightBegun, Leased, Placing, Synced
from phasekeeper.service.foundry.beginning import opening_of, with_ready_mades
from phasekeeper.service.foundry.lease import Leases
from phasekeeper.service.foundry.marks import first_mark
from phasekeeper.service.foundry.placing import placing_of
from phasekeeper.service.foundry.sync import reconcile
from phasekeeper.service.live_encounter import LiveEncounter


async def _hello(call: Call, payload: Json) -> Done:
    return {}


async def _lease(call: Call, payload: Json) -> Leased:
    return {"epoch": call.hub.part(Leases).claim(payload, call.connection)}


async def _begin(call: Call, payload: Json) -> FightBegun:
    call.hub.part(Leases).require(payload)
    scenario, notes, report = await call.hub.offload(lambda: opening_of(call.hub.store, payload))
    # A retry reads the tokens afresh, so it is known by its id alone.
    encounter = await call.hub.create(scenario, payload["id"], notes, {"world": payload["world"]}, report)
    return {"encounter": encounter, "mark": first_mark(encounter, scenario["rules"])}


async def _set_up(call: Call, payload: Json) -> CombatRead:
    opening = await call.hub.offload(lambda: opening_of(call.hub.store, payload))
    return {"scenario": await call.hub.offload(lambda: with_ready_mades(opening.scenario))}


async def _place(call: Call, payload: Json) -> Placing:
    return await call.hub.offload(
        lambda: placing_of(files_of(payload["files"]), payload["scene"], payload["packs"])
    )


async def _sync(call: Call, payload: Json) -> Synced:
    leases = call.hub.part(Leases)

    def job(live: LiveEncounter) -> Synced:
        # Here and not sooner, since the lease can change hands while this waits its turn.
        leases.require(payload)
        return reconcile(live, payload)

    return await call.hub.run(payload["encounter"], job, heavy=call.heavy)


async def _archive(call: Call, payload: Json) -> Done:
    call.hub.part(Leases).require(payload)

    def job(live: LiveEncounter) -> Done:
        # A duplicated world lists the original's fights too.
        if live.setup.get("campaign") == payload["world"] and not live.encounter.state["ended"]:
            live.command({"do": "end-fight"})
        return {}

    return await call.hub.run(payload["encounter"], job)


_HANDLERS: dict[str, Run] = {
    "foundry-hello": _hello,
    "foundry-lease": _lease,
    "foundry-begin": _begin,
    "foundry-set-up": _set_up,
    "foundry-place": _place,
    "foundry-sync": _sync,
    "foundry-archive": _archive,
}
EVENTS = {event: Handler(MESSAGES[event], run) for event, run in _HANDLERS.items()}

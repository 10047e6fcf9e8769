"""The events that every client can send."""

from functools import partial
from typing import cast

import msgspec
import orjson

from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import say
from phasekeeper.engine.values import Json
from phasekeeper.formats.messages import MESSAGES, files_of
from phasekeeper.formats.sequel import Sequel
from phasekeeper.service import catalog, foundry, preparing, simulation
from phasekeeper.service.acknowledgements import (
    Catalog,
    Commanded,
    Created,
    Done,
    Exported,
    FileOpened,
    Listed,
    Logged,
    NextFight,
    Pictured,
    Viewed,
)
from phasekeeper.service.calls import Call, Handler, Run, viewer_of
from phasekeeper.service.foundry.later_entries import LaterEntries
from phasekeeper.service.foundry.saving import with_saved_profile
from phasekeeper.service.lean_offers import as_parts
from phasekeeper.service.live_encounter import LiveEncounter
from phasekeeper.service.transfers import begin_export, import_content


async def _create(call: Call, payload: Json) -> Created:
    return {"encounter": await call.hub.create(payload["scenario"], payload.get("id"))}


def _commanded(payload: Json, live: LiveEncounter) -> Commanded:
    later = LaterEntries(live.game, live.encounter.state["pack"], payload.get("packs", ()))
    return live.command(
        payload["command"],
        payload["id"],
        viewer_of(payload),
        payload.get("after"),
        partial(with_saved_profile, live, later),
        payload.get("strict", False),
    )


async def _command(call: Call, payload: Json) -> Commanded:
    return await call.hub.run(
        payload["encounter"],
        partial(_commanded, payload),
        heavy=call.heavy,
        effort=lambda live: live.effort_of(payload["command"]),
    )


def _viewed(payload: Json, live: LiveEncounter) -> dict[str, bytes]:
    """As JSON already, so that the event loop needn't unpickle and encode a crowd's."""
    encounter, viewer, lean = live.encounter, viewer_of(payload), payload.get("lean")
    found: Json = {"seq": encounter.seq, "state": encounter.view(viewer, offers=not lean)}
    if lean:
        found["parts"] = as_parts(encounter.offers(viewer, lean=True), found["state"]["combatants"])
    return {key: msgspec.json.encode(value) for key, value in found.items()}


async def _view(call: Call, payload: Json) -> Viewed:
    found = await call.hub.run(payload["encounter"], partial(_viewed, payload), effort=lambda live: "reading")
    return cast(Viewed, {key: orjson.Fragment(text) for key, text in found.items()})


async def _log(call: Call, payload: Json) -> Logged:
    def job(live: LiveEncounter) -> Logged:
        entries = live.entries(payload.get("after"), payload["limit"], viewer_of(payload))
        return {"seq": live.encounter.seq, "entries": entries}

    return await call.hub.run(payload["encounter"], job)


async def _list(call: Call, payload: Json) -> Listed:
    return {"encounters": call.hub.store.listed()}


async def _delete(call: Call, payload: Json) -> Done:
    await call.hub.delete(payload["encounter"])
    return {}


async def _export(call: Call, payload: Json) -> Exported:
    pieces, filename = await begin_export(call.hub, payload)
    return {"text": await call.hub.offload(lambda: b"".join(pieces).decode()), "filename": filename}


async def _sequel(call: Call, payload: Json) -> NextFight:
    titles = [each["title"] for each in call.hub.store.listed()]

    def job(live: LiveEncounter) -> NextFight:
        sequel = Sequel(live.setup, live.encounter, payload.get("packs", ()), titles)
        scenario = sequel.elsewhere(payload["scenario"]) if "scenario" in payload else sequel.same_place()
        offered = catalog.titled_packs(live.setup["rules"], sequel.packs.offered)
        return {"scenario": scenario, "optional_packs": offered, "warnings": sequel.packs.warnings}

    return await call.hub.run(payload["encounter"], job, heavy=True)


async def _import(call: Call, payload: Json) -> Created:
    return await import_content(call.hub, lambda: payload["text"])


async def _catalog(call: Call, payload: Json) -> Catalog:
    if "encounter" in payload:
        return await call.hub.run(
            payload["encounter"], lambda live: catalog.catalog_of([live.setup]), heavy=True
        )
    return await call.hub.offload(lambda: catalog.catalog(payload.get("rules"), payload.get("packs")))


async def _open(call: Call, payload: Json) -> FileOpened:
    if len(payload.keys() & {"example", "text", "files", "together"}) != 1:
        raise Refusal("invalid", say('Give one of an "example", a "text", "files" or "together" to open.'))
    if "together" in payload:
        return await call.hub.offload(lambda: catalog.open_together(files_of(payload["together"])))
    if "example" in payload:
        return await call.hub.offload(lambda: catalog.open_example(payload["example"]))
    name, scene = payload["name"], payload.get("scene")
    if "files" in payload:
        files = files_of(payload["files"])
        return await call.hub.offload(lambda: catalog.open_files(files, name, scene))
    return await call.hub.offload(lambda: catalog.open_text(payload["text"], name, scene))


async def _picture(call: Call, payload: Json) -> Pictured:
    pictures, encounter = call.hub.store.pictures, payload["encounter"]

    def work() -> Pictured:
        call.hub.store.require(encounter)
        if "from" in payload:
            call.hub.store.require(payload["from"])
            pictures.copy(payload["from"], encounter)
        if "usual_box" in payload:
            pictures.keep_usual_box(encounter, payload["usual_box"])
        if "box" in payload:
            pictures.place(encounter, payload["box"])
        if payload.get("remove"):
            pictures.remove(encounter)
        picture, box = pictures.of(encounter), pictures.usual_box(encounter)
        return {"picture": picture, "usual_box": box} if box else {"picture": picture}

    return await call.hub.offload(work)


_HANDLERS: dict[str, Run] = {
    "create": _create,
    "command": _command,
    "view": _view,
    "log": _log,
    "list": _list,
    "delete": _delete,
    "export": _export,
    "sequel": _sequel,
    "import": _import,
    "catalog": _catalog,
    "open": _open,
    "picture": _picture,
}


def all_events() -> dict[str, Handler]:
    own = {name: Handler(MESSAGES[name], run) for name, run in _HANDLERS.items()}
    return own | foundry.EVENTS | simulation.EVENTS | preparing.EVENTS

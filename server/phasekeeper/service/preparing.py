"""The events that take content in and out: the GM's own pack, and a fight's set-up."""

from base64 import b64encode

from phasekeeper.engine.offers import option
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import english, say
from phasekeeper.engine.values import Json
from phasekeeper.formats.export import as_inline
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.games import game_named
from phasekeeper.formats.messages import AboutSetUp, ExportPack, ImportPack, files_of
from phasekeeper.formats.prepared import prepared
from phasekeeper.formats.sent_files import packs_among
from phasekeeper.formats.setup import open_encounter, read_setup
from phasekeeper.formats.setup_text import as_setup_text, file_stem
from phasekeeper.preparation import own_pack
from phasekeeper.preparation.balance import sorts_in
from phasekeeper.preparation.trying import party_of
from phasekeeper.service.acknowledgements import PackExported, PackImported, SetUp
from phasekeeper.service.calls import Call, Handler
from phasekeeper.service.live_encounter import LiveEncounter


def _imported(payload: Json) -> PackImported:
    game = game_named(payload["rules"])
    files = packs_among(files_of(payload["files"]), game)
    faults = [file.placed(fault) for file in files for fault in file.faults]
    try:
        found = own_pack.imported(game, payload["pack"], [file.data for file in files])
    except InvalidInput as error:
        for fault in error.faults:
            place, within = int(fault.path[1]), fault._replace(path=fault.path[2:])
            faults.append(
                files[place].placed(within)
                if place >= 0
                else Fault((), f"Of what you have already, {within}")
            )
    if faults:
        raise InvalidInput(sorted(faults, key=lambda fault: (fault.file or "", fault.line or 0)))
    notices = [f"{file.name}: {each}" if len(files) > 1 else each for file in files for each in file.notices]
    return {**found, "notices": notices}


def _exported(payload: Json) -> PackExported:
    game, form = game_named(payload["rules"]), payload["format"]
    content, left_out = own_pack.exported(game, payload["pack"], form, payload["title"])
    if not content:
        raise Refusal(
            "invalid", say("A spreadsheet can hold none of this pack's entries. Export it as a pack file.")
        )
    filename = f"{file_stem(payload['title'], 'my-pack')}.{form}"
    return {"base64": b64encode(content).decode(), "filename": filename, "left_out": left_out}


async def _import_pack(call: Call, payload: Json) -> PackImported:
    return await call.hub.offload(lambda: _imported(payload))


async def _export_pack(call: Call, payload: Json) -> PackExported:
    return await call.hub.offload(lambda: _exported(payload))


def require_one_subject(payload: Json) -> None:
    if ("encounter" in payload) == ("scenario" in payload):
        raise Refusal("invalid", say('Give either an "encounter" or a "scenario".'))


async def set_up_of(call: Call, payload: Json) -> Json:
    """The scenario that was sent, or else the fight as it was when it started."""

    def of_fight(live: LiveEncounter) -> Json:
        return as_inline(live.setup | prepared(live.setup, live.encounter.log).changes)

    require_one_subject(payload)
    if "encounter" in payload:
        return await call.hub.run(payload["encounter"], of_fight, heavy=True)
    await call.hub.offload(lambda: open_encounter(read_setup(payload["scenario"])))
    inline: Json = payload["scenario"]
    return inline


def as_file(inline: Json) -> tuple[str, str]:
    return as_setup_text(inline), f"{file_stem(english(read_setup(inline)['title']), 'set-up')}.yaml"


def _described(inline: Json) -> SetUp:
    encounter, (text, filename) = open_encounter(read_setup(inline)), as_file(inline)
    state = encounter.state
    plain = (each for each in encounter.rules.forms(state["pack"])["profile"] if not each.get("advanced"))
    stats = [option(each["name"], each["label"]) for each in plain if each["name"].startswith("stats.")]
    sides = [each["side"] for each in state["combatants"].values()]
    sides = list(dict.fromkeys([party_of(state), *sides])) if sides else []
    return {"text": text, "filename": filename, "sorts": sorts_in(inline), "sides": sides, "stats": stats}


async def _set_up(call: Call, payload: Json) -> SetUp:
    inline = await set_up_of(call, payload)
    return await call.hub.offload(lambda: _described(inline))


EVENTS = {
    "import-pack": Handler(ImportPack(), _import_pack),
    "export-pack": Handler(ExportPack(), _export_pack),
    "set-up": Handler(AboutSetUp(), _set_up),
}

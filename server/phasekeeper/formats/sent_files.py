"""Files that a GM chose together in a browser: a scenario with those that it names, or packs."""

from collections.abc import Mapping, Sequence

from phasekeeper.formats.document import Document, parse_document
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.folders import SentFiles, bare_name
from phasekeeper.formats.game_format import GameFormat
from phasekeeper.formats.gathering import typed_key
from phasekeeper.formats.maps import MapFile
from phasekeeper.formats.pack_file import has_scenario_keys, read_pack_file
from phasekeeper.formats.placing import SourceFile
from phasekeeper.formats.scenario import Scenario, read_scenario
from phasekeeper.formats.spreadsheets.grids import is_spreadsheet


def _included(documents: Sequence[Document]) -> set[str]:
    listed = (each.data.get(typed_key(each.data, "include")) or [] for each in documents)
    return {
        bare_name(str(name)) for names in listed for name in (names if isinstance(names, list) else [names])
    }


def scenario_among(files: Mapping[str, bytes], usual_map: MapFile | None = None) -> Scenario:
    """The one that no other includes. `usual_map` stands in for a map file that it names and that wasn't sent."""
    documents, faults = [], list[Fault]()
    for name, content in files.items():
        try:
            if not is_spreadsheet(name) and has_scenario_keys(
                (document := parse_document(content, name)).data
            ):
                documents.append(document)
        except InvalidInput as error:
            faults += error.faults
    found = [each for each in documents if bare_name(each.name) not in _included(documents)] or documents[:1]
    if len(found) > 1:
        names = ", ".join(each.name for each in found)
        raise InvalidInput(
            [Fault((), f"These are each a scenario: {names}. Choose one, with the files that it names.")]
        )
    if not found:
        message = "There is no scenario here. A pack or a spreadsheet by itself goes in with Import a pack."
        raise InvalidInput(faults or [Fault((), message)])
    return read_scenario(found[0], SentFiles(files, usual_map))


def packs_among(files: Mapping[str, bytes], game: GameFormat) -> list[SourceFile]:
    packs = [read_pack_file(content, name, game) for name, content in files.items()]
    for pack in packs:
        if has_scenario_keys(pack.data):
            raise InvalidInput(
                [Fault((), "This is a scenario, not a pack. Open or place it instead.", pack.name)]
            )
    return packs

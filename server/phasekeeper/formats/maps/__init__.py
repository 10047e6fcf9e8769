"""Maps: inline in a scenario, as Foundry scenes and compendiums, and as Universal VTT files."""

from phasekeeper.formats.maps.compendium import SeveralScenes
from phasekeeper.formats.maps.files import read_map_document, read_map_file, read_map_folder
from phasekeeper.formats.maps.inline import InlineMap
from phasekeeper.formats.maps.reading import MapFile
from phasekeeper.formats.maps.source import MapSource, read_source
from phasekeeper.formats.maps.wrong_files import IsScenario

__all__ = [
    "InlineMap",
    "IsScenario",
    "MapFile",
    "MapSource",
    "SeveralScenes",
    "read_map_document",
    "read_map_file",
    "read_map_folder",
    "read_source",
]

"""Maps: inline in a scenario, as Foundry scenes, and as Universal VTT files."""

from phasekeeper.formats.maps.files import MapSource, read_map_document, read_map_file
from phasekeeper.formats.maps.inline import InlineMap
from phasekeeper.formats.maps.reading import MapFile

__all__ = ["InlineMap", "MapFile", "MapSource", "read_map_document", "read_map_file"]

"""The scenes among a compendium's documents, and the choice of one."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from phasekeeper.engine.text import suggestion
from phasekeeper.engine.values import Json
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.fields import shown
from phasekeeper.formats.maps.reading import fault, inner, text

_LISTED = 30


class SeveralScenes(InvalidInput):
    """Each caller has its own way to choose, and so words the rest of the message."""

    def __init__(self, names: list[str]) -> None:
        super().__init__([Fault((), f"This holds {len(names):,} scenes: {_listing(names)}.")])
        self.names = names

    def advising(self, file: str, how: str) -> InvalidInput:
        return InvalidInput([Fault((), f"{self.faults[0].message} Choose one with {how}", file)])


def _listing(names: Sequence[str]) -> str:
    more = f" and {len(names) - _LISTED:,} more" if len(names) > _LISTED else ""
    return ", ".join(f'"{name}"' for name in names[:_LISTED]) + more


def is_scene(data: Any) -> bool:
    return isinstance(data, dict) and (
        "dimensions" in data or bool(data.keys() & {"width", "height"} and data.keys() & {"grid", "walls"})
    )


def latest(documents: Iterable[Any]) -> list[Any]:
    """A `.db` is only ever added to: a later line replaces the one with its id, or deletes it."""
    kept: dict[str | int, Any] = {}
    for place, document in enumerate(documents):
        key = text(inner(document, "_id")) or place
        if inner(document, "$$deleted"):
            kept.pop(key, None)
        else:
            kept[key] = document
    return list(kept.values())


def _typable(name: str) -> str:
    """As it would be typed: with plain spaces, composed accents and no control characters."""
    return re.sub(r"[\s\x00-\x1f\x7f]+", " ", unicodedata.normalize("NFC", name)).strip()


def _name_of(scene: Json) -> str:
    return _typable(text(scene.get("name"), 150) or "") or "Scene"


def _unpacked(document: Any) -> list[Any]:
    held = inner(document, "scenes")
    return held if isinstance(held, list) else [document]


def scenes_in(documents: Iterable[Any]) -> dict[str, Json]:
    """By name, an adventure's too. Those that share a name are told apart by their ids."""
    scenes = [
        each
        for document in documents
        for each in _unpacked(document)
        # Compendium Folders keeps its folders as scenes of this name.
        if is_scene(each) and each.get("name") != "#[CF_tempEntity]"
    ]
    names = [_name_of(scene) for scene in scenes]
    uses = Counter(name.casefold() for name in names)
    found: dict[str, Json] = {}
    for place, (name, scene) in enumerate(zip(names, scenes, strict=True), 1):
        label = name if uses[name.casefold()] == 1 else f"{name} ({text(scene.get('_id'), 30) or place})"
        found[f"{name} ({place})" if label in found else label] = scene
    return dict(sorted(found.items(), key=lambda each: each[0].casefold()))


def chosen(scenes: dict[str, Json], wanted: str | None) -> tuple[str, Json]:
    """By its name in any letter case, or by its id."""
    if wanted is None:
        if len(scenes) > 1:
            raise SeveralScenes(list(scenes))
        return next(iter(scenes.items()))
    typed = _typable(wanted).casefold()
    for name, scene in scenes.items():
        if name.casefold() == typed or scene.get("_id") == wanted:
            return name, scene
    alike = [name for name, scene in scenes.items() if _name_of(scene).casefold() == typed]
    if len(alike) > 1:
        raise fault((), f"Several scenes are called {shown(wanted)}. Choose one of {_listing(alike)}.")
    raise fault((), f"No scene here is called {shown(wanted)}. {suggestion(wanted, scenes)}")

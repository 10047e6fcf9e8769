"""A game's built-in pack, and the GM's packs laid over it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import Any

from phasekeeper.engine.text import suggestion
from phasekeeper.engine.values import Json
from phasekeeper.formats.document import parse_document
from phasekeeper.formats.extending import spelt_out
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.fields import Anything, Choice, Flag, Word, Words, shown
from phasekeeper.formats.game_format import GameFormat
from phasekeeper.formats.games import GAME_NAMES, game_named
from phasekeeper.formats.gathering import gathering, typed_key
from phasekeeper.formats.layering import depth_in, laid_over
from phasekeeper.formats.names import as_entry
from phasekeeper.formats.schema import Shape

PACKS = 50


class PackHeading(Shape):
    """What a pack file may have beside its sections."""

    rules = Choice(*GAME_NAMES)
    title = Words(allow_none=True)
    replace = Flag()
    builtin = Word()


def sections(game: GameFormat) -> list[str]:
    return [field.data_key or name for name, field in game.pack.load_fields.items()]


@cache
def _outline(name: str) -> Shape:
    """A pack with its entries unchecked, since an entry that only amends another is incomplete."""
    loose = {section: Anything(allow_none=True) for section in sections(game_named(name))}
    outline = PackHeading.from_dict(dict(loose))()
    assert isinstance(outline, Shape)
    return outline


def _shaped(game: GameFormat, pack: Json) -> Json:
    return game.pack.check({section: {} for section in sections(game)} | pack)


def _checked(game: GameFormat, pack: Json) -> Json:
    whole = _shaped(game, pack)
    whole["profiles"] = spelt_out(whole["profiles"])
    if faults := game.check_pack(whole):
        raise InvalidInput(faults)
    return whole


@cache
def builtin_pack(name: str) -> Json:
    game = game_named(name)
    document = parse_document(
        files(game.package).joinpath("pack.yaml").read_text("utf-8"), f"{name} pack.yaml"
    )
    faults: list[Fault] = []
    with gathering(faults):
        pack = _checked(game, {key: value for key, value in document.data.items() if key in sections(game)})
    document.require_sound(faults)
    return pack


@cache
def optional_packs(name: str) -> dict[str, Json]:
    """Those that ship with a game, and that a fight has only if it asks, as with `{builtin: classes}`."""
    folder = files(game_named(name).package).joinpath("packs")
    found = sorted(folder.iterdir(), key=lambda each: each.name) if folder.is_dir() else []
    return {
        each.name.removesuffix(".yaml"): parse_document(each.read_text("utf-8"), each.name).data
        for each in found
    }


def _laid_under(game: GameFormat, merged: Json, name: str, place: int, faults: list[Fault]) -> Json:
    """An optional pack adds only the names that are free, so it never changes an entry that is there."""
    packs = optional_packs(game.rules.name)
    if name not in packs:
        message = f"There is no built-in pack {shown(name)}. {suggestion(name, packs)}"
        faults.append(Fault(("packs", place, "builtin"), message))
    for section in sections(game):
        if isinstance(there := merged.get(section, {}), dict):
            taken, entries = {as_entry(str(key)) for key in there}, packs.get(name, {}).get(section, {})
            merged[section] = there | {
                key: each for key, each in entries.items() if as_entry(key) not in taken
            }
    return merged


def with_optional(game: GameFormat, pack: Json, name: str) -> Json:
    """A merged pack, with an optional one under it. The two may not fit."""
    return _laid_under(game, dict(pack), name, 0, [])


def lacking_packs(game: GameFormat, pack: Json) -> dict[str, Json]:
    """By optional pack that would add something to a merged one and fits it, the two together."""
    found = {}
    for name in optional_packs(game.rules.name):
        if (whole := with_optional(game, pack, name)) != {section: {} for section in sections(game)} | pack:
            with suppress(InvalidInput):
                found[name] = _checked(game, whole)
    return found


def needing(game: GameFormat, fault: Fault, name: str) -> Fault:
    """In place of a fault that an optional pack would mend."""
    title = optional_packs(game.rules.name)[name]["title"]
    fix = f"Tick it when you begin the fight, or add {{builtin: {name}}} to a file's packs."
    return fault._replace(message=f'This needs the pack "{title}". {fix}')


def _explained(game: GameFormat, merged: Json, faults: list[Fault]) -> list[Fault]:
    for name in optional_packs(game.rules.name):
        left = []
        try:
            _checked(game, with_optional(game, merged, name))
        except InvalidInput as error:
            left = [fault.path for fault in error.faults]
        faults = [fault if fault.path in left else needing(game, fault, name) for fault in faults]
    return list(dict.fromkeys(faults))


def _removals(packs: Sequence[Any]) -> Iterator[tuple[int, str, str]]:
    for place, pack in enumerate(packs):
        for section, entries in pack.items() if isinstance(pack, dict) else ():
            if isinstance(entries, dict):
                yield from ((place, section, name) for name, entry in entries.items() if entry is None)


def _blamed(fault: Fault, packs: Sequence[Any]) -> Fault:
    """Gives a fault of the merged pack to the last pack that says most about its place."""
    depth, place = max((depth_in(pack, fault.path), place) for place, pack in enumerate(packs))
    if depth < 2:
        # No pack touches that entry, so it is a built-in one that has lost something it names.
        for remover, section, name in _removals(packs):
            if f'"{as_entry(str(name))}"' in fault.message:
                return Fault(("packs", remover, section, name), str(fault))
    return fault._replace(path=("packs", place, *fault.path))


def _sound_part(game: GameFormat, pack: Any, place: int, faults: list[Fault]) -> Json:
    """A pack's heading and sections, less any that are at fault."""
    if isinstance(pack, str):
        message = "A pack can't be read from a path here. Put its contents in place of the path."
        faults.append(Fault(("packs", place), message))
        return {}
    outline = _outline(game.rules.name)
    if isinstance(pack, dict):
        pack = {key: value for key, value in pack.items() if key != "$schema"}
    with gathering(faults):
        return outline.check(pack, ("packs", place))
    return {key: pack.get(typed_key(pack, key)) for key in sections(game)} if isinstance(pack, dict) else {}


def merged_pack(game: GameFormat, packs: Sequence[Any] = (), as_written: bool = False) -> Json:
    """The built-in pack with `packs` over it, in order. A fault's path begins `packs`, then which one.

    With `as_written`, a profile that extends another still says so, and isn't spelt out.
    """
    merged = builtin_pack(game.rules.name)
    if not packs:
        return merged
    if len(packs) > PACKS:
        raise InvalidInput([Fault(("packs",), f"{len(packs)} packs are past the limit of {PACKS}.")])
    faults: list[Fault] = []
    for place, typed in enumerate(packs):
        pack = _sound_part(game, typed, place, faults)
        if pack.get("rules", game.rules.name) != game.rules.name:
            message = f"This pack is for {pack['rules']}, but the fight uses {game.rules.name}."
            faults.append(Fault(("packs", place, "rules"), message))
            continue
        merged = {} if pack.get("replace") else dict(merged)
        if "builtin" in pack:
            merged = _laid_under(game, merged, pack["builtin"], place, faults)
        for section in sections(game):
            if (entries := pack.get(section)) is not None:
                path = ("packs", place, section)
                merged[section] = laid_over(merged.get(section, {}), entries, path, faults, of_entries=True)
    try:
        whole = _checked(game, merged)
    except InvalidInput as error:
        faults += [_blamed(fault, packs) for fault in _explained(game, merged, error.faults)]
    if faults:
        raise InvalidInput(faults)
    return _shaped(game, merged) if as_written else whole

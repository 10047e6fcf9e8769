"""The GM's own pack, which a world or a browser keeps: taking other packs into it, and giving it as a file."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple, TypedDict

from phasekeeper.engine.values import Json, pick
from phasekeeper.formats.faults import InvalidInput
from phasekeeper.formats.game_format import GameFormat
from phasekeeper.formats.gathering import typed_key
from phasekeeper.formats.names import as_entry
from phasekeeper.formats.packs import builtin_pack, merged_pack, optional_packs, sections
from phasekeeper.formats.spreadsheets.writing import as_csv, as_workbook, left_out, tables_of
from phasekeeper.formats.yaml_text import as_flow, as_yaml
from phasekeeper.games.shared.packs import label

_LONGEST_VALUE = 60


class EntryChange(TypedDict):
    section: str
    key: str
    name: str
    change: Literal["added", "replaced", "removed"]
    #: Whether it was the GM's own, and not the game's.
    was_own: bool
    #: Each like `damage: 7 → 9`, or for a new entry `damage: 9`.
    differences: list[str]


class PackImport(TypedDict):
    #: The GM's own, as it would be.
    pack: Json
    changes: list[EntryChange]
    #: How many of the file's entries are already as it has them.
    unchanged: int


def with_optional(game: GameFormat, own: Json, incoming: Sequence[Any] = ()) -> Json:
    """As written. A fault's path begins `packs`, then which of `incoming`, or -1 for none of them."""
    optional = [{"builtin": name} for name in optional_packs(game.rules.name)]
    try:
        return merged_pack(game, [own, *incoming, *optional], as_written=True)
    except InvalidInput as error:
        faults = error.faults
    # It may change one figure of an optional pack's entry, or be a pack that those don't fit with.
    for packs in ([own, *optional, *incoming], [own, *incoming]):
        try:
            return merged_pack(game, packs, as_written=True)
        except InvalidInput:
            continue
    places = {place + 1: place for place in range(len(incoming))}
    raise InvalidInput(
        [
            each._replace(path=("packs", places.get(int([*each.path, 0][1]), -1), *each.path[2:]))
            for each in faults
        ]
    )


def _named_in(game: GameFormat, packs: Sequence[Any]) -> Iterator[tuple[str, str, Any]]:
    for pack in packs:
        for section in sections(game) if isinstance(pack, dict) else ():
            if isinstance(entries := pack.get(typed_key(pack, section)), dict):
                yield from ((section, as_entry(str(key)), entry) for key, entry in entries.items())


def _in_place_of(entry: Any, built_in: Any) -> Any:
    """A pack is laid over the built-in one key by key, so what an entry lacks is struck out with null."""
    if not (isinstance(entry, dict) and isinstance(built_in, dict)):
        return entry
    given = {key: _in_place_of(value, built_in.get(key)) for key, value in entry.items()}
    return given | dict.fromkeys(key for key in built_in if key not in entry)


def _differences(old: Json, new: Json, is_change: bool) -> Iterator[str]:
    def brief(value: Any) -> str:
        text = "none" if value is None else as_flow(value)
        return text if len(text) <= _LONGEST_VALUE else text[: _LONGEST_VALUE - 1] + "…"

    for key in old | new:
        before, after = old.get(key), new.get(key)
        if key == "stats":
            yield from _differences(before or {}, after or {}, is_change)
        elif before != after:
            yield f"{key.replace('_', ' ')}: " + (f"{brief(before)} → " if is_change else "") + brief(after)


def imported(game: GameFormat, own: Json, incoming: Sequence[Any]) -> PackImport:
    """An entry of theirs replaces the GM's own of that name whole. Nothing that they don't name is touched."""
    named = list(_named_in(game, incoming))
    # An entry with nothing in it only says that the name exists.
    replaced = {(section, key) for section, key, entry in named if entry}
    rest: Json = {section: {} for section in sections(game)}
    for section, key, entry in _named_in(game, [own]):
        if (section, key) not in replaced:
            rest[section][key] = entry
    now, theirs = with_optional(game, own), with_optional(game, rest, incoming)
    mine = {(section, key): entry for section, key, entry in _named_in(game, [own])}
    built_in, found = builtin_pack(game.rules.name), PackImport(pack={}, changes=[], unchanged=0)
    for section, typed in dict.fromkeys(each[:2] for each in named):
        # A stat's name is in capitals.
        key = next((key for key in (*theirs[section], *now[section]) if key.lower() == typed), typed)
        old, new, was_own = now[section].get(key), theirs[section].get(key), (section, typed) in mine
        if old == new:
            found["unchanged"] += section != "keywords"
            continue
        mine[section, typed] = _in_place_of(new, built_in[section].get(key))
        if new is None and key not in built_in[section]:
            del mine[section, typed]
        change: Any = "added" if old is None else "removed" if new is None else "replaced"
        differences = [*_differences(old or pick(new, "name"), new, old is not None)] if new else []
        name = label(key, str((new or old or {}).get("name") or ""))
        found["changes"].append(
            EntryChange(
                section=section, key=key, name=name, change=change, was_own=was_own, differences=differences
            )
        )
    for (section, key), entry in mine.items():
        found["pack"].setdefault(section, {})[key] = entry
    with_optional(game, found["pack"])
    return found


class PackFile(NamedTuple):
    content: bytes
    #: The entries that this kind of file can't hold.
    left_out: list[str]


def exported(game: GameFormat, own: Json, form: str, title: str) -> PackFile:
    """`form` is `yaml`, `xlsx` or `csv`."""
    whole, built_in, pack = with_optional(game, own), builtin_pack(game.rules.name), Json()
    for section, typed, _ in _named_in(game, [own]):
        key = next((key for key in whole[section] if key.lower() == typed), typed)
        pack.setdefault(section, {})[key] = _in_place_of(whole[section].get(key), built_in[section].get(key))
    if form == "yaml":
        return PackFile(as_yaml({"rules": game.rules.name, "title": title, **pack}).encode(), [])
    tables = list(tables_of(game, pack))
    content = b"" if not tables else as_workbook(tables) if form == "xlsx" else as_csv(tables)
    return PackFile(content, left_out(game, pack))

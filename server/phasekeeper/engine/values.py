"""Names for plain JSON, as it is on the wire and in the store. The rules work with records instead.

None of them is ever changed in place: a new state shares whatever it didn't change with the old one.
"""

from typing import Annotated, Any, TypeAlias

from msgspec import Meta

Json: TypeAlias = dict[str, Any]
_DO = {"properties": {"do": {"type": "string"}}, "required": ["do"], "additionalProperties": True}
#: A command, or the start of one, that a client can send back.
WrittenCommand: TypeAlias = Annotated[Json, Meta(extra_json_schema=_DO)]
#: A checked scenario without its steps: map inline, packs merged into `pack`.
Setup: TypeAlias = Json
#: The combatants that a player controls, or None for the GM.
Viewer: TypeAlias = frozenset[str] | None

#: A player who controls nobody, and so sees only what is public.
ONLOOKER: frozenset[str] = frozenset()


def pick(source: Json, *keys: str) -> Json:
    """The given keys of `source` that it has. Players' views are built this way, never by deleting."""
    return {key: source[key] for key in keys if key in source}

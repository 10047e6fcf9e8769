"""Cover between combatants, and its causes in words."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Literal

from msgspec import field

from phasekeeper.engine.context import Context
from phasekeeper.engine.records import Frozen, Record
from phasekeeper.engine.text import Text, say
from phasekeeper.games.shared.arena import Arena, body_of
from phasekeeper.games.shared.riding import saddled_with
from phasekeeper.geometry.records import Body, Cover, Point

_FOUNDRY_ID = re.compile("(?=.*[A-Z])[A-Za-z0-9]{16}")
_KINDS = {
    "wall": say("a wall"),
    "door": say("a door"),
    "secret-door": say("a secret door"),
    "window": say("a window"),
    "curtain": say("a curtain"),
    "terrain": say("terrain"),
    "floor": say("a floor"),
    "prop": say("a prop"),
    "creature": say("a creature"),
}


class CoverCause(Frozen, frozen=True):
    kind: str
    effect: str
    lines: int
    name: str | None = None


class CoverLine(Record):
    start: Point = field(name="from")
    to: Point
    verdict: Literal["clear", "screened", "walled"]


def bystanders(context: Context, but: Collection[str | None]) -> tuple[tuple[str, Body], ...]:
    """Those who give cover. A hidden one never does, so that no answer gives it away. Nor does a mount."""
    if not context.state.options.creature_cover:
        return ()
    but = {*but, *(other for name in but if name for other in saddled_with(context.state, name))}
    return tuple(
        (name, body)
        for name, found in context.state.combatants.items()
        if name not in but
        and not (found.hidden or found.in_reserve or found.is_down)
        and (body := body_of(found))
    )


def cover_between(
    arena: Arena, attacker_id: str, target_id: str, prone: bool = False, attacker_body: Body | None = None
) -> Cover:
    """`attacker_body` is where the attacker will be, if it moves first. Off the map there is no cover."""
    combatants = arena.state.combatants
    attacker, target = attacker_body or body_of(combatants[attacker_id]), body_of(combatants[target_id])
    if attacker is None or target is None:
        return Cover("none")
    others = bystanders(arena, (attacker_id, target_id))
    return arena.map.cover(attacker, target, arena.state.options.diagonals, others, prone)


def all_causes(context: Context, cover: Cover) -> list[CoverCause]:
    """As the GM sees them."""
    return [
        CoverCause(kind, effect, lines, context.name(name) if kind == "creature" else name)
        for kind, name, effect, lines in cover.causes
    ]


def public_causes(causes: Sequence[CoverCause]) -> list[CoverCause]:
    """Walls lose their names and are counted together, so that a secret door is one with its wall."""
    lines = Counter[tuple[str, str, str]]()
    for cause in causes:
        kind = "wall" if cause.kind == "secret-door" else cause.kind
        lines[kind, (kind in ("prop", "creature") and cause.name) or "", cause.effect] += cause.lines
    return [
        CoverCause(kind, effect, count, name or None) for (kind, name, effect), count in sorted(lines.items())
    ]


def causes_seen(context: Context, cover: Cover) -> list[CoverCause]:
    causes = all_causes(context, cover)
    return causes if context.is_gm else public_causes(causes)


def lines_of(cover: Cover) -> list[CoverLine]:
    return [
        CoverLine((round(x0, 4), round(y0, 4)), (round(x1, 4), round(y1, 4)), verdict)
        for (x0, y0), (x1, y1), verdict in cover.lines
    ]


def is_foundry_id(name: str) -> bool:
    """Such a name means nothing to anyone at the table."""
    return bool(_FOUNDRY_ID.fullmatch(name))


def cover_words(causes: Sequence[CoverCause], with_ids: bool = False) -> list[Text]:
    return [_worded(cause, with_ids) for cause in causes]


def _worded(cause: CoverCause, with_ids: bool) -> Text:
    kind, name, lines = cause.kind, cause.name, cause.lines
    what: Text = _KINDS[kind]
    if name and name != kind and (with_ids or kind == "creature" or not is_foundry_id(name)):
        what = name if kind in ("prop", "creature") else say("{kind} ({name})", kind=what, name=name)
    if cause.effect == "walled":
        if lines == 1:
            return say("1 line blocked by {what}", what=what)
        return say("{lines} lines blocked by {what}", lines=lines, what=what)
    if lines == 1:
        return say("1 line screened by {what}", what=what)
    return say("{lines} lines screened by {what}", lines=lines, what=what)

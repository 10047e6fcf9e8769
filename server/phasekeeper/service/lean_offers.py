"""A view's offers in a form that grows in step with the combatants. `ui/lean.js` spells them out again."""

from collections.abc import Collection
from operator import itemgetter
from typing import Any

import msgspec

from phasekeeper.engine.offers import Field, Offer
from phasekeeper.engine.values import Json

#: A list of more targets than this keeps the order of only its first few.
_CROWD, _FIRST = 24, 12
#: In bytes. A reference to anything shorter saves too little.
_WORTH_SHARING = 120


def _with_others(field: Field, actor: str | None, combatants: Collection[str]) -> Field | Json:
    """Everyone in a crowd has the same targets but for itself, so with itself added they can share one list."""
    options = field.get("options", [])
    if field["kind"] != "target" or actor is None or len(options) <= _CROWD:
        return field
    named = set(map(itemgetter("value"), options))
    # An option with more than its value and label has something to say.
    if actor in named or max(map(len, options[_FIRST:])) > 2:
        return field
    named.add(actor)
    return {**field, "options": options[:_FIRST], "others": [*filter(named.__contains__, combatants)]}


def as_parts(offers: list[Offer], combatants: Collection[str]) -> list[Any]:
    """Parts, in which `{"$": n}` stands for the earlier part at n. The last is the list of offers."""
    parts: list[Any] = []
    places: dict[bytes, int] = {}
    # By identity, so that a list that every offer has is read once. Holding it keeps its id from being reused.
    met: dict[int, tuple[Any, Json]] = {}

    def inside(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: shared(inner) for key, inner in value.items()}
        return [*map(shared, value)]

    def shared(value: Any) -> Any:
        if not isinstance(value, dict | list):
            return value
        if id(value) not in met:
            if len(text := msgspec.json.encode(value)) < _WORTH_SHARING:
                return value
            if text not in places:
                parts.append(inside(value))
                places[text] = len(parts) - 1
            met[id(value)] = value, {"$": places[text]}
        return met[id(value)][1]

    def trimmed(offer: Offer) -> Json:
        actor = offer["command"].get("actor")
        return {**offer, "fields": [_with_others(each, actor, combatants) for each in offer["fields"]]}

    parts.append([inside(trimmed(offer)) for offer in offers])
    return parts

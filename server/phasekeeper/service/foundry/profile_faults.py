"""Why a token's profile is refused, by the labels of the form that the GM filled in."""

from collections.abc import Iterator

from phasekeeper.engine.offers import Field
from phasekeeper.engine.refusal import Refusal
from phasekeeper.engine.text import Text, say, titled
from phasekeeper.formats.faults import Fault, InvalidInput, KeyPath


def _labels(fields: list[Field], path: KeyPath) -> Iterator[Text]:
    for field in fields:
        name = tuple(field["name"].split("."))
        if path[: len(name)] == name:
            yield field["label"]
            # In a list or a table, the row comes next, and then that row's field.
            if rest := path[len(name) :]:
                yield from _labels([], rest[:1])
                yield from _labels(field.get("fields", []), rest[1:])
            return
    yield from (str(part + 1) if isinstance(part, int) else titled(part) for part in path)


def _worded(fields: list[Field], fault: Fault) -> Text:
    place: Text | None = None
    for label in _labels(fields, fault.path):
        place = label if place is None else say("{whole} › {part}", whole=place, part=label)
    return fault.message if place is None else say("{place}: {message}", place=place, message=fault.message)


def in_form_words(refusal: Refusal, fields: list[Field], depth: int = 0) -> Text:
    """`depth` is how many keys of each fault's path lead to the combatant."""
    if not isinstance(refusal, InvalidInput):
        return refusal.reason
    # These are cut short, where `refusal.faults` may be hundreds.
    shown = refusal.faults[: len(refusal.details["faults"])]
    text, *others = (_worded(fields, Fault(fault.path[depth:], fault.message)) for fault in shown)
    for other in others:
        text = say("{first} {second}", first=text, second=other)
    return text

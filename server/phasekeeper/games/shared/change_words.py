"""A change to a combatant or an option, by the labels and names that the forms use."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from phasekeeper.engine.context import Context
from phasekeeper.engine.forms import form_of
from phasekeeper.engine.offers import Field
from phasekeeper.engine.text import Text, listed, say, titled
from phasekeeper.games.shared.packs import label

#: For what no form asks for in just that shape.
_LABELS: dict[str, Text] = {
    "at": say("Square"),
    "next": say("Next phase"),
    "name": say("Name"),
    "ammo": say("Ammunition"),
    "spare": say("Spare ammunition"),
    "weapons": say("Weapons"),
    "hidden": say("Hidden"),
    "defeated": say("Defeated"),
    "conditions": say("Conditions"),
    "flat_footed": say("Flat-footed"),
    "used": say("Uses spent"),
    "span": say("Size in squares"),
    "part_of": say("Part of the group of"),
    "wounds.shaken": say("Times shaken"),
    "wounds.serious": say("Serious wounds"),
}
#: The pack's section whose entries a field names, where it isn't called the same.
_SECTIONS = {
    "ammo": "weapons",
    "spare": "weapons",
    "class": "classes",
    "behavior": "behaviors",
    "ranks": "traits",
    "used": "traits",
}


@cache
def _fields_of(record: type) -> dict[str, Field]:
    return {each["name"]: each for each in form_of(record)}


class ChangeWords:
    """`record` declares the fields. `carried` has the names of a combatant's weapons, by their keys."""

    def __init__(self, context: Context, record: type, carried: Mapping[str, str]) -> None:
        self._context, self._fields, self._carried = context, _fields_of(record), carried

    def _label(self, name: str) -> Text:
        if name in self._fields:
            return self._fields[name]["label"]
        return _LABELS.get(name) or name.replace("_", " ").capitalize()

    def _row_label(self, name: str, row: str) -> Text:
        path = f"{name}.{row}"
        if name == "stats" and row.lower() in self._fields:
            # The pool of that name is in the same report.
            return say("Maximum {what}", what=self._label(row.lower()))
        if path in self._fields or path in _LABELS:
            return self._label(path)
        return say("{field}, {row}", field=self._label(name), row=self._entry(name, row))

    def _entry(self, name: str, key: str) -> str:
        section = _SECTIONS.get(name, name)
        if section == "weapons" and key in self._carried:
            return self._carried[key]
        entry = getattr(self._context.pack, section, {}).get(key)
        return label(key, getattr(entry, "name", None))

    def _row(self, name: str, key: str, value: Any) -> str:
        if isinstance(value, dict):
            return value.get("name") or self._entry(name, key)
        return f"{self._entry(name, key)} {value}"

    def _shown(self, name: str, value: Any) -> Text:
        for option in self._fields[name].get("options", ()) if name in self._fields else ():
            if option["value"] == value:
                return option["label"]
        if isinstance(value, bool):
            return say("yes") if value else say("no")
        if value is None or value in ([], (), {}):
            return say("none")
        if isinstance(value, dict):
            return listed([self._row(name, key, inner) for key, inner in value.items()])
        if isinstance(value, list | tuple):
            if all(isinstance(each, str) for each in value):
                return listed([self._entry(name, each) for each in value])
            return f"[{', '.join(map(str, value))}]"
        if name in ("part_of", "rides", "guards"):
            return self._context.name(value)
        if isinstance(value, str) and hasattr(self._context.pack, _SECTIONS.get(name, name)):
            return self._entry(name, value)
        return titled(value) if name == "fate" else str(value)

    def lines(self, name: str, before: Any, after: Any) -> list[Text]:
        """Of a table of numbers, such as stats or ammunition, only the rows that changed."""
        tables = isinstance(before, dict) and isinstance(after, dict) and before.keys() == after.keys()
        if tables and all(isinstance(value, int) for value in after.values()):
            return [
                _change(self._row_label(name, row), str(before[row]), str(value))
                for row, value in after.items()
                if value != before[row]
            ]
        return [_change(self._label(name), self._shown(name, before), self._shown(name, after))]


def _change(field: Text, before: Text, after: Text) -> Text:
    if before == after:
        return say("{field}: changed", field=field)
    return say("{field}: {before} → {after}", field=field, before=before, after=after)

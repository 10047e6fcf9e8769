"""Words for people. The English template is the key that a translation looks up."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import TypeAlias, TypedDict, Union


class Phrase(TypedDict):
    template: str
    values: dict[str, Union["Phrase", str, int, float]]


#: A plain string is somebody's own text, such as a name, and is never translated.
Text: TypeAlias = Phrase | str


def say(template: str, /, **values: Text | int | float) -> Phrase:
    """`template` must be a literal, so that the catalogue for translators can be drawn from the source."""
    return {"template": template, "values": values}


def english(text: Text | int | float) -> str:
    if not isinstance(text, dict):
        return str(text)
    return text["template"].format_map({name: english(value) for name, value in text["values"].items()})


def listed(texts: Sequence[Text]) -> Text:
    """Joins words with commas, each still translatable."""
    if all(isinstance(text, str) for text in texts):
        return ", ".join(map(str, texts))
    half = len(texts) // 2
    return say("{first}, {rest}", first=listed(texts[:half]), rest=listed(texts[half:])) if half else texts[0]


def titled(name: str) -> str:
    """`heavy-pistol` as `Heavy Pistol`."""
    return " ".join(word[:1].upper() + word[1:] for word in name.split("-"))


def nearest(name: str, known: Iterable[str]) -> str | None:
    """The known name that `name` is most likely a slip for."""
    by_lower = {candidate.lower(): candidate for candidate in known}
    matches = get_close_matches(name[:100].lower(), by_lower, n=1)
    return by_lower[matches[0]] if matches else None


def suggestion(name: str, known: Iterable[str]) -> str:
    choices = list(dict.fromkeys(known))
    if guess := nearest(name, choices):
        return f'Did you mean "{guess}"?'
    return f"Use one of: {', '.join(choices[:30])}." if choices else "None is defined."

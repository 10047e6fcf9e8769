"""YAML and JSON text as one stream of tokens, each with its line."""

import json
import re
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from ruamel.yaml import YAML, events
from ruamel.yaml.error import MarkedYAMLError
from ruamel.yaml.reader import ReaderError

from phasekeeper.formats.faults import Fault, InvalidInput

_JSON_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[\[\]{}\n]|[^\s,:\[\]{}"]+')
_BAD_INDENT = re.compile("^ *([\t\u2000-\u200b\u3000])[^\\S\n]*[^\\s#]", re.MULTILINE)
_FENCED = re.compile(r"(\n*)```\w*(\n.*\n)```", re.DOTALL)
_SLASHES = re.compile(r"^ *(//|/\*)", re.MULTILINE)
_TEXT_TAGS = ("!", "tag:yaml.org,2002:str")
#: The parser's complaint, and what to do about it.
_ADVICE = {
    "mapping values are not allowed": "Check the indentation here and on the line above, "
    "and put text that holds a colon in quotes.",
    "could not find expected ':'": "A key needs a colon and a space after it, like key: value.",
    "expected ',' or '}'": "A comma or a closing } is missing.",
    "expected ',' or ']'": "A comma or a closing ] is missing.",
    "expected <block end>": "Check the indentation: this line doesn't line up with those above it.",
    "unexpected end of stream": "A closing quote is missing.",
    "cannot start any token": "Put text that begins with a symbol in quotes.",
    "unknown escape character": "Inside double quotes, write a backslash twice. Or use single quotes.",
    "expected escape sequence": "Inside double quotes, write a backslash twice. Or use single quotes.",
    "expected the node content": "A value or a closing bracket is missing.",
}


class SyntaxToken(NamedTuple):
    #: `plain` is unquoted, so it may be a number, true, false or null. `end` closes a mapping or a list.
    kind: Literal["mapping", "list", "end", "plain", "text", "alias"]
    line: int
    text: str = ""
    anchor: str | None = None


def unreadable(line: int | None, message: str) -> InvalidInput:
    return InvalidInput([Fault((), message, line=line)])


def as_pasted(text: str) -> str:
    """Undoes what copying from a web page or a chat adds, and keeps every line's number."""
    fenced = _FENCED.fullmatch(text.rstrip())
    return (fenced[1] + fenced[2] if fenced else text).replace("\xa0", " ")


def is_json(text: str) -> bool:
    try:
        json.loads(text, parse_int=str)
    except (ValueError, RecursionError):
        return False
    return True


def json_tokens(text: str) -> Iterator[SyntaxToken]:
    """For valid JSON only. It is many times quicker than reading it as YAML, and allows tabs."""
    line = 1
    for match in _JSON_TOKEN.finditer(text):
        found = match[0]
        if found == "\n":
            line += 1
        elif found in "{[":
            yield SyntaxToken("mapping" if found == "{" else "list", line)
        elif found in "}]":
            yield SyntaxToken("end", line)
        elif found[0] == '"':
            yield SyntaxToken("text", line, json.loads(found) if "\\" in found else found[1:-1])
        else:
            yield SyntaxToken("plain", line, found)


def _token(event: Any) -> SyntaxToken:
    line = event.start_mark.line + 1
    if isinstance(event, events.CollectionEndEvent):
        return SyntaxToken("end", line)
    if isinstance(event, events.AliasEvent):
        return SyntaxToken("alias", line, str(event.anchor))
    if event.tag is not None and event.tag not in _TEXT_TAGS:
        raise unreadable(line, "YAML tags aren't read. Put text that begins with ! in quotes.")
    if isinstance(event, events.ScalarEvent):
        return SyntaxToken("text" if event.style or event.tag else "plain", line, event.value, event.anchor)
    return SyntaxToken(
        "mapping" if isinstance(event, events.MappingStartEvent) else "list", line, "", event.anchor
    )


def _syntax_fault(error: MarkedYAMLError, text: str) -> InvalidInput:
    if comment := _SLASHES.search(text):
        line = text.count("\n", 0, comment.start()) + 1
        return unreadable(line, f"A comment can't begin with {comment[1]}. Begin it with #, or remove it.")
    problem = str(error.problem)
    advice = next((advice for sign, advice in _ADVICE.items() if sign in problem), f"({problem})")
    marks = [mark.line + 1 for mark in (error.context_mark, error.problem_mark) if mark is not None]
    # What was left open is found out later, but is mended where it began.
    left_open = "flow" in str(error.context) or "scanning" in str(error.context)
    return unreadable(marks[0 if left_open else -1] if marks else None, f"This can't be read. {advice}")


def indentation_faults(text: str) -> list[Fault]:
    faults, line, counted = [], 1, 0
    for match in _BAD_INDENT.finditer(text):
        line, counted = line + text.count("\n", counted, match.start()), match.start()
        what = "a tab" if match[1] == "\t" else "a special space, as text copied from a web page can be"
        faults.append(Fault((), f"This line is indented with {what}. Use ordinary spaces.", line=line))
    return faults


def yaml_tokens(text: str) -> Iterator[SyntaxToken]:
    try:
        for event in YAML(typ="safe", pure=True).parse(text):
            if isinstance(event, events.NodeEvent | events.CollectionEndEvent):
                yield _token(event)
    except MarkedYAMLError as error:
        raise _syntax_fault(error, text) from None
    except ReaderError as error:
        line = text.count("\n", 0, error.position) + 1
        raise unreadable(
            line, "There is a broken or invisible character here. Type the line again."
        ) from None
    except (ValueError, OverflowError, AssertionError):
        raise unreadable(None, "This can't be read. Check its backslashes and any %YAML line.") from None

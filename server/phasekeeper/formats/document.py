"""A YAML or JSON file as plain values that remember their lines.

The values are built here, not by the YAML library, so that aliases and nesting are bounded before they
cost anything, every repeated key is reported, and a merged key keeps the line where it was typed.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from phasekeeper.engine.text import suggestion
from phasekeeper.formats.decoding import as_text
from phasekeeper.formats.faults import Fault, InvalidInput
from phasekeeper.formats.fields import TypedWithPlus, shown
from phasekeeper.formats.names import folded
from phasekeeper.formats.placing import SourceFile
from phasekeeper.formats.syntax import (
    SyntaxToken,
    as_pasted,
    indentation_faults,
    is_json,
    json_tokens,
    unreadable,
    yaml_tokens,
)

FILE_BYTES = 16 * 2**20
NESTING = 40
#: The values that all of a file's aliases stand for, together.
ALIASED_VALUES = 100_000

_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_WHOLE = re.compile(r"[+-]?[0-9]{1,30}")
_DECIMAL = re.compile(r"[+-]?([0-9]{1,30}\.?[0-9]{0,30}|\.[0-9]{1,30})([eE][+-]?[0-9]{1,2})?")


@dataclass(slots=True)
class _Node:
    value: Any
    line: int
    children: dict[Any, "_Node"] = field(default_factory=dict)
    #: Values and levels within it, once aliases are spelled out.
    size: int = 1
    height: int = 0

    def at(self, line: int) -> "_Node":
        if line == self.line:
            return self
        return _Node(self.value, line, self.children, self.size, self.height)


def _plain(text: str) -> Any:
    if (word := text.lower()) in _WORDS:
        return _WORDS[word]
    if _WHOLE.fullmatch(text):
        return TypedWithPlus(text) if text[0] == "+" else int(text)
    return float(text) if _DECIMAL.fullmatch(text) else text


class _Builder:
    def __init__(self, tokens: Iterator[SyntaxToken]) -> None:
        self.tokens = tokens
        self.anchors: dict[str, _Node] = {}
        self.aliased = 0
        self.faults: list[Fault] = []

    def root(self) -> _Node:
        roots = [root for token in self.tokens if (root := self.node(token, 0)).value is not None]
        if len(roots) > 1:
            raise unreadable(roots[1].line, "A second document begins here. Keep one to a file, with no ---.")
        return roots[0] if roots else _Node(None, 1)

    def node(self, token: SyntaxToken, depth: int) -> _Node:
        if token.kind == "alias":
            return self.alias(token, depth)
        if token.kind in ("plain", "text"):
            value = _plain(token.text) if token.kind == "plain" else token.text
            node = _Node(value, token.line, size=1 + len(token.text) // 100)
        else:
            _require_depth(token, depth + 1)
            node = self.mapping(token, depth + 1) if token.kind == "mapping" else self.list(token, depth + 1)
            node.size += sum(child.size for child in node.children.values())
            node.height = 1 + max((child.height for child in node.children.values()), default=0)
        if token.anchor:
            self.anchors[token.anchor] = node
        return node

    def alias(self, token: SyntaxToken, depth: int) -> _Node:
        if (node := self.anchors.get(token.text)) is None:
            fix = suggestion(token.text, self.anchors)
            raise unreadable(token.line, f"No anchor (&) called {shown(token.text)} ends above this. {fix}")
        self.aliased += node.size
        if self.aliased > ALIASED_VALUES:
            raise unreadable(token.line, f"Aliases (*) are past the limit of {ALIASED_VALUES:,} values.")
        _require_depth(token, depth + node.height)
        return node.at(token.line)

    def items(self) -> Iterator[SyntaxToken]:
        while (token := next(self.tokens)).kind != "end":
            yield token

    def list(self, start: SyntaxToken, depth: int) -> _Node:
        items = [self.node(token, depth) for token in self.items()]
        return _Node([item.value for item in items], start.line, dict(enumerate(items)))

    def mapping(self, start: SyntaxToken, depth: int) -> _Node:
        own: dict[str, _Node] = {}
        merged: dict[str, tuple[str, _Node]] = {}
        for token in self.items():
            key = self.key(token, depth)
            child = self.node(next(self.tokens), depth).at(token.line)
            if key == "<<" and token.kind == "plain":
                for name, inherited in self.merged(child):
                    merged.setdefault(folded(name), (name, inherited))
            elif key in own:
                message = f"{shown(key)} is given twice, here and on line {own[key].line}. Remove one."
                self.faults.append(Fault((), message, line=token.line))
            else:
                own[key] = child
        if merged:
            # `Name` overrides an inherited `name`, and takes its place.
            own = dict((merged | {folded(key): (key, own[key]) for key in own}).values()) | own
        return _Node({key: child.value for key, child in own.items()}, start.line, own)

    def key(self, token: SyntaxToken, depth: int) -> str:
        """Keys stay as typed, so `007` and `true` are names like any other."""
        if token.kind in ("plain", "text") and not token.anchor:
            return token.text
        value = self.node(token, depth).value
        if isinstance(value, dict | list):
            raise unreadable(token.line, f"A key can't be {shown(value)}. Check the brackets and colons.")
        return str(value)

    def merged(self, node: _Node) -> Iterator[tuple[str, _Node]]:
        for source in node.children.values() if isinstance(node.value, list) else [node]:
            if not isinstance(source.value, dict):
                raise unreadable(node.line, "<< takes the alias of a mapping, like <<: *bandit.")
            yield from source.children.items()


def _require_depth(token: SyntaxToken, depth: int) -> None:
    if depth > NESTING:
        raise unreadable(token.line, f"This is nested past the limit of {NESTING} levels.")


class Document(SourceFile):
    def __init__(self, name: str, root: _Node, faults: list[Fault]) -> None:
        self.name, self.data, self.faults = name, root.value, faults
        self._root = root

    def line_of(self, path: Iterable[str | int]) -> int:
        """The line of the value at `path`, however its keys were typed, or of the nearest that holds it."""
        node = self._root
        for part in path:
            child = node.children.get(part)
            if child is None and isinstance(part, str):
                alike = (found for key, found in node.children.items() if folded(str(key)) == folded(part))
                child = next(alike, None)
            if child is None:
                break
            node = child
        return node.line

    def located(self, fault: Fault) -> Fault:
        return fault._replace(line=self.line_of(fault.path))


def _built(tokens: Iterator[SyntaxToken], name: str) -> Document:
    builder = _Builder(tokens)
    return Document(name, builder.root(), builder.faults)


def _parsed(text: str, name: str) -> Document:
    if is_json(text):
        return _built(json_tokens(text), name)
    indents = indentation_faults(text)
    if any("a tab" not in fault.message for fault in indents):
        raise InvalidInput(indents)
    try:
        return _built(yaml_tokens(text), name)
    except InvalidInput:
        if "\t" not in text:
            raise
        if indents and not text.lstrip().startswith("{"):
            raise InvalidInput(indents) from None
    # YAML allows tabs between values, but the parser trips on some.
    return _built(yaml_tokens(text.replace("\t", " ")), name)


def parse_document(content: bytes | str, name: str) -> Document:
    if len(content) > FILE_BYTES:
        raise InvalidInput([Fault((), f"This file is past the limit of {FILE_BYTES // 2**20} MB.", name)])
    text = as_pasted(as_text(content, name))
    try:
        return _parsed(text, name)
    except InvalidInput as error:
        raise InvalidInput([fault._replace(file=name) for fault in error.faults]) from None


def _with_suffix(path: Path) -> str:
    """Windows and macOS hide suffixes, and their editors add one of their own."""
    suffixes = (".yaml", ".yml", ".json", ".txt", ".yaml.txt")
    with suppress(OSError):  # With a suffix, the name may be too long.
        for suffix in suffixes:
            if Path(f"{path}{suffix}").is_file():
                return f' Did you mean "{path.name}{suffix}"?'
    return ""


def content_of(path: Path) -> bytes:
    """No more of it than shows that it is past the limit."""
    try:
        with path.open("rb") as file:
            return file.read(FILE_BYTES + 1)
    except FileNotFoundError:
        raise InvalidInput([Fault((), f"There is no such file.{_with_suffix(path)}", str(path))]) from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InvalidInput([Fault((), f"This file can't be read: {reason}.", str(path))]) from None


def load_document(path: Path) -> Document:
    return parse_document(content_of(path), str(path))

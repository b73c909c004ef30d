"""YAML and JSON text as trees that remember their lines. Limits are checked while the text is read."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from ebb.manifests import scalars

MAX_BYTES = 8 * 2**20  # of one file, also with its aliases written out
MAX_VALUES = 250_000  # likewise
MAX_DEPTH = 100

_LOADER = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[][{}\n]|[^][{}\s,:]+')
_ODD_SEPARATOR = re.compile(r"^[ -]*+[\w./-]++(:[\xa0\u3000]|\uff1a)", re.MULTILINE)
_VISIBLE = re.compile(r"\S")

Located = tuple[yaml.Event, int]  # with its line


class Unreadable(Exception):
    def __init__(self, line: int, problem: str) -> None:
        self.line = line
        super().__init__(problem)


@dataclass(slots=True)
class Node:
    line: int
    value: "scalars.Scalar | list[Node] | dict[str, Node]"
    spelling: str = ""  # of a scalar, as it was typed
    key_lines: dict[str, int] = field(default_factory=dict)
    depth: int = 0
    is_merge: bool = False  # an unquoted <<

    def plain(self) -> Any:
        """As JSON data. Each use of an alias gets a copy of its own."""
        if isinstance(self.value, dict):
            return {key: node.plain() for key, node in self.value.items()}
        if isinstance(self.value, list):
            return [node.plain() for node in self.value]
        return self.value


@dataclass
class Parsed:
    roots: list[Node] = field(default_factory=list)
    repeated: list[tuple[str, int, int]] = field(default_factory=list)  # a key, and its two lines


def parse(text: str) -> Parsed:
    """Raises Unreadable."""
    if not text.lstrip().startswith("{"):
        return _parse_yaml(text)
    try:
        return _Builder(_json_events(text)).build()
    except json.JSONDecodeError as error:
        try:
            return _parse_yaml(text)
        except Unreadable:
            raise Unreadable(error.lineno, f"not valid JSON: {error.msg.lower()}") from None


def _parse_yaml(text: str) -> Parsed:
    events: Iterator[Any] = yaml.parse(text, Loader=_LOADER)
    try:
        return _Builder((event, event.start_mark.line + 1) for event in events).build()
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text) from None
    except yaml.reader.ReaderError as error:
        character = chr(error.character) if isinstance(error.character, int) else error.character
        line = text.count("\n", 0, max(text.find(character), 0)) + 1
        raise Unreadable(line, f"not valid YAML: it holds the control character {character!r}") from None


def _syntax_error(error: yaml.MarkedYAMLError, text: str) -> Unreadable:
    line = error.problem_mark.line + 1 if error.problem_mark else 0
    if "nesting depth" in str(error.problem):  # libyaml reads ahead, and may meet its own limit first
        return _too_deep(line)
    problem = f"not valid YAML: {error.problem}"
    if error.context and error.context_mark and error.context_mark.line + 1 != line:
        problem += f" {error.context} that starts on line {error.context_mark.line + 1}"
    culprit = "".join(text.splitlines()[line - 1 : line])
    if re.match(r" *[\t\xa0]", culprit):
        problem += "; indent with plain spaces, not tabs or no-break spaces"
    elif culprit.startswith("```"):
        problem += "; remove the ``` lines that came with it from Markdown"
    elif text.lstrip().startswith(("//", "/*")):
        problem += "; remove the comment at the top, which neither JSON nor YAML allows"
    elif odd := _ODD_SEPARATOR.search(text):
        at = text.count("\n", 0, odd.start(1)) + 1
        problem += f"; line {at} has {odd[1]!a} where a plain colon and space belong"
    return Unreadable(line, problem)


def _json_events(text: str) -> Iterator[Located]:
    """JSON is not quite YAML: it may have tabs, surrogate pairs, and several objects in a row."""
    position = 0
    while start := _VISIBLE.search(text, position):
        try:
            position = json.JSONDecoder(parse_int=str).raw_decode(text, start.start())[1]
        except RecursionError:
            raise _too_deep(text.count("\n", 0, position) + 1) from None
    line = 1
    for match in _JSON_TOKEN.finditer(text):
        token = match[0]
        if token == "\n":
            line += 1
        elif token == "{":
            yield yaml.MappingStartEvent(None, None, True), line
        elif token == "[":
            yield yaml.SequenceStartEvent(None, None, True), line
        elif token in "]}":
            yield yaml.CollectionEndEvent(), line
        elif token.startswith('"'):
            whole = json.loads(token).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
            yield yaml.ScalarEvent(None, None, (False, True), whole), line
        else:
            yield yaml.ScalarEvent(None, None, (True, False), token), line


def _too_deep(line: int) -> Unreadable:
    return Unreadable(line, f"nested more than {MAX_DEPTH} levels deep, which is the limit")


class _Builder:
    def __init__(self, events: Iterator[Located]) -> None:
        self._events = events
        self._anchors: dict[str, tuple[Node, int, int]] = {}  # with the values and bytes that each holds
        self._values = 0
        self._bytes = 0
        self._parsed = Parsed()

    def build(self) -> Parsed:
        for event, line in self._events:
            if isinstance(event, yaml.NodeEvent):
                self._anchors.clear()
                self._parsed.roots.append(self._node(event, line, 0))
        return self._parsed

    def _node(self, event: yaml.NodeEvent, line: int, level: int) -> Node:
        if isinstance(event, yaml.AliasEvent):
            return self._alias(event.anchor or "", line, level)
        if level > MAX_DEPTH:
            raise _too_deep(line)
        values, size = self._values, self._bytes
        if isinstance(event, yaml.ScalarEvent):
            node = self._scalar(event, line)
        else:
            self._count(1, 0, line)
            members = list(self._members(level + 1))
            is_mapping = isinstance(event, yaml.MappingStartEvent)
            node = self._mapping(members, line) if is_mapping else Node(line, members)
            node.depth = 1 + max((member.depth for member in members), default=0)
        if event.anchor:
            self._anchors[event.anchor] = node, self._values - values, self._bytes - size
        return node

    def _members(self, level: int) -> Iterator[Node]:
        for event, line in self._events:
            if not isinstance(event, yaml.NodeEvent):
                return
            yield self._node(event, line, level)

    def _scalar(self, event: yaml.ScalarEvent, line: int) -> Node:
        self._count(1, len(event.value), line)
        try:
            value = scalars.resolve(event.value, event.tag, event.implicit[0])
        except ValueError as error:
            raise Unreadable(line, str(error)) from None
        return Node(line, value, event.value, is_merge=event.implicit[0] and value == "<<")

    def _alias(self, name: str, line: int, level: int) -> Node:
        if name not in self._anchors:
            problem = f"*{name} refers to no anchor that ends above it; if it is text, put it in quotes"
            raise Unreadable(line, problem)
        node, values, size = self._anchors[name]
        if level + node.depth > MAX_DEPTH:
            raise _too_deep(line)
        self._count(values, size, line)
        return node

    def _mapping(self, members: list[Node], line: int) -> Node:
        entries: dict[str, Node] = {}
        lines: dict[str, int] = {}
        own: set[str] = set()
        for key_node, node in zip(members[::2], members[1::2], strict=True):
            key = _key(key_node)
            if key_node.is_merge:
                for merged in _merged(node):
                    entries |= merged.value  # type: ignore[arg-type]
                    lines |= merged.key_lines
                continue
            if key in own:
                self._parsed.repeated.append((key, lines[key], key_node.line))
            own.add(key)
            entries[key], lines[key] = node, key_node.line
        return Node(line, entries, key_lines=lines)

    def _count(self, values: int, size: int, line: int) -> None:
        self._values += values
        self._bytes += size
        if self._values > MAX_VALUES:
            raise Unreadable(line, f"more than {MAX_VALUES:,} values (aliases count), which is the limit")
        if self._bytes > MAX_BYTES:
            raise Unreadable(line, f"more than {MAX_BYTES >> 20} MiB (aliases count), which is the limit")


def _key(node: Node) -> str:
    if isinstance(node.value, dict | list):
        raise Unreadable(node.line, "a key is a mapping or a list; put a value that starts with {{ in quotes")
    try:
        return scalars.as_key(node.value)
    except ValueError as error:
        raise Unreadable(node.line, str(error)) from None


def _merged(node: Node) -> list[Node]:
    """The mappings that `<<` brings in, the one that wins last."""
    mappings = node.value[::-1] if isinstance(node.value, list) else [node]
    if not all(isinstance(mapping.value, dict) for mapping in mappings):
        raise Unreadable(node.line, "<< takes a mapping or a list of mappings")
    return mappings

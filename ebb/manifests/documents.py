"""One object of a file, with the lines of its fields."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, NamedTuple

from ebb.core import objects
from ebb.core.errors import EbbError, Fault
from ebb.core.objects import Obj
from ebb.manifests.tree import Node

_INDEX = re.compile(r"\[(\d+)\]")
_PLAIN_END, _BRACKETED_END = re.compile(r"(?=[.\[]|\Z)"), re.compile(r"\](?=[.\[]|\Z)")
_MAX_PARTS = 200  # of one key, between its dots


class Finding(NamedTuple):
    source: str
    line: int  # 0 stands for the whole file
    message: str
    warning: bool = False

    def __str__(self) -> str:
        place = f"{self.source}:{self.line}" if self.line else self.source
        return f"{place}: {'warning: ' if self.warning else ''}{self.message}"


class Rejected(EbbError):
    def __init__(self, findings: Sequence[Finding]) -> None:
        self.findings = findings
        super().__init__("\n".join(str(finding) for finding in findings if not finding.warning))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.findings,), vars(self)


@dataclass
class Document:
    obj: Obj
    source: str
    node: Node

    def finding(self, fault: Fault, warning: bool = False) -> Finding:
        name = objects.name(self.obj) or objects.dig(self.obj, "metadata", "generateName", default="")
        title = "/".join(str(part) for part in (self.obj.get("kind"), name) if part)
        message = f"{title}: {fault}" if title else str(fault)
        return Finding(self.source, self.line_of(fault.field), message, warning)

    def line_of(self, field: str) -> int:
        """The line of a field such as `spec.modelArgs[0].name`, or of the nearest one above it."""
        node, line, rest = self.node, self.node.line, f".{field}"
        while step := _step(node, rest):
            node, line, rest = step
        return line

    def spelled(self, path: Sequence[str | int]) -> str:
        """A scalar as it was typed, so that `1.10` is not taken for `1.1`."""
        node: Any = self.node
        for step in path:
            node = node.value[step]
        return str(node.spelling)


def _step(node: Node, path: str) -> tuple[Node, int, str] | None:
    if isinstance(node.value, list):
        index = _INDEX.match(path)
        if index and int(index[1]) < len(node.value):
            member = node.value[int(index[1])]
            return member, member.line, path[index.end() :]
    elif isinstance(node.value, dict):
        is_bracketed = path.startswith("[")
        ends = (_BRACKETED_END if is_bracketed else _PLAIN_END).finditer(path, 1)
        for end in reversed(list(islice(ends, _MAX_PARTS))):  # a key may hold dots itself
            if (key := path[1 : end.start()]) in node.value:
                return node.value[key], node.key_lines[key], path[end.end() :]
    return None

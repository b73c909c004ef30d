"""From paths to documents: folders, standard input, encodings, Lists, and ODAHU's own format."""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from ebb.core import apis
from ebb.core.errors import Fault, Invalid
from ebb.manifests import quoting, tree
from ebb.manifests.documents import Document, Finding
from ebb.manifests.nodes import MAX_BYTES, Unreadable
from ebb.manifests.tree import Node

STDIN = "-"
_SUFFIXES = (".yaml", ".yml", ".json")
_ODAHU_KINDS = (apis.MODELTRAINING.kind, apis.TOOLCHAIN.kind, apis.CONNECTION.kind)


def scan(paths: Iterable[str | Path], recursive: bool = False) -> tuple[list[Document], list[Finding]]:
    """The documents that could be read, and findings for the rest."""
    items = list(_contents(dict.fromkeys(map(str, paths)), recursive))
    return [i for i in items if isinstance(i, Document)], [i for i in items if isinstance(i, Finding)]


def _contents(paths: Iterable[str], recursive: bool) -> Iterator[Document | Finding]:
    for path in paths:
        try:
            sources = _sources(path, recursive)
        except OSError as error:
            yield Finding(path, 0, _cannot_read(error))
            continue
        if not sources:
            yield Finding(path, 0, f"the folder has no file that ends in {', '.join(_SUFFIXES)}")
        for source in sources:
            yield from _file(source)


def _sources(path: str, recursive: bool) -> list[str]:
    if path == STDIN or not Path(path).is_dir():
        return [path]
    entries = Path(path).rglob("*") if recursive else Path(path).iterdir()
    manifests = (entry for entry in entries if entry.suffix.lower() in _SUFFIXES and not entry.is_dir())
    return sorted(str(entry) for entry in manifests if not entry.name.startswith("."))


def _file(path: str) -> Iterator[Document | Finding]:
    source = "<stdin>" if path == STDIN else path
    try:
        yield from parse(_decode(_load(path)), source)
    except OSError as error:
        yield Finding(source, 0, _cannot_read(error))
    except Unreadable as error:
        yield Finding(source, error.line, str(error))


def parse(text: str, source: str) -> Iterator[Document | Finding]:
    try:
        parsed = tree.parse(text)
    except Unreadable as error:
        yield Finding(source, error.line, str(error))
    else:
        for key, first, second in parsed.repeated:
            yield Finding(source, second, f"{key} is given twice; the one on line {first} is lost", True)
        for root in parsed.roots:
            if root.value is not None:
                yield from objects_in(root, source)


def _cannot_read(error: OSError) -> str:
    return f"cannot be read: {(error.strerror or str(error)).lower()}"


def _load(path: str) -> bytes:
    if path == STDIN:
        data = sys.stdin.buffer.read(MAX_BYTES + 1)
    elif "://" in path:
        raise Unreadable(0, "Ebb reads no URLs; download the file, or pipe it to `-f -`")
    else:
        with open(path, "rb") as file:
            data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise Unreadable(0, f"larger than {MAX_BYTES >> 20} MiB, which is the limit")
    return data


def _decode(data: bytes) -> str:
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise Unreadable(line, f"not valid {error.encoding.upper()}; save the file as UTF-8") from None
    # Files that were joined with `cat` each bring their own byte-order mark.
    return text.replace("\n\ufeff", "\n")


def objects_in(node: Node, source: str) -> Iterator[Document | Finding]:
    if not isinstance(node.value, dict):
        problem = "not a manifest: expected a mapping with apiVersion and kind"
        hint = "; separate objects with ---, or put them in a List" if isinstance(node.value, list) else ""
        yield Finding(source, node.line, problem + hint)
        return
    kind, items = node.value.get("kind"), node.value.get("items")
    if kind and kind.spelling.endswith("List") and items and isinstance(items.value, list | None):
        for item in items.value or []:
            yield from objects_in(item, source)
        return
    document = Document(node.plain(), source, node)
    try:
        yield _identified(document)
    except Invalid as error:
        yield from map(document.finding, error.faults)


def _identified(document: Document) -> Document:
    obj = document.obj
    if "apiVersion" not in obj and "metadata" not in obj and obj.get("kind") in _ODAHU_KINDS:
        from ebb.kinds.modeltraining.convert import from_rest

        return Document(from_rest(obj, document.spelled), document.source, document.node)
    faults = []
    for field in ("apiVersion", "kind"):
        if not (obj.get(field) and isinstance(obj[field], str)):
            miscased = next((key for key in obj if key != field and key.lower() == field.lower()), None)
            mistyped = Fault(miscased or "", f"unknown field; did you mean {field}?")
            faults.append(mistyped if miscased else Fault(field, "is required, as a string"))
    if faults:
        raise Invalid(faults)
    quoting.add_quotes(document)
    return document

"""What a driver says. It runs beside the user's code, so nothing in it is taken on trust."""

import base64
import json
import re
from dataclasses import dataclass, field
from typing import Any, TypeVar

from ebb.core import objects
from ebb.core.objects import Obj

_BAR_FIELDS = ("message", "percent", "elapsedTime", "remainingTimeEstimate", "count")
_MESSAGE_LIMIT = 4096
_MAX_BARS = 10

T = TypeVar("T")


@dataclass(frozen=True)
class File:
    name: str  # below the output directory
    size: int
    sha256: str
    packed: int = 0  # the length of its gzip member in the bundle; 0 if it is not in there

    @staticmethod
    def of(entry: Any) -> "File":
        name, sha256 = _typed(entry, "name", ""), _typed(entry, "sha256", "")
        file = File(name, _typed(entry, "size", 0), sha256, _typed(entry, "packed", 0))
        if {"", ".", ".."} & set(name.split("/")) or not name.isprintable() or len(name) > 1024:
            raise ValueError("a file's name is not a plain relative path")
        if min(file.size, file.packed) < 0 or not re.fullmatch("[0-9a-f]{64}", sha256):
            raise ValueError("a file's size or checksum is impossible")
        return file


@dataclass(frozen=True)
class JournalStatus:
    size: int  # bytes of whole lines in this pod's file
    answered: int  # requests, also those that earlier pods answered
    total: int  # 0 while it is unknown
    remark: str  # for the job's message
    stopping: bool  # the driver was told to stop, and the file will grow no more

    @staticmethod
    def of(entry: Any) -> "JournalStatus":
        size, answered, total = (_typed(entry, key, 0) for key in ("size", "answered", "total"))
        if min(size, answered, total) < 0:
            raise ValueError("a count of its journal is negative")
        remark = objects.clip(_typed(entry, "remark", ""), 512)
        return JournalStatus(size, answered, total, remark, _typed(entry, "stopping", False))


@dataclass(frozen=True)
class Answer:
    is_outcome: bool
    succeeded: bool
    message: str
    cause: str  # of a failure, as a reason for an Event
    bars: list[Obj]
    results: str
    whole: bool  # `results` is the result file itself, and no summary
    files: list[File]  # the result file, then the samples
    samples: bool  # there are some, though a termination message has no room to list them
    published: str  # the OCI artifact that holds the files
    journal: JournalStatus | None = None  # None from a driver that keeps none
    model: Obj = field(default_factory=dict)  # its `revision`, and the digest of its `weights`
    items: bytes = b""  # their scores, packed
    items_size: int = 0  # also where they were too many to send


def parse(data: bytes | str) -> Answer:
    """Raises ValueError for anything but a whole, well-formed answer."""
    try:
        document = json.loads(data)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    state, reason = _typed(document, "state", ""), _typed(document, "reason", "")
    if state != "Running" and (state != "Complete" or reason not in ("Succeeded", "Failed")):
        raise ValueError("it has no known state")
    cause = _typed(document, "cause", "")
    bars: list[Any] = _typed(document, "progressBars", [])
    files: list[Any] = _typed(document, "files", [])
    model: Obj = _typed(document, "model", {})
    return Answer(
        is_outcome=state == "Complete",
        succeeded=state == "Complete" and reason == "Succeeded",
        message=objects.clip(_typed(document, "message", ""), _MESSAGE_LIMIT),
        cause=cause if re.fullmatch("[A-Z][A-Za-z]{1,40}", cause) else "",
        bars=[{key: objects.clip(_typed(b, key, ""), 200) for key in _BAR_FIELDS} for b in bars[-_MAX_BARS:]],
        results=_typed(document, "results", "").encode(errors="replace").decode(),
        whole=not _typed(document, "summarized", False),
        files=[File.of(entry) for entry in files],
        samples=_typed(document, "samples", False),
        published=objects.clip(_typed(document, "published", ""), 512),
        journal=None if document.get("journal") is None else JournalStatus.of(document["journal"]),
        model={key: _typed(model, key, "")[:64] for key in ("revision", "weights") if key in model},
        items=base64.b64decode(_typed(document, "items", "")),
        items_size=_typed(document, "itemsSize", 0),
    )


def termination_report(termination_message: str) -> Answer | None:
    try:
        return parse(termination_message)
    except ValueError:
        return None


def _typed(document: Any, key: str, default: T) -> T:
    if not isinstance(document, dict):
        raise ValueError("it is not a JSON object")
    value = document.get(key)
    if value is None:
        return default
    if type(value) is not type(default) or not isinstance(value, type(default)):
        raise ValueError(f"its {key} has the wrong type")
    return value

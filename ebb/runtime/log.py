"""One JSON line for each invocation that decided something."""

import json
import sys
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime

from ebb.core import objects
from ebb.core.apis import Ref
from ebb.core.objects import Obj
from ebb.core.states import JobState, Phase
from ebb.core.writes import Announce, Event, Upload, Wake, Write


@dataclass(frozen=True)
class Transition:
    job: Obj  # as it was stored by the write
    before: Phase
    after: JobState


@dataclass
class Invocation:
    function: str
    job: Ref | None = None  # None for a sweep
    event_id: str = ""
    traceparent: str = ""
    start: float = field(default_factory=time.time)
    duration: float = 0.0  # seconds
    outcome: str = "ok"  # or: absent, refused, retry, error
    error: str = ""
    calls: int = 0  # to the API server
    conflicts: int = 0
    writes: list[str] = field(default_factory=list)
    turns: list[str] = field(default_factory=list)  # the functions that it woke
    transitions: list[Transition] = field(default_factory=list)
    otlp_endpoint: str | None = None  # None when the settings were not read

    def emit(self) -> None:
        line = {
            "time": datetime.fromtimestamp(self.start, UTC).isoformat(timespec="milliseconds"),
            "function": self.function,
            "job": str(self.job) if self.job else None,
            "event": objects.clip(self.event_id, 128),
            "outcome": self.outcome,
            "error": self.error or None,
            "writes": self.writes,
            "woke": self.turns or None,
            "calls": self.calls,
            "conflicts": self.conflicts or None,
            "ms": round(self.duration * 1000, 1),
        }
        sys.stdout.write(json.dumps(objects.without_nulls(line)) + "\n")  # one call, so lines never mix
        sys.stdout.flush()


def describe(write: Write) -> str:
    """Names only: a write's content may be secret."""
    match write:
        case Event():
            what = write.reason
        case Announce():
            what = write.type
        case Wake():
            what = str(write.ref)
        case Upload():
            what = write.url.rpartition("/")[2]
        case _:
            what = objects.title(write.obj)
    return f"{type(write).__name__} {what}"

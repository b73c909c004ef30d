"""Containers' logs as Ebb keeps them: how two readings add up, and how they are cut to a size."""

import gzip
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ebb.core import objects, well_known, work
from ebb.core.ledger import Ledger
from ebb.core.objects import Obj
from ebb.records import history

CUT = "[ebb: output is cut here]"
LINE = re.compile(r"^(\d{4}-\S+) (.*)", re.MULTILINE)  # the kubelet's: a time of fixed width, and the text
_FAILED_WEIGHT = 16
_EDGE = 512  # bytes beside a cut that may be a part of a word
_SMALLEST = 256  # of a log's share


@dataclass(frozen=True, order=True)
class Log:
    """One container's, over its restarts. They sort in the order in which they began."""

    attempt: int = 0
    created: str = ""  # the pod
    pod: str = ""
    position: int = 0
    container: str = ""
    uid: str = ""  # the pod's
    failed: bool = field(default=False, compare=False)
    text: str = field(default="", compare=False)  # lines that match LINE
    ending: str = field(default="", compare=False)  # the termination message, if the end could not be read
    problem: str = field(default="", compare=False)  # why lines may be missing

    @staticmethod
    def of(pod: Obj, position: int, container: str, ledger: Ledger) -> "Log":
        attempt = _number(work.attempt_of(pod)) or max(ledger.starts + ledger.restarts, 1)
        created = pod["metadata"]["creationTimestamp"]
        return Log(attempt, created, objects.name(pod), position, container, objects.uid(pod))

    @property
    def title(self) -> str:
        return f"{self.pod}/{self.container}"

    @property
    def weight(self) -> int:
        return _FAILED_WEIGHT if self.failed else 1

    def lines(self) -> list[tuple[str, str]]:
        """Times and texts. Those of the ending have no time."""
        lines: list[tuple[str, str]] = LINE.findall(self.text)
        ending = self.ending.removesuffix("\n").split("\n") if self.ending else []
        known = "\n".join(text for _, text in lines[-len(ending) :]) if ending else ""
        overlaps = (n for n in range(len(ending), 0, -1) if known.endswith("\n".join(ending[:n])))
        overlap = next(overlaps, 0) if lines else 0
        is_cut = not overlap and may_be_cut(self.ending)
        return [*lines, *(("", text) for text in [CUT] * is_cut + ending[overlap:])]


_DROPPED = Log(
    failed=True, problem="the logs of some containers were dropped to stay within history-log-limit"
)


def may_be_cut(ending: str) -> bool:
    """The kubelet keeps 80 lines or 2 KiB, and less in a pod with many containers."""
    return ending.count("\n") >= 79 or len(ending) >= 1024


def run_of(pod: Obj, ledger: Ledger) -> int:
    """An earlier release's pods do not say."""
    return _number(objects.annotations(pod).get(well_known.RUN_NUMBER)) or ledger.run - ledger.resetting


def _number(text: str | None) -> int:
    return int(text) if text and text.isdecimal() else 0


def merged(readings: Iterable[Log]) -> list[Log]:
    """One for each container, from readings in the order in which they were made."""
    found: dict[tuple[str, str], Log] = {}
    for new in readings:
        if old := found.get((new.uid, new.container)):
            has_end = new.text or (new.ending and not may_be_cut(new.ending))
            new = replace(
                new,
                failed=old.failed or new.failed,
                text=spliced(old.text, new.text),
                ending=new.ending or ("" if new.text else old.ending),
                problem=new.problem or ("" if has_end else old.problem),
            )
        found[new.uid, new.container] = new
    return sorted(found.values())


def spliced(old: str, new: str) -> str:
    """The new text replaces the time that it covers. The kubelet forgets earlier starts, and rotates."""
    if not (old and new):
        return old or new
    first, last = _time(new), _time(new[new.rfind("\n", 0, -1) + 1 :])
    before = "".join(f"{line[0]}\n" for line in LINE.finditer(old) if line[1] < first)
    return before + new + "".join(f"{line[0]}\n" for line in LINE.finditer(old) if line[1] > last)


def _time(line: str) -> str:
    return line[: line.find(" ")]


def last(data: bytes, size: int) -> bytes:
    """So many bytes from the end, after the time of the line in which they begin."""
    cut = max(len(data) - size, 0)
    start = data.rfind(b"\n", 0, cut) + 1
    body = data.find(b" ", start) + 1
    return data[start:body] + data[max(cut, body) :]


def joined(head: bytes, tail: bytes) -> str:
    """Marks the cut between them. It moves to a line's end if one is near, and else past any halved word."""
    if head and not head.endswith(b"\n"):
        start = head.rfind(b"\n") + 1
        is_long = len(head) - start > 2 * _EDGE
        head, time = head[:-_EDGE] + b"\n" if is_long else head[:start], head[start:]
    else:
        time = head[head.rfind(b"\n", 0, -1) + 1 :]
    mark = (tail or time).partition(b" ")[0] + f" {CUT}\n".encode()
    end = tail.find(b"\n") + 1
    tail = last(tail, len(tail) - tail.find(b" ") - _EDGE) if end > 2 * _EDGE else tail[end:]
    return (head + mark + tail).decode(errors="ignore")


def packed(logs: list[Log], limit: int) -> bytes:
    """At most `limit` bytes, unless that is too little for anything."""
    room = sum(len(log.text.encode()) + len(log.ending) + _SMALLEST for log in logs)
    while True:
        data = gzip.compress(json.dumps(list(map(vars, _fitted(logs, room)))).encode(), 6, mtime=0)
        if len(data) <= limit or not room:
            return data
        room = int(room * 0.95 * limit / len(data))


def _fitted(logs: list[Log], room: int) -> list[Log]:
    """Short logs stay whole, and the others share what is left. If some must go, the latest stay."""
    kept = sorted(logs, key=lambda log: (log.failed, log))[::-1][: room // _SMALLEST]
    room, weights = room - _SMALLEST * len(kept), sum(log.weight for log in kept)
    fitted = [_DROPPED] if len(kept) < len(logs) else []
    for log in sorted(kept, key=lambda log: len(log.text) / log.weight):
        data, share = log.text.encode(), _SMALLEST + room * log.weight // weights
        is_whole = len(data) <= share
        fitted.append(
            log if is_whole else replace(log, text=joined(data[: share // 4], last(data, share * 3 // 4)))
        )
        room, weights = room - max(min(len(data), share) - _SMALLEST, 0), weights - log.weight
    return fitted


def unpacked(data: bytes) -> list[Log]:
    """Raises ValueError."""
    try:
        logs = [Log(**entry) for entry in json.loads(history.inflate(data))]
    except (TypeError, RecursionError) as error:
        raise ValueError(str(error)) from None
    if any(list(map(type, vars(log).values())) != list(map(type, vars(_DROPPED).values())) for log in logs):
        raise ValueError("a field has the wrong type")
    return logs

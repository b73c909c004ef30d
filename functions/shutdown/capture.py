"""Reads many containers' logs within one deadline and one size, and masks them."""

import re
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ebb.core import concurrently, diagnosis, objects
from ebb.core.errors import EbbError, Refused
from ebb.core.objects import Obj, dig
from ebb.core.snapshot import Source
from ebb.kinds.shared import masking
from ebb.kinds.view import View
from ebb.records import logs
from ebb.records.logs import Log

SECONDS, MASKING_SECONDS = 3.0, 1.0
_FOLLOWERS = 8  # each takes a thread until its container ends
_SMALLEST = 4096
_SEARCHED = 2**32  # bytes, once for each form of a Secret: a bundle of certificates has thousands
_LINE = 64  # the kubelet counts a tail in lines. With its time, hardly any is shorter
_LATE = f"its node had not sent it after {SECONDS:.0f} s"
_UNMASKED = "there was no time left to mask it"
_GONE = "its container had been removed"
_UNMASKABLE = "a Secret of its pod has changed or cannot be read, so it cannot be masked"


@dataclass(frozen=True)
class Wanted:
    pod: Obj
    follow: bool = False  # for what it prints as it stops
    was_saved: bool = False  # as it was stopped, or a moment ago


@dataclass
class _Reading:
    """The start and the end of one log. What has arrived at the deadline counts."""

    pod: Obj
    query: dict[str, str | int]
    size: int
    head: bytes = b""
    tail: bytes | bytearray = b""
    is_cut: bool = False
    problem: str = _LATE

    def run(self, source: Source, deadline: float) -> None:
        def chunks(**limit: int) -> Iterator[bytes]:
            opened = source.log(self.pod, self.query | limit, SECONDS + 1)
            self.problem = "" if "follow" in self.query else _LATE  # a followed log need not end in time
            for chunk in opened:
                if time.monotonic() > deadline:
                    raise EbbError(_LATE)
                yield chunk

        try:
            self._append(chunks(limitBytes=self.size))
            if len(self.tail) >= self.size:
                self.head, self.tail, self.is_cut = bytes(self.tail[: self.size // 4]), b"", True
                self._append(chunks(tailLines=self.size // _LINE))
            # For a container that is gone, the kubelet answers 200 and a sentence.
            self.problem = "" if self.tail[:1].isdigit() or not (self.tail or self.is_cut) else _GONE
        except EbbError as error:
            self.problem = _GONE if isinstance(error, Refused) and error.code in (400, 404) else str(error)

    def _append(self, chunks: Iterator[bytes]) -> None:
        data, size = bytearray(), self.size - len(self.head)
        for chunk in chunks:
            data += chunk
            if len(data) > 2 * size:
                data = bytearray(logs.last(bytes(data), size))
            self.tail = data
        self.tail = logs.last(bytes(data), size)

    def text(self, mask: Callable[[str], str]) -> str:
        head, tail = (_masked(bytes(data), mask) for data in (self.head, self.tail))
        if not self.is_cut and self.problem and tail:
            head, tail = tail.removesuffix("\n"), ""
        return logs.joined(head.encode(), tail.encode()) if head else tail


def _masked(data: bytes, mask: Callable[[str], str]) -> str:
    """Without the times, which a short value could match."""
    lines, end = logs.LINE.findall(data.decode(errors="replace")), "\n" * data.endswith(b"\n")
    texts = mask("\n".join(text for _, text in lines) + end).split("\n")
    return "".join(f"{time} {text}\n" for (time, _), text in zip(lines, texts, strict=False))


def read(view: View, wanted: Sequence[Wanted], size: int) -> list[Log]:
    """Failed containers are read first, and get more of the size."""
    started: dict[Log, tuple[Wanted, Obj]] = {}
    for each in wanted:
        for position, status in enumerate(diagnosis.container_statuses(each.pod)):
            if diagnosis.has_log(status):
                log = Log.of(each.pod, position, status["name"], view.ledger)
                started[replace(log, failed=_has_failed(each.pod, status))] = each, status
    masks = {objects.uid(each.pod): masking.for_logs(view, each.pod) for each in wanted}
    size = min(size, _SEARCHED // max([1, *(len(mask.forms) for mask in masks.values() if mask)]))
    weights, followers = sum(log.weight for log in started), 0
    readings: dict[Log, list[_Reading]] = {}
    in_turn = sorted(started, key=lambda log: (not log.failed, log))
    for log in (log for log in in_turn if masks[log.uid]):
        each, status = started[log]
        query: dict[str, str | int] = {"container": log.container, "timestamps": "true"}
        follows = each.follow and diagnosis.is_running(status) and followers < _FOLLOWERS
        followers += follows
        queries = [query | {"follow": "true"} if follows else query]
        queries += [query | {"previous": "true"}] if status.get("restartCount") else []
        share = max(size * log.weight // weights // len(queries), _SMALLEST)
        readings[log] = [_Reading(each.pod, query, share) for query in queries]
    deadline, every = time.monotonic() + SECONDS, [one for some in readings.values() for one in some]
    view.snapshot.reads += len(every)
    concurrently.within(SECONDS, [partial(one.run, view.snapshot.source, deadline) for one in every])
    arrived = {log: list(map(replace, some)) for log, some in readings.items()}  # threads may still run

    def result(log: Log) -> Log:
        each, status = started[log]
        if (mask := masks[log.uid]) and time.monotonic() < deadline + MASKING_SECONDS:
            return _result(log, each, status, arrived[log], mask)
        return replace(log, problem="" if each.was_saved else _UNMASKED if mask else _UNMASKABLE)

    return list(map(result, in_turn))


def _result(
    log: Log, wanted: Wanted, status: Obj, readings: list[_Reading], mask: Callable[[str], str]
) -> Log:
    current, *previous = readings
    text = logs.spliced("".join(each.text(mask) for each in previous), current.text(mask))
    ending = mask(_last_lines(wanted.pod, status)) if current.problem else ""
    # An earlier reading has all but what was printed since, and the kubelet is quick to remove a container.
    is_expected = wanted.was_saved and (current.problem == _GONE or wanted.follow)
    if logs.may_be_cut(ending):
        ending = re.sub(r"^\S{0,512}", "", ending)  # it may be the rest of a URL's login
    elif ending:
        is_expected = True
    return replace(log, text=text, ending=ending, problem="" if is_expected else current.problem)


def _has_failed(pod: Obj, status: Obj) -> bool:
    """The signal that stops a deleted pod does not count."""
    keys = ("lastState",) if objects.is_terminating(pod) else ("state", "lastState")
    return any(dig(status, key, "terminated", "exitCode") for key in keys)


def _last_lines(pod: Obj, status: Obj) -> str:
    """The kubelet puts those of a failed container into the pod's status, which Ebb's finalizer keeps."""
    containers = (*dig(pod, "spec", "initContainers", default=[]), *pod["spec"]["containers"])
    policy = next((c.get("terminationMessagePolicy") for c in containers if c["name"] == status["name"]), "")
    ends = (dig(status, key, "terminated", default={}) for key in ("state", "lastState"))
    messages = (end.get("message") for end in ends if end.get("reason") in ("Error", "OOMKilled"))
    return next(filter(None, messages), "") if policy == "FallbackToLogsOnError" else ""

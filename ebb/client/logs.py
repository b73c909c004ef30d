"""The logs of a run's containers: those that were saved, and live ones through new pods and restarts."""

import itertools
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from ebb.client.jobs import Job
from ebb.client.runs import Run
from ebb.client.watching import MAX_OUTAGE
from ebb.core import apis, diagnosis, objects
from ebb.core.diagnosis import is_running
from ebb.core.errors import Denied, EbbError, Refused, TransientError
from ebb.core.objects import Obj
from ebb.kinds.shared import masking
from ebb.kube.client import path_of
from ebb.records import logs
from ebb.records.logs import Log

_POLL_INTERVAL = 1.0
_GRACE = 5.0  # seconds for which a container that outlives its job is still read


@dataclass(eq=False)
class _Stream:
    log: Log  # with what was saved of it
    mask: Callable[[str], str] = str
    last: str = ""  # the time of the last line that was read
    read_at: Obj | None = None  # the container's status when all of it was last read
    follower: threading.Thread | None = None
    fault: EbbError | None = None

    @property
    def is_followed(self) -> bool:
        return bool(self.follower and self.follower.is_alive())


class Reader:
    """Passes each line to `write`, one call at a time."""

    def __init__(
        self,
        run: Run,
        write: Callable[[Log, str], object],
        container: str | None = None,
        attempt: int | None = None,
    ) -> None:
        self._run, self._job, self._client = run, run.job, run.cluster.client
        self._write, self._container, self._attempt = write, container, attempt
        self._writing = threading.Lock()
        self._is_closed = False
        self._streams: dict[tuple[str, str], _Stream] = {}
        self._faults: dict[str, None] = {}

    def read(self, tail: int | None = None, follow: bool = False) -> None:
        """Raises EbbError at the end, if something could not be read."""
        found = {} if self._run.is_deleted else self._started(self._job)
        for stream in sorted([*found, *self._saved()], key=lambda stream: stream.log):
            self._copy(stream, found.get(stream, {}), tail)
        if follow and self._run.is_current and (self._attempt or self._job.attempt) >= self._job.attempt:
            self._follow()
        faulty = (each for each in self._streams.values() if each.fault)
        if faults := [*self._faults, *(f"the log of {s.log.title} is incomplete: {s.fault}" for s in faulty)]:
            raise EbbError("\n".join(faults))
        if not self._streams:
            if not (self._run.is_current or self._container or self._attempt):
                raise self._run.lack("logs")
            what = f"container {self._container}" if self._container else "container"
            when = f" in attempt {self._attempt}" if self._attempt else ""
            see = f"; see `{self._job.command('why', self._run.cluster)}`" if self._run.is_current else ""
            raise EbbError(f"{self._run.name} has no {what} with a log{when}{see}")

    def _is_wanted(self, log: Log) -> bool:
        is_named = not self._container or log.container in (self._container, f"step-{self._container}")
        return is_named and self._attempt in (None, log.attempt)

    def _saved(self) -> list[_Stream]:
        """Gives those that are new. The others take in what was saved of them."""
        stored, readings, new = self._run.stored(), [], []
        try:
            bundles = stored.logs()
        except Denied as error:
            self._run.cluster.warn(f"saved logs are left out: {error}")
            return []
        for bundle in bundles:
            try:
                readings += logs.unpacked(stored.unbundled(bundle))
            except (EbbError, ValueError) as error:
                self._faults[f"the saved logs {objects.name(bundle.obj)} cannot be read: {error}"] = None
        for log in logs.merged(readings):
            if not log.uid:
                self._run.cluster.warn(log.problem)
            elif stream := self._streams.get((log.uid, log.container)):
                stream.log = log
            elif self._is_wanted(log):
                new.append(self._streams.setdefault((log.uid, log.container), _Stream(log)))
        return new

    def _started(self, job: Job) -> dict[_Stream, Obj]:
        """Each container that has a log, with its status."""
        view, found = job.view(self._client), {}
        for pod in (pod for pod in view.pods if logs.run_of(pod, view.ledger) == self._run.number):
            for position, status in enumerate(diagnosis.container_statuses(pod)):
                log = Log.of(pod, position, status["name"], view.ledger)
                if diagnosis.has_log(status) and self._is_wanted(log):
                    if (key := (log.uid, log.container)) not in self._streams:
                        self._streams[key] = _Stream(log, masking.masker(view, pod))
                    found[self._streams[key]] = status
        return dict(sorted(found.items(), key=lambda item: item[0].log))

    def _follow(self) -> None:
        found: dict[_Stream, Obj] = {}
        last_answer = time.monotonic()
        while not self._is_closed and not self._has_lasting_fault():
            try:
                latest = self._client.get(self._job.ref)
                if latest is None or objects.uid(latest) != objects.uid(self._job.obj):
                    break
                found = self._started(Job(latest))
            except TransientError:
                if time.monotonic() - last_answer > MAX_OUTAGE:
                    raise
            else:
                for stream, status in found.items():
                    self._keep_up(stream, status)
                if Job(latest).phase.is_final:
                    break
                last_answer = time.monotonic()
            time.sleep(_POLL_INTERVAL)
        self._finish(found)

    def _finish(self, found: dict[_Stream, Obj]) -> None:
        deadline = time.monotonic() + _GRACE
        for stream in self._streams.values():
            status = found.get(stream, {})
            if stream.follower:  # a log that has an end is read to it, however slow the reader
                stream.follower.join(max(deadline - time.monotonic(), 0) if is_running(status) else None)
            if status and status != stream.read_at and not (self._is_closed or stream.is_followed):
                self._copy(stream, status)
        for stream in self._saved():  # pods that came and went between two looks
            self._copy(stream, {})
        with self._writing:  # no thread may write after this returns
            self._is_closed = True

    def _has_lasting_fault(self) -> bool:
        return any(
            stream.fault and not isinstance(stream.fault, TransientError) for stream in self._streams.values()
        )

    def _keep_up(self, stream: _Stream, status: Obj) -> None:
        if stream.is_followed:
            return
        if is_running(status):
            stream.follower = threading.Thread(target=self._follow_one, args=(stream, status), daemon=True)
            stream.follower.start()
        elif stream.read_at != status:
            self._copy(stream, status)  # in turn, so that steps keep their order

    def _follow_one(self, stream: _Stream, status: Obj) -> None:
        try:
            self._copy(stream, status, follow=True)
        except BrokenPipeError:
            self._is_closed = True

    def _copy(self, stream: _Stream, status: Obj, tail: int | None = None, follow: bool = False) -> None:
        """Without a status the pod is gone. What was saved fills in where the kubelet's log begins later."""
        try:
            live = self._new_lines(stream, tail, follow) if status else iter(())
            is_first = not stream.last and stream.read_at is None
            first = list(itertools.islice(live, 1))
            saved = stream.log.lines() if is_first and not (first and tail is not None) else []
            earlier = [line for line in saved if not first or "" < line[0] < first[0][0]]
            for _, line in itertools.chain(earlier[-(tail or 0) :], first, live):
                with self._writing:
                    if self._is_closed:
                        return
                    if tail != 0:
                        self._write(stream.log, line)
            stream.last = stream.last or max((time for time, _ in earlier), default="")
            if is_first and stream.log.problem and not first:
                self._run.cluster.warn(f"{stream.log.title} was not saved whole: {stream.log.problem}")
            stream.read_at, stream.fault = status, None
        except EbbError as error:
            if stream.log.text and not stream.last and stream.read_at is None:
                self._copy(stream, {}, tail)  # its node does not answer
            stream.fault = error

    def _new_lines(self, stream: _Stream, tail: int | None, follow: bool) -> Iterator[tuple[str, str]]:
        """The kubelet keeps the logs of two starts, and knows of a restart before the pod's status does.

        The current one is opened first, so a restart between the two requests can only repeat lines.
        """
        query: dict[str, str | int] = {"container": stream.log.container, "timestamps": "true"}
        if stream.last:
            query["sinceTime"] = stream.last
        if tail is not None:
            query["tailLines"] = tail or 1  # even for none, since its time is where following begins
        current = self._open(stream.log, query | {"follow": str(follow).lower()})
        if current is None:
            return
        for lines in (self._open(stream.log, query | {"previous": "true"}) or (), current):
            printed = stream.last
            for data in lines:
                timestamp, _, line = data.decode(errors="replace").partition(" ")
                if timestamp[:1].isdigit() and timestamp > printed:
                    stream.last = max(stream.last, timestamp)
                    yield timestamp, stream.mask(f"\n{line}\n")[1:-1]  # a whole line, so nothing is cut

    def _open(self, log: Log, query: dict[str, str | int]) -> Iterable[bytes] | None:
        try:
            return self._client.stream(
                path_of(self._job.ref._replace(api=apis.POD, name=log.pod), "log"), query
            )
        except Refused as error:
            if error.code in (400, 404):  # there is no such log, or it has gone
                return None
            raise

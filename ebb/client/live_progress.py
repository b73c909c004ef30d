"""Progress that no status has yet: an evaluation's from its driver, and a training's from its log."""

import math
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from ebb.client.jobs import Job, Progress
from ebb.client.training_log import TrainingLog
from ebb.core import apis, diagnosis, objects, work
from ebb.core.errors import EbbError
from ebb.core.objects import Obj
from ebb.core.states import Phase
from ebb.kinds.modeltraining import taskrun
from ebb.kinds.shared import masking, pods, sidecars
from ebb.kinds.shared.kubeflow.model import INDEX_LABEL, ROLE_LABEL
from ebb.kinds.trainjob import lowering
from ebb.kinds.view import View
from ebb.kube.client import Client
from ebb.records.driver_client import Line

TICK = 0.25  # seconds between two readings, however many jobs there are
_FASTEST, _SLOWEST = 1.0, 60.0  # seconds between two of one job
_MAX_DRIVERS = _MAX_THREADS = 4
_TAIL = 100  # lines. A runtime ends one at 16 KiB, if the program does not
_MAX_READ, _MAX_PARSED = 2**21, 2**17
_TRAINER_STEP = taskrun.container_name(taskrun.TRAINER)


def leaders(view: View) -> list[Obj]:
    """The launcher or the master. A job that has neither is led by the first pod of one of its steps."""
    live = [pod for pod in view.pods if not (work.has_ended(pod) or objects.is_terminating(pod))]

    def has(pod: Obj, *keys: str) -> set[str]:
        return {value for key, value in objects.labels(pod).items() if key in keys}

    first = [pod for pod in live if has(pod, pods.INDEX_LABEL, lowering.INDEX_LABEL, INDEX_LABEL) <= {"0"}]
    named = [pod for pod in first if has(pod, ROLE_LABEL, pods.STEP_LABEL) & {"launcher", "master"}]
    likely = sorted(named or first, key=objects.name)
    # An elastic job's rendezvous may make any pod rank 0. The likeliest still gets every second turn.
    others = [pod for pod in live if pod not in likely] if "elasticPolicy" in view.spec else []
    return [pod for other in others for pod in (*likely, other)] or likely


class _Log:
    """Each reading asks only for what is new."""

    def __init__(self, client: Client, view: View, pod: Obj) -> None:
        self._client, self._pod, self._mask = client, pod, masking.masker(view, pod)
        is_stepped = view.kind.api == apis.MODELTRAINING
        self._container = _TRAINER_STEP if is_stepped else sidecars.program(view, pod)[0]
        self._parsed, self._read_at = TrainingLog(), 0.0

    def _start(self, pod: Obj | None) -> tuple[str, int] | None:
        """Which start of the container is running, if any."""
        for status in diagnosis.container_statuses(pod or {}):
            if pod and status["name"] == self._container and diagnosis.is_running(status):
                return objects.uid(pod), status.get("restartCount", 0)
        return None

    def is_current(self) -> bool:
        return self._start(self._client.get(apis.ref_of(self._pod))) == self._start(self._pod)

    def read(self) -> Progress | None:
        if not self._start(self._pod):
            return None
        now = time.monotonic()
        query: dict[str, str | int] = {
            "container": self._container,
            "tailLines": _TAIL,
            "limitBytes": _MAX_READ,
        }
        if self._read_at:
            query["sinceSeconds"] = math.ceil(now - self._read_at) + 1
        self._parsed.feed(b"".join(self._client.log(self._pod, query, silence=10))[-_MAX_PARSED:])
        self._read_at, found = now, self._parsed.progress
        return found and found._replace(title=self._mask(found.title))


class _Training:
    """Tries the leaders in turn, and stays with the first that shows work under way."""

    def __init__(self, client: Client) -> None:
        self._client, self._tries = client, 0
        self._log: _Log | None = None

    def __call__(self, job: Job) -> Progress | None:
        log = self._log if self._log and self._log.is_current() else self._next(job)
        progress = log.read() if log else None
        # Every rank has a full bar from loading the model.
        self._log = log if progress and (progress.percent != 100 or progress.loss) else None
        return progress

    def _next(self, job: Job) -> _Log | None:
        view, self._tries = job.view(self._client), self._tries + 1
        found = leaders(view)
        return _Log(self._client, view, found[(self._tries - 1) % len(found)]) if found else None


@dataclass
class _Source:
    read: Callable[[Job], Progress | None]
    began: float
    progress: Progress | None = None
    due: float = 0.0
    misses: int = 0

    def ask(self, job: Job) -> None:
        """Less often the longer the job runs, and the longer it has had nothing to show."""
        try:
            self.progress = self.read(job)
            self.misses = 0 if self.progress else self.misses + 1
        except EbbError:
            self.progress, self.misses = None, self.misses + 16
        now = time.monotonic()
        self.due = now + min(max(_FASTEST, (now - self.began) / 120, self.misses / 4), _SLOWEST)


class LiveProgress:
    """Reads in the background, with the user's rights: without them a job has only its status."""

    def __init__(self, client: Client, ask_drivers: bool = False) -> None:
        self._client, self._max_drivers = client, _MAX_DRIVERS if ask_drivers else 0
        self._sources: dict[tuple[str, int, int], _Source] = {}
        self._due = 0.0

    def of(self, job: Job) -> Progress | None:
        source = self._sources.get(_key(job)) if _is_live(job) else None
        return source.progress if source else None

    def refresh(self, jobs: Iterable[Job]) -> list[Job]:
        """Starts the one reading that is most overdue. Gives the jobs that are being read."""
        running = [job for job in jobs if _is_live(job)]
        drivers = [job for job in running if job.ref.api == apis.LMEVALJOB][: self._max_drivers]
        trainings = [job for job in running if job.ref.api != apis.LMEVALJOB and not job.progress]
        wanted, now = {_key(job): job for job in (*drivers, *trainings)}, time.monotonic()
        self._sources = {key: self._sources.get(key) or self._source(job) for key, job in wanted.items()}
        busy = sum(source.due == math.inf for source in self._sources.values())
        key = min(wanted, key=lambda key: self._sources[key].due, default=None)
        if key and now >= max(self._due, self._sources[key].due) and busy < _MAX_THREADS:
            self._sources[key].due, self._due = math.inf, now + TICK
            threading.Thread(target=self._sources[key].ask, args=(wanted[key],), daemon=True).start()
        return list(wanted.values())

    def _source(self, job: Job) -> _Source:
        read = self._ask_driver if job.ref.api == apis.LMEVALJOB else _Training(self._client)
        return _Source(read, time.monotonic())

    def _ask_driver(self, job: Job) -> Progress | None:
        view = job.view(self._client)
        own = view.pods if view.ledger.shards <= 1 else []  # only the status sums up the shards
        bars = [bar for pod in own for bar in Line(pod, self._client.exec).status().bars]
        return Progress.of(bars[-1]) if bars else None


def _is_live(job: Job) -> bool:
    return job.phase is Phase.RUNNING and not job.silence


def _key(job: Job) -> tuple[str, int, int]:
    return objects.uid(job.obj), job.alone.ledger.run, job.attempt

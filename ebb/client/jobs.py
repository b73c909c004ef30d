"""A job of any kind as it was read: its state, and how it is read again and patched."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from functools import cached_property
from typing import NamedTuple

from ebb import kinds
from ebb.client.as_user import optional
from ebb.client.cluster import Cluster
from ebb.client.durations import brief
from ebb.core import apis, diagnosis, objects, well_known
from ebb.core.apis import Ref
from ebb.core.errors import Conflict, Denied, EbbError, NotFound
from ebb.core.objects import Obj, dig
from ebb.core.snapshot import Fixed, Snapshot, Source
from ebb.core.states import JobState, Phase
from ebb.kinds.view import View
from ebb.kube.client import Client
from ebb.lifecycle import after, attempts, queueing, runs
from ebb.records.only_copy import OnlyCopy

ATTEMPTS = 20
_BARE_COMMAND = re.compile(r"`ebb (resume|rerun|rerun --resume|logs|results|cancel)`")


class Progress(NamedTuple):
    percent: int | None  # None while the total is unknown
    steps: str = ""  # such as 5/10
    remaining: str = ""
    title: str = ""
    loss: str = ""

    @staticmethod
    def of(bar: Obj) -> "Progress":
        """From a bar as the driver parses it."""
        percent = re.match(r"\d{1,3}", bar["percent"])
        remaining = bar["remainingTimeEstimate"] if bar["remainingTimeEstimate"].strip("0:?") else ""
        return Progress(int(percent[0]) if percent else 0, bar["count"], remaining, bar["message"])


@dataclass(frozen=True)
class Job:
    obj: Obj
    # Of its run's record, for a job that `listing` did not fetch: `obj` then has no results.
    facts: Obj | None = field(default=None, compare=False)
    is_restored: bool = field(default=False, compare=False)

    def __reduce__(self) -> tuple[object, ...]:
        """Without what is cached."""
        return Job, (self.obj, self.facts, self.is_restored)

    @cached_property
    def ref(self) -> Ref:
        return apis.ref_of(self.obj)

    @property
    def title(self) -> str:
        return f"{self.ref.api.kind.lower()}/{self.ref.name}"

    @property
    def age(self) -> timedelta:
        return datetime.now(UTC) - objects.parse_time(self.obj["metadata"]["creationTimestamp"])

    @property
    def queue(self) -> str:
        return objects.labels(self.obj).get(well_known.QUEUE, "")

    @property
    def is_queued(self) -> bool:
        return bool(self.queue) or queueing.owns_suspend(self.alone)

    @cached_property
    def only_copy(self) -> OnlyCopy | None:
        return OnlyCopy.of(self.obj)

    @property
    def files_warning(self) -> str:
        """Empty unless its files are lost, or its pod has their only copy."""
        return self.only_copy.warning(self.obj) if self.only_copy else ""

    def is_marked(self, annotation: str) -> bool:
        return well_known.is_set(objects.annotations(self.obj).get(annotation))

    @cached_property
    def alone(self) -> View:
        """A view of the job and nothing else."""
        return View(kinds.load(self.ref.api), self.obj, Snapshot(Fixed(), datetime.now(UTC)))

    def view(self, source: Source, now: datetime | None = None) -> View:
        return View(self.alone.kind, self.obj, Snapshot(source, now or datetime.now(UTC)))

    def restored(self, source: Source) -> "Job":
        """As the functions see it, after a restore, or a wipe or rollback of its annotations."""
        if not self.is_restored:
            with suppress(Denied):
                return Job(runs.recovered(self.view(source), thorough=True).job, is_restored=True)
        return self

    @cached_property
    def state(self) -> JobState:
        """What its status says, unless that is the outcome of a run which is being replaced."""
        if self.alone.ledger.resetting or runs.wants_rerun(self.alone):
            return JobState(Phase.NEW, "Rerun", "a new run was asked for")
        stored = self.alone.stored
        # Upstream's states have one word for both.
        if stored.phase is Phase.SUSPENDED and self.is_queued and not self.is_marked(well_known.PAUSE):
            return replace(stored, phase=Phase.QUEUED, remedy="")
        return stored

    @property
    def phase(self) -> Phase:
        return self.state.phase

    @property
    def attempt(self) -> int:
        """The latest of this run, or the one that follows a disruption. 0 before the first."""
        ledger = self.alone.ledger
        is_due = not self.phase.is_final and attempts.retrying(self.alone, ledger)
        return 0 if self.state.reason == "Rerun" else ledger.starts + ledger.restarts + bool(is_due)

    @property
    def disruption(self) -> Obj | None:
        """The latest of this run: its `reason`, `message` and `time`, and the `attempt` that it ended."""
        found = self.alone.ledger.disruption if self.attempt else {}
        return found | {"attempt": int(found["attempt"])} if found.get("attempt", "").isdecimal() else None

    @property
    def silence(self) -> str:
        """Empty unless it is held up by a node that has stopped answering."""
        node = self.alone.ledger.silent
        return f"node {node} does not answer" if node and not self.phase.is_final else ""

    def has_never_run(self, source: Source) -> bool:
        """Whether nothing would be lost with it: no container of it has ever started."""
        view = self.view(source)
        ledger = view.ledger
        if ledger.run > 1 or ledger.origins or ledger.done or self.attempt > 1 or not view.is_managed:
            return False
        if not ledger.starts:  # one that another operator ran has none either
            is_unjudged = not self.phase.is_final or bool(ledger.cause)
            return is_unjudged and not self.phase.is_underway and not view.all_work
        is_starting = bool(ledger.since) and self.phase is Phase.STARTING
        return is_starting and not any(map(diagnosis.has_started, view.pods))

    @property
    def progress(self) -> Progress | None:
        if self.phase is not Phase.RUNNING:
            return None
        if bars := dig(self.obj, "status", "progressBars"):
            return Progress.of(bars[-1])
        trainer = dig(self.obj, "status", "trainerStatus", default={})
        if "progressPercentage" in trainer:
            seconds = trainer.get("estimatedRemainingSeconds")
            remaining = brief(timedelta(seconds=seconds)) if seconds else ""
            return Progress(trainer["progressPercentage"], remaining=remaining)
        return None

    def command(self, verb: str, cluster: Cluster) -> str:
        """The command line that does `verb` to this job."""
        return cluster.command(self.ref.namespace, *verb.split(), self.title)

    def advice(self, remedy: str, cluster: Cluster) -> str:
        """The remedy, with its commands made ready to paste."""
        return _BARE_COMMAND.sub(lambda match: f"`{self.command(match[1], cluster)}`", remedy)


def sequence(obj: Obj) -> int:
    """Orders objects of one kind that were made in the same second."""
    return int(version) if (version := objects.version(obj)).isdecimal() else 0


def order(job: Job) -> tuple[str, str, str]:
    return job.ref.namespace, job.obj["metadata"]["creationTimestamp"], job.title


def depth(client: Client, job: Obj, others: Mapping[Ref, Obj] | None = None) -> int:
    """A key that sorts each job after those that it waits for. `others` stand in for what the cluster has."""
    return len(after.upstream(job, lambda ref: (others or {}).get(ref) or optional(lambda: client.get(ref))))


def latest(client: Client, job: Job) -> Job:
    """This very job as it is now, and not a later one of its name."""
    found = client.get(job.ref)
    if found is None or objects.uid(found) != objects.uid(job.obj):
        raise NotFound(f"{job.title} was deleted") from None
    return Job(found).restored(client)


def change(client: Client, job: Job, patch_for: Callable[[Job], Obj | None]) -> tuple[Job, bool]:
    """Patch the job as it is at that moment. Returns the job afterwards, and whether it needed the patch."""
    for _ in range(ATTEMPTS):
        patch = patch_for(job)
        if not patch:
            return job, False
        as_read = patch.get("metadata", {}) | {"resourceVersion": objects.version(job.obj)}
        try:
            return Job(client.patch(job.ref, patch | {"metadata": as_read})), True
        except Conflict:
            job = latest(client, job)
    raise EbbError(f"{job.title} keeps changing; try again")

"""Waiting for jobs to reach a state."""

import math
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import replace

from ebb.client import causes
from ebb.client.cluster import Cluster
from ebb.client.jobs import Job, Progress
from ebb.client.live_progress import TICK, LiveProgress
from ebb.client.watching import Change, Scope, Watch
from ebb.core import objects, remedies
from ebb.core.apis import Api
from ebb.core.errors import EbbError
from ebb.core.states import JobState, Phase
from ebb.lifecycle import attempts, runs, specs

SUCCEEDED, FINISHED = "succeeded", "finished"
GOALS = [*(phase.lower() for phase in Phase if phase is not Phase.NEW), FINISHED]
_MIN_PAUSE, _MAX_PAUSE = 3.0, 15.0  # seconds between diagnoses of a job that does not move


class Followed:
    def __init__(self, cluster: Cluster, job: Job, goal: str) -> None:
        self._cluster, self._first, self._goal = cluster, job, goal
        self.job = job
        self.is_deleted = self.is_done = False
        self.changed = self.diagnosed = time.monotonic()
        self.cause: JobState | None = None
        self.live: Progress | None = None

    @property
    def was_edited(self) -> bool:
        return specs.fixed(self.job.alone) != specs.fixed(self._first.alone)

    @property
    def is_outdated(self) -> bool:
        """Whether its outcome is that of an earlier spec."""
        return self.job.phase.is_final and runs.is_outdated(self.job.alone)

    @property
    def has_arrived(self) -> bool:
        phase = self.job.phase
        if self._goal == SUCCEEDED:
            return phase is Phase.SUCCEEDED and not self.is_outdated
        accepted = {
            FINISHED: phase.is_final,
            "starting": phase.is_underway or phase is Phase.SUCCEEDED,
            "running": phase in (Phase.RUNNING, Phase.SUCCEEDED),
        }
        return not self.is_deleted and accepted.get(self._goal, phase.lower() == self._goal)

    @property
    def is_moving_files(self) -> bool:
        return bool(self.job.only_copy and self.job.only_copy.is_moving)

    def status(self) -> tuple[JobState, Progress | None]:
        """The state has a remedy only where the user has to act."""
        job, state = self.job, self.cause or self.job.state
        if self.is_moving_files:
            state = JobState(Phase.RUNNING, message=job.files_warning)
        if job.silence:
            state = replace(
                state, message=job.silence, remedy=remedies.remedy("NodeUnreachable"), trouble=True
            )
        needs_user = state.trouble or state.phase is Phase.SUSPENDED
        state = replace(state, remedy=job.advice(state.remedy, self._cluster) if needs_user else "")
        message = self.live.title if self.live and self.live.title and not state.trouble else state.message
        if state.phase.is_underway and (remark := attempts.remark(job.alone.ledger)) not in message:
            message = "; ".join(filter(None, (message, remark)))
        return replace(state, message=message), self.live or job.progress

    def update(self, change: Change) -> None:
        job = change.job.restored(self._cluster.client) if change.job.phase.is_final else change.job
        if job.state != self.job.state or job.alone.spec != self.job.alone.spec:
            self.cause, self.changed, self.diagnosed = None, time.monotonic(), time.monotonic()
        self.job, self.is_deleted = job, change.deleted and not job.phase.is_final
        is_there = job.phase.is_final or self.has_arrived
        self.is_done = change.deleted or (is_there and not self.is_moving_files)


def follow(
    cluster: Cluster,
    jobs: Sequence[Job],
    goal: str,
    timeout: float | None,
    on_tick: Callable[[list[Followed]], None],
    live: LiveProgress | None = None,
) -> list[Followed]:
    """Until each job has reached `goal`, finished or been deleted. After a time-out, some are not done."""
    deadline = math.inf if timeout is None else time.monotonic() + timeout
    by_uid = {objects.uid(job.obj): Followed(cluster, job, goal) for job in jobs}
    followed = list(by_uid.values())
    with closing(Watch(cluster.client, _scopes(jobs), jobs, only_known=True)) as watch:
        changes = watch.next(0)
        for uid in by_uid.keys() - {objects.uid(change.job.obj) for change in changes}:
            by_uid[uid].is_deleted = by_uid[uid].is_done = True
        while True:
            for change in changes:
                if (entry := by_uid.get(objects.uid(change.job.obj))) and not entry.is_done:
                    entry.update(change)
            if all(entry.is_done for entry in followed) or time.monotonic() >= deadline:
                return followed
            _diagnose_one(cluster, followed)
            if live:
                live.refresh(entry.job for entry in followed if not entry.is_done)
                for entry in followed:
                    entry.live = live.of(entry.job)
            on_tick(followed)
            changes = watch.next(TICK)


def _scopes(jobs: Sequence[Job]) -> list[Scope]:
    names: dict[tuple[Api, str], list[str]] = defaultdict(list)
    for job in jobs:
        names[job.ref.api, job.ref.namespace].append(job.ref.name)
    return [Scope(*place, name=found[0] if len(found) == 1 else "") for place, found in names.items()]


def _diagnose_one(cluster: Cluster, followed: Sequence[Followed]) -> None:
    """Some causes reach no status. One job at a time, so that a long file does not load the API server."""
    now = time.monotonic()
    idle = [entry for entry in followed if not entry.is_done and entry.job.phase is not Phase.RUNNING]
    entry = min(idle, key=lambda entry: entry.diagnosed, default=None)
    if entry and now - entry.diagnosed >= min(max(entry.diagnosed - entry.changed, _MIN_PAUSE), _MAX_PAUSE):
        entry.diagnosed = now
        with suppress(EbbError):
            cause = causes.explain(cluster.client, entry.job).state
            entry.cause = cause if cause.trouble or cause.phase is entry.job.phase else None

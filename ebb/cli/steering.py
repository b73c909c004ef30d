"""The patches behind suspend, resume, cancel and rerun. None means that the job is that way already."""

import uuid
from collections.abc import Callable, Sequence

from ebb import marks, objects, queueing
from ebb.cli import jobs, terminal
from ebb.cli.jobs import Job
from ebb.cli.options import Cluster
from ebb.errors import EbbError
from ebb.objects import Obj


def steer(
    cluster: Cluster, chosen: Sequence[Job], patch_for: Callable[[Job], Obj | None], done: str, needless: str
) -> list[Job]:
    """One job that cannot be changed does not keep the others from it."""
    steered, failures = [], []
    for job in chosen:
        try:
            latest, changed = jobs.change(cluster.client, job, patch_for)
        except EbbError as error:
            failures.append(str(error))
        else:
            terminal.say(f"{job.title} {done if changed else needless}")
            steered.append(latest)
    if failures:
        raise EbbError("\n".join(failures))
    return steered


def suspension(job: Job) -> Obj | None:
    _require_unfinished(job)
    if _is_marked(job, marks.PAUSE) or _is_flagged(job):
        return None
    # Where Kueue has the say over the flag, admission would turn it off again.
    return _annotations({marks.PAUSE: "true"}) if queueing.owns_suspend(job.alone) else _flag(job, True)


def resumption(job: Job) -> Obj | None:
    _require_unfinished(job)
    unpause = _annotations({marks.PAUSE: None}) if _is_marked(job, marks.PAUSE) else {}
    return unpause | (_flag(job, False) if _is_flagged(job) else {}) or None


def cancellation(job: Job) -> Obj | None:
    if job.phase.is_final or _is_marked(job, marks.CANCEL):
        return None
    return _annotations({marks.CANCEL: "true"})


def new_run(job: Job) -> Obj:
    if not job.phase.is_final:
        raise EbbError(f"{job.title} has not finished (it is {job.phase}); wait for it, or cancel it first")
    asked = _annotations({marks.RERUN: uuid.uuid4().hex[:12], marks.CANCEL: None, marks.PAUSE: None})
    return asked | (_flag(job, False) if _is_flagged(job) else {})


def _require_unfinished(job: Job) -> None:
    if job.phase.is_final:
        raise EbbError(f"{job.title} has finished ({job.phase}); `ebb rerun` runs it again")


def _is_marked(job: Job, annotation: str) -> bool:
    return marks.is_set(objects.annotations(job.obj).get(annotation))


def _is_flagged(job: Job) -> bool:
    return job.alone.kind.suspended(job.obj) and not queueing.owns_suspend(job.alone)


def _annotations(values: Obj) -> Obj:
    return {"metadata": {"annotations": values}}


def _flag(job: Job, value: bool) -> Obj:
    *parents, last = "spec", *job.alone.kind.suspend_path
    patch: Obj = {last: value}
    for key in reversed(parents):
        patch = {key: patch}
    return patch

"""The patches behind suspend, resume, cancel and rerun. None means that the job is that way already."""

import uuid
from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ebb.client import jobs
from ebb.client.as_user import AsUser, optional
from ebb.client.jobs import Job
from ebb.core import quantities, well_known
from ebb.core.errors import EbbError
from ebb.core.objects import Obj
from ebb.kinds.lmevaljob import pod_patch, policy
from ebb.kube.client import Client
from ebb.lifecycle import queueing, resuming

Patcher = Callable[[Job, bool], Obj | None]  # given the job, and whether it goes through a queue
_LEAST_MEMORY = 2**24  # less is a slip, such as 16 or 512m


def patch_each(client: Client, chosen: Sequence[Job], patch_for: Patcher) -> Iterator[tuple[Job, bool]]:
    """Yields each job, and whether it needed the patch. Failures are raised together after the last job."""
    failures = []
    for job in chosen:
        try:
            yield jobs.change(client, job, lambda latest: patch_for(latest, _is_queued(client, latest)))
        except EbbError as error:
            failures.append(str(error))
    if failures:
        raise EbbError("\n".join(failures))


def rerun_each(client: Client, chosen: Sequence[Job], patch_for: Patcher) -> Iterator[tuple[Job, bool]]:
    # A job must not see the previous outcome of one that it waits for.
    ordered = sorted(chosen, key=lambda job: jobs.depth(client, job.obj))
    return patch_each(client, ordered, patch_for)


def rerun_patcher(resume: bool, memory: str | None, batch_size: str | None) -> Patcher:
    if (memory or batch_size) and not resume:
        raise EbbError("--memory and --batch-size go with --resume; for a clean run, edit the job")
    try:
        is_enough = memory is None or quantities.parse(memory) >= _LEAST_MEMORY
    except ValueError:
        is_enough = False
    if not is_enough:
        raise EbbError("--memory must be an amount of memory such as 512Mi or 16Gi")
    if batch_size is not None and not policy.BATCH_SIZE.fullmatch(batch_size):
        raise EbbError("--batch-size must be a number, auto or auto:N")
    return partial(resumed_run, memory=memory, batch_size=batch_size) if resume else new_run


def suspension(job: Job, queued: bool) -> Obj | None:
    _require_unfinished(job)
    if job.is_marked(well_known.PAUSE) or _is_flagged(job, queued):
        return None
    # Where Kueue controls the flag, admission would turn it off again.
    return _annotations({well_known.PAUSE: "true"}) if queued else _flag(job, True)


def resumption(job: Job, queued: bool) -> Obj | None:
    _require_unfinished(job)
    unpause = _annotations({well_known.PAUSE: None}) if job.is_marked(well_known.PAUSE) else {}
    return unpause | (_flag(job, False) if _is_flagged(job, queued) else {}) or None


def cancellation(job: Job, queued: bool) -> Obj | None:
    if job.phase.is_final or job.is_marked(well_known.CANCEL):
        return None
    return _annotations({well_known.CANCEL: "true"})


def new_run(job: Job, queued: bool) -> Obj:
    if not job.phase.is_final and job.is_marked(well_known.CANCEL):
        raise still_cancelling(job)
    if not job.phase.is_final:
        raise EbbError(f"{job.title} has not finished (it is {job.phase}); wait for it, or cancel it first")
    return rerun_request() | (_flag(job, False) if _is_flagged(job, queued) else {})


def resumed_run(job: Job, queued: bool, memory: str | None = None, batch_size: str | None = None) -> Obj:
    """One patch, since the edit by itself would start a clean run."""
    spec: Obj = new_run(job, queued).get("spec", {})
    if obstacle := resuming.obstacle(job.alone):
        raise EbbError(f"{job.title} cannot be resumed: {obstacle}; `ebb rerun` starts it clean")
    if memory and pod_patch.sets_memory(job.alone):
        raise EbbError(
            f"--memory would have no effect, since the {well_known.POD_PATCH} of {job.title} sets it"
        )
    if memory:
        spec["pod"] = {
            "container": {"resources": {key: {"memory": memory} for key in ("requests", "limits")}}
        }
    if batch_size:
        spec["batchSize"] = batch_size
    return rerun_request(resuming.RESUME) | ({"spec": spec} if spec else {})


def rerun_request(prefix: str = "") -> Obj:
    token = prefix + uuid.uuid4().hex[:12]
    return _annotations({well_known.RERUN: token, well_known.CANCEL: None, well_known.PAUSE: None})


def still_cancelling(job: Job) -> EbbError:
    return EbbError(f"{job.title} is still being cancelled; `ebb wait --for finished` waits for that")


def _require_unfinished(job: Job) -> None:
    if job.phase.is_final:
        raise EbbError(f"{job.title} has finished ({job.phase}); `ebb rerun` runs it again")


def _is_queued(client: Client, job: Job) -> bool:
    """A namespace's default queue takes a job that names none."""
    view = job.view(AsUser(client))
    return job.is_queued or bool(optional(lambda: queueing.owns_suspend(view)))


def _is_flagged(job: Job, queued: bool) -> bool:
    return job.alone.is_suspended and not queued


def _annotations(values: Obj) -> Obj:
    return {"metadata": {"annotations": values}}


def _flag(job: Job, value: bool) -> Obj:
    *parents, last = "spec", *job.alone.kind.spec_rules.suspend_path
    patch: Obj = {last: value}
    for key in reversed(parents):
        patch = {key: patch}
    return patch

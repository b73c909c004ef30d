"""What an MPIJob's launcher and workers mean."""

from dataclasses import replace
from datetime import datetime, timedelta

from ebb.core import diagnosis, objects, remedies, well_known
from ebb.core.diagnosis import Trouble
from ebb.core.errors import Invalid
from ebb.core.objects import Obj, dig
from ebb.core.states import JobState, Phase
from ebb.kinds.base import Observation
from ebb.kinds.mpijob import members, render, validate
from ebb.kinds.mpijob.members import Members
from ebb.kinds.mpijob.model import LAUNCHER, Spec
from ebb.kinds.shared import pods, sidecars
from ebb.kinds.shared.kubeflow import run_policy, status
from ebb.kinds.shared.kubeflow.model import TEMPLATE, WORKER
from ebb.kinds.view import View

_BACKOFF_LIMIT = 6  # the launcher Job's default too
_REFUSALS = 3  # a node may refuse each new worker too. The next one ends the attempt, which backs off
_MESSAGE_LIMIT = 1024
_PATIENCE = timedelta(minutes=1)


def observe(view: View) -> Observation:
    present = Members.of(view)
    if outcome := _launcher_outcome(view, present):
        return Observation(outcome, ready=outcome.phase is Phase.SUCCEEDED)
    if present.launcher and any(sidecars.has_succeeded(view, pod) for pod in present.launcher_pods):
        # The Job is about to say so. Neither a worker's fate nor a stop may cost the job its result now.
        done, spares = [objects.title(present.launcher)], list(filter(view.is_replaceable, view.pods))
        return Observation(status.running(view), ready=True, done=done, spares=spares)
    try:
        spec = validate.parse(view.job)
    except Invalid as error:
        return _despite(view, present, error)

    workers = present.wanted(view, spec.workers)
    failed = [(pod, cause) for pod in workers if (cause := _failure_of(pod, present))]
    causes = [cause for _, cause in failed]
    if overdue := run_policy.overdue(view):
        return Observation(_failure(view, overdue.reason, overdue))
    if failure := _worker_failure(view, spec, causes):
        return Observation(failure)
    trouble = _trouble(view, present, workers)
    if trouble and trouble.is_hopeless:
        return Observation(trouble.state(Phase.FAILED), untouched=_is_untouched(view))

    notes = _notes(view, workers, causes)
    wanted = set(map(objects.name, workers))
    surplus = [pod for name, pod in present.workers.items() if name not in wanted]
    deadline = run_policy.deadline(view)
    if trouble and trouble.reason == "PodNotCreated":  # no event that Ebb watches marks the cause
        deadline = min(filter(None, (deadline, _next_look(view))))
    return Observation(
        _state(view, spec, present, trouble, notes),
        due=deadline,
        ready=_is_ready(present.launcher_pods, 1) and _is_ready(workers, spec.workers),
        spares=_spares(view, spec),
        notes=notes if notes != view.ledger.notes else None,
        discard=[*(pod for pod, _ in failed), *surplus, *_outdated(spec, present, workers)],
    )


def _spares(view: View, spec: Spec) -> list[Obj]:
    workers = list(filter(view.is_replaceable, view.pods)) if is_elastic(view, spec) else []
    is_patient = _count(view, "refused") < _REFUSALS
    return [pod for pod in workers if is_patient or not _is_refused(diagnosis.disruption(pod))]


def _is_refused(cause: Trouble | None) -> bool:
    return bool(cause and cause.is_disruption and cause.reason != "Evicted")


def _despite(view: View, present: Members, error: Invalid) -> Observation:
    """A bad edit does not end a job that runs."""
    phase = Phase.RUNNING if objects.is_true(view.job, "Running") else Phase.STARTING
    message = f"the job goes on as it was, since its spec is now invalid: {error}"
    state = JobState(phase, error.reason, message, "Correct the manifest and apply it again.", True)
    return Observation(state, ready=_is_ready(present.launcher_pods, 1))


def _launcher_outcome(view: View, present: Members) -> JobState | None:
    launcher = present.launcher
    # `done` can name only the launcher, whose pod was seen to succeed.
    if objects.is_true(launcher, "Complete") if launcher else view.ledger.done:
        return status.succeeded(view, dig(launcher, "status", "completionTime"))
    if launcher is None:
        if view.ledger.starts or view.ledger.retired or not objects.is_true(view.job, "Running"):
            return None
        # Upstream's operator puts the TTL on the Job, which can expire while nobody is in charge.
        message = f"Job {members.launcher_name(view)} was gone when Ebb took over, and is not run again"
        return JobState(Phase.FAILED, "WorkLost", message, remedies.remedy("WorkLost"))
    if not objects.is_true(launcher, "Failed"):
        return None
    condition = objects.condition(launcher, "Failed") or {}
    reason = condition.get("reason") or "MPIJobFailed"
    message = condition.get("message") or "the launcher failed"
    own_pods = [pod for pod in view.pods if objects.is_controlled_by(pod, launcher)]
    failed = [pod for pod in pods.current(view, own_pods) if diagnosis.phase(pod) == "Failed"]
    if reason == "BackoffLimitExceeded" and failed and not objects.is_terminating(failed[0]):
        is_stopped = diagnosis.ENDING in objects.annotations(failed[0])  # by a deadline of Ebb's
        reason += "/" + ("" if is_stopped else dig(failed[0], "status", "reason", default=""))
    own = pods.job_failure(view, [launcher], own_pods)
    own = replace(own, message=f"{message}: {own.message}") if own else Trouble("ContainerFailed", message)
    # A launcher mostly fails because a worker did, and the functions may have slept through that.
    workers = present.workers.values()
    earlier = pods.likeliest(view, (diagnosis.pod_trouble(p) or diagnosis.last_crash(p) for p in workers))
    return _failure(view, reason, own, earlier)


def _failure(view: View, reason: str, last: Trouble, earlier: Trouble | None = None) -> JobState:
    message = last.message
    if before := earlier.message if earlier else view.ledger.notes.get("worker"):
        message += f"; before that, {before}"
    cause = Trouble((earlier or last).reason, objects.clip(message, _MESSAGE_LIMIT))
    return cause.state(Phase.FAILED, reason)


def _next_look(view: View) -> datetime:
    return view.now.replace(second=0, microsecond=0) + _PATIENCE


def is_elastic(view: View, spec: Spec) -> bool:
    """Whether the launcher can do without a worker for a while. The API has no field for that."""
    if (asked := objects.annotations(view.job).get(well_known.ELASTIC)) is not None:
        return well_known.is_set(asked)
    container = spec.mpi_replica_specs[LAUNCHER].template.spec.containers[0]
    words = [*(container.command or []), *(container.args or [])]
    return any(render.DISCOVERY_SCRIPT in word for word in words)


def _failure_of(worker: Obj, present: Members) -> Trouble | None:
    if diagnosis.phase(worker) == "Failed":
        return diagnosis.pod_trouble(worker)
    if diagnosis.phase(worker) == "Succeeded" and present.launcher is None:
        return Trouble("ContainerFailed", f"pod {objects.name(worker)} ended before the launcher started")
    return None


def _worker_failure(view: View, spec: Spec, causes: list[Trouble]) -> JobState | None:
    evicted = next((cause for cause in causes if cause.reason == "Evicted"), None)
    if evicted and not is_elastic(view, spec):
        return evicted.state(Phase.FAILED, "MPIJobEvicted")
    limit = _BACKOFF_LIMIT if spec.policy.backoff_limit is None else spec.policy.backoff_limit
    cause = pods.likeliest(view, causes) if _count(view, "replaced") + _counted(causes) > limit else None
    if cause is None:
        return None
    message = f"more workers failed than the backoffLimit of {limit} allows: {cause.message}"
    return replace(cause, message=message[:_MESSAGE_LIMIT]).state(Phase.FAILED, "MPIJobWorkerFailed")


def _counted(causes: list[Trouble]) -> int:
    """Workers that the cluster took do not spend the backoffLimit."""
    return sum(not cause.is_disruption for cause in causes)


def _count(view: View, note: str) -> int:
    count = view.ledger.notes.get(note)
    return count if isinstance(count, int) else 0


def _notes(view: View, workers: list[Obj], causes: list[Trouble]) -> Obj:
    """A launcher may fail long after the worker that caused it has been replaced."""
    notes = dict(view.ledger.notes)
    if causes:
        notes["replaced"] = _count(view, "replaced") + _counted(causes)
    if refused := sum(map(_is_refused, causes)):
        notes["refused"] = _count(view, "refused") + refused
    if worker := pods.likeliest(view, causes or map(diagnosis.last_crash, workers)):
        notes["worker"] = objects.clip(worker.message, _MESSAGE_LIMIT // 2)
    return notes


def _trouble(view: View, present: Members, workers: list[Obj]) -> Trouble | None:
    if trouble := pods.trouble(view, workers) or pods.trouble(view, present.launcher_pods):
        return trouble
    if present.launcher and not present.launcher_pods and pods.lacks_pods(present.launcher):
        unexplained = Trouble("PodNotCreated", f"Job {objects.name(present.launcher)} has no pod")
        return pods.not_created(view, [present.launcher]) or unexplained
    return None


def _state(view: View, spec: Spec, present: Members, trouble: Trouble | None, notes: Obj) -> JobState:
    launched = any(diagnosis.phase(pod) == "Running" for pod in present.launcher_pods)
    up = sum(diagnosis.phase(pod) in ("Running", "Succeeded") for pod in present.wanted(view, spec.workers))
    enough = up == spec.workers or (objects.is_true(view.job, "Running") and is_elastic(view, spec))
    phase = Phase.RUNNING if launched and enough else Phase.STARTING
    if trouble:
        state = trouble.state(phase)
    elif phase is Phase.RUNNING:
        state = status.running(view)
    else:
        awaited = "the launcher" if present.launcher and up == spec.workers else "the workers"
        state = JobState(phase, status.reason(view, "Starting"), f"waiting for {awaited} to start")
    earlier = notes.get("worker")
    if earlier and earlier not in state.message:
        return replace(state, message=f"{state.message}; before that, {earlier}")
    return state


def _is_ready(group: list[Obj], count: int) -> bool:
    return sum(objects.is_true(pod, "Ready") or diagnosis.phase(pod) == "Succeeded" for pod in group) >= count


def _is_untouched(view: View) -> bool:
    return not view.ledger.notes and not any(map(diagnosis.has_started, view.pods))


def _outdated(spec: Spec, present: Members, workers: list[Obj]) -> list[Obj]:
    """Work that cannot start, and whose template has been edited since: the edit may be the cure."""
    stuck = [(WORKER, pod) for pod in workers if diagnosis.is_stuck(pod)]
    if launcher := present.launcher:
        made = present.launcher_pods
        if all(map(diagnosis.is_stuck, made)) if made else pods.lacks_pods(launcher):
            stuck.append((LAUNCHER, launcher))
    hashes = {role: render.template_hash(spec, role) for role in {role for role, _ in stuck}}
    return [obj for role, obj in stuck if objects.annotations(obj).get(TEMPLATE) not in (None, hashes[role])]

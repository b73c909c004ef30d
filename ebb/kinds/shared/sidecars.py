"""Containers beside the program, declared or injected. They keep a pod running after its program's end."""

from collections.abc import Collection
from datetime import timedelta

from ebb.core import diagnosis, objects, well_known, work
from ebb.core.diagnosis import Trouble, container_names
from ebb.core.objects import Obj, dig
from ebb.core.writes import Event, Patch, Write
from ebb.kinds.shared import jobs, pods
from ebb.kinds.view import View

FAILED = "SidecarFailed"
_NOTICE = timedelta(seconds=10)  # to end by themselves, before SIGTERM and the pod's grace period
_TERMINATED = 143
_STEP_PROGRAMS = ("node", "dataset-initializer", "model-initializer")


def named_in(obj: Obj) -> set[str]:
    return {name.strip() for name in objects.annotations(obj).get(well_known.WAIT_FOR, "").split(",")} - {""}


def _awaited(view: View, pod: Obj) -> set[str]:
    return (named_in(view.job) | named_in(pod)) & set(container_names(pod))


def program(view: View, pod: Obj) -> list[str]:
    """The container that the kind or Trainer gives a role, or else the first declared. All, if unknown."""
    if view.kind.program:
        return [view.kind.program]
    is_step = pods.STEP_LABEL in objects.labels(pod)
    with_role = [name for name in _STEP_PROGRAMS if is_step and name in container_names(pod)]
    return (with_role or work.declared_containers(pod))[:1] or container_names(pod)


def _exit_codes(pod: Obj, names: Collection[str]) -> dict[str, int]:
    """Of those that have ended, and that the kubelet will not restart."""
    policy = dig(pod, "spec", "restartPolicy")
    return {
        name: code
        for name, code in diagnosis.exit_codes(pod).items()
        if name in names and (policy == "Never" or (policy == "OnFailure" and not code))
    }


def _ends(view: View, pod: Obj) -> dict[str, int]:
    """The exit codes that decide a pod which only its sidecars keep running. Empty for any other pod."""
    if work.has_ended(pod) or objects.is_terminating(pod) or diagnosis.disruption(pod):
        return {}  # a program may exit with 0 on SIGTERM
    needed = {*program(view, pod), *_awaited(view, pod)}
    codes = _exit_codes(pod, needed)
    is_decided = any(codes.values()) or len(codes) == len(needed)
    return codes if is_decided and len(codes) < len(container_names(pod)) else {}


def has_succeeded(view: View, pod: Obj) -> bool:
    if view.kind.program and work.has_ended(pod) and not pod["status"].get("reason"):
        codes = diagnosis.exit_codes(pod)  # no Job counts this pod, so a sidecar's failure can be overlooked
        if all(codes.get(name) == 0 for name in (view.kind.program, *_awaited(view, pod))):
            return True
    return diagnosis.phase(pod) == "Succeeded" or set(_ends(view, pod).values()) == {0}


def _of_templates(view: View) -> list[Obj]:
    """The pods from users' templates, and shards that are done. For its other pods a kind calls `stop`."""
    shared = (pod for pod in view.pods if len(container_names(pod)) > 1)
    if view.kind.program:
        return list(shared)
    done = view.ledger.done
    return [p for p in shared if view.is_replaceable(p) or pods.job_of(view, p) or objects.title(p) in done]


def _idle(view: View) -> list[tuple[Obj, list[Obj]]]:
    """Each Job that waits for pods whose program has succeeded, with those pods."""
    found: dict[str, tuple[Obj, list[Obj]]] = {}
    for pod in _of_templates(view):
        job = pods.job_of(view, pod)
        if job and jobs.is_open(job) and set(_ends(view, pod).values()) == {0}:
            found.setdefault(objects.uid(job), (job, []))[1].append(pod)
    return list(found.values())


def _is_done(view: View, job: Obj) -> bool:
    well = (pod for pod in view.pods if objects.is_controlled_by(pod, job) and has_succeeded(view, pod))
    return len(jobs.completed(job) | set(map(jobs.index, well))) >= jobs.completions(job)


def end_pods(view: View) -> list[Write]:
    """A stopped pod counts as failed, and its Job would run it again. So the Job is told first."""
    writes: list[Write] = []
    for pod in _of_templates(view):
        codes, job = _ends(view, pod), pods.job_of(view, pod)
        if codes and (any(codes.values()) or job is None or work.has_ended(job)):
            writes += _deadline(view, pod, codes)
    return writes + [jobs.complete(job, view.now) for job, _ in _idle(view) if _is_done(view, job)]


def blocked_job(view: View) -> Trouble | None:
    """A `successPolicy` may be met by a pod that its Job does not see end."""
    for job, idle in _idle(view):
        if "successPolicy" in job["spec"] and not _is_done(view, job):
            problem = f"{objects.title(job)} cannot count pod {objects.name(idle[0])} as succeeded"
            return Trouble("SidecarsRunning", f"{problem}: sidecars keep it running")
    return None


def stop(view: View, pod: Obj, own: Collection[str]) -> list[Write]:
    """For a job that has its outcome. The containers in `own` end by themselves."""
    awaited = _awaited(view, pod) - set(own)
    if set(container_names(pod)) <= {*own, *awaited} or len(_exit_codes(pod, awaited)) < len(awaited):
        return []  # a deadline could mark the pod as failed for nothing
    return _deadline(view, pod, [name for name in container_names(pod) if name in own])


def _deadline(view: View, pod: Obj, program: Collection[str]) -> list[Write]:
    """A deadline has the kubelet stop them, and unlike a deletion it keeps the logs."""
    if work.has_ended(pod) or objects.is_terminating(pod) or diagnosis.ENDING in objects.annotations(pod):
        return []
    start = dig(pod, "status", "startTime", default=objects.timestamp(view.now))
    seconds = max(1, int((view.now - objects.parse_time(start) + _NOTICE).total_seconds()))
    seconds = min(seconds, pod["spec"].get("activeDeadlineSeconds", seconds))  # it may only shrink
    mark = {"annotations": {diagnosis.ENDING: ",".join(sorted(program))}}
    return [Patch(pod, {"metadata": mark, "spec": {"activeDeadlineSeconds": seconds}})]


def failure(pod: Obj, own: Collection[str]) -> str:
    """How a declared sidecar failed, or was killed before it had finished."""
    is_stopped = diagnosis.ENDING in objects.annotations(pod)
    for status in diagnosis.container_statuses(pod):
        if status["name"] in work.declared_containers(pod) and status["name"] not in own:
            codes = (dig(status, key, "terminated", "exitCode") for key in ("state", "lastState"))
            if code := next((c for c in codes if c and not (is_stopped and c == _TERMINATED)), None):
                return f"container {status['name']} of pod {objects.name(pod)} ended with exit code {code}"
    return ""


def overlooked_failure(view: View) -> str:
    """In a pod that counts as succeeded."""
    well = (pod for pod in _of_templates(view) if has_succeeded(view, pod))
    return min(filter(None, (failure(pod, program(view, pod)) for pod in well)), default="")


def warning(view: View, problem: str) -> list[Event]:
    advice = f"If it is part of the work, name it in {well_known.WAIT_FOR}"
    return [Event(view.job, FAILED, f"{problem}. {advice}", warning=True)] if problem else []

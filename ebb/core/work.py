"""The four shapes of work (Pod, Job, JobSet, TaskRun), and how each is held back and released.

Work is *inert* from its creation to its release. It is *held* when it was suspended in place.
"""

from collections.abc import Collection

from ebb.core import apis, objects, well_known
from ebb.core.objects import Obj, dig

APIS = (apis.POD, apis.JOB, apis.JOBSET, apis.TASKRUN)
_PENDING = "TaskRunPending"
_NO_FAULT = (None, "SchedulingGated")


def is_work(obj: Obj) -> bool:
    return any(api.describes(obj) for api in APIS)


def is_shard(obj: Obj) -> bool:
    return obj["kind"] == "Pod" and well_known.SHARD in objects.labels(obj)


def is_released(obj: Obj) -> bool:
    if obj["kind"] == "Pod":
        return {"name": well_known.GATE} not in dig(obj, "spec", "schedulingGates", default=[])
    if obj["kind"] == "TaskRun":
        return bool(dig(obj, "spec", "status") != _PENDING)
    return not dig(obj, "spec", "suspend")


def is_inert(obj: Obj) -> bool:
    return not is_released(obj) and (obj["kind"] == "Pod" or well_known.INERT in objects.labels(obj))


def is_held(obj: Obj) -> bool:
    return not is_released(obj) and not is_inert(obj)


def is_unnoticed(pod: Obj) -> bool:
    """The scheduler has found no fault with it, and no kubelet has said anything of it yet."""
    conditions = dig(pod, "status", "conditions", default=[])
    return (
        dig(pod, "status", "phase") == "Pending"
        and pod["status"].keys() <= {"phase", "qosClass", "conditions"}
        and isinstance(conditions, list)
        and all(dig(c, "type") == "PodScheduled" and c.get("reason") in _NO_FAULT for c in conditions)
    )


def has_ended(obj: Obj) -> bool:
    if obj["kind"] == "Pod":
        return dig(obj, "status", "phase") in ("Succeeded", "Failed")
    if obj["kind"] == "TaskRun":
        return dig(objects.condition(obj, "Succeeded"), "status") in ("True", "False")
    return any(objects.is_true(obj, type_) for type_ in ("Complete", "Completed", "Failed"))


def is_done(obj: Obj, done: Collection[str]) -> bool:
    """A shard is recorded as done first, and told to end after that."""
    return objects.title(obj) in done and (has_ended(obj) or not is_shard(obj))


def can_be_held(obj: Obj) -> bool:
    """A JobSet is suspended in place, since deleting it would take its finished Jobs and claims along."""
    return bool(obj["kind"] == "JobSet")


def pod_templates(obj: Obj) -> list[Obj]:
    """The templates inside the object, not copies. A TaskRun's pod takes the TaskRun's own metadata."""
    return [spec["template"] for spec in _job_specs(obj)]


def _job_specs(obj: Obj) -> list[Obj]:
    if obj["kind"] == "JobSet":
        return [entry["template"]["spec"] for entry in obj["spec"].get("replicatedJobs", [])]
    return [obj["spec"]] if obj["kind"] == "Job" else []


def inert(obj: Obj) -> Obj:
    """A copy that cannot start."""
    if obj["kind"] == "Pod":
        gates = [*dig(obj, "spec", "schedulingGates", default=[]), {"name": well_known.GATE}]
        hold: Obj = {"schedulingGates": gates}
    else:
        hold = {"status": _PENDING} if obj["kind"] == "TaskRun" else {"suspend": True}
    metadata = obj["metadata"] | {"labels": objects.labels(obj) | {well_known.INERT: "true"}}
    return obj | {"metadata": metadata, "spec": obj["spec"] | hold}


def tracked(obj: Obj) -> Obj:
    """A copy whose pods outlast their deletion. Tekton passes no finalizer on: its pod gets one later."""
    copy: Obj = objects.without_nulls(obj)
    for pod in [copy] if obj["kind"] == "Pod" else pod_templates(copy):
        pod["metadata"]["labels"][well_known.TRACKED] = "true"  # a finalizer cannot be selected by
        pod["metadata"].setdefault("finalizers", []).append(well_known.TRACKED)
    for spec in _job_specs(copy):
        spec.setdefault("podReplacementPolicy", "Failed")  # never beside a pod that is still stopping
    return copy


def numbered(obj: Obj, attempt: int) -> Obj:
    """A copy whose containers get EBB_ATTEMPT, from an annotation, which a held JobSet can change."""
    copy: Obj = objects.without_nulls(obj)
    source = {"fieldRef": {"fieldPath": f"metadata.annotations['{well_known.ATTEMPT}']"}}
    for pod in pod_templates(copy) or [copy]:
        pod["metadata"].setdefault("annotations", {})[well_known.ATTEMPT] = str(attempt)
        spec = pod["spec"].get("taskSpec", pod["spec"])
        for container in (c for key in ("initContainers", "containers", "steps") for c in spec.get(key, [])):
            if all(entry["name"] != "EBB_ATTEMPT" for entry in container.get("env", [])):
                container["env"] = [{"name": "EBB_ATTEMPT", "valueFrom": source}, *container.get("env", [])]
    return copy


def logged(obj: Obj, run: int) -> Obj:
    """A copy whose pods name their run, and have a failed container's last lines in their status."""
    copy: Obj = objects.without_nulls(obj)
    for pod in pod_templates(copy) or [copy]:
        pod["metadata"].setdefault("annotations", {})[well_known.RUN_NUMBER] = str(run)
        for container in (c for key in ("initContainers", "containers") for c in pod["spec"].get(key, [])):
            container.setdefault("terminationMessagePolicy", "FallbackToLogsOnError")
    return copy


def deferred(obj: Obj) -> Obj:
    """A copy whose Jobs do not delete the other ranks when one fails. `shutdown` restores their limit of 0.

    A limit per index replaces no pod either. If all ranks end first, the Job's reason is FailedIndexes.
    """
    copy: Obj = objects.without_nulls(obj)
    if dig(copy, "spec", "failurePolicy", "rules"):
        return copy  # a JobSet's go by the reason, and by which Job failed first
    for spec in _job_specs(copy):
        pod, is_indexed = spec["template"], spec.get("completionMode", "Indexed") == "Indexed"
        is_gang = is_indexed and 1 < spec.get("parallelism", 1) == spec.get("completions")
        fails_at_once = (spec.get("backoffLimit"), pod["spec"].get("restartPolicy")) == (0, "Never")
        if is_gang and fails_at_once and not spec.keys() & {"backoffLimitPerIndex", "successPolicy"}:
            spec["backoffLimitPerIndex"] = spec.pop("backoffLimit")
            pod["metadata"].setdefault("annotations", {})[well_known.DEFERRED] = "true"
    return copy


def is_deferred(job: Obj) -> bool:
    return well_known.DEFERRED in objects.annotations(job["spec"]["template"])


def declared_containers(pod: Obj) -> list[str]:
    """Those that were there when Ebb numbered the work. Admission may put others anywhere in the list."""
    containers = dig(pod, "spec", "containers", default=[])
    return [c["name"] for c in containers if any(e["name"] == "EBB_ATTEMPT" for e in c.get("env") or [])]


def attempt_of(obj: Obj) -> str | None:
    return objects.annotations(next(iter(pod_templates(obj)), obj)).get(well_known.ATTEMPT)


def rearm_patch(jobset: Obj, attempt: int) -> Obj:
    """Makes held work inert again."""
    patch: Obj = {"metadata": {"labels": {well_known.INERT: "true"}}}
    if not (pod_templates(jobset) and attempt_of(jobset)):
        return patch
    copy: Obj = objects.without_nulls(jobset)
    for pod in pod_templates(copy):
        pod["metadata"]["annotations"][well_known.ATTEMPT] = str(attempt)
    return patch | {"spec": {"replicatedJobs": copy["spec"]["replicatedJobs"]}}


def track_patch(pod: Obj) -> Obj:
    finalizers = [*dig(pod, "metadata", "finalizers", default=[]), well_known.TRACKED]
    return {"metadata": {"labels": {well_known.TRACKED: "true"}, "finalizers": finalizers}}


def is_tracked(pod: Obj) -> bool:
    return well_known.TRACKED in dig(pod, "metadata", "finalizers", default=[])


def untrack_patch(pod: Obj) -> Obj:
    others = [name for name in dig(pod, "metadata", "finalizers", default=[]) if name != well_known.TRACKED]
    return {"metadata": {"labels": {well_known.TRACKED: None}, "finalizers": others or None}}


def release_patch(obj: Obj) -> Obj:
    if obj["kind"] == "Pod":
        others = [gate for gate in obj["spec"]["schedulingGates"] if gate["name"] != well_known.GATE]
        spec: Obj = {"schedulingGates": others or None}
    else:
        spec = {"status": None} if obj["kind"] == "TaskRun" else {"suspend": False}
    return {"metadata": {"labels": {well_known.INERT: None}}, "spec": spec}


HOLD_PATCH: Obj = {"metadata": {"labels": {well_known.INERT: None}}, "spec": {"suspend": True}}

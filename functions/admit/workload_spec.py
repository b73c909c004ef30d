"""Keeps a Workload's metadata and spec in step with its job."""

from ebb.core import objects
from ebb.core.errors import Blocked, Invalid
from ebb.core.objects import Obj, dig
from ebb.core.writes import Confirm, Event, Patch, Write
from ebb.kinds.view import View
from ebb.lifecycle.queueing import keys, scope, workloads


def adopt(view: View, workload: Obj) -> list[Write]:
    """A prebuilt Workload becomes the job's, unless something else controls it."""
    if not scope.prebuilt_name(view) or objects.controller(workload) or objects.is_terminating(workload):
        return []
    others = dig(workload, "metadata", "ownerReferences", default=[])
    finalizers = dict.fromkeys([*dig(workload, "metadata", "finalizers", default=[]), keys.FINALIZER])
    metadata = {
        "ownerReferences": [*(o for o in others if o["uid"] != view.uid), objects.owner_reference(view.job)],
        "finalizers": list(finalizers),
    }
    return [Patch(workload, {"metadata": metadata | workloads.identity(view)})]


def mark(view: View, workload: Obj) -> list[Write]:
    """A Workload that Kueue's own integration made is not watched until it has Ebb's labels."""
    identity = workloads.identity(view)
    is_marked = all(
        entries.items() <= dig(workload, "metadata", section, default={}).items()
        for section, entries in identity.items()
    )
    return [] if is_marked else [Patch(workload, {"metadata": identity})]


def refresh(view: View, workload: Obj, is_parked: bool) -> list[Write]:
    """For a Workload that is not spent. Editing it in place keeps its place in the queue."""
    annotations: dict[str, str | None] = {
        keys.RUN: str(view.ledger.run),
        keys.GATED_BY: _gates(view, workload),
    }
    spec: Obj = {}
    present = objects.annotations(workload)
    # A job that something else holds must neither keep quota nor win any. Kueue evicts what is inactive.
    if is_parked and workloads.is_active(workload):
        spec["active"], annotations[keys.PARKED] = False, "true"
    elif not is_parked and keys.PARKED in present and not workloads.is_reserved(workload):
        # An admission from before counts for nothing, so it waits until that has been taken back.
        spec["active"], annotations[keys.PARKED] = True, None
    if not is_parked and not scope.prebuilt_name(view):
        try:
            stamps, changes = _edits(view, workload)
            annotations |= stamps
            spec |= changes
        except (Invalid, Blocked):
            pass  # the job's status says so
    annotations = {key: value for key, value in annotations.items() if present.get(key) != value}
    if not annotations and not spec:
        return []
    writes: list[Write] = [
        Confirm(view.job),
        Patch(workload, {"metadata": {"annotations": annotations}, "spec": spec}),
    ]
    if "podSets" in spec:
        message = f"Workload {objects.name(workload)} follows the edited job"
        writes.append(Event(view.job, "UpdatedWorkload", message, occasion=objects.version(workload)))
    return writes


def _gates(view: View, workload: Obj) -> str | None:
    """Kueue lets gates be removed, and none be added."""
    on_job, on_workload = (
        [gate.strip() for gate in objects.annotations(obj).get(keys.GATED_BY, "").split(",")]
        for obj in (view.job, workload)
    )
    return ",".join(gate for gate in on_workload if gate in on_job) or None


def _edits(view: View, workload: Obj) -> tuple[dict[str, str], Obj]:
    stamps = {keys.SPEC: workloads.spec_hash(view)}
    if workloads.is_reserved(workload):
        return stamps, _priority(view, workload)
    wanted = workloads.request(view)
    stamps = workloads.stamp(view, wanted["podSets"])
    changes = {key: value for key, value in wanted.items() if workload["spec"].get(key) != value}
    if stamps.items() <= objects.annotations(workload).items():
        changes.pop("podSets", None)  # they differ only by the API server's defaults
    return stamps, changes | _priority(view, workload)


def _priority(view: View, workload: Obj) -> Obj:
    """A value that was edited by hand stays until the job names another class."""
    current = dig(workload, "spec", "priorityClassRef")
    named = dig(current, "name") if dig(current, "kind") == "WorkloadPriorityClass" else None
    label = objects.labels(view.job).get(keys.PRIORITY_CLASS) or None
    if workloads.is_reserved(workload):
        may_change = bool(named and label and label != named)
    else:
        is_edited = objects.annotations(workload).get(keys.SPEC) != workloads.spec_hash(view)
        may_change = label != named or is_edited
    wanted = workloads.priority(view) if may_change else {}
    return wanted if wanted and wanted["priorityClassRef"] != current else {}

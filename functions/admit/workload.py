"""The Kueue Workload of a queued job, from its creation to the return of its quota."""

from dataclasses import replace

from ebb.core import apis, objects, well_known
from ebb.core.errors import Blocked, Invalid
from ebb.core.objects import Obj, dig
from ebb.core.snapshot import Snapshot
from ebb.core.states import JobState, Phase
from ebb.core.writes import Confirm, Create, Delete, Event, Patch, Write
from ebb.kinds.view import View
from ebb.lifecycle.queueing import config, holds, placement, scope, workloads
from ebb.lifecycle.queueing.scope import WorkloadRecord
from ebb.lifecycle.situation import Situation, Step, is_active

from . import workload_spec, workload_status


def decide(view: View, situation: Situation) -> list[Write]:
    """The next writes. It is asked again on their answers, until there are none."""
    is_anothers_turn = situation.step in (Step.FOREIGN, Step.RESET, Step.END, Step.CANCEL, Step.RETRY)
    if is_anothers_turn or not scope.is_queued(view):
        return []
    workload = scope.find_workload(view)
    if situation.step is Step.OVER:
        is_ours = workload is not None and objects.is_controlled_by(workload, view.job)
        return _conclude(view, workload, situation.state) if workload and is_ours else []
    if situation.state.phase.is_final or (workload is None and not view.serves(apis.WORKLOAD)):
        return _stamp_job(view, situation, WorkloadRecord()) if not scope.needs_queue(view) else []

    record = _record(view, situation, workload)
    if writes := _stamp_job(view, situation, record):
        return writes
    if record.refusal and view.refusal(workload or _placeholder(view)):
        return []  # the job's status says so, and its timer brings another attempt
    writes = _steer(view, situation, workload) if workload else _enqueue(view, situation)
    return writes or _stamp_job(view, situation, replace(record, refusal=""))


def _is_idle(view: View) -> bool:
    """Whether quota may be returned. It reads the work again, and so after the Workload and any write to it.

    `reconcile` goes the other way round: it makes work inert, reads the Workload, and only then releases.
    So either this sees the work, or `reconcile` sees that the admission is over.
    """
    return not is_active(view) and not is_active(
        View(view.kind, view.job, Snapshot(view.snapshot.source, view.now))
    )


def _is_held_otherwise(situation: Situation) -> bool:
    return situation.admission is None


def _placeholder(view: View) -> Obj:
    return apis.WORKLOAD.new("", metadata={"name": scope.wanted_name(view), "namespace": view.namespace})


def _record(view: View, situation: Situation, workload: Obj | None) -> WorkloadRecord:
    old = WorkloadRecord.of(view.job)
    if workload is None and not (
        scope.needs_queue(view) and (old.workload or not _is_held_otherwise(situation))
    ):
        return WorkloadRecord()
    admission, refusal = "", old.refusal
    if workload and situation.admission and not situation.admission.hold:
        admission = dig(objects.condition(workload, "Admitted"), "lastTransitionTime")
    error = view.refusal(workload or _placeholder(view))
    # A server's fault reads otherwise each time, and every new wording would wake the job again.
    if error and not (workload and workloads.is_reserved(workload)) and (error.code < 500 or not refusal):
        refusal = objects.clip(str(error), 1024)
    return WorkloadRecord(objects.name(workload) if workload else scope.wanted_name(view), admission, refusal)


def _stamp_job(view: View, situation: Situation, record: WorkloadRecord) -> list[Write]:
    """The record, the default queue and `suspend`, in one write."""
    old = WorkloadRecord.of(view.job)
    if not record.workload:
        return (
            [Patch(view.job, {"metadata": {"annotations": {well_known.WORKLOAD: None}}})]
            if old.workload
            else []
        )
    queue, suspend = scope.queue_name(view), not record.admission
    is_labelled = objects.labels(view.job).get(well_known.QUEUE, "") == queue
    # Upstream's CRD for ModelTraining has no such field, and drops it.
    is_mirrored = dig(view.spec, *view.kind.spec_rules.suspend_path, default=suspend) == suspend
    if record == old and is_labelled and is_mirrored:
        return []
    spec: object = suspend
    for key in reversed(view.kind.spec_rules.suspend_path):
        spec = {key: spec}
    metadata: Obj = {"annotations": {well_known.WORKLOAD: record.encode(view.job)}}
    if not is_labelled:
        metadata["labels"] = {well_known.QUEUE: queue}
    patch = Patch(view.job, {"metadata": metadata, "spec": spec})
    return [patch, *_news(view, situation, old, record, is_mirrored)]


def _news(
    view: View, situation: Situation, old: WorkloadRecord, new: WorkloadRecord, is_mirrored: bool
) -> list[Write]:
    def event(reason: str, message: str, warning: bool = False) -> list[Write]:
        return [Event(view.job, reason, message, warning, objects.version(view.job))]

    if new.admission and new.admission != old.admission:
        queue = dig(scope.find_workload(view), "status", "admission", "clusterQueue")
        return event("Started", f"admitted by ClusterQueue {queue}")
    if old.admission and not new.admission:
        return event("Stopped", situation.state.message)
    if new.admission and not is_mirrored:
        message = "`suspend` on a queued job only mirrors admission; use `ebb suspend` to pause the job"
        return event("SuspendIgnored", message, warning=True)
    return []


def _enqueue(view: View, situation: Situation) -> list[Write]:
    if _is_held_otherwise(situation) or scope.prebuilt_name(view) or not scope.queue_name(view):
        return []
    if is_active(view):
        return []  # an admission must not be taken for one that covers the pods of an earlier attempt
    try:
        workload = workloads.build(view)
    except (Invalid, Blocked):
        return []  # the job's status says so
    message = f"Workload {objects.name(workload)} is in queue {scope.queue_name(view)}"
    return [
        Create(workload),
        Event(view.job, "CreatedWorkload", message, occasion=objects.version(view.job)),
    ]


def _steer(view: View, situation: Situation, workload: Obj) -> list[Write]:
    if not objects.is_controlled_by(workload, view.job):
        return [] if _is_held_otherwise(situation) else workload_spec.adopt(view, workload)
    if writes := workload_spec.mark(view, workload):
        return writes
    if objects.is_terminating(workload):
        return workload_status.remove_finalizer(workload) if _is_idle(view) else []
    if holds.is_spent(view, workload):
        return _retire(view, workload)
    seen, is_parked = situation.observation, _is_held_otherwise(situation)
    if workloads.is_reserved(workload) and (is_parked or objects.is_true(workload, "Evicted")):
        return _give_up_quota(view, workload, is_parked)
    return (
        workload_status.clear_admission(workload)
        or workload_spec.refresh(view, workload, is_parked)
        or (workload_status.reclaimable(workload, seen.reclaimable) if seen else [])
        or workload_status.pods_ready(workload, view.now, ready=bool(seen and seen.ready))
        or _expire(view, workload)
    )


def _give_up_quota(view: View, workload: Obj, is_parked: bool) -> list[Write]:
    if not _is_idle(view):
        return []  # parking waits too: Kueue hands on the quota of an inactive Workload at once
    if is_parked and (parking := workload_spec.refresh(view, workload, is_parked)):
        return parking  # first, or Kueue might admit it again in between
    return [workload_status.return_quota(workload, view.now)] if objects.is_true(workload, "Evicted") else []


def _retire(view: View, workload: Obj) -> list[Write]:
    name = objects.name(workload)
    if name == scope.prebuilt_name(view):
        return _finish(view, workload, "OutOfSync", "the Workload does not match the job, or its present run")
    # The finalizer keeps the quota until the pods are gone.
    event = Event(
        view.job, "DeletedWorkload", f"Workload {name} is out of date", occasion=objects.uid(workload)
    )
    return [Confirm(view.job), Delete(workload), event]


def _conclude(view: View, workload: Obj, outcome: JobState) -> list[Write]:
    reason = "Succeeded" if outcome.phase is Phase.SUCCEEDED else "Failed"
    if outcome.reason == placement.FAILED_TO_START:
        reason = outcome.reason
    return _finish(view, workload, reason, outcome.message or f"the job {outcome.phase.value.lower()}")


def _finish(view: View, workload: Obj, reason: str, message: str) -> list[Write]:
    if workloads.is_finished(workload):
        return workload_status.remove_finalizer(workload)
    if not _is_idle(view):
        return []
    # Without the confirmation, a slow invocation could end the Workload of the job's next run.
    if objects.is_terminating(workload):
        return [Confirm(view.job), *workload_status.remove_finalizer(workload)]
    told = f"Workload {objects.name(workload)} is finished"
    return [
        Confirm(view.job),
        workload_status.finish(workload, view.now, reason, message),
        Event(view.job, "FinishedWorkload", told, occasion=objects.uid(workload)),
    ]


def _expire(view: View, workload: Obj) -> list[Write]:
    """Kueue's `afterDeactivatedByKueue`, which it leaves to the integration. The sweep brings the look."""
    eviction = objects.condition(workload, "Evicted") or {}
    if workloads.is_active(workload) or not eviction.get("reason", "").startswith("DeactivatedDueTo"):
        return []
    retention = config.read(view.snapshot).deactivated_retention
    if eviction["status"] != "True" or retention is None:
        return []
    is_due = view.now - objects.parse_time(eviction["lastTransitionTime"]) >= retention
    return [Confirm(workload), Delete(view.job)] if is_due else []

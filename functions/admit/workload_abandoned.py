"""Frees the Workloads of jobs that are gone, once their pods are gone too."""

from datetime import timedelta

from ebb import kinds
from ebb.core import apis, objects, well_known, work
from ebb.core.apis import Ref
from ebb.core.objects import Obj, dig
from ebb.core.snapshot import Snapshot
from ebb.core.writes import Delete, Wake, Write
from ebb.lifecycle import restores
from ebb.lifecycle.queueing import scope, workloads

from . import workload_status

# A pod on a dead node is terminating for ever. This counts from the end of its grace period.
_PATIENCE = timedelta(minutes=10)


def abandoned(snapshot: Snapshot, ref: Ref) -> list[Write]:
    """`ref` names a job that is gone, going or recreated, or a Workload that the sweep came across."""
    if ref.api in kinds.JOB_APIS:
        found = snapshot.list(apis.WORKLOAD, ref.namespace, scope.by_name(ref))
        return [
            write
            for workload in found
            if not _has_job(snapshot, workload)
            for write in _free(snapshot, workload)
        ]
    workload = snapshot.get(ref) if ref.api == apis.WORKLOAD else None
    if workload is None or (job := _job_of(workload)) is None:
        return []
    return [Wake(job)] if _has_job(snapshot, workload) else _free(snapshot, workload)


def _job_of(workload: Obj) -> Ref | None:
    api = kinds.named(objects.labels(workload).get(well_known.KIND, ""))
    name = objects.annotations(workload).get(well_known.JOB)
    return Ref(api, objects.namespace(workload), name) if api and name else None


def _has_job(snapshot: Snapshot, workload: Obj) -> bool:
    # Read again: a job that was made after it was last looked for may have this Workload by now.
    ref = _job_of(workload)
    job = snapshot.source.get(ref) if ref and workloads.is_in_use(workload) else None
    uid = objects.labels(workload).get(well_known.JOB_UID)
    return job is not None and objects.uid(job) == uid and not objects.is_terminating(job)


def _is_prebuilt(workload: Obj) -> bool:
    job, uid = _job_of(workload), objects.labels(workload)[well_known.JOB_UID]
    return not job or objects.name(workload) != scope.workload_name(
        job.api.kind, job.api.group, job.name, uid
    )


def _free(snapshot: Snapshot, workload: Obj) -> list[Write]:
    # One that had finished comes back from a backup without its status, and Kueue admits it again.
    if restores.is_stray(snapshot, workload) and not _is_prebuilt(workload):
        return workload_status.remove_finalizer(workload) or [Delete(workload)]
    if not workloads.is_in_use(workload):
        return []
    # Without an owner the pods were orphaned on purpose, and Kueue frees such a Workload itself.
    may_have_pods = workloads.is_reserved(workload) and bool(objects.owners(workload))
    if may_have_pods and not workloads.is_finished(workload) and _has_work(snapshot, workload):
        return []
    if workloads.is_finished(workload) or objects.is_terminating(workload):
        return workload_status.remove_finalizer(workload)
    return [workload_status.finish(workload, snapshot.now, "OwnerNotFound", "the job no longer exists")]


def _has_work(snapshot: Snapshot, workload: Obj) -> bool:
    def may_run(obj: Obj) -> bool:
        deadline = dig(obj, "metadata", "deletionTimestamp")
        is_overdue = deadline is not None and snapshot.now > objects.parse_time(deadline) + _PATIENCE
        return not work.has_ended(obj) and not is_overdue

    namespace = objects.namespace(workload)
    selector = {well_known.JOB_UID: objects.labels(workload).get(well_known.JOB_UID, "")}
    job = _job_of(workload)
    optional = kinds.load(job.api).optional_backend if job else None
    backends = [optional] if optional and snapshot.serves(optional) else []
    # What makes pods is read before the pods, so that none slips between the two.
    in_order = (*backends, apis.JOB, apis.POD)
    return any(may_run(obj) for api in in_order for obj in snapshot.source.list(api, namespace, selector))

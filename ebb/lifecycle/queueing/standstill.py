"""A note on the Workload of a job that only waits in line. While it holds, nobody has to look at that job."""

from ebb.core import objects
from ebb.core.objects import Obj
from ebb.core.states import JobState, Phase
from ebb.core.writes import Patch, Write
from ebb.kinds.view import View
from ebb.lifecycle.queueing import keys, scope, workloads


def note(view: View, state: JobState) -> list[Write]:
    """For a held job, once all else is written. Trouble may end with no event, so that is looked at again."""
    workload = scope.find_workload(view) if state.phase is Phase.QUEUED and scope.is_queued(view) else None
    if workload is None or state.trouble or job_version(workload) == objects.version(view.job):
        return []
    if workloads.is_reserved(workload) or not workloads.is_active(workload) or view.refusal(workload):
        return []
    if view.all_work or (view.ledger.spec and view.pods) or not objects.is_controlled_by(workload, view.job):
        return []
    seen = f"{objects.version(view.job)}-{_digest(workload)}"
    return [Patch(workload, {"metadata": {"labels": {keys.SEEN: seen}}})]


def job_version(workload: Obj) -> str:
    """The job's `resourceVersion` at the time of the note. Empty if the Workload has changed since."""
    version, _, digest = objects.labels(workload).get(keys.SEEN, "").rpartition("-")
    return version if digest and digest == _digest(workload) else ""


def _digest(workload: Obj) -> str:
    parts = ("uid", "generation", "deletionTimestamp", "annotations", "finalizers", "ownerReferences")
    others = {key: value for key, value in objects.labels(workload).items() if key != keys.SEEN}
    return objects.digest([*(workload["metadata"].get(key) for key in parts), others, workload.get("status")])

"""What becomes of a finished MPIJob's children."""

from ebb.core import work
from ebb.core.objects import Obj
from ebb.core.states import JobState, Phase
from ebb.core.writes import Delete
from ebb.kinds.base import Teardown
from ebb.kinds.shared.kubeflow import gang, run_policy
from ebb.kinds.view import View

_LAUNCHER_FAILURES = ("BackoffLimitExceeded", "MPIJobFailed")


def _keeps_workers(view: View, outcome: JobState) -> bool:
    """`cleanPodPolicy: None`, unless Ebb ended the job or its workers would sit on returned quota."""
    ended_by_itself = outcome.phase is Phase.SUCCEEDED or outcome.reason.startswith(_LAUNCHER_FAILURES)
    return run_policy.clean_pod_policy(view) == "None" and ended_by_itself and not run_policy.is_queued(view)


def discarded(view: View, outcome: JobState) -> list[Obj]:
    keeps_running = _keeps_workers(view, outcome)
    removes_ended = run_policy.clean_pod_policy(view) == "All"

    def goes(obj: Obj) -> bool:
        if obj["kind"] == "Job":
            return not work.has_ended(obj)
        return removes_ended if work.has_ended(obj) else not keeps_running or work.is_inert(obj)

    return [obj for obj in view.work if goes(obj)]


def teardown(view: View) -> Teardown:
    outcome = view.stored
    discard = discarded(view, outcome)
    writes = [] if _keeps_workers(view, outcome) else gang.release(view)
    deletes_job = view.settings.flag("mpi-ttl-deletes-job")
    launchers = [obj for obj in view.work if obj["kind"] == "Job" and work.has_ended(obj)]
    if not ((expiry := run_policy.expiry(view)) and (launchers or deletes_job)):
        return Teardown(discard, writes)
    if view.now < expiry:
        return Teardown(discard, writes, expiry)
    if deletes_job:
        return Teardown(discard, [*writes, Delete(view.job)])
    return Teardown([*discard, *launchers], writes)

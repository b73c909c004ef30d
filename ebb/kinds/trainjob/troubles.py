"""Why a job failed, or why its JobSet does nothing."""

from dataclasses import replace

from ebb.core import objects, remedies
from ebb.core.diagnosis import Trouble
from ebb.core.objects import Obj, dig
from ebb.core.states import JobState
from ebb.kinds.shared import pods
from ebb.kinds.view import View

RESTARTING = "Restarting"


def with_cause(view: View, jobs: list[Obj], state: JobState) -> JobState:
    cause = pods.job_failure(view, jobs, view.pods)
    if cause is None:
        return state
    message = f"{state.message}: {cause.state(state.phase).message}"
    return replace(state, message=message, remedy=remedies.remedy(cause.reason), cause=cause.reason)


def unattended(jobset: Obj | None) -> Trouble | None:
    """JobSet's CRD may be installed without a controller that works."""
    if jobset is None or dig(jobset, "status", "replicatedJobsStatus"):
        return None
    message = f"{objects.title(jobset)} has not been taken up: check that the JobSet controller is running"
    return Trouble("JobSetNotStarted", message)

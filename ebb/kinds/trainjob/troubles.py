"""Why a job that should be running is not, or why it failed."""

from dataclasses import replace

from ebb import apis, diagnosis, objects, work
from ebb.diagnosis import Trouble
from ebb.kinds.trainjob import lowering, status, steps
from ebb.kinds.view import View
from ebb.objects import Obj, dig
from ebb.standing import Standing

RESTARTING = "Restarting"
_RANK_LABEL = "batch.kubernetes.io/job-completion-index"


def of_pods(view: View) -> Trouble | None:
    """Only the newest pod of each rank counts: one that was replaced is no longer a trouble."""
    retired = set(view.ledger.retired)
    newest: dict[tuple[str | None, ...], Obj] = {}
    for pod in sorted(view.pods, key=lambda pod: dig(pod, "metadata", "creationTimestamp", default="")):
        if not objects.is_terminating(pod) and dig(objects.controller(pod), "uid") not in retired:
            labels = objects.labels(pod)
            newest[
                labels.get(lowering.STEP_LABEL), labels.get(lowering.INDEX_LABEL), labels.get(_RANK_LABEL)
            ] = pod
    return diagnosis.first_trouble(newest.values())


def with_cause(view: View, standing: Standing) -> Standing:
    if trouble := of_pods(view):
        cause = trouble.standing(standing.phase)
    else:
        # A Job deletes the pods that kept crashing, so the status may be all that still knows why.
        cause = status.stalled(view.job) or Standing(standing.phase)
    if not cause.message or cause.reason == RESTARTING:
        return standing
    return replace(standing, message=f"{standing.message}: {cause.message}", remedy=cause.remedy)


def lacks_pods(job: Obj) -> bool:
    made = sum(dig(job, "status", key, default=0) for key in ("active", "succeeded", "terminating"))
    is_due = bool(dig(job, "status", "startTime")) and work.is_released(job) and not work.has_ended(job)
    return is_due and made < steps.job_size(job["spec"])


def unattended(jobset: Obj | None) -> Trouble | None:
    """JobSet's CRD may be installed without a controller that works."""
    if jobset is None or dig(jobset, "status", "replicatedJobsStatus"):
        return None
    message = f"{objects.title(jobset)} has not been taken up: check that the JobSet controller is running"
    return Trouble("JobSetNotStarted", message)


def refusal(view: View, makers: list[Obj]) -> Trouble | None:
    """Why Jobs make no pods, or a JobSet no Jobs. Their controllers say that only in Events."""
    by_uid = {objects.uid(maker): maker for maker in makers}
    # Each attempt names another pod. Keeping to the first holds the message still.
    for event in sorted(view.select(apis.EVENT), key=objects.name) if makers else []:
        maker, message = by_uid.get(dig(event, "involvedObject", "uid")), event.get("message", "")
        if maker and event.get("reason") == "FailedCreate":
            cause = message.removeprefix("Error creating: ")
            return Trouble(
                "PodNotCreated", f"the pods of Job {objects.name(maker)} cannot be created: {cause}"
            )
        if maker and event.get("reason") == "JobCreationFailed" and "already exists" not in message:
            is_final = " is invalid: " in message
            reason = "ChildRefused" if is_final else "JobNotCreated"
            return Trouble(
                reason, f"the API server refuses a Job of {objects.title(maker)}: {message}", is_final
            )
    return None

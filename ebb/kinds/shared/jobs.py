"""Ends a batch Job whose controller cannot: sidecars keep its pods running, or its limit was deferred."""

from datetime import datetime

from ebb.core import objects, well_known, work
from ebb.core.objects import Obj, dig
from ebb.core.writes import Patch, Write
from ebb.kinds.shared import pods
from ebb.kinds.view import View


def is_open(job: Obj) -> bool:
    """It has started, and its outcome is not decided."""
    is_ending = any(objects.is_true(job, type_) for type_ in ("FailureTarget", "SuccessCriteriaMet"))
    is_over = is_ending or work.has_ended(job) or objects.is_terminating(job)
    return bool(dig(job, "status", "startTime")) and not is_over


def restore_limits(view: View) -> list[Write]:
    """Of Jobs that `work.deferred` made, once a rank has failed. Their controller then fails them."""
    made = (pods.job_of(view, pod) for pod in view.pods if well_known.DEFERRED in objects.annotations(pod))
    failing = {objects.uid(job): job for job in made if job and dig(job, "status", "failedIndexes")}
    due = (job for job in failing.values() if is_open(job) and job["spec"].get("backoffLimit") != 0)
    return [Patch(job, {"spec": {"backoffLimit": 0}}) for job in due]


def completions(job: Obj) -> int:
    return int(job["spec"].get("completions", pods.job_size(job["spec"])))


def index(pod: Obj) -> str:
    return objects.labels(pod).get(pods.INDEX_LABEL, objects.uid(pod))


def completed(job: Obj) -> set[str]:
    spans = (
        span.split("-") for span in dig(job, "status", "completedIndexes", default="").split(",") if span
    )
    return {str(number) for span in spans for number in range(int(span[0]), int(span[-1]) + 1)}


def complete(job: Obj, at: datetime) -> Write:
    """The status that the controller would write. It leaves a finished Job and its pods alone."""
    now, count = max(objects.timestamp(at), job["status"]["startTime"]), completions(job)
    said = {"reason": "CompletionsReached", "message": "Every pod's program has succeeded"}
    met = [
        {"type": type_, "status": "True", "lastProbeTime": now, "lastTransitionTime": now} | said
        for type_ in ("SuccessCriteriaMet", "Complete")
    ]
    status: Obj = {"succeeded": count, "uncountedTerminatedPods": None}
    status |= {"active": 0, "ready": 0, "terminating": 0}
    status |= {"completionTime": now, "conditions": [*job["status"].get("conditions", []), *met]}
    if job["spec"].get("completionMode") == "Indexed":
        status["completedIndexes"] = f"0-{count - 1}" if count > 1 else "0"
    return Patch(job, {"status": status}, "status")
